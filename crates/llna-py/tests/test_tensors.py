"""PyTorch Geometric's objects, by way of stand-ins that have the same members."""

from types import SimpleNamespace

import networkx as nx
import numpy as np
import pytest
from numpy.testing import assert_array_equal

import llna


class Batch:
    """Like PyTorch Geometric's, it looks like one large network too."""

    stores = ()

    def __init__(self, members):
        self.members, self.edge_index, self.num_nodes = members, np.array([[0], [1]]), 2

    def to_data_list(self):
        return self.members


class RandomSampler:
    pass


class DataLoader:
    def __init__(self, dataset, sampler=None, drop_last=False):
        self.dataset, self.sampler, self.drop_last = dataset, sampler, drop_last

    def __iter__(self):
        return (Batch(self.dataset[at : at + 5]) for at in range(0, len(self.dataset), 5))


def tu_set(folder, first_label=0, directed=False, attributes=True):
    """Writes a TU dataset, and gives the objects that PyTorch Geometric makes of it."""
    rng, objects, offset = np.random.default_rng(0), [], 1
    files = {}
    for index in range(12):
        network = nx.gnm_random_graph(12, 20, index, directed).to_directed()
        arcs = np.array(sorted(network.edges))
        labels = rng.choice(3, 12, p=[[0.7, 0.25, 0.05], [0.25, 0.7, 0.05]][index % 2])
        # The last number is a 0 or a 1, and some networks have only zeros there.
        numbers = np.column_stack([rng.integers(99, size=12) / 4, rng.random(12) < index / 20])
        bonds, lengths = arcs.sum(axis=1) % 2, arcs.prod(axis=1, keepdims=True) / 8
        parts = {"A": arcs + offset, "graph_indicator": np.full(12, index + 1)}
        parts |= {"graph_labels": np.array([index % 2]), "node_labels": labels + first_label}
        data = SimpleNamespace(num_nodes=12, edge_index=arcs.T, x=np.eye(3)[labels])
        if attributes:
            parts |= {"node_attributes": numbers, "edge_labels": bonds, "edge_attributes": lengths}
            data.x = np.hstack([numbers, data.x]).astype(np.float32)
            data.edge_attr = np.hstack([lengths, np.eye(2)[bonds]])
        for name, rows in parts.items():
            files.setdefault(name, []).append(rows)
        objects.append(data)
        offset += 12
    for name, rows in files.items():
        np.savetxt(folder / f"SET_{name}.txt", np.concatenate(rows), "%g", ", ")
    return objects


@pytest.mark.parametrize("directed", [False, True])
def test_objects_bring_what_their_files_hold(tmp_path, directed):
    objects = tu_set(tmp_path, directed=directed)
    graphs, _ = llna.load_dataset(tmp_path)
    assert llna.as_graphs(objects) == graphs
    assert (graphs[0].directed, graphs[0].node_attributes.shape) == (directed, (12, 2))
    features = llna.AutomataFeatures()
    rows = features.fit_transform(objects)
    assert_array_equal(rows, llna.AutomataFeatures().fit_transform(graphs))
    # Alone, the first network would not show where its one-hot columns start.
    assert llna.as_graphs(objects[:1]) != graphs[:1]
    assert_array_equal(features.transform(objects[:1]), rows[:1])
    objects[0].x = objects[0].x[:, 2:]
    with pytest.raises(ValueError, match=r"X\[0\]: x has 3 columns, but 5 in training"):
        features.transform(objects[:1])


def test_columns_of_integers_are_labels():
    atoms = np.array([[6, 0], [8, 1], [6, 1]])
    data = SimpleNamespace(num_nodes=3, edge_index=[[0, 1, 1, 2], [1, 0, 2, 1]], x=atoms)
    network = nx.path_graph(3)
    for node, (element, charge) in enumerate(atoms):
        network.nodes[node].update(element=element, charge=charge)
    assert llna.as_graphs([data]) == llna.as_graphs([network], node_labels=["element", "charge"])
    (graph,) = llna.as_graphs([data], node_attributes="x")
    assert graph.node_labels is None
    assert_array_equal(graph.node_attributes, atoms)


def test_weights_from_networkx():
    arcs = [[0, 1, 1, 2], [1, 0, 2, 1]]
    data = SimpleNamespace(num_nodes=3, edge_index=arcs, weight=[2, 2, 5, 5])
    assert llna.as_graphs([data])[0].weights.tolist() == [2, 5]
    data.weight = [7, 8, 9]
    assert llna.as_graphs([data])[0].weights is None


def test_batches_give_one_prediction_a_graph(tmp_path):
    objects, y = tu_set(tmp_path), [0, 1] * 6
    classifier = llna.AutomataClassifier().fit(DataLoader(objects), y)
    expected = classifier.decision_function(objects)
    assert expected.shape == (12,)
    for X in (Batch(objects), DataLoader(objects), list(DataLoader(objects))):
        assert_array_equal(classifier.decision_function(X), expected)
    with pytest.raises(ValueError, match="shuffles"):
        classifier.predict(DataLoader(objects, RandomSampler()))
    with pytest.raises(ValueError, match="drops its last"):
        classifier.predict(DataLoader(objects, drop_last=True))
    objects[1].batch = np.arange(12) // 6
    with pytest.raises(ValueError, match=r"X\[1\]: .*several networks"):
        classifier.predict(objects)


@pytest.mark.parametrize("first_label", [0, 1, -1])
def test_one_hot_labels_pass_for_those_of_files_only_without_a_shift(tmp_path, first_label):
    objects = tu_set(tmp_path, first_label, attributes=False)
    graphs, y = llna.load_dataset(tmp_path)
    for training, new in [(graphs, objects), (objects, graphs)]:
        classifier = llna.AutomataClassifier().fit(training, y)
        expected = classifier.decision_function(training)
        classifier.save(tmp_path / "model")
        classifier = llna.AutomataClassifier.load(tmp_path / "model")
        if first_label == 0:
            assert_array_equal(classifier.decision_function(new), expected)
        else:
            with pytest.raises(ValueError, match="one-hot node labels"):
                classifier.predict(new)
    for data in objects:
        data.x = data.x.argmax(axis=1) + first_label
    classifier = llna.AutomataClassifier().fit(graphs, y)
    assert_array_equal(classifier.decision_function(objects), classifier.decision_function(graphs))
    for data in objects:
        data.x += 10
    with pytest.raises(ValueError, match="labels that did not occur in training"):
        classifier.predict(objects)
