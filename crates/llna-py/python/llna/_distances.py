"""Distances between networks."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from llna import _native
from llna._features import AutomataFeatures
from llna._inputs import Networks, warn


def distances(
    X: Networks,
    Y: Networks | None = None,
    *,
    per_node: bool = False,
    shape: bool = False,
    n_jobs: int | None = -1,
    **parameters: Any,
) -> NDArray[np.float64]:
    """The Euclidean distances between networks' vectors, as in ``llna compare``.

    Parameters
    ----------
    X : list of networks
        The rows.
    Y : list of networks, optional
        The columns; by default ``X``. Whatever is fitted is fitted on these alone, so
        ``distances(train)`` and ``distances(new, train)`` suit ``metric="precomputed"``.
    per_node : bool, default=False
        Takes counts per node, so that two copies of a network side by side equal one.
    shape : bool, default=False
        Does that, and takes out whatever still follows size among the columns' networks.
    n_jobs : int or None, default=-1
        The number of threads; -1 is all cores.
    **parameters
        Those of `AutomataFeatures`.
    """
    features = AutomataFeatures(n_jobs=n_jobs, **parameters)
    settings = features._method_settings()
    columns = None if Y is None else features._collect(Y)[0]
    rows, threads = features._collect(X, None if columns is None else columns.reading())
    size = (bool(per_node), bool(shape))
    matrix, notes = _native.distances(rows, columns, settings, size, threads)
    warn(notes, UserWarning)
    return matrix
