"""The regressor."""

from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import RegressorMixin

from llna._inputs import Networks
from llna._native import Collection
from llna._predictor import AutomataPredictor, Neighbor
from llna._settings import Path
from llna._targets import Known, group_names, is_missing, refuse_gaps, spelled, target_columns


class Estimate(NamedTuple):
    """What ``llna predict`` says of one network. With several targets, the first two are lists."""

    value: Any
    #: The low and the high end of the 90% prediction interval.
    interval: Any
    #: Whether it is unlike all training networks, so that its value is a guess.
    novel: bool
    #: Nearest first.
    nearest: list[Neighbor]


class AutomataRegressor(RegressorMixin, AutomataPredictor):  # type: ignore[misc]
    """Predicts numbers for whole networks by kernel ridge regression, as ``llna train`` does.

    ``X`` is as in `AutomataFeatures`. The ridge penalty is chosen on the training networks.

    {parameters}

    Attributes
    ----------
    method_ : str
    summary_ : str
        The method with its settings, or what "auto" chose.
    rule_ : str or None
        ``None`` for a method without one.
    seed_ : int
    """

    def fit(
        self,
        X: Networks,
        y: ArrayLike,
        sample_weight: ArrayLike | None = None,
        groups: ArrayLike | None = None,
    ) -> Self:
        """Trains on the networks ``X`` and their numbers ``y``.

        ``y`` may have a column for each of several targets, in which NaN is a gap. The other
        parameters are as in `AutomataClassifier.fit`.
        """
        columns = target_columns(y, "target")
        if len(columns) == 1:
            refuse_gaps(columns[0][1])
        texts = [(name, spelled(_numbers(values))) for name, values in columns]
        known = Known(texts, "regress", group_names(groups))
        self._train(X, known, sample_weight, self._method_settings())
        self._has_columns = np.asarray(y).ndim == 2
        return self

    def predict(self, X: Networks) -> NDArray[np.float64]:
        """The number for each network, or a row of them if ``y`` had columns."""
        return self._predict(*self._like_training(X))

    def predict_interval(self, X: Networks) -> NDArray[np.float64]:
        """For each entry of `predict`, a low and a high end along a last axis.

        The truth lies between them for 90% of networks like the training ones. They are NaN if
        there were too few of those to tell.
        """
        return self._predict_interval(*self._like_training(X))

    def explain(self, X: Networks) -> list[Estimate]:
        """Each network's value with its interval, its novelty and its nearest training networks."""
        return self._explain(*self._like_training(X))

    @classmethod
    def load(cls, path: Path) -> Self:
        """Reads a model file from `save` or ``llna train``. Unlike a pickle, it holds no code."""
        regressor = cls._load(path, has_classes=False)
        regressor._has_columns = len(regressor._model.targets()) > 1
        return regressor

    def _arranged(self, found: list[Any]) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
        """The values and the intervals, with an axis for the targets only if ``y`` had one."""
        values = np.column_stack([own for own, _, _ in found])
        unknown = np.full((len(values), 2), np.nan)
        ends = np.stack([own if own.size else unknown for _, own, _ in found], axis=1)
        return (values, ends) if self._has_columns else (values[:, 0], ends[:, 0])

    def _predict(self, networks: Collection, threads: int) -> NDArray[np.float64]:
        return self._arranged(self._model.infer(networks, False, threads)[0])[0]

    def _predict_interval(self, networks: Collection, threads: int) -> NDArray[np.float64]:
        return self._arranged(self._model.infer(networks, False, threads)[0])[1]

    def _explain(self, networks: Collection, threads: int) -> list[Estimate]:
        found, surroundings = self._model.infer(networks, True, threads)
        values, ends = self._arranged(found)
        near = self._neighbors(surroundings, lambda known: known if self._has_columns else known[0])
        each = zip(values.tolist(), ends.tolist(), near, strict=True)
        return [Estimate(value, interval, *neighbors) for value, interval, neighbors in each]


def _numbers(values: list[Any]) -> list[float | None]:
    if any(isinstance(value, complex) for value in values):
        raise ValueError("Complex data not supported in y")
    if len(values) == 1:
        raise ValueError("nothing can be learnt from one sample")
    try:
        numbers = [None if is_missing(value) else float(value) for value in values]
    except (TypeError, ValueError) as error:
        raise ValueError(f"y must hold real numbers: {error}") from None
    if np.inf in numbers or -np.inf in numbers:
        raise ValueError("y contains infinity")
    return numbers
