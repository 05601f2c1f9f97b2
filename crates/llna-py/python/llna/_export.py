"""An `llna.Graph` as other libraries' objects. The native module calls these with plain values."""

from typing import Any

import numpy as np
from numpy.typing import NDArray


def to_scipy(
    nodes: int, arcs: NDArray[np.int64], weights: NDArray[np.float32] | None, directed: bool
) -> Any:
    """See ``Graph.to_scipy``."""
    from scipy.sparse import csr_array

    values = np.ones(len(arcs)) if weights is None else weights.astype(np.float64)
    if not directed:
        arcs, values = np.concatenate([arcs, arcs[:, ::-1]]), np.tile(values, 2)
    return csr_array((values, tuple(arcs.astype(np.int32).T)), shape=(nodes, nodes))


def to_networkx(
    name: str,
    node_names: list[str],
    arcs: NDArray[np.int64],
    weights: NDArray[np.float32] | None,
    directed: bool,
) -> Any:
    """See ``Graph.to_networkx``."""
    import networkx

    result = (networkx.DiGraph if directed else networkx.Graph)(name=name)
    result.add_nodes_from(node_names)
    ends = [(node_names[u], node_names[v]) for u, v in arcs.tolist()]
    if weights is None:
        result.add_edges_from(ends)
    else:
        result.add_weighted_edges_from((*e, w) for e, w in zip(ends, weights.tolist(), strict=True))
    return result
