"""The classifier."""

from collections.abc import Callable
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import ClassifierMixin
from sklearn.utils.validation import check_is_fitted

from llna._base import AutomataEstimator, read_parameters
from llna._inputs import Networks, class_names, encode_classes, label_parser, warn
from llna._native import Collection, Model
from llna._settings import Path


class Neighbor(NamedTuple):
    """A training network near a classified one."""

    #: Its position among the training networks.
    position: int
    name: str
    label: Any
    distance: float


class Explanation(NamedTuple):
    """What ``llna predict`` says of one network."""

    label: Any
    #: 0 on a decision boundary, and 1 or more outside every margin. It is not a probability.
    score: float
    #: Whether it is unlike all training networks, so that its label is a guess.
    novel: bool
    #: Nearest first.
    nearest: list[Neighbor]


class AutomataClassifier(ClassifierMixin, AutomataEstimator):  # type: ignore[misc]
    """Classifies whole networks with the same features and SVM as ``llna train``.

    ``X`` is as in `AutomataFeatures`. "bank" has a kernel SVM, and the other methods a linear one.

    {parameters}

    Attributes
    ----------
    classes_ : ndarray
        The labels in ascending order, of the type that ``y`` had.
    method_ : str
    rule_ : str or None
        The rule, given or found; ``None`` for a method without one.
    seed_ : int
    """

    def fit(self, X: Networks, y: ArrayLike) -> Self:
        """Trains on the networks ``X`` and their labels ``y``."""
        settings = self._method_settings()
        classes, names = encode_classes(y)
        networks, threads = self._collect(X)
        model, notes = Model.train(networks, names, settings, threads)
        self._adopt(model, classes, class_names(classes))
        warn(notes, UserWarning)
        return self

    def predict(self, X: Networks) -> NDArray[Any]:
        """The label of each network: the one that wins the most one-against-one duels."""
        networks = self._like_training(X)
        winners, _ = self._model.decide(*networks)
        return self._labels()[winners]

    def decision_function(self, X: Networks) -> NDArray[np.float64]:
        """Each class's decision value against its strongest rival, in the order of ``classes_``.

        A value is positive only if its class beats all others. With two classes there is one value
        a network, that of ``classes_[1]``.
        """
        networks = self._like_training(X)
        _, scores = self._model.decide(*networks)
        return scores[:, self._columns[1] if len(self._columns) == 2 else self._columns]

    def explain(self, X: Networks) -> list[Explanation]:
        """Each network's label with its score, its novelty and its nearest training networks."""
        networks = self._like_training(X)
        labels, names = self._labels().tolist(), self._model.training_names()
        return [
            Explanation(
                labels[winner],
                score,
                novel,
                [Neighbor(row, names[row], labels[its], distance) for row, its, distance in near],
            )
            for winner, score, novel, near in self._model.explain(*networks)
        ]

    def save(self, path: Path) -> None:
        """Writes a model file, which ``llna predict`` and `load` read. It holds labels as text."""
        check_is_fitted(self)
        self._model.save(path)

    @classmethod
    def load(cls, path: Path, *, label_type: Callable[[str], Any] = str) -> Self:
        """Reads a model file from `save` or ``llna train``. Unlike a pickle, it holds no code.

        The parameters are set as they were in training. ``label_type``, such as ``int``, turns
        each class's name into its label.
        """
        model = Model.load(path)
        reading, names = model.reading(), model.classes()
        classes, first = np.unique(list(map(label_parser(label_type), names)), return_index=True)
        if len(classes) != len(names):
            raise ValueError(f"label_type makes one label of several of the classes {names}")
        read = read_parameters(reading)
        classifier = cls(**model.parameters(), **read)
        classifier._adopt(model, classes, [names[index] for index in first])
        return classifier

    def _adopt(self, model: Model, classes: NDArray[Any], names: list[str]) -> None:
        # A model orders its classes by their text, which may differ from the labels' order.
        places = {name: place for place, name in enumerate(model.classes())}
        self._columns = [places[name] for name in names]
        self._model, self.classes_ = model, classes
        self._record(model.parameters())

    def _labels(self) -> NDArray[Any]:
        """``classes_`` in the model's order."""
        return self.classes_[np.argsort(self._columns)]

    def _like_training(self, X: Networks) -> tuple[Collection, int]:
        check_is_fitted(self)
        return self._collect(X, self._model.reading())
