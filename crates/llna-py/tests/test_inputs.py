"""Every form of a network gives the same graph."""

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

NETWORK = nx.gnm_random_graph(30, 40, seed=1)
MATRIX = nx.to_numpy_array(NETWORK)
ARCS = np.array(np.nonzero(MATRIX))


def data(**attributes):
    return SimpleNamespace(**{"edge_index": ARCS, "num_nodes": 30, **attributes})


def convert(item, **settings):
    return llna.as_graphs([item], **settings)[0]


FORMS = {
    "networkx": NETWORK,
    "from one": nx.convert_node_labels_to_integers(NETWORK, 1),
    "any names": nx.relabel_nodes(NETWORK, lambda n: (n, "x") if n % 2 else f"node {n}"),
    "descending": nx.relabel_nodes(NETWORK, lambda n: -n),
    "multigraph": nx.MultiGraph(NETWORK),
    "view": nx.disjoint_union(NETWORK, nx.path_graph(3)).subgraph(range(30)),
    "igraph": igraph.Graph(30, list(NETWORK.edges)),
    "edge_index": data(),
    "edge_index of lists": data(edge_index=ARCS.tolist()),
    "edge_index by rows": data(edge_index=ARCS.T.astype(np.uint16).copy().T),
    "table": pd.DataFrame(MATRIX),
    "csr_matrix": sparse.csr_matrix(MATRIX),
    **{kind: sparse.csr_array(MATRIX).asformat(kind) for kind in ("csc", "coo", "lil", "dok")},
    **{f"dense {kind}": MATRIX.astype(kind) for kind in ("f8", "f2", "bool", ">i4")},
    **{f"csr {kind}": sparse.csr_array(MATRIX.astype(kind)) for kind in ("f4", "bool", "i8", "u2")},
}


@pytest.mark.parametrize("form", FORMS)
def test_forms(form):
    assert nx.number_of_isolates(NETWORK) > 0
    graph = convert(FORMS[form])
    assert graph.num_nodes == 30
    assert graph.edges.tolist() == sorted(map(sorted, NETWORK.edges))


@pytest.mark.parametrize("method", ["bank", "dtep"])
def test_a_mixture_in_any_node_order(tmp_path, method):
    path = tmp_path / "network.graphml"
    nx.write_graphml(NETWORK, path)
    order = np.random.default_rng(0).permutation(30)
    shuffled = sparse.csr_array(MATRIX)[order][:, order]
    X = [path, nx.path_graph(5), str(path), llna.read_graph(path), shuffled, *FORMS.values()]
    rows = llna.AutomataFeatures(method).fit_transform(iter(X))
    assert (rows == rows[0]).all(axis=1).tolist() == [True, False] + [True] * (len(X) - 2)


def test_a_stack_of_matrices_larger_than_a_batch():
    stack = np.array([1 - np.eye(600, dtype=np.int8)] * 5)
    for index, matrix in enumerate(stack):
        matrix[0, : index + 1] = matrix[: index + 1, 0] = 0
    assert [600 * 599 // 2 - graph.num_edges for graph in llna.as_graphs(stack)] == [0, 1, 2, 3, 4]


@pytest.mark.parametrize("kind", ["csr", "coo"])
def test_stored_zeros_are_no_edges(kind):
    entries = [(0, 1, 1), (1, 0, 1), (1, 2, 0), (2, 1, 0), (0, 2, 1), (0, 2, -1)]
    rows, columns, values = zip(*entries, strict=True)
    matrix = sparse.coo_array((values, (rows, columns))).asformat(kind)
    stored = matrix.nnz
    assert convert(matrix).edges.tolist() == [[0, 1]]
    assert matrix.nnz == stored > 2


def weighted_forms():
    network = nx.Graph()
    network.add_weighted_edges_from([(0, 1, 0.2), (1, 2, 3), (2, 3, 0.9)])
    matrix = nx.to_numpy_array(network)
    arcs = np.nonzero(matrix)
    as_data = SimpleNamespace(edge_index=np.array(arcs), num_nodes=4, edge_weight=matrix[arcs])
    return [network, igraph.Graph.from_networkx(network), matrix, sparse.csr_array(matrix), as_data]


def test_min_weight():
    with pytest.warns(llna.InputWarning, match="5 edges below min_weight"):
        graphs = llna.as_graphs(weighted_forms(), min_weight=0.5)
    assert [graph.edges.tolist() for graph in graphs] == [[[1, 2], [2, 3]]] * 5


def test_a_sparse_matrix_loses_what_a_dense_one_does():
    rng = np.random.default_rng(0)
    for _ in range(200):
        matrix = rng.choice([0, 0, 1, rng.choice([1, 2, -1])], (4, 4))
        matrix = np.triu(matrix, rng.integers(2))
        matrix = [matrix, matrix.T, matrix + matrix.T][rng.integers(3)]
        with warnings.catch_warnings(record=True, action="always") as caught:
            assert convert(matrix) == convert(sparse.csr_array(matrix))
        messages = [str(warning.message) for warning in caught]
        assert messages[::2] == messages[1::2]


def test_all_that_is_dropped_gives_one_warning():
    one_way = ARCS[:, ARCS[0] < ARCS[1]]
    lossy = [MATRIX + np.eye(30), np.triu(MATRIX), data(edge_index=one_way)]
    X = [*weighted_forms()[:4], MATRIX, *lossy, NETWORK]
    with pytest.warns(llna.InputWarning) as caught:
        rows = llna.AutomataFeatures("dtep").fit_transform(X)
    (warning,) = caught
    assert "dropped 30 self-loops (in 1 of 9" in str(warning.message)
    assert "was read as undirected (in 2 of 9" in str(warning.message)
    assert warning.filename == __file__
    assert (rows[[5, 6, 7]] == rows[8]).all()


@pytest.mark.parametrize("values", [["C", "N", "é"], [6, -1, 8], [1.0, 2.5, -3.0], [True, False]])
def test_node_labels_are_those_of_the_same_graphml(tmp_path, values):
    network, path = NETWORK.copy(), tmp_path / "network.graphml"
    nx.set_node_attributes(network, {n: values[n % len(values)] for n in network}, "kind")
    nx.write_graphml(network, path)
    expected = llna.read_graph(path, node_labels="kind")
    assert len(set(expected.node_labels)) == len(values)
    as_igraph = igraph.Graph.Read_GraphML(str(path))
    as_igraph.write_graphml(str(tmp_path / "igraph.graphml"))
    as_data = data(kind=np.resize(values, 30))
    X = [network, nx.read_graphml(path), as_igraph, path, tmp_path / "igraph.graphml", as_data]
    assert llna.as_graphs(X, node_labels="kind") == [expected] * len(X)


def test_one_hot_labels():
    kinds = np.arange(30) % 3
    expected = convert(data(x=kinds), node_labels="x")
    assert convert(data(x=np.eye(3, dtype=np.float32)[kinds]), node_labels="x") == expected
    assert convert(data(x=kinds[:, None] * 1.0), node_labels="x") == expected
    with pytest.raises(ValueError, match=r"X\[0\].*one-hot"):
        convert(data(x=np.ones((30, 3))), node_labels="x")


def test_missing_labels():
    for item in (NETWORK, FORMS["igraph"], data()):
        with pytest.raises(ValueError, match=r'X\[0\]: no node has the attribute "kind"'):
            convert(item, node_labels="kind")
    network = nx.path_graph(3)
    network.nodes[1]["kind"] = "C"
    with pytest.warns(llna.InputWarning, match="empty label to 2 nodes"):
        labelled = convert(network, node_labels="kind")
    with pytest.raises(ValueError, match=r"X\[1\].*no node labels"):
        llna.AutomataFeatures().fit_transform([labelled, *llna.generate("er", 9, 4)])
    with pytest.warns(llna.InputWarning, match="no node attributes"):
        *_, moved = llna.as_graphs([MATRIX] * 3, node_labels="kind")
    with pytest.raises(ValueError, match=r"^X\[1\]: "):
        llna.AutomataClassifier().fit([labelled, moved], [0, 1])
    plain = llna.AutomataFeatures(ignore_node_labels=True).fit_transform([labelled])
    assert_array_equal(plain, llna.AutomataFeatures().fit_transform([network]))


def damaged_matrix():
    matrix = sparse.csr_array(MATRIX)
    matrix.indptr[3] = 70
    return matrix


@pytest.mark.parametrize(
    ("item", "error", "message"),
    [
        (None, TypeError, "found NoneType"),
        ([(0, 1), (1, 2)], TypeError, "found list"),
        (nx.Graph(), ValueError, "no nodes"),
        (nx.Graph([(0, 1, {"weight": "heavy"})]), ValueError, "heavy"),
        (np.ones((3, 2)), ValueError, "square"),
        (np.full((2, 2), np.nan), ValueError, "not a number"),
        (np.full((2, 2), "a"), TypeError, "real numbers"),
        (pd.DataFrame(np.eye(2), ["a", "b"], ["b", "a"]), ValueError, "different orders"),
        (sparse.csr_array(np.ones((3, 2))), ValueError, "square"),
        (sparse.csr_array(np.full((2, 2), np.nan)), ValueError, "not a number"),
        (sparse.csr_array(MATRIX * 1j), TypeError, "real numbers"),
        (damaged_matrix(), ValueError, "offsets"),
        (data(num_nodes=10), ValueError, "outside 0..10"),
        (data(num_nodes=2**40), ValueError, "limit"),
        (data(edge_index=-ARCS), ValueError, "index -"),
        (data(edge_index=ARCS.T), ValueError, r"\(2, edges\)"),
        (data(edge_index=ARCS + 0.5), TypeError, "integer"),
        (data(edge_weight=[1.0]), ValueError, "1 edge weights"),
        ("no-such-file.gml", FileNotFoundError, "no-such-file.gml"),
    ],
)
def test_an_error_names_the_position(item, error, message):
    with pytest.raises(error, match=rf"^X\[2\]: .*{message}"):
        llna.AutomataFeatures().fit([NETWORK, MATRIX, item])


def test_bad_paths(folder, tmp_path):
    good, bad = next(folder.glob("*/*")), tmp_path / "bad.graphml"
    bad.write_text("<graphml><graph><node")
    with pytest.raises(ValueError, match=r"^X\[3\]: .*bad.graphml"):
        llna.as_graphs([good, good, NETWORK, bad])
    with pytest.raises(ValueError, match=r"^X\[1\]: .*24 networks; use load_dataset"):
        llna.as_graphs([NETWORK, folder])


@pytest.mark.parametrize("X", ["a.gml", NETWORK, MATRIX, FORMS["csc"], FORMS["igraph"], data(), 3])
def test_one_network_is_no_list(X):
    with pytest.raises(TypeError, match="list of networks"):
        llna.AutomataFeatures().fit(X)


def test_graph(tmp_path):
    path = tmp_path / "water.gml"
    network = nx.Graph([("h1", "o"), ("o", "h2")])
    nx.set_node_attributes(network, {"h1": "H", "o": "O", "h2": "H"}, "atom")
    nx.write_gml(network, path)
    read = llna.read_graph(path, node_labels="atom")
    graph = pickle.loads(pickle.dumps(read))
    assert graph == read != llna.read_graph(path)
    assert repr(graph) == '<llna.Graph "water": 3 labelled nodes, 2 edges>'
    assert nx.utils.edges_equal(graph.to_networkx().edges, network.edges)
    assert_array_equal(graph.to_scipy().toarray(), nx.to_numpy_array(network))


def test_load_dataset(tmp_path):
    files = tmp_path / "files"
    files.mkdir()
    for name, text in {"a.edges": "0 1\n", "b.gml": "graph [", "c.edges": "0 1\n1 2\n"}.items():
        (files / name).write_text(text)
    (tmp_path / "all.csv").write_text("name;class\nc;z\nb;y\na;x\n")
    (tmp_path / "some.csv").write_text("name,class\na,x\nb,y\n")
    with pytest.raises(ValueError, match=r"b\.gml"):
        llna.load_dataset(files)
    with pytest.warns(llna.InputWarning, match=r"skipped .*b\.gml"):
        graphs, classes = llna.load_dataset(files, labels=tmp_path / "all.csv", skip_bad=True)
    assert ([graph.num_edges for graph in graphs], classes.tolist()) == ([1, 2], ["x", "z"])
    with pytest.raises(ValueError, match="no class is given for 1 network: c"):
        llna.load_dataset(files, labels=tmp_path / "some.csv", skip_bad=True)
    assert llna.load_dataset([files / "a.edges", files / "c.edges"]) == (graphs, None)
