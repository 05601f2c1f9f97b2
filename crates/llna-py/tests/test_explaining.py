"""Which nodes decide, and which networks are alike."""

import csv

import networkx as nx
import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import llna


def tree(seed, has_triangle):
    """A random tree with a tail of three nodes, `a` to `c`, which may be closed into a triangle."""
    network = nx.random_labeled_tree(25, seed=seed)
    network.add_edges_from([(0, "a"), ("a", "b"), ("b", "c"), ("a", "c")][: 3 + has_triangle])
    return network


def test_node_scores_follow_each_inputs_order():
    y = [10, 2] * 15
    X = [tree(seed, label == 10) for seed, label in enumerate(y)]
    classifier, network = llna.AutomataClassifier("bank").fit(X, y), tree(99, True)
    order = np.random.default_rng(0).permutation(28)
    own, shuffled = classifier.node_scores([network, nx.to_numpy_array(network)[order][:, order]])
    assert set(np.argsort(own)[-3:]) == {25, 26, 27}
    assert_allclose(shuffled, own[order])
    assert_array_equal(classifier.node_scores([network], label=10)[0], own)
    assert_allclose(classifier.node_scores([network], label=2)[0], -own)
    with pytest.raises(ValueError, match='no class "7"'):
        classifier.node_scores([network], label=7)
    with pytest.raises(ValueError, match="only a model of named edges"):
        classifier.edge_scores([network])
    with pytest.raises(ValueError, match="cannot be explained"):
        llna.AutomataClassifier("dtep").fit(X, y).node_scores([network])


@pytest.mark.filterwarnings("ignore:the weights link every pair")
def test_edge_scores():
    noise, y = np.random.default_rng(0).uniform(1, 2, (40, 6, 6)), np.arange(40) % 2
    noise[:, 1, 4] += 5 * y
    X = (noise + noise.transpose(0, 2, 1)) * (1 - np.eye(6))
    (scores,) = llna.AutomataClassifier("names").fit(X, y).edge_scores(X[1:2])
    assert max(scores, key=scores.get) == (1, 4)


@pytest.mark.parametrize("size", [None, "shape", "per_node"])
def test_distances_are_the_commands(cli, folder, dataset, tmp_path, size):
    flags, keywords = ([f"--{size.replace('_', '-')}"], {size: True}) if size else ([], {})
    cli("compare", folder, *flags, "-o", tmp_path / "distances.csv")
    _, *rows = csv.reader((tmp_path / "distances.csv").read_text().splitlines())
    found = llna.distances(dataset[0], **keywords)
    assert_allclose(found, np.array([row[1:] for row in rows], float), rtol=1e-5)
    assert (found == found.T).all()
    assert not found.diagonal().any()
    assert_allclose(llna.distances(dataset[0][:5], dataset[0], **keywords), found[:5], rtol=1e-4)
