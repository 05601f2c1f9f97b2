"""A cluster gives a local run's results, even if a worker dies."""

import os
from contextlib import contextmanager

import networkx as nx
import numpy as np
import pytest
from distributed import Client, LocalCluster, WorkerPlugin
from numpy.testing import assert_array_equal

import llna


@pytest.fixture(scope="module")
def client():
    cluster = LocalCluster(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
    )
    with cluster, Client(cluster) as client:
        yield client


@contextmanager
def one_worker_dying(client, marker):
    """The first worker to start its second piece of work is killed, and its nanny replaces it."""

    class Crash(WorkerPlugin):
        started = 0

        def transition(self, key, start, finish, **kwargs):
            if finish == "executing" and key.startswith(("answer", "scan", "_answer", "_scan")):
                self.started += 1
                if self.started == 2:
                    try:
                        marker.touch(exist_ok=False)
                    except FileExistsError:
                        return
                    os.kill(os.getpid(), 9)

    client.wait_for_workers(2, timeout=60)
    client.register_plugin(Crash(), name="crash")
    yield
    assert marker.exists()
    client.wait_for_workers(2, timeout=60)
    client.unregister_worker_plugin("crash")


def test_features_with_a_dying_worker(client, dataset, tmp_path):
    features = llna.AutomataFeatures(random_state=None).fit(dataset[0])
    with one_worker_dying(client, tmp_path / "died"):
        rows = llna.dask.transform(features, dataset[0], client=client, chunk_size=2)
    assert_array_equal(rows, features.transform(dataset[0]))


def test_search_with_a_dying_worker(client, dataset, tmp_path):
    settings = {"sample": 4000, "per_class": 2, "steps": 40, "top": 256, "random_state": 9}
    with one_worker_dying(client, tmp_path / "died"):
        found = llna.dask.search_rules(*dataset, client=client, **settings)
    assert found == llna.search_rules(*dataset, **settings)


@pytest.mark.parametrize("shared_files", [False, True])
def test_files_warnings_and_errors(client, folder, shared_files):
    X = [*sorted(folder.glob("*/*"))[:6], nx.path_graph(4)]
    features = llna.AutomataFeatures("dtep").fit(X[:1])
    spread = {"chunk_size": 3, "shared_files": shared_files}
    assert_array_equal(llna.dask.transform(features, X, **spread), features.transform(X))
    with pytest.warns(llna.InputWarning, match="self-loop") as caught:
        llna.dask.transform(features, [nx.Graph([(0, 1), (1, 1)])] * 5, **spread)
    assert len(caught) == 1
    with pytest.raises(ValueError, match=r"X\[7\]: the network has no nodes"):
        llna.dask.transform(features, [*X, nx.Graph()], **spread)


@pytest.mark.parametrize("shared_files", [False, True])
def test_predictions_and_explanations(client, dataset, shared_files):
    (X, y), spread = dataset, {"chunk_size": 5, "shared_files": shared_files}
    sizes = np.array([[graph.num_edges, graph.edges.std()] for graph in X])
    classes = ["predict", "predict_proba", "decision_function"]
    for estimator, methods in [
        (llna.AutomataClassifier().fit(X[::2], y[::2]), classes),
        (llna.AutomataClassifier().fit(X, np.column_stack([y == "ba", y == "er"])), classes),
        (llna.AutomataRegressor().fit(X[::2], sizes[::2]), ["predict", "predict_interval"]),
    ]:
        for method in methods:
            found = llna.dask.predict(estimator, X, method=method, **spread)
            assert_array_equal(found, getattr(estimator, method)(X), strict=True)
        assert llna.dask.explain(estimator, X, **spread) == estimator.explain(X)
        scores = llna.dask.predict(estimator, X, method="node_scores", target=0, **spread)
        assert_array_equal(scores, estimator.node_scores(X))
    with pytest.raises(TypeError, match="predict_proba"):
        llna.dask.predict(estimator, X, method="predict_proba")
