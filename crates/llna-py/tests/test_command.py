"""Python and the command agree."""

import csv
import subprocess
import sys

import networkx as nx
import numpy as np
import pytest
from numpy.testing import assert_array_equal
from sklearn.base import clone

import llna

SETTINGS = [
    {},
    {"method": "structural"},
    {"rule": "B0157/S457", "bins": 20, "starts": 2},
    {"window": 5, "steps": 80, "transient": 10},
    {"method": "llna"},
]


def flags(settings):
    return [f"--{name.replace('_', '-')}={value}" for name, value in settings.items()]


@pytest.mark.parametrize("settings", SETTINGS, ids=str)
def test_features(cli, folder, dataset, tmp_path, settings):
    cli("features", folder, "--seed=7", *flags(settings), "-o", tmp_path / "table.csv")
    header, *rows = csv.reader((tmp_path / "table.csv").read_text().splitlines())
    features = llna.AutomataFeatures(random_state=7, **settings)
    assert features.fit_transform(dataset[0]).tolist() == [list(map(float, r[2:])) for r in rows]
    assert features.get_feature_names_out().tolist() == header[2:]
    assert [[g.name, c] for g, c in zip(*dataset, strict=True)] == [row[:2] for row in rows]


@pytest.mark.parametrize("settings", SETTINGS, ids=str)
def test_model_files_are_the_same_and_keep_the_parameters(cli, folder, dataset, tmp_path, settings):
    theirs, ours = tmp_path / "theirs", tmp_path / "ours"
    cli("train", folder, "--seed=3", *flags(settings), "-o", theirs)
    llna.AutomataClassifier(random_state=3, **settings).fit(*dataset).save(ours)
    assert ours.read_bytes() == theirs.read_bytes()
    clone(llna.AutomataClassifier.load(theirs)).fit(*dataset).save(ours)
    assert ours.read_bytes() == theirs.read_bytes()


def test_predictions(cli, dataset, tmp_path):
    classifier = llna.AutomataClassifier().fit(*dataset)
    classifier.save(tmp_path / "model")
    made = cli("generate", "geo", "--nodes=50", "--mean-degree=5", "--count=4", "-o", tmp_path)
    paths = [entry["file"] for entry in made]
    answers = cli("predict", tmp_path / "model", *paths)
    for ours, theirs in zip(classifier.explain(paths), answers, strict=True):
        assert ours[:3] == (theirs["class"], theirs["score"], theirs["novel"])
        assert [near[1:] for near in ours.nearest] == [tuple(n.values()) for n in theirs["nearest"]]


@pytest.mark.parametrize(
    ("model", "settings"),
    [("geo", {}), ("ba", {"alpha": 1.5, "noise": 0.2}), ("ws", {"rewiring": 0.3})],
)
def test_generate(cli, tmp_path, model, settings):
    size = ["--nodes=80", "--mean-degree=4", "--count=3", "--seed=11"]
    made = cli("generate", model, *size, *flags(settings), "-o", tmp_path)
    ours = llna.generate(model, 80, 4, 3, random_state=11, **settings)
    assert ours == [llna.read_graph(entry["file"]) for entry in made]
    assert len(set(ours)) == 3


def test_search(cli, folder, dataset):
    settings = {"sample": 12, "top": 5, "per_class": 3, "steps": 60}
    theirs = cli("search", folder, "--seed=5", *flags(settings))
    ours = llna.search_rules(*dataset, random_state=5, **settings)
    assert [r[:3] for r in ours.rules] == [(r["rule"], r["score"], r["accuracy"]) for r in theirs]
    assert [dataset[0][index].name for index in ours.selection] == theirs[0]["selection"]
    assert ours.held_out._asdict() == theirs[0]["held_out"]


def test_searched_rule(cli, folder, dataset, tmp_path):
    theirs = cli("train", folder, "--rule=auto", "--sample=12", "--seed=2", "-o", tmp_path / "m")
    for estimator in (llna.AutomataClassifier, llna.AutomataFeatures):
        ours = estimator(rule="auto", search_params={"sample": 12}, random_state=2)
        assert ours.fit(*dataset).rule_ == theirs["rule"]


@pytest.mark.filterwarnings("ignore:dropped .* edges below min_weight")
def test_a_model_reads_files_as_its_training_files_were_read(cli, dataset, tmp_path):
    rng = np.random.default_rng(0)
    for graph, label in zip(*dataset, strict=True):
        (tmp_path / "data" / label).mkdir(parents=True, exist_ok=True)
        weighted = [(u, v, rng.random()) for u, v in graph.edges]
        network = nx.Graph()
        network.add_weighted_edges_from(weighted)
        nx.write_weighted_edgelist(network, tmp_path / "data" / label / f"{graph.name}.edges")
    paths, theirs, ours = sorted(tmp_path.glob("data/*/*")), tmp_path / "theirs", tmp_path / "ours"
    graphs, classes = llna.load_dataset(tmp_path / "data", min_weight=0.4)
    cli("train", tmp_path / "data", "--min-weight=0.4", "-o", theirs)
    classifier = llna.AutomataClassifier().fit(graphs, classes)
    classifier.save(ours)
    assert ours.read_bytes() == theirs.read_bytes()
    assert_array_equal(classifier.decision_function(paths), classifier.decision_function(graphs))
    stricter, _ = llna.load_dataset(tmp_path / "data", min_weight=0.5)
    with pytest.warns(llna.InputWarning, match="same options"):
        classifier.predict(stricter)


def test_exit_status_and_version(command):
    version = subprocess.run([command, "--version"], capture_output=True, text=True)
    assert version.stdout == f"llna {llna.__version__}\n"
    assert subprocess.run([command, "--no-such-option"], capture_output=True).returncode == 2
    assert subprocess.run([command, "info", "no-such-file"], capture_output=True).returncode == 1


def test_the_command_imports_no_library():
    script = "import sys, llna.__main__; assert not {'numpy', 'sklearn'} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", script], check=True)


def test_a_table_of_features_is_no_dataset_of_networks(cli, folder, tmp_path):
    cli("features", folder, "--method=structural", "-o", tmp_path / "table.csv")
    with pytest.raises(ValueError, match="holds features, not networks"):
        llna.load_dataset(tmp_path / "table.csv")
