"""Features, predictions and rule search on a ``dask.distributed`` cluster.

Results are identical to a local run's. The scheduler holds every task's input, so a worker that
dies costs only its unfinished tasks. Each task takes one thread, and workers need the same
release of llna.
"""

import pickle
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import Any, TypeVar, cast

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.utils.validation import check_is_fitted

from llna._base import AutomataEstimator
from llna._features import AutomataFeatures
from llna._inputs import Networks, as_list, warn
from llna._native import Collection, Search
from llna._search import SearchPlan, SearchResult
from llna._settings import whole

try:
    from distributed import Client, as_completed, get_client
except ImportError as error:
    raise ImportError("llna.dask needs dask.distributed: install llna[dask]") from error

__all__ = ["explain", "predict", "search_rules", "transform"]

_T = TypeVar("_T")
_TASKS_PER_THREAD = 4
_MAX_CHUNK = 256
_METHODS = (
    "transform",
    "predict",
    "predict_proba",
    "decision_function",
    "predict_interval",
    "explain",
    "node_scores",
    "edge_scores",
)


def transform(
    features: AutomataFeatures,
    X: Networks,
    *,
    client: Client | None = None,
    chunk_size: int | None = None,
    shared_files: bool = False,
) -> NDArray[np.float64]:
    """``features.transform(X)``, on a cluster.

    Parameters
    ----------
    features : AutomataFeatures
        Fitted. Only weights, attributes, names and ``rule="auto"`` need more than one network.
    X : list of networks
    client : distributed.Client, optional
        By default the current one.
    chunk_size : int, optional
        The networks in one task: by default up to 256, and fewer if threads would be idle.
    shared_files : bool, default=False
        Sends the elements of ``X`` as they are, so that workers read the paths among them. By
        default this process reads and converts them, and workers need no files.
    """
    return cast(
        "NDArray[np.float64]", _apply("transform", features, X, client, chunk_size, shared_files)
    )


def predict(
    estimator: AutomataEstimator,
    X: Networks,
    *,
    method: str = "predict",
    client: Client | None = None,
    chunk_size: int | None = None,
    shared_files: bool = False,
    **arguments: Any,
) -> Any:
    """``estimator.predict(X)``, on a cluster. The model is sent to each worker once.

    ``method`` may name another of the estimator's methods: "predict_proba", "decision_function",
    "predict_interval", "explain", "node_scores" or "edge_scores", which gets the ``arguments``. The
    other parameters are those of `transform`.
    """
    return _apply(method, estimator, X, client, chunk_size, shared_files, **arguments)


def explain(estimator: AutomataEstimator, X: Networks, **settings: Any) -> list[Any]:
    """``estimator.explain(X)``, on a cluster. The ``settings`` are those of `transform`."""
    return list(predict(estimator, X, method="explain", **settings))


def _apply(
    method: str,
    estimator: AutomataEstimator,
    X: Networks,
    client: Client | None,
    chunk_size: int | None,
    shared_files: bool,
    **arguments: Any,
) -> Any:
    """Calls the estimator's ``method`` on chunks of ``X``, and joins the results."""
    is_ours = isinstance(estimator, AutomataEstimator) and method in _METHODS
    if not is_ours or not hasattr(estimator, f"_{method}"):
        kind = "an AutomataFeatures" if method == "transform" else "an estimator of llna's"
        raise TypeError(f"expected {kind} with {method!r}, not {type(estimator).__name__}")
    check_is_fitted(estimator)
    client, items = client or get_client(), as_list(X)
    usual = min(-(-len(items) // _task_count(client)), _MAX_CHUNK)
    size = usual if chunk_size is None else whole("chunk_size", chunk_size, least=1)
    local = None if shared_files else estimator._like_training(items)
    fitted = client.submit(pickle.loads, pickle.dumps(estimator), pure=False)

    def task(first: int) -> tuple[Any, str, bytes, int]:
        chunk = range(first, min(first + size, len(items)))
        networks = local[0].graphs(chunk, local[1]) if local else items[first : chunk.stop]
        return fitted, method, pickle.dumps((networks, arguments)), first

    joined, notes = _Joined(len(items)), set[str]()
    for first, part, dropped in _map(client, _answer, map(task, range(0, len(items), size))):
        joined.put(first, part)
        notes.update(dropped if shared_files else ())
    warn(sorted(notes))
    return joined.result()


class _Joined:
    """The results of chunks, put in their places as they come."""

    def __init__(self, count: int) -> None:
        self.count, self.wholes, self.has_targets = count, list[Any](), False

    def put(self, first: int, part: Any) -> None:
        # A classifier of several targets gives a list with an array for each.
        self.has_targets = isinstance(part, tuple)
        parts = part if self.has_targets else (part,)
        if not self.wholes:
            self.wholes = [self._room_for(one) for one in parts]
        for joined, one in zip(self.wholes, parts, strict=True):
            joined[first : first + len(one)] = one

    def _room_for(self, part: Any) -> Any:
        if isinstance(part, np.ndarray):
            return np.empty((self.count, *part.shape[1:]), part.dtype)
        return [None] * self.count

    def result(self) -> Any:
        return self.wholes if self.has_targets else self.wholes[0]


def search_rules(
    X: Networks,
    y: ArrayLike,
    *,
    client: Client | None = None,
    shards: int | None = None,
    **settings: Any,
) -> SearchResult:
    """`llna.search_rules`, with the scan of the candidate rules split over a cluster.

    Only the selected networks are sent. The best few hundred rules are ranked in this process.

    Parameters
    ----------
    X : list of networks
    y : array of labels
    client : distributed.Client, optional
        By default the current one.
    shards : int, optional
        The number of tasks: by default four a thread, and never more than one for each 512 rules.
    **settings
        As in `llna.search_rules`. With ``device="gpu"``, each worker uses its own GPU.
    """
    client = client or get_client()
    count = _task_count(client) if shards is None else whole("shards", shards, least=1)
    plan = SearchPlan(X, y, **settings)
    count, selection = min(count, plan.search.max_parts()), plan.search.selection()
    selected = dict(zip(selection, plan.networks.graphs(selection, 1), strict=True))
    # Given the same classes and seed, a worker draws the same selection and looks at no other
    # network, so any graph can stand in for those. Each shard's fingerprint confirms it.
    graphs = [selected.get(index, selected[selection[0]]) for index in range(len(plan.classes))]
    # Unlike scattered data, a task's result is made again if the worker that holds it dies.
    job = client.submit(bytes, pickle.dumps((graphs, plan.classes, plan.settings)), pure=False)
    parts = ((job, number, count) for number in range(1, count + 1))
    return plan.finish(list(_map(client, _scan, parts)))


def _task_count(client: Client) -> int:
    """Enough tasks to keep all threads busy, and to spread the loss of a worker."""
    return _TASKS_PER_THREAD * max(sum(client.nthreads().values()), 1)


def _map(client: Client, work: Callable[..., _T], tasks: Iterable[tuple[Any, ...]]) -> Iterator[_T]:
    """The results as they come, with only a few tasks a thread on the cluster at any time."""
    waiting, running, finished = iter(tasks), set[Any](), as_completed(loop=client.loop)
    try:
        while True:
            for arguments in islice(waiting, max(_task_count(client) - len(running), 0)):
                future = client.submit(work, *arguments, pure=False)
                running.add(future)
                finished.add(future)
            if not running:
                return
            for future in finished.next_batch():
                yield future.result()
                running.remove(future)
    finally:
        client.cancel(list(running))


# Tasks carry pickled bytes, since Dask would otherwise search each list of networks for futures.
def _answer(fitted: Any, method: str, job: bytes, first: int) -> tuple[int, Any, list[str]]:
    read, training = fitted._read_settings(), fitted._training_reading()
    items, arguments = pickle.loads(job)
    networks = Collection(items, read, training, first, 1)
    part = getattr(fitted, f"_{method}")(networks, 1, **arguments)
    has_targets = isinstance(part, list) and method in ("predict_proba", "decision_function")
    return first, tuple(part) if has_targets else part, networks.notes


def _scan(job: bytes, number: int, count: int) -> tuple[bytes, list[str]]:
    graphs, classes, settings = pickle.loads(job)
    networks = Collection(graphs, {}, None, 0, 1)
    return Search(networks, classes, settings, 1, 1).scan(number, count)
