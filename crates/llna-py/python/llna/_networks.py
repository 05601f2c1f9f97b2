"""Reading, converting and generating networks."""

import os
from collections.abc import Iterable
from contextlib import suppress
from typing import Any, Unpack

import numpy as np
from numpy.typing import NDArray

from llna import _native
from llna._inputs import Networks, collect, warn
from llna._native import Graph
from llna._reading import DatasetOptions, ReadOptions, dataset_settings, read_settings
from llna._settings import Path, Seed, real, seed_of, threads_of, whole


def read_graph(path: Path, **options: Unpack[ReadOptions]) -> Graph:
    """Reads a file that holds one network, in any format that the command reads.

    Parameters
    ----------
    path : str or path
    format : str, optional
        The format, where the extension and the content leave it open.
    min_weight : float, optional
        Drops edges with a weight below this.
    columns : list of str or int, optional
        A table's columns of sources, targets and perhaps weights, by heading or by number from 1.
    directed : bool, default=False
        Keeps the direction of an edge list or a triangular matrix.
    node_labels, edge_labels : str or list of str, optional
        The attributes that hold categories, such as atom or bond types.
    node_attributes, edge_attributes : str or list of str, optional
        The attributes that hold numbers, such as coordinates.
    merge_compartments : bool, default=False
        SBML: makes one node of a metabolite's copies in all compartments.
    drop_metabolites : list of str, or path
        SBML: the ids or names of metabolites to leave out, or a file with one a line.
    """
    graph, notes = _native.read_graph(path, read_settings(options))
    warn(notes)
    return graph


def load_dataset(
    path: Path | Iterable[Path],
    *,
    labels: Path | None = None,
    n_jobs: int | None = -1,
    **options: Unpack[DatasetOptions],
) -> tuple[list[Graph], NDArray[Any] | None]:
    """Reads networks and their classes, in the order that the command reads them.

    Parameters
    ----------
    path : str, path, or a list of them
        A folder with a subfolder a class, a folder of graph files, a TUDataset folder or zip, the
        paper's authors' layout, a generated database, a table of SMILES, or a graph file.
    labels : str or path, optional
        A table of each network's name and class.
    id : str or int, optional
        The column that names the networks in that table, or the molecules in a table of SMILES.
    target : str, int, or a list of them, optional
        The columns to predict, by heading or by number from 1.
    class_from_name : bool, default=False
        Takes each network's class from its name, before the first ``_``.
    skip_bad : bool, default=False
        Carries on past unreadable networks, and lists them in the warning.
    **options
        As in `read_graph`. A model that is trained on these networks keeps them.
    n_jobs : int or None, default=-1
        The number of threads; -1 is all cores.

    Returns
    -------
    graphs : list of Graph
    y : ndarray or None
        The classes as text, or ``None`` if no network has one. A ``target`` that is named, a
        molecule's target and a TU set's graph attribute are numbers if they can be, with NaN for a
        missing one. Several targets have a column each.
    """
    dataset, read = dataset_settings(options)
    paths = [path] if isinstance(path, str | os.PathLike) else list(path)
    threads = threads_of(n_jobs)
    graphs, targets, notes = _native.load_dataset(paths, labels, dataset, read, threads)
    warn(notes)
    columns = [_target_array(*target) for target in targets]
    if len(columns) < 2:
        return graphs, columns[0] if columns else None
    are_numbers = all(column.dtype.kind in "if" for column in columns)
    return graphs, np.column_stack([c if are_numbers else c.astype(object) for c in columns])


def _target_array(may_be_numbers: bool, values: list[str | None]) -> NDArray[Any]:
    if may_be_numbers:
        for kind in (int, float):
            with suppress(ValueError, OverflowError):
                return np.array([kind("nan" if text is None else text) for text in values], kind)
    return np.array(values)


def as_graphs(
    X: Networks, *, n_jobs: int | None = -1, **options: Unpack[ReadOptions]
) -> list[Graph]:
    """Converts networks of any kind once, so that a grid search need not do so in every fit.

    The options are those of `read_graph`. Nodes keep their order and their names.
    """
    threads = threads_of(n_jobs)
    networks = collect(X, read_settings(options), threads)
    return networks.graphs(range(len(networks)), threads)


def generate(
    model: str,
    nodes: int,
    mean_degree: float,
    count: int = 1,
    *,
    alpha: float | None = None,
    rewiring: float | None = None,
    noise: float | None = None,
    random_state: Seed = 0,
    n_jobs: int | None = -1,
) -> list[Graph]:
    """Generates random networks, the same ones as ``llna generate``.

    Parameters
    ----------
    model : {"er", "ws", "ws-textbook", "ba", "ba-textbook", "dm", "geo"}
        "ws" and "ba" are the paper's variants.
    nodes : int
    mean_degree : float
        An even number, except for "er" and "geo".
    count : int, default=1
        The number of networks, up to ten million.
    alpha : float, optional
        "ba": the exponent of preferential attachment; 1 by default.
    rewiring : float, optional
        "ws": the probability of rewiring; 0.1 by default.
    noise : float, optional
        From 0 to 1: removes half this share of the edges, and adds as many at random.
    random_state : int, RandomState, Generator or None, default=0
        An integer is the command's ``--seed``.
    n_jobs : int or None, default=-1
        The number of threads; -1 is all cores.
    """
    if whole("count", count, least=1) > 10_000_000:
        raise ValueError(f"count must be at most ten million, not {count}")
    optional = {"alpha": alpha, "rewiring": rewiring, "noise": noise}
    series = {
        "model": str(model),
        "nodes": whole("nodes", nodes),
        "mean_degree": real("mean_degree", mean_degree),
        "count": int(count),
        "seed": seed_of(random_state),
        **{name: None if value is None else real(name, value) for name, value in optional.items()},
    }
    return _native.generate(series, threads_of(n_jobs))
