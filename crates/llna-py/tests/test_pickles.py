"""What 0.1.0 pickled still loads. That release wrote the fixtures, and they never change."""

import json
import pickle
import warnings
from pathlib import Path

import networkx as nx
import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.base import clone
from sklearn.exceptions import InconsistentVersionWarning

import llna

FIXTURES = Path(__file__).parent / "fixtures"


def load(name):
    with warnings.catch_warnings(action="ignore", category=InconsistentVersionWarning):
        return pickle.loads((FIXTURES / name).read_bytes())


@pytest.fixture(scope="module")
def stored():
    return load("inputs-1.pickle")


def test_graphs(stored):
    graph, expected = stored["labelled"], nx.Graph([("h1", "o"), ("o", "h2"), ("o", "c")])
    nx.set_node_attributes(expected, {"h1": "H", "o": "O", "h2": "H", "c": "C"}, "atom")
    assert [graph] == llna.as_graphs([expected], node_labels="atom")
    assert (graph.name, graph.node_names) == ("m", list(expected))
    assert stored["plain"] == llna.generate("ba", 20, 4)[0]
    with pytest.raises(ValueError, match=r"read with min_weight=0\.5"):
        llna.as_graphs([graph], min_weight=0.1)


def test_fitted_features(stored):
    assert len(stored["features"]) == 6
    for features, graph, sample, width in stored["features"]:
        (row,) = features.transform([graph])
        assert len(row) == width == len(features.get_feature_names_out())
        assert_allclose(row[:: max(1, width // 100)], sample, rtol=1e-12, atol=1e-12)
        assert_array_equal(pickle.loads(pickle.dumps(features)).transform([graph]), [row])
        assert_array_equal(clone(features).fit_transform([graph]), [row])


@pytest.mark.filterwarnings("ignore:min_weight found no weights")
def test_fitted_classifiers():
    estimators = load("estimators-1.pickle")
    expected = json.loads((FIXTURES / "estimators-1.json").read_text())
    probes = [nx.ladder_graph(6), nx.wheel_graph(12), nx.path_graph(15)]
    assert_allclose(estimators["features"].transform(probes), expected["features"], atol=1e-12)
    for name in ("bank", "dtep"):
        classifier = pickle.loads(pickle.dumps(estimators[name]))
        assert_allclose(classifier.decision_function(probes), expected[name], atol=1e-5)
        labels = classifier.classes_[np.greater(expected[name], 0).astype(int)]
        assert_array_equal(classifier.predict(probes), labels)
        assert [answer.label for answer in classifier.explain(probes)] == labels.tolist()
        assert clone(classifier).get_params()["class_weight"] == "auto"
        with pytest.raises(ValueError, match="no probabilities"):
            classifier.predict_proba(probes)
