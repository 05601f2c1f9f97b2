"""The networks ``X`` of a call."""

import inspect
import os
import warnings
from collections.abc import Iterable, Mapping, Set
from typing import Any, TypeAlias

import numpy as np

from llna._foreign import is_from, is_sparse
from llna._native import Collection, Graph
from llna._settings import Settings
from llna._tensors import is_batch, unbatched

Networks: TypeAlias = Iterable[Any]


class InputWarning(UserWarning):
    """Something in the input was dropped or assumed, such as self-loops."""


def warn(notes: Iterable[str], category: type[Warning] = InputWarning) -> None:
    """Gives all ``notes`` as one warning, blamed on the user's own line."""
    if not (message := "; ".join(notes)):
        return
    frame, level = inspect.currentframe(), 1
    while frame and frame.f_globals.get("__name__", "").split(".")[0] in ("llna", "sklearn"):
        frame, level = frame.f_back, level + 1
    warnings.warn(message, category, stacklevel=level)


def as_list(X: Any) -> list[Any]:
    """The elements of ``X``, which must not be a lone network, though some can be iterated."""
    if isinstance(X, str | bytes | os.PathLike):
        raise TypeError("X must be a list of networks, not one path; see llna.load_dataset")
    if isinstance(X, Mapping | Set):
        raise TypeError(f"X must be a list of networks, not a {type(X).__name__}")
    if is_from("pandas", "DataFrame", X):
        X = X.to_numpy()
    is_table = isinstance(X, np.ndarray) and X.ndim == 2
    if is_table and X.shape[1] == 1 and X.dtype.kind in "OU":
        X, is_table = X[:, 0], False
    is_graph = any(is_from(library, "Graph", X) for library in ("networkx", "igraph"))
    is_graph |= is_from("rdkit.Chem.rdchem", "Mol", X)
    # A PyTorch Geometric dataset has an edge_index too, but unlike its members it is no store.
    is_data = hasattr(X, "stores") and hasattr(X, "edge_index") and not is_batch(X)
    if is_table or is_graph or is_data or is_sparse(X) or isinstance(X, Graph):
        raise TypeError("X must be a list of networks; put a single one in a list")
    if not (isinstance(X, Iterable) or hasattr(X, "__getitem__") or is_batch(X)):
        raise TypeError(f"X must be a list of networks, not {type(X).__name__}")
    shape = tuple(X.shape) if isinstance(X, np.ndarray) else ()
    if len(shape) == 3 and shape[0] == shape[1] != shape[2]:
        raise ValueError(
            f"a stack of matrices must be of shape (networks, nodes, nodes), not {shape}; "
            "pass np.moveaxis(X, -1, 0)"
        )
    if not (items := unbatched(X)):
        raise ValueError("X holds no networks")
    return items


def collect(
    X: Networks, read: Settings, threads: int, training: Settings | None = None
) -> Collection:
    """Converts ``X``, and warns once of all that was dropped."""
    networks = Collection(as_list(X), read, training, 0, threads)
    warn(networks.notes)
    return networks
