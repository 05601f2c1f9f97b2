"""Other libraries' networks as plain values, where the native module cannot read them itself."""

import os
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from llna._foreign import as_array, is_from, is_sparse
from llna._settings import Settings
from llna._tensors import from_tensors


def form_of(item: object) -> tuple[str, Callable[[Any, Settings], object] | None]:
    """The name of the native reader for objects like ``item``, and what prepares them for it."""
    if isinstance(item, str | os.PathLike):
        return "path", None
    if is_from("networkx", "Graph", item):
        return "networkx", None
    if is_sparse(item):
        return "sparse", None
    if is_from("igraph", "Graph", item):
        return "igraph", _from_igraph
    if is_from("rdkit.Chem.rdchem", "Mol", item):
        return "molecule", _from_rdkit
    if hasattr(item, "edge_index") and hasattr(item, "num_nodes"):
        return "tensors", from_tensors
    if hasattr(item, "__array__"):
        return "dense", _from_dense
    raise TypeError(
        "expected a networkx, igraph or llna graph, a SciPy or NumPy adjacency matrix, an object "
        f"with edge_index and num_nodes, an RDKit molecule or a path; found {type(item).__name__}"
    )


class Listed(NamedTuple):
    """An igraph graph."""

    nodes: int
    sources: NDArray[Any]
    targets: NDArray[Any]
    directed: bool
    weights: NDArray[Any] | None
    names: list[object] | None
    #: Other names, which count if ``names`` is a mere numbering.
    captions: list[object] | None
    #: The values of the attributes that the options name.
    of_nodes: dict[str, list[object]]
    of_edges: dict[str, list[object]]


def _from_igraph(graph: Any, options: Settings) -> Listed:
    ends = np.array(graph.get_edgelist(), dtype=np.int64).reshape(-1, 2)
    of_nodes, of_edges, weights = graph.vertex_attributes(), graph.edge_attributes(), None
    if key := next((name for name in of_edges if name.lower() == "weight"), None):
        # igraph fills in None or NaN for an edge without a weight.
        weights = np.array(graph.es[key], dtype=np.float64)
        weights[np.isnan(weights)] = 1

    def first_of(*names: str) -> list[object] | None:
        return next((graph.vs[name] for name in names if name in of_nodes), None)

    def chosen(items: Any, present: list[str], kind: str) -> dict[str, list[object]]:
        names = map(str.strip, options[f"{kind}_labels"] + options[f"{kind}_attributes"])
        return {name: items[name] for name in names if name in present}

    return Listed(
        graph.vcount(),
        ends[:, 0],
        ends[:, 1],
        graph.is_directed(),
        weights,
        first_of("name", "_nx_name", "id"),
        first_of("label"),
        chosen(graph.vs, of_nodes, "node"),
        chosen(graph.es, of_edges, "edge"),
    )


class Dense(NamedTuple):
    """A square matrix."""

    nodes: int
    #: Row after row.
    cells: NDArray[Any]
    names: list[str] | None


def _from_dense(source: Any, _: Settings) -> Dense:
    matrix = as_array(np.ma.filled(source, 0) if np.ma.isMaskedArray(source) else source)
    if matrix.ndim != 2 or matrix.shape[0] != matrix.shape[1]:
        raise ValueError(f"an adjacency matrix must be square, not of shape {matrix.shape}")
    if matrix.dtype.kind not in "biuf":
        raise TypeError(f"an adjacency matrix must hold real numbers, not {matrix.dtype}")
    names = _table_names(source) if is_from("pandas", "DataFrame", source) else None
    return Dense(len(matrix), matrix.ravel(), names)


def _table_names(table: Any) -> list[str] | None:
    """The nodes' names, which one side may leave to the other by merely counting from 0."""
    rows, columns = list(map(str, table.index)), list(map(str, table.columns))
    if rows != columns and set(rows) == set(columns):
        raise ValueError("the table's rows and columns name the nodes in different orders")
    count = list(map(str, range(len(rows))))
    sides = [names for names in (rows, columns) if names != count]
    if len(sides) == 2 and rows != columns:
        row, column = next(pair for pair in zip(rows, columns, strict=True) if pair[0] != pair[1])
        raise ValueError(
            f"the table's rows and columns name different nodes, such as {row!r} and {column!r}, "
            "so it is no adjacency matrix; if they are the same nodes, pass its to_numpy()"
        )
    return sides[0] if sides and len(set(sides[0])) == len(rows) else None


class Molecule(NamedTuple):
    """An RDKit molecule."""

    #: The atomic number, hydrogens, charge and mass number of each.
    atoms: list[tuple[int, int, int, int]]
    #: The two atoms and the ``BondType`` of each.
    bonds: list[tuple[int, int, int]]


def _from_rdkit(molecule: Any, _: Settings) -> Molecule:
    if molecule.NeedsUpdatePropertyCache():
        # One that was not sanitised has not counted its hydrogens yet.
        molecule = type(molecule)(molecule)
        molecule.UpdatePropertyCache(strict=False)
    # Asking by index is several times as fast as RDKit's own iterators.
    atoms = map(molecule.GetAtomWithIdx, range(molecule.GetNumAtoms()))
    bonds = map(molecule.GetBondWithIdx, range(molecule.GetNumBonds()))
    return Molecule(
        [(a.GetAtomicNum(), a.GetTotalNumHs(), a.GetFormalCharge(), a.GetIsotope()) for a in atoms],
        [(b.GetBeginAtomIdx(), b.GetEndAtomIdx(), int(b.GetBondType())) for b in bonds],
    )
