"""Feature extraction and rule search on a ``dask.distributed`` cluster.

Results are identical to a local run's. The scheduler holds every task's input, so a worker that
dies costs only its unfinished tasks. Each task takes one thread, and workers need the same
release of llna.
"""

import pickle
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.utils.validation import check_is_fitted

from llna._features import AutomataFeatures
from llna._inputs import Networks, as_list, warn
from llna._native import Collection, Search
from llna._search import SearchPlan, SearchResult
from llna._settings import whole

try:
    from distributed import Client, as_completed, get_client
except ImportError as error:
    raise ImportError("llna.dask needs dask.distributed: install llna[dask]") from error

__all__ = ["search_rules", "transform"]

_T = TypeVar("_T")
_TASKS_PER_THREAD = 4
_MAX_CHUNK = 256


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
        Fitted. Unless its rule is "auto", fitting it on one network is enough.
    X : list of networks
    client : distributed.Client, optional
        By default the current one.
    chunk_size : int, optional
        The networks in one task: by default up to 256, and fewer if threads would be idle.
    shared_files : bool, default=False
        Sends the elements of ``X`` as they are, so that workers read the paths among them. By
        default this process reads and converts them, and workers need no files.
    """
    if not isinstance(features, AutomataFeatures):
        raise TypeError(f"features must be an AutomataFeatures, not {type(features).__name__}")
    check_is_fitted(features)
    client, items, fitted = client or get_client(), as_list(X), features._features
    usual = min(-(-len(items) // _task_count(client)), _MAX_CHUNK)
    size = usual if chunk_size is None else whole("chunk_size", chunk_size, least=1)
    local = None if shared_files else features._collect(items, fitted.reading())

    def task(first: int) -> tuple[bytes, int]:
        chunk = range(first, min(first + size, len(items)))
        networks = local[0].graphs(chunk, local[1]) if local else items[first : chunk.stop]
        return pickle.dumps((fitted, features._read_settings(), networks)), first

    matrix = np.empty((len(items), len(fitted.column_names())))
    notes: set[str] = set()
    for first, rows, dropped in _map(client, _describe, map(task, range(0, len(items), size))):
        matrix[first : first + len(rows)] = rows
        notes.update(dropped if shared_files else ())
    warn(sorted(notes))
    return matrix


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
def _describe(job: bytes, first: int) -> tuple[int, NDArray[np.float64], list[str]]:
    fitted, read, items = pickle.loads(job)
    networks = Collection(items, read, fitted.reading(), first, 1)
    return first, fitted.transform(networks, 1), networks.notes


def _scan(job: bytes, number: int, count: int) -> tuple[bytes, list[str]]:
    graphs, classes, settings = pickle.loads(job)
    networks = Collection(graphs, {}, None, 0, 1)
    return Search(networks, classes, settings, 1, 1).scan(number, count)
