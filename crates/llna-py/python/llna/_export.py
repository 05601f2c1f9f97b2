"""An `llna.Graph` as other libraries' objects. The native module calls these with plain values."""

from typing import Any

import numpy as np
from numpy.typing import NDArray


def to_scipy(nodes: int, edges: NDArray[np.int64]) -> Any:
    """See ``Graph.to_scipy``."""
    from scipy.sparse import csr_array

    arcs = np.concatenate([edges, edges[:, ::-1]]).astype(np.int32)
    return csr_array((np.ones(len(arcs)), tuple(arcs.T)), shape=(nodes, nodes))


def to_networkx(name: str, node_names: list[str], edges: NDArray[np.int64]) -> Any:
    """See ``Graph.to_networkx``."""
    import networkx

    result = networkx.Graph(name=name)
    result.add_nodes_from(node_names)
    result.add_edges_from((node_names[u], node_names[v]) for u, v in edges.tolist())
    return result
