"""What the classifier and the regressor share: a model, and its file."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple, Self, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.utils.validation import check_is_fitted

from llna._base import AutomataEstimator, read_parameters
from llna._inputs import Networks, warn
from llna._native import Collection, Model
from llna._settings import Path, Settings, whole
from llna._targets import Known, sample_weights

_Surroundings: TypeAlias = tuple[bool, list[tuple[int, list[float | None], float]]]


class Neighbor(NamedTuple):
    """A training network near another network."""

    #: Its position among the training networks.
    position: int
    name: str
    #: Its class or number; with several targets, a list of them.
    label: Any
    distance: float


class AutomataPredictor(AutomataEstimator):
    """An estimator that holds a model."""

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.target_tags.multi_output = True
        return tags

    @property
    def summary_(self) -> str:
        """The method with its settings, or what "auto" chose, on one line."""
        check_is_fitted(self)
        return self._model.title()

    def node_scores(
        self, X: Networks, label: object = None, *, target: int = 0
    ) -> list[NDArray[np.float64]]:
        """For each network, how much each node speaks for the answer, in its own order of nodes.

        A positive score speaks for the predicted class, for ``label`` if one is given, or for a
        higher number. ``target`` is a position among several targets. The methods "auto", "bank"
        and "names" can be explained.
        """
        return self._node_scores(*self._like_training(X), label=label, target=target)

    def edge_scores(
        self, X: Networks, label: object = None, *, target: int = 0
    ) -> list[dict[tuple[int, int], float]]:
        """As `node_scores`, for each edge by its nodes' positions, if the model rests on names."""
        return self._edge_scores(*self._like_training(X), label=label, target=target)

    def save(self, path: Path) -> None:
        """Writes a model file, which ``llna predict`` and `load` read. It holds labels as text."""
        check_is_fitted(self)
        self._model.save(path)

    @classmethod
    def _load(cls, path: Path, has_classes: bool) -> Self:
        model = Model.load(path)
        if bool(model.targets()[0][1]) != has_classes:
            kind, other = ("numbers", "Regressor") if has_classes else ("classes", "Classifier")
            raise ValueError(f"{path}: this model predicts {kind}; use Automata{other}.load")
        parameters = model.parameters()
        estimator = cls(**parameters, **read_parameters(model.reading()))
        estimator._model = model
        estimator._record(parameters)
        return estimator

    def _train(
        self, X: Networks, known: Known, sample_weight: ArrayLike | None, settings: Settings
    ) -> None:
        networks, threads = self._collect(X)
        weights = sample_weights(sample_weight, len(networks))
        self._model, notes = Model.train(networks, known, weights, settings, threads)
        self._record({"random_state": settings["seed"]} | self._model.parameters())
        warn(notes, UserWarning)

    def _class_name(self, label: object, target: int) -> str:
        """What the model calls ``label``."""
        return str(label)

    def _scores(
        self, networks: Collection, threads: int, label: object = None, target: int = 0
    ) -> list[tuple[NDArray[np.float64], Any]]:
        target = whole("target", target)
        name = None if label is None else self._class_name(label, target)
        found, notes = self._model.scores(networks, target, name, threads)
        warn(notes, UserWarning)
        return found

    def _node_scores(self, networks: Collection, threads: int, **about: Any) -> list[Any]:
        return [nodes for nodes, _ in self._scores(networks, threads, **about)]

    def _edge_scores(self, networks: Collection, threads: int, **about: Any) -> list[Any]:
        found = [edges for _, edges in self._scores(networks, threads, **about)]
        if found[0] is None:
            raise ValueError(f"only a model of named edges scores edges, not {self.summary_}")
        return found

    def _training_reading(self) -> Settings:
        return self._model.reading()

    def _neighbors(
        self, surroundings: list[_Surroundings], label: Callable[[list[float | None]], Any]
    ) -> Iterator[tuple[bool, list[Neighbor]]]:
        """For each network, whether it is novel, and its nearest training networks."""
        names = self._model.training_names()
        for novel, nearest in surroundings:
            yield novel, [Neighbor(row, names[row], label(its), far) for row, its, far in nearest]
