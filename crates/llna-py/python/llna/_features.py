"""The transformer."""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import TransformerMixin
from sklearn.utils.validation import check_is_fitted

from llna._base import AutomataEstimator
from llna._inputs import Networks, warn
from llna._native import Collection, Features
from llna._settings import Settings
from llna._targets import encode_classes


class AutomataFeatures(TransformerMixin, AutomataEstimator):  # type: ignore[misc]
    """Turns each network into a vector, the same one as ``llna features``.

    ``X`` is a list of networkx, igraph or llna graphs, SciPy or NumPy adjacency matrices, objects
    with ``edge_index`` and ``num_nodes``, RDKit molecules, or paths of graph files, in any mixture.

    {parameters}

    Attributes
    ----------
    method_ : str
    rule_ : str or None
        The rule, given or found; ``None`` for a method without one.
    seed_ : int
    """

    def fit(self, X: Networks, y: ArrayLike | None = None) -> Self:
        """Settles the seed, the rule and the scales. Only ``rule="auto"`` needs ``y``."""
        self._fit(X, y)
        return self

    def fit_transform(self, X: Networks, y: ArrayLike | None = None) -> NDArray[np.float64]:
        """``fit`` and ``transform``, converting the networks only once."""
        networks, threads = self._fit(X, y)
        return self._features.transform(networks, threads)

    def transform(self, X: Networks) -> NDArray[np.float64]:
        """A row for each network, which does not depend on the other networks."""
        return self._transform(*self._like_training(X))

    def get_feature_names_out(self, input_features: object = None) -> NDArray[np.object_]:
        """The name of each column. ``input_features`` is ignored."""
        check_is_fitted(self)
        return np.array(self._features.column_names(), dtype=object)

    def _transform(self, networks: Collection, threads: int) -> NDArray[np.float64]:
        return self._features.transform(networks, threads)

    def _training_reading(self) -> Settings:
        return self._features.reading()

    def _fit(self, X: Networks, y: ArrayLike | None) -> tuple[Collection, int]:
        settings = self._method_settings()
        classes = encode_classes(y)[1] if self._searches_rule() else []
        networks, threads = self._collect(X)
        self._features, notes = Features.fit(networks, classes, settings, threads)
        self._record({"random_state": settings["seed"]} | self._features.parameters())
        warn(notes, UserWarning)
        return networks, threads
