"""Every form of a network brings all that it has, as its file does."""

import pickle
import warnings
from types import SimpleNamespace

import igraph
import networkx as nx
import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_array_equal
from scipy import sparse

import llna

pytestmark = pytest.mark.filterwarnings("ignore:kept .* of negative weight")

NAMES = ["TP53", "EGFR", "MYC", "KRAS", "AKT1", "PTEN", "BRAF", "CDK2", "JUN", "FOS"]
OPTIONS = {
    "node_labels": ["kind", "ring"],
    "node_attributes": ["mass", "pos"],
    "edge_labels": "bond",
    "edge_attributes": "length",
}


def rich(seed, directed):
    rng, network = np.random.default_rng(seed), nx.gnm_random_graph(10, 24, seed, directed)
    for attributes in network.nodes.values():
        attributes.update(kind="CNO"[rng.integers(3)], ring=bool(rng.integers(2)))
        attributes.update(mass=rng.random(), pos=rng.normal(size=2))
    for attributes in network.edges.values():
        attributes.update(weight=rng.normal(), bond=int(rng.integers(3)), length=rng.random())
    return nx.relabel_nodes(network, dict(enumerate(NAMES)))


def saved(network, path):
    network = network.copy()
    for attributes in network.nodes.values():
        attributes["pos"] = str(attributes["pos"].tolist())
    nx.write_graphml(network, path)
    return path


def as_tensors(network):
    network = nx.convert_node_labels_to_integers(network).to_directed()
    data = SimpleNamespace(num_nodes=10, edge_index=np.array(network.edges).T)
    for items in (network.nodes.values(), network.edges.values()):
        for name in next(iter(items)):
            setattr(data, name, np.array([attributes[name] for attributes in items]))
    return data


@pytest.mark.parametrize("directed", [False, True])
def test_graph_libraries_equal_their_files(tmp_path, directed):
    networks = [rich(seed, directed) for seed in range(4)]
    paths = [saved(network, tmp_path / f"{at}.graphml") for at, network in enumerate(networks)]
    expected = [llna.read_graph(path, **OPTIONS) for path in paths]
    first = expected[0]
    assert (first.directed, first.weights.min() < 0) == (directed, True)
    assert (first.node_labels.shape, first.node_attributes.shape) == ((10, 2), (10, 3))
    assert (first.edge_labels.shape, first.edge_attributes.shape) == ((24,), (24, 1))
    rows = llna.AutomataFeatures(**OPTIONS).fit_transform(paths)
    forms = [
        networks,
        [(nx.MultiDiGraph if directed else nx.MultiGraph)(network) for network in networks],
        [igraph.Graph.from_networkx(network) for network in networks],
        pickle.loads(pickle.dumps(expected)),
        paths,
        [as_tensors(network) for network in networks],
    ]
    for X in forms:
        graphs = llna.as_graphs(X, **OPTIONS)
        assert graphs == expected
        assert graphs[0].node_names == NAMES or X is forms[-1]
        assert_array_equal(llna.AutomataFeatures(**OPTIONS).fit_transform(X), rows)


@pytest.mark.parametrize("directed", [False, True])
def test_matrices_equal_their_files(tmp_path, directed):
    table = nx.to_pandas_adjacency(rich(0, directed))
    table.to_csv(tmp_path / "matrix.csv")
    expected, matrix = llna.read_graph(tmp_path / "matrix.csv"), table.to_numpy()
    assert expected.directed == directed
    assert_array_equal(expected.to_scipy().toarray(), matrix.astype(np.float32))
    rows, columns = np.nonzero(matrix)
    twice = (np.tile(matrix[rows, columns] / 2, 2), (np.tile(rows, 2), np.tile(columns, 2)))
    X = [table, matrix, np.asfortranarray(matrix), matrix + np.diag([np.nan] * 10)]
    X += [sparse.csr_array(matrix).asformat(kind) for kind in ("csr", "csc", "coo", "lil")]
    X += [sparse.coo_array(twice), expected.to_networkx(), *np.array([matrix] * 2, np.float32)]
    graphs = llna.as_graphs(X)
    assert graphs == [expected] * len(X)
    assert graphs[0].node_names == expected.node_names == NAMES


def test_a_stack_with_its_networks_last():
    with pytest.raises(ValueError, match="moveaxis"):
        llna.as_graphs(np.zeros((5, 5, 3)))


def test_the_sides_of_a_table():
    cells, names = 1 - np.eye(2), ["a", "b"]
    for table in (pd.DataFrame(cells, columns=names), pd.DataFrame(cells, index=names)):
        assert llna.as_graphs([table])[0].node_names == names
    with pytest.raises(ValueError, match=r"X\[0\].*different nodes, such as 'b' and 'c'"):
        llna.as_graphs([pd.DataFrame(cells, names, ["a", "c"])])


def test_a_threshold_applies_to_a_graph():
    network = nx.Graph()
    network.add_weighted_edges_from([(0, 1, 0.3), (1, 2, 0.7), (2, 3, 0.9), (3, 0, -1)])
    with warnings.catch_warnings(action="ignore"):
        graphs = llna.as_graphs([network])
        for threshold, edges in [(0, 3), (0.3, 3), (0.7, 2), (0.8, 1)]:
            found = llna.as_graphs(graphs, min_weight=threshold)
            assert found == llna.as_graphs([network], min_weight=threshold)
            assert found[0].num_edges == edges
        features = llna.AutomataFeatures("dtep", min_weight=0.7)
        assert_array_equal(features.fit_transform(graphs), features.transform([network]))
    with pytest.raises(ValueError, match=r"X\[0\]: .*read with min_weight=0.8"):
        llna.AutomataFeatures(min_weight=0.5).fit(found)
    with pytest.warns(llna.InputWarning, match="min_weight found no weights"):
        llna.as_graphs(llna.generate("er", 9, 4), min_weight=0.5)


def test_attributes_are_chosen_among_a_graphs():
    network = rich(0, directed=False)
    graphs = llna.as_graphs([network], **OPTIONS)
    for choice in ({"node_labels": "ring"}, {"node_attributes": "pos"}):
        found = llna.as_graphs(graphs, **choice)
        assert found == llna.as_graphs([network], **(OPTIONS | choice)) != graphs
    with pytest.raises(ValueError, match=r'X\[0\]: .*no "kind" among its node_labels'):
        llna.AutomataFeatures(node_labels="kind").fit(llna.as_graphs([network]))
    with pytest.raises(ValueError, match="read as undirected"):
        llna.AutomataFeatures(directed=True).fit(graphs)


def test_truths_as_labels(dataset, tmp_path):
    X, y = dataset
    llna.AutomataClassifier().fit(X, y == "ba").save(tmp_path / "model")
    loaded = llna.AutomataClassifier.load(tmp_path / "model", label_type=bool)
    assert loaded.classes_.tolist() == [False, True]
    assert_array_equal(loaded.predict(X), y == "ba")


@pytest.mark.parametrize("method", ["bank", "names"])
def test_fit_settles_the_scales_and_columns(cli, tmp_path, method):
    networks = [rich(seed, directed=True) for seed in range(6)]
    paths = [saved(network, tmp_path / f"{at}.graphml") for at, network in enumerate(networks)]
    cli("features", *paths[:3], "--method", method, "-o", tmp_path / "old.csv")
    cli("features", *paths[3:], "--like", tmp_path / "old.csv", "-o", tmp_path / "new.csv")
    expected = pd.read_csv(tmp_path / "new.csv", dtype=str).iloc[:, 2:].map(float)
    features = pickle.loads(pickle.dumps(llna.AutomataFeatures(method).fit(networks[:3])))
    assert_array_equal(features.transform(networks[3:]), expected)
    assert features.get_feature_names_out().tolist() == expected.columns.tolist()
    other = llna.AutomataFeatures(method).fit(networks[3:])
    assert other.get_feature_names_out().tolist() != expected.columns.tolist()


def test_kinds_of_data_can_be_ignored():
    networks = [rich(seed, directed=False) for seed in range(3)]
    plain = llna.AutomataFeatures().fit_transform([nx.Graph(list(one.edges)) for one in networks])
    features = llna.AutomataFeatures(node_labels="kind", ignore=["weights", "node-labels"])
    assert_array_equal(features.fit_transform(networks), plain)
