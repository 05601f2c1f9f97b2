"""The classifier."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import ClassifierMixin

from llna._inputs import Networks
from llna._native import Collection
from llna._predictor import AutomataPredictor, Neighbor
from llna._settings import Path, Settings, real
from llna._targets import (
    Known,
    class_names,
    encode_classes,
    encode_with_gaps,
    group_names,
    label_parser,
    target_columns,
)


class Explanation(NamedTuple):
    """What ``llna predict`` says of one network. With several targets, the first two are lists."""

    label: Any
    #: 0 on a decision boundary, and 1 or more outside every margin. It is not a probability.
    score: Any
    #: Whether it is unlike all training networks, so that its label is a guess.
    novel: bool
    #: Nearest first.
    nearest: list[Neighbor]


class _Answers(NamedTuple):
    """For one target, with the classes in the order of ``classes_``."""

    labels: NDArray[Any]
    scores: NDArray[np.float64]
    probabilities: NDArray[np.float64] | None


@dataclass(eq=False, repr=False, kw_only=True)
class AutomataClassifier(ClassifierMixin, AutomataPredictor):  # type: ignore[misc]
    """Classifies whole networks as ``llna train`` does.

    ``X`` is as in `AutomataFeatures`. The paper's methods have a linear SVM, and the others a
    kernel SVM. With a column of ``y`` for each of several targets, each method gives a list with an
    entry a target. `predict` gives a column for each instead, as does `decision_function` if all
    have two classes.

    {parameters}
    class_weight : {"auto", "balanced"}, dict or None, default="auto"
        "balanced" makes every class count the same, and "auto" does so if one class is more than
        five times as large as another. A dict gives labels their weights. With ``None`` every
        network counts the same.
    C : float, optional
        The SVM's cost of a margin violation; by default the one that suits the method.

    Attributes
    ----------
    classes_ : ndarray
        The labels in ascending order, of the type that ``y`` had.
    method_ : str
    summary_ : str
        The method with its settings, or what "auto" chose.
    rule_ : str or None
        The rule, given or found; ``None`` for a method without one.
    seed_ : int
    """

    class_weight: str | Mapping[Any, float] | None = "auto"
    C: float | None = None

    def fit(
        self,
        X: Networks,
        y: ArrayLike,
        sample_weight: ArrayLike | None = None,
        groups: ArrayLike | None = None,
    ) -> Self:
        """Trains on the networks ``X`` and their labels ``y``.

        Parameters
        ----------
        X : list of networks
        y : array of labels
            With several targets, a column for each, in which ``None`` or NaN is a gap.
        sample_weight : array of numbers, optional
            How much each network counts.
        groups : array, "scaffold" or "none", optional
            Each network's group, which makes the method's choices and its probabilities suit
            networks of new groups. Molecules are grouped by scaffold unless this says otherwise.
        """
        columns = target_columns(y, "class")
        encoded: list[tuple[NDArray[Any], list[Any]]]
        if len(columns) == 1:
            encoded = [encode_classes(y)]
        else:
            encoded = [encode_with_gaps(values) for _, values in columns]
        classes = [labels for labels, _ in encoded]
        texts = [(name, names) for (name, _), (_, names) in zip(columns, encoded, strict=True)]
        known = Known(texts, "classify", group_names(groups))
        self._train(X, known, sample_weight, self._learner_settings(classes))
        self._adopt(classes, [class_names(labels) for labels in classes])
        return self

    def predict(self, X: Networks) -> NDArray[Any]:
        """The label of each network: the one that wins the most one-against-one duels."""
        return self._predict(*self._like_training(X))

    def predict_proba(self, X: Networks) -> Any:
        """Each class's probability, in the order of ``classes_``.

        They are fitted on answers for networks that were held out, and go by how common each class
        was in training. So where classes are weighted, `predict` may give a less probable class.
        """
        return self._predict_proba(*self._like_training(X))

    def decision_function(self, X: Networks) -> Any:
        """Each class's decision value against its strongest rival, in the order of ``classes_``.

        A value is positive only if its class beats all others. With two classes there is one value
        a network, that of ``classes_[1]``.
        """
        return self._decision_function(*self._like_training(X))

    def explain(self, X: Networks) -> list[Explanation]:
        """Each network's label with its score, its novelty and its nearest training networks."""
        return self._explain(*self._like_training(X))

    @classmethod
    def load(cls, path: Path, *, label_type: Callable[[str], Any] = str) -> Self:
        """Reads a model file from `save` or ``llna train``. Unlike a pickle, it holds no code.

        The method's and the reading parameters are set as they were in training. ``label_type``,
        such as ``int``, turns each class's name into its label.
        """
        classifier, classes, ordered = cls._load(path, has_classes=True), [], []
        for _, names in classifier._model.targets():
            labels, first = np.unique(list(map(label_parser(label_type), names)), return_index=True)
            if len(labels) != len(names):
                raise ValueError(f"label_type makes one label of several of the classes {names}")
            classes.append(labels)
            ordered.append([names[index] for index in first])
        classifier._adopt(classes, ordered)
        return classifier

    def __setstate__(self, state: dict[str, Any]) -> None:
        # 0.1.0 had one target, and kept its order of classes under another name.
        if "_columns" in state:
            state = {**state, "_orders": [state["_columns"]]}
            del state["_columns"]
        super().__setstate__(state)

    def _learner_settings(self, classes: list[NDArray[Any]] | None) -> Settings:
        """The settings for targets with these ``classes``, if those are known."""
        weight: object = "none" if self.class_weight is None else self.class_weight
        if isinstance(weight, Mapping):
            weight = _weights_by_name(weight, classes)
        elif not isinstance(weight, str):
            raise TypeError(f"class_weight must be a string, a dict or None, not {weight!r}")
        return self._method_settings() | {
            "class_weight": None if weight == "auto" else weight,
            "c": None if self.C is None else real("C", self.C),
        }

    def _adopt(self, classes: list[NDArray[Any]], names: list[list[str]]) -> None:
        # A model orders its classes by their text, which may differ from the labels' order.
        self._orders = []
        for (_, own), ours in zip(self._model.targets(), names, strict=True):
            places = {name: place for place, name in enumerate(own)}
            self._orders.append([places[name] for name in ours])
        self.classes_ = _one_or_all(classes)

    def _labels(self) -> list[NDArray[Any]]:
        """Each target's labels in the model's order."""
        classes = [self.classes_] if len(self._orders) == 1 else self.classes_
        return [own[np.argsort(order)] for own, order in zip(classes, self._orders, strict=True)]

    def _class_name(self, label: object, target: int) -> str:
        known = self._labels()[target].tolist() if target < len(self._orders) else []
        return (
            self._model.targets()[target][1][known.index(label)] if label in known else str(label)
        )

    def _answers(self, networks: Collection, threads: int) -> list[_Answers]:
        found, _ = self._model.infer(networks, False, threads)
        return [
            _Answers(own[np.array(winners, int)], scores[:, at], odds[:, at] if odds.size else None)
            for (winners, scores, odds), own, at in zip(
                found, self._labels(), self._orders, strict=True
            )
        ]

    def _predict(self, networks: Collection, threads: int) -> NDArray[Any]:
        columns = [answers.labels for answers in self._answers(networks, threads)]
        if len({column.dtype.kind == "U" for column in columns}) > 1:
            columns = [column.astype(object) for column in columns]
        return columns[0] if len(columns) == 1 else np.column_stack(columns)

    def _predict_proba(self, networks: Collection, threads: int) -> Any:
        found = [answers.probabilities for answers in self._answers(networks, threads)]
        if found[0] is None:
            raise ValueError("this model is from llna 0.1.0 and has no probabilities; fit it again")
        return _one_or_all(found)

    def _decision_function(self, networks: Collection, threads: int) -> Any:
        found = [answers.scores for answers in self._answers(networks, threads)]
        found = [scores[:, 1] if scores.shape[1] == 2 else scores for scores in found]
        are_binary = len(found) > 1 and all(scores.ndim == 1 for scores in found)
        return np.column_stack(found) if are_binary else _one_or_all(found)

    def _explain(self, networks: Collection, threads: int) -> list[Explanation]:
        found, surroundings = self._model.infer(networks, True, threads)
        classes = [labels.tolist() for labels in self._labels()]

        def label(indices: list[float | None]) -> Any:
            each = zip(classes, indices, strict=True)
            return _one_or_all([None if at is None else own[int(at)] for own, at in each])

        return [
            Explanation(
                label([winners[row] for winners, _, _ in found]),
                _one_or_all([float(scores[row, int(best[row])]) for best, scores, _ in found]),
                *neighbors,
            )
            for row, neighbors in enumerate(self._neighbors(surroundings, label))
        ]


def _one_or_all(of_targets: list[Any]) -> Any:
    return of_targets[0] if len(of_targets) == 1 else of_targets


def _weights_by_name(weights: Mapping[Any, float], classes: list[NDArray[Any]] | None) -> Settings:
    if classes is None or len(classes) > 1:
        raise ValueError("class_weight can be a dict only where y is given, with one target")
    names = dict(zip(classes[0].tolist(), class_names(classes[0]), strict=True))
    # A training fold may lack a class, but with another class unweighted it is more likely a slip.
    if (strays := weights.keys() - names.keys()) and names.keys() - weights.keys():
        raise ValueError(f"class_weight names {strays.pop()!r}, which is no class in y")
    return {names[c]: real("a class's weight", weights[c]) for c in names.keys() & weights.keys()}
