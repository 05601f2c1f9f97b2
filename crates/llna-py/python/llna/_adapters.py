"""Other libraries' networks, as far as the native module does not read them itself.

None of those libraries is imported to recognise an object: whoever has one has imported it.
"""

import os
import sys
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray


class Arcs(NamedTuple):
    """A network as arrays."""

    nodes: int
    sources: NDArray[Any]
    targets: NDArray[Any]
    #: ``None`` if an undirected edge is listed from both ends, as in a matrix.
    directed: bool | None
    weights: NDArray[Any] | None
    #: The value of the label attribute for each node; empty if no node has that attribute.
    labels: list[object] | None


def is_from(module: str, class_name: str, item: object) -> bool:
    """Whether ``item`` is of a class of a library that may not be installed."""
    return isinstance(item, getattr(sys.modules.get(module), class_name, ()))


def is_sparse(item: object) -> bool:
    """Whether ``item`` is a SciPy sparse matrix or array."""
    return is_from("scipy.sparse", "sparray", item) or is_from("scipy.sparse", "spmatrix", item)


def form_of(item: object) -> str | Callable[[Any, str | None], Arcs]:
    """The name of the native reader for objects like ``item``, or else their adapter."""
    if isinstance(item, str | os.PathLike):
        return "path"
    if is_from("networkx", "Graph", item):
        return "networkx"
    if is_sparse(item):
        return "sparse"
    if is_from("igraph", "Graph", item):
        return _from_igraph
    if hasattr(item, "edge_index") and hasattr(item, "num_nodes"):
        return _from_edge_index
    if hasattr(item, "__array__"):
        return _from_dense
    raise TypeError(
        "expected a networkx, igraph or llna graph, a SciPy or NumPy adjacency matrix, an object "
        f"with edge_index and num_nodes, or a path; found {type(item).__name__}"
    )


def _array(values: Any) -> NDArray[Any]:
    # NumPy cannot take a PyTorch tensor that is on a GPU or tracks gradients.
    return np.asarray(values.detach().cpu() if hasattr(values, "detach") else values)


def _from_igraph(graph: Any, attribute: str | None) -> Arcs:
    ends = np.array(graph.get_edgelist(), dtype=np.int64).reshape(-1, 2)
    key = next((name for name in graph.edge_attributes() if name.lower() == "weight"), None)
    # igraph fills in None or NaN for an edge without a weight.
    weights = None if key is None else np.array(graph.es[key], dtype=np.float64)
    labels = None
    if attribute is not None:
        labels = graph.vs[attribute] if attribute in graph.vertex_attributes() else []
    return Arcs(graph.vcount(), ends[:, 0], ends[:, 1], graph.is_directed(), weights, labels)


def _from_dense(source: Any, _: str | None) -> Arcs:
    matrix = np.ma.filled(source, 0) if np.ma.isMaskedArray(source) else source
    matrix = _array(matrix)
    if matrix.ndim != 2 or matrix.shape[0] != matrix.shape[1]:
        raise ValueError(f"an adjacency matrix must be square, not of shape {matrix.shape}")
    if matrix.dtype.kind not in "biuf":
        raise TypeError(f"an adjacency matrix must hold real numbers, not {matrix.dtype}")
    if is_from("pandas", "DataFrame", source):
        rows, columns = list(map(str, source.index)), list(map(str, source.columns))
        if rows != columns and set(rows) == set(columns):
            raise ValueError("the table's rows and columns name the nodes in different orders")
    # This is several times as fast as np.nonzero and indexing by its result.
    cells = np.flatnonzero(matrix != 0)
    sources = cells // max(len(matrix), 1)
    targets = cells - sources * len(matrix)
    return Arcs(len(matrix), sources, targets, None, _weights(matrix.take(cells)), None)


def _weights(values: NDArray[Any]) -> NDArray[Any]:
    if values.dtype.kind == "f" and np.isnan(values).any():
        raise ValueError("a weight is not a number")
    return values


def _from_edge_index(data: Any, attribute: str | None) -> Arcs:
    if data.num_nodes is None or data.num_nodes < 0:
        raise ValueError(f"num_nodes must be a count, not {data.num_nodes}")
    if data.edge_index is None:
        raise ValueError("edge_index is None")
    nodes, ends = int(data.num_nodes), _array(data.edge_index)
    if ends.size == 0:
        ends = ends.reshape(2, 0)
    if ends.ndim != 2 or len(ends) != 2:
        raise ValueError(f"edge_index must be of shape (2, edges), not {ends.shape}")
    weights = getattr(data, "edge_weight", None)
    if weights is not None:
        weights = _weights(_array(weights).ravel())
        if len(weights) != ends.shape[1]:
            raise ValueError(f"there are {len(weights)} edge weights for {ends.shape[1]} edges")
    labels = None if attribute is None else _node_values(data, attribute, nodes)
    return Arcs(nodes, ends[0], ends[1], None, weights, labels)


def _node_values(data: Any, attribute: str, nodes: int) -> list[object]:
    """One value a node; for a one-hot row, the number of its column."""
    found = getattr(data, attribute, None)
    if found is None:
        return []
    values = _array(found)
    if values.shape in ((nodes,), (nodes, 1)):
        return list(values.ravel().tolist())
    is_table = values.ndim == 2 and len(values) == nodes
    if is_table and ((values == 0) | (values == 1)).all() and (values.sum(axis=1) == 1).all():
        return list(values.argmax(axis=1).tolist())
    raise ValueError(
        f"{attribute!r} must hold one value or one one-hot row for each of {nodes} nodes; "
        f"it is of shape {values.shape}"
    )
