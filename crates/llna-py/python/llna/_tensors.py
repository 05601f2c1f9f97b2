"""Objects with ``edge_index`` and ``num_nodes``, as in PyTorch Geometric, and batches of them."""

from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from llna._foreign import as_array
from llna._settings import Settings

#: What an object brings if the options name no attribute of its nodes, or of its edges.
_USUAL = {"node": ("x", "pos"), "edge": ("edge_attr",)}


class Table(NamedTuple):
    """An attribute with a row for each node or edge."""

    name: str
    #: "labels", "one-hot" or "numbers" if the options say which, and else "reals" or "integers".
    role: str
    width: int
    #: Row after row.
    values: NDArray[Any] | list[object]


class Tensors(NamedTuple):
    """One network."""

    nodes: int
    sources: NDArray[Any]
    targets: NDArray[Any]
    weights: NDArray[Any] | None
    of_nodes: list[Table]
    of_edges: list[Table]


def is_batch(item: object) -> bool:
    """Whether ``item`` is several networks joined into one object."""
    return hasattr(type(item), "to_data_list")


def unbatched(X: Iterable[Any]) -> list[Any]:
    """The networks in a list, a batch, a list of batches or a ``DataLoader``, one by one."""
    if hasattr(X, "sampler") and hasattr(X, "dataset"):
        _check_loader(X)
    items: list[Any] = [X] if is_batch(X) else list(X)
    if not any(hasattr(kind, "to_data_list") for kind in set(map(type, items))):
        return items
    return [one for item in items for one in (item.to_data_list() if is_batch(item) else [item])]


def _check_loader(loader: Any) -> None:
    """Results are matched with networks by position, so each must come, in a fixed order."""
    samplers = (loader.sampler, getattr(getattr(loader, "batch_sampler", None), "sampler", None))
    if any("Random" in type(sampler).__name__ for sampler in samplers):
        cause = "shuffles its networks, so nothing could be matched with them"
    elif getattr(loader, "drop_last", False):
        cause = "drops its last networks"
    else:
        return
    raise ValueError(f"this DataLoader {cause}; pass its dataset instead")


def from_tensors(data: Any, options: Settings) -> Tensors:
    """The arrays of one network."""
    if (nodes := data.num_nodes) is None or nodes < 0:
        raise ValueError(f"num_nodes must be a count, not {nodes}")
    if data.edge_index is None:
        raise ValueError("edge_index is None")
    nodes, ends = int(nodes), as_array(data.edge_index)
    if ends.size == 0:
        ends = ends.reshape(2, 0)
    if ends.ndim != 2 or len(ends) != 2:
        raise ValueError(f"edge_index must be of shape (2, edges), not {ends.shape}")
    if (batch := getattr(data, "batch", None)) is not None and np.unique(as_array(batch)).size > 1:
        raise ValueError("its batch vector says that it holds several networks; pass them apart")
    edges = ends.shape[1]
    of_nodes = _tables(data, options, "node", nodes)
    of_edges = _tables(data, options, "edge", edges) if edges else []
    return Tensors(nodes, ends[0], ends[1], _weights(data, nodes, edges), of_nodes, of_edges)


def _weights(data: Any, nodes: int, edges: int) -> NDArray[Any] | None:
    # from_networkx keeps the name "weight", which it may also give to an attribute of the nodes.
    for name in ("edge_weight", "weight"):
        if (found := getattr(data, name, None)) is None:
            continue
        weights = as_array(found).ravel()
        if len(weights) != edges:
            if name == "weight" and len(weights) in (nodes, 1):
                continue
            raise ValueError(f"there are {len(weights)} edge weights for {edges} edges")
        if weights.dtype.kind == "f" and np.isnan(weights).any():
            raise ValueError("a weight is not a number")
        return weights
    return None


def _tables(data: Any, options: Settings, kind: str, rows: int) -> list[Table]:
    wanted = [(name, "labels") for name in options[f"{kind}_labels"]]
    wanted += [(name, "numbers") for name in options[f"{kind}_attributes"]]
    tables = []
    for name, role in wanted or [(name, "") for name in _USUAL[kind]]:
        if (found := getattr(data, name, None)) is not None:
            tables.append(_table(name, role, as_array(found), rows, kind))
        elif role:
            raise ValueError(f'no {kind} has the attribute "{name}"')
    return tables


def _table(name: str, role: str, values: NDArray[Any], rows: int, kind: str) -> Table:
    if values.ndim == 0 or len(values) != rows:
        raise ValueError(f"{name!r} must have a row for each of {rows} {kind}s, not {values.shape}")
    width, is_numeric = int(np.prod(values.shape[1:])), values.dtype.kind in "biuf"
    if width == 1 and (role == "labels" or not (role or is_numeric)):
        return Table(name, "labels", 1, values.ravel().tolist())
    if not is_numeric:
        raise TypeError(f"{name!r} must hold real numbers, not {values.dtype}")
    if role == "labels":
        table = values.reshape(rows, width)
        if not (((table == 0) | (table == 1)).all() and (table.sum(axis=1) == 1).all()):
            raise ValueError(
                f"{name!r} must hold one value or one one-hot row for each of {rows} {kind}s; "
                f"it is of shape {values.shape}"
            )
        role = "one-hot"
    elif name == "pos":
        role = "numbers"
    return Table(
        name, role or ("reals" if values.dtype.kind == "f" else "integers"), width, values.ravel()
    )
