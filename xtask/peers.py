"""The Python side of `cargo xtask bench`: each job prints the seconds of its timed part."""

import json
import random
import sys
import time
import zipfile
from collections.abc import Callable, Iterator
from pathlib import Path
from types import SimpleNamespace

import igraph
import numpy as np
from grakel.kernels import WeisfeilerLehman
from numpy.typing import NDArray
from sklearn.model_selection import permutation_test_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

import llna

Indices = NDArray[np.int64]
Work = Callable[[], object]


def folds(path: str, samples: int) -> Iterator[tuple[Indices, Indices]]:
    for split in json.loads(Path(path).read_text()):
        test = np.array(split["test"])
        yield np.setdiff1d(np.arange(samples), test), test


def svm(table_path: str, splits: str) -> Work:
    table = np.load(table_path)
    features, classes = table["features"], table["class"]

    def work() -> None:
        for train, test in folds(splits, len(classes)):
            model = make_pipeline(StandardScaler(), SVC(kernel="linear"))
            model.fit(features[train], classes[train]).predict(features[test])

    return work


def structural(path: str) -> Work:
    rows = (line.split() for line in Path(path).read_text().splitlines())
    graph = igraph.Graph([(int(row[0]), int(row[1])) for row in rows if len(row) == 2])

    def work() -> None:
        graph.degree()
        # One histogram of distances gives the hierarchical degrees, mean path and diameter.
        graph.path_length_hist(directed=False)
        graph.assortativity_degree(directed=False)
        graph.transitivity_avglocal_undirected(mode="zero")
        graph.transitivity_undirected()
        graph.eigenvector_centrality(return_eigenvalue=True)

    return work


def read(path: str, edges: str) -> Work:
    """Writes a random network to `path`, in the format of its extension, and times reading it."""
    random.seed(0)
    graph = igraph.Graph.Erdos_Renyi(n=int(edges) // 4, m=int(edges))
    graph.vs["name"] = [f"n{node}" for node in range(graph.vcount())]
    if path.endswith(".ncol"):
        graph.write_ncol(path, weights=None)
    else:
        graph.write(path)
    return lambda: igraph.Graph.Read(path)


def tu_numbers(dataset: Path, part: str) -> Indices:
    root = zipfile.Path(dataset) / dataset.stem if dataset.is_file() else dataset
    text = (root / f"{dataset.stem}_{part}.txt").read_text()
    return np.array(text.replace(",", " ").split(), dtype=np.int64)


def weisfeiler_lehman(path: str, splits: str) -> Work:
    arcs = tu_numbers(Path(path), "A").reshape(-1, 2) - 1
    owners = tu_numbers(Path(path), "graph_indicator") - 1
    classes = tu_numbers(Path(path), "graph_labels")
    neighbors: list[dict[int, list[int]]] = [{} for _ in classes]
    for node, owner in enumerate(owners.tolist()):
        neighbors[owner][node] = []
    for source, target in np.unique(arcs, axis=0).tolist():
        neighbors[owners[source]][source].append(target)
    graphs = [[lists, {node: len(row) for node, row in lists.items()}] for lists in neighbors]

    def work() -> None:
        kernel = WeisfeilerLehman(n_iter=3, normalize=True).fit_transform(graphs)
        for train, test in folds(splits, len(classes)):
            model = SVC(kernel="precomputed", C=10)
            model.fit(kernel[np.ix_(train, train)], classes[train])
            model.predict(kernel[np.ix_(test, train)])

    return work


def package(path: str, method: str, kind: str) -> Work:
    """The Python package's features of a dataset, from one `kind` of input, or GraKeL's kernel."""
    graphs, _ = llna.load_dataset(path)
    inputs = [graph.to_scipy() if kind == "scipy" else graph.to_networkx() for graph in graphs]
    if method == "grakel":
        lists = [[{v: list(row) for v, row in g.adj.items()}, dict(g.degree)] for g in inputs]
        return lambda: WeisfeilerLehman(n_iter=3).fit_transform(lists)
    features = llna.AutomataFeatures(method, ignore_node_labels=True)
    # The first call imports what it needs.
    features.fit_transform(inputs[:1])
    return lambda: features.fit_transform(inputs)


def estimator(path: str, method: str, step: str) -> Work:
    graphs, classes = llna.load_dataset(path)
    assert classes is not None
    model = llna.AutomataClassifier(method, n_jobs=-1)
    if step == "fit":
        return lambda: model.fit(graphs, classes)
    model.fit(graphs, classes)
    return lambda: model.predict(graphs)


def large(kind: str, nodes: str) -> Work:
    """The bank's features of one network, from one `kind` of input."""
    (graph,) = llna.generate("er", int(nodes), 8)
    forms: dict[str, Work] = {
        "llna": lambda: graph,
        "scipy": graph.to_scipy,
        "edge_index": lambda: SimpleNamespace(num_nodes=int(nodes), edge_index=graph.edges.T),
        "igraph": lambda: igraph.Graph(int(nodes), graph.edges),
        "networkx": graph.to_networkx,
    }
    inputs = [forms[kind]()]
    features = llna.AutomataFeatures(n_jobs=-1).fit(llna.generate("er", 10, 4))
    return lambda: features.transform(inputs)


def permutations(path: str, count: str) -> Work:
    graphs, classes = llna.load_dataset(path)
    model = llna.AutomataClassifier(n_jobs=1)
    return lambda: permutation_test_score(model, graphs, classes, cv=10, n_permutations=int(count))


JOBS: dict[str, Callable[..., Work]] = {
    "svm": svm,
    "structural": structural,
    "read": read,
    "package": package,
    "estimator": estimator,
    "large": large,
    "permutations": permutations,
    "weisfeiler-lehman": weisfeiler_lehman,
}


def main(job: str, *arguments: str) -> None:
    work = JOBS[job](*arguments)
    began, runs = time.perf_counter(), 0
    while runs == 0 or time.perf_counter() - began < 0.25:
        work()
        runs += 1
    print((time.perf_counter() - began) / runs)


if __name__ == "__main__":
    main(*sys.argv[1:])
