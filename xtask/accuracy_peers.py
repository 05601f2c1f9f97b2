"""The peers whose scores stand beside llna's. Each job prints one JSON object.

Its seconds are those of the processor, which other programs disturb less than the clock's.
"""

import csv
import gzip
import json
import sys
import time
import zipfile
from collections.abc import Callable
from contextlib import redirect_stdout
from pathlib import Path

import igraph
import numpy as np
from numpy.typing import NDArray
from rdkit import Chem, rdBase
from rdkit.Chem.rdFingerprintGenerator import GetMorganGenerator
from sklearn.ensemble import RandomForestClassifier, RandomForestRegressor
from sklearn.metrics import mean_absolute_error, roc_auc_score, root_mean_squared_error
from sklearn.model_selection import StratifiedKFold, cross_val_score
from sklearn.svm import SVC
from wwl import pairwise_wasserstein_distance
from wwl.propagation_scheme import ContinuousWeisfeilerLehman

Numbers = NDArray[np.float64]
Figures = dict[str, float]

RADIUS, COLUMNS = 2, 2048


def read_table(path: str) -> tuple[list[str], Numbers]:
    """The SMILES of the first column, and the targets of the others, with NaN for a gap."""
    with gzip.open(path, "rt") if path.endswith(".gz") else Path(path).open() as file:
        _, *rows = csv.reader(file)
    targets = [[float(cell or "nan") for cell in row[1:]] for row in rows]
    return [row[0] for row in rows], np.array(targets)


def parse(smiles: str) -> Chem.Mol:
    """RDKit refuses unusual valences. Those molecules go unchecked, so that all rows are scored."""
    molecule: Chem.Mol | None = Chem.MolFromSmiles(smiles)
    if molecule is None:
        molecule = Chem.MolFromSmiles(smiles, sanitize=False)
        steps = Chem.SanitizeFlags.SANITIZE_ALL ^ Chem.SanitizeFlags.SANITIZE_PROPERTIES
        Chem.SanitizeMol(molecule, steps)
    return molecule


def vectors(table: str) -> Figures:
    """The seconds from SMILES in memory to counts, each of which is dropped at once."""
    molecules, _ = read_table(table)
    morgan = GetMorganGenerator(radius=RADIUS, fpSize=COLUMNS)
    began = time.process_time()
    for smiles in molecules:
        morgan.GetCountFingerprint(parse(smiles))
    return {"seconds": time.process_time() - began}


def forest(table: str, splits: str) -> Figures:
    """Morgan counts with a random forest: the mean scores, and the seconds from the file to them.

    Targets that are all 0 or 1 are classes. Each target has a forest with the default settings.
    """
    began = time.process_time()
    molecules, targets = read_table(table)
    morgan = GetMorganGenerator(radius=RADIUS, fpSize=COLUMNS)
    are_classes = np.isin(targets[~np.isnan(targets)], [0, 1]).all()

    def part(rows: list[int]) -> tuple[NDArray[np.float32], Numbers]:
        counts = [morgan.GetCountFingerprintAsNumPy(parse(molecules[row])) for row in rows]
        return np.array(counts, dtype=np.float32), targets[rows]

    scores: list[Figures] = []
    for split in json.loads(Path(splits).read_text()):
        (train, taught), (test, truth) = part(split["train"]), part(split["test"])
        for y, expected in zip(taught.T, truth.T, strict=True):
            known, asked = ~np.isnan(y), ~np.isnan(expected)
            kind = RandomForestClassifier if are_classes else RandomForestRegressor
            model = kind(random_state=0).fit(train[known], y[known])
            if are_classes:
                pair = expected[asked], model.predict_proba(test[asked])[:, 1]
                scores.append({"auc": roc_auc_score(*pair)})
            else:
                pair = expected[asked], model.predict(test[asked])
                rmse, mae = root_mean_squared_error(*pair), mean_absolute_error(*pair)
                scores.append({"rmse": rmse, "mae": mae})
    means = {name: float(np.mean([score[name] for score in scores])) for name in scores[0]}
    return means | {"seconds": time.process_time() - began}


def tu_table(dataset: Path, part: str) -> Numbers:
    root = zipfile.Path(dataset) / dataset.stem if dataset.is_file() else dataset
    lines = (root / f"{dataset.stem}_{part}.txt").read_text().splitlines()
    return np.loadtxt(lines, delimiter=",", ndmin=2)


def wasserstein_distances(dataset: Path) -> Numbers:
    """The distances of the `wwl` package, after three rounds on the node attributes."""
    starts = np.flatnonzero(np.diff(tu_table(dataset, "graph_indicator")[:, 0], prepend=0))
    attributes = tu_table(dataset, "node_attributes")
    whole = igraph.Graph(len(attributes), tu_table(dataset, "A").astype(int) - 1).simplify()
    graphs = [whole.subgraph(nodes) for nodes in np.split(np.arange(len(attributes)), starts[1:])]
    # The package's own method makes a ragged array that it does not need, and NumPy 2 refuses.
    ContinuousWeisfeilerLehman._preprocess_graphs = lambda _, graphs: (
        None,
        [np.array(graph.get_adjacency().data) for graph in graphs],
        [graph.vcount() for graph in graphs],
    )
    with redirect_stdout(sys.stderr):
        return np.array(pairwise_wasserstein_distance(graphs, np.split(attributes, starts[1:])))


def wasserstein(path: str, splits: str) -> Figures:
    """Wasserstein WL with an SVM: the mean accuracy, and the seconds of the distances alone.

    Each training part chooses the kernel's width and C by five folds of its own.
    """
    began = time.process_time()
    distances = wasserstein_distances(Path(path))
    seconds = time.process_time() - began
    classes = tu_table(Path(path), "graph_labels")[:, 0]
    kernels = [np.exp(-rate * distances / distances.mean()) for rate in (0.1, 0.3, 1, 3, 10)]
    models = [SVC(kernel="precomputed", C=c) for c in (1, 10, 100)]
    settings = [(kernel, model) for kernel in kernels for model in models]
    inner = StratifiedKFold(5, shuffle=True, random_state=0)
    accuracies = []
    for split in json.loads(Path(splits).read_text()):
        test = split["test"]
        train = np.setdiff1d(np.arange(len(classes)), test)
        among = np.ix_(train, train)
        scores = [cross_val_score(svm, k[among], classes[train], cv=inner) for k, svm in settings]
        kernel, model = settings[np.argmax(np.mean(scores, axis=1))]
        model.fit(kernel[among], classes[train])
        accuracies.append(model.score(kernel[np.ix_(test, train)], classes[test]))
    return {"accuracy": float(np.mean(accuracies)), "seconds": seconds}


JOBS: dict[str, Callable[..., Figures]] = {
    "vectors": vectors,
    "forest": forest,
    "wasserstein": wasserstein,
}

if __name__ == "__main__":
    rdBase.DisableLog("rdApp.*")
    print(json.dumps(JOBS[sys.argv[1]](*sys.argv[2:])))
