"""`evolve`, and the search's devices."""

import os

import networkx as nx
import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import llna


def test_patterns_follow_the_definition():
    network = nx.gnm_random_graph(70, 120, seed=2)
    matrix = nx.to_numpy_array(network, dtype=int)
    tep, dtep, sdtep = llna.evolve(network, "B135/S0248", steps=90, transient=0)
    alive, degrees = tep @ matrix, np.maximum(matrix.sum(axis=0), 1)
    ninths = np.minimum(9 * alive // degrees, 8)
    following = np.where(tep, np.isin(ninths, [0, 2, 4, 8]), np.isin(ninths, [1, 3, 5]))
    assert_array_equal(tep[1:], following[:-1])
    assert_array_equal(dtep, alive / degrees)
    assert_array_equal(sdtep, np.where(tep, dtep, -dtep))


def test_the_default_run_is_that_of_the_features(dataset):
    graph = dataset[0][0]
    features = llna.AutomataFeatures(bins=2, random_state=4).fit_transform([graph])
    assert_allclose(features[0, 0], (llna.evolve(graph, random_state=4).dtep < 0.5).mean())


def test_starts():
    network, run = nx.path_graph("cab"), {"steps": 1, "transient": 0}
    by_name = {"a": 0, "b": 0, "c": 1}
    assert llna.evolve(network, start=by_name, **run).tep.tolist() == [[1, 0, 0]]
    assert llna.evolve(network, start=[False, True, True], **run).tep.tolist() == [[0, 1, 1]]
    for start, message in [([0, 1], "2"), ([0, 1, 2], "0 or a 1"), ({"a": 1}, "node 'c'")]:
        with pytest.raises(ValueError, match=message):
            llna.evolve(network, start=start)


def test_a_gpu_gives_the_same_ranking_or_a_clear_error(dataset):
    settings = {"sample": 12, "steps": 40}
    try:
        on_gpu = llna.search_rules(*dataset, device="gpu", **settings)
    except RuntimeError as error:
        absent = "no GPU" in str(error)
        if os.environ.get("LLNA_REQUIRE_GPU") == "1" or not absent:
            raise
        pytest.skip(str(error))
    assert on_gpu.rules == llna.search_rules(*dataset, **settings).rules
    assert any(note.startswith("scanning on ") for note in on_gpu.notes)
