"""What 0.1.0 pickled still loads. The fixture was written by that release, and never changes."""

import pickle
import warnings
from pathlib import Path

import networkx as nx
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.base import clone
from sklearn.exceptions import InconsistentVersionWarning

import llna


@pytest.fixture(scope="module")
def stored():
    with warnings.catch_warnings(action="ignore", category=InconsistentVersionWarning):
        return pickle.loads((Path(__file__).parent / "fixtures/inputs-1.pickle").read_bytes())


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
