"""RDKit's Morgan counts with scikit-learn's random forest. Each job prints one JSON object.

A table is a CSV file whose first column is the SMILES and whose other columns are the targets.
"""

import csv
import gzip
import json
import sys
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from rdkit import Chem, rdBase
from rdkit.Chem.rdFingerprintGenerator import GetMorganGenerator
from sklearn.ensemble import RandomForestClassifier, RandomForestRegressor
from sklearn.metrics import mean_absolute_error, roc_auc_score, root_mean_squared_error

Numbers = NDArray[np.float64]
Figures = dict[str, float]

RADIUS, COLUMNS = 2, 2048


def read_table(path: str) -> tuple[list[str], Numbers]:
    """The SMILES, and a column for each target, with NaN for a gap."""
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
    began = time.perf_counter()
    for smiles in molecules:
        morgan.GetCountFingerprint(parse(smiles))
    return {"seconds": time.perf_counter() - began}


def forest(table: str, splits: str, seed: str = "0") -> Figures:
    """The mean scores over the splits and targets, and the seconds from the file to them.

    Targets that are all 0 or 1 are classes. Each target has a forest with the default settings.
    """
    began = time.perf_counter()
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
            model = kind(random_state=int(seed)).fit(train[known], y[known])
            if are_classes:
                pair = expected[asked], model.predict_proba(test[asked])[:, 1]
                scores.append({"auc": roc_auc_score(*pair)})
            else:
                pair = expected[asked], model.predict(test[asked])
                rmse, mae = root_mean_squared_error(*pair), mean_absolute_error(*pair)
                scores.append({"rmse": rmse, "mae": mae})
    means = {name: float(np.mean([score[name] for score in scores])) for name in scores[0]}
    return means | {"seconds": time.perf_counter() - began}


JOBS: dict[str, Callable[..., Figures]] = {"vectors": vectors, "forest": forest}

if __name__ == "__main__":
    rdBase.DisableLog("rdApp.*")
    print(json.dumps(JOBS[sys.argv[1]](*sys.argv[2:])))
