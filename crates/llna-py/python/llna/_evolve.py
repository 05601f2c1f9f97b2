"""One run of one rule, as arrays."""

from collections.abc import Mapping
from os import PathLike
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from llna import _native
from llna._foreign import is_from
from llna._inputs import collect
from llna._reading import read_settings
from llna._settings import Seed, method_settings


class Patterns(NamedTuple):
    """The time-evolution patterns of a run: a row a step, and a column a node in its own order."""

    #: The states, 0 or 1.
    tep: NDArray[np.uint8]
    #: The share of each node's neighbours that are alive; 0 for an isolated node.
    dtep: NDArray[np.float64]
    #: That share, negated where the node itself is dead.
    sdtep: NDArray[np.float64]


def evolve(
    graph: Any,
    rule: str | None = None,
    *,
    steps: int | None = None,
    transient: int | None = None,
    start: ArrayLike | Mapping[Any, int] | None = None,
    min_weight: float | None = None,
    random_state: Seed = 0,
) -> Patterns:
    """Runs a Life-like automaton on one network.

    Parameters
    ----------
    graph : network
        Of any kind that `AutomataFeatures` takes.
    rule : str, default="B135678/S03456"
    steps : int, default=350
        The rows of the run, counting the start and the transient.
    transient : int, default=20
        The first rows, which are dropped. With 0, row 0 is the start.
    start : array of 0 and 1, or dict, optional
        Each node's first state, in node order or by node: a networkx node, a node's name, or
        else an index. By default, the start that the features use.
    min_weight : float, optional
        Drops edges with a weight below this.
    random_state : int, RandomState, Generator or None, default=0
        What the default start follows from; an integer is the command's ``--seed``.
    """
    settings = method_settings(random_state, rule=rule, steps=steps, transient=transient)
    networks = collect([graph], read_settings({"min_weight": min_weight}), 1)
    if isinstance(start, Mapping):
        start = _in_node_order(start, graph, networks)
    states = None if start is None else np.asarray(start)
    if states is not None and (states.ndim != 1 or not np.isin(states, (0, 1)).all()):
        raise ValueError("start must hold a 0 or a 1 for each node")
    alive = None if states is None else states.astype(bool).tolist()
    return Patterns(*_native.evolve(networks, settings, alive))


def _in_node_order(start: Mapping[Any, int], graph: Any, networks: _native.Collection) -> list[int]:
    nodes: list[Any]
    if is_from("networkx", "Graph", graph):
        nodes = list(graph)
    else:
        nodes = networks.graphs([0], 1)[0].node_names
        by_name = {str(node): state for node, state in start.items()}
        is_named = isinstance(graph, _native.Graph | str | PathLike) or by_name.keys() == set(nodes)
        nodes, start = (nodes, by_name) if is_named else (list(range(len(nodes))), start)
    for node in nodes:
        if node not in start:
            raise ValueError(f"start has no state for the node {node!r}")
    if len(start) != len(nodes):
        raise ValueError(f"start has {len(start)} states for {len(nodes)} nodes")
    return [start[node] for node in nodes]
