"""From users' arguments to the plain values that the native module takes.

Only types are checked here. Ranges and combinations are checked where the command checks them.
"""

import math
import os
from collections.abc import Iterable
from numbers import Integral, Real
from typing import Any, TypeAlias

import numpy as np

Path: TypeAlias = str | os.PathLike[str]
Names: TypeAlias = str | Iterable[str] | None
Seed: TypeAlias = int | np.integer[Any] | np.random.RandomState | np.random.Generator | None
Settings: TypeAlias = dict[str, Any]

_MAX_THREADS = 4096


def whole(name: str, value: object, least: int = 0) -> int:
    """``value`` as an integer of 64 bits."""
    if isinstance(value, bool) or not isinstance(value, Integral):
        raise TypeError(f"{name} must be an integer, not {value!r}")
    if not least <= int(value) < 2**64:
        raise ValueError(f"{name} must be at least {least} and below 2**64, not {value}")
    return int(value)


def real(name: str, value: object) -> float:
    """``value`` as a finite number."""
    if isinstance(value, bool) or not isinstance(value, Real):
        raise TypeError(f"{name} must be a number, not {value!r}")
    if not math.isfinite(value):
        raise ValueError(f"{name} must be finite, not {value}")
    return float(value)


def _optional_whole(name: str, value: object) -> int | None:
    return None if value is None else whole(name, value)


def _optional_text(name: str, value: object) -> str | None:
    if value is None or isinstance(value, str):
        return value
    raise TypeError(f"{name} must be a string, not {value!r}")


def _words(name: str, value: object) -> list[str]:
    """A list of texts, or one text with commas between its words."""
    if value is None or isinstance(value, str):
        return [] if value is None else [word.strip() for word in value.split(",")]
    if isinstance(value, Iterable) and all(isinstance(word, str) for word in value):
        return list(value)
    raise TypeError(f"{name} must be a string or a list of them, not {value!r}")


def _truth(name: str, value: object) -> bool:
    if isinstance(value, bool | np.bool_):
        return bool(value)
    raise TypeError(f"{name} must be True or False, not {value!r}")


def seed_of(random_state: Seed) -> int:
    """An integer is the seed itself; otherwise one is drawn, as scikit-learn does."""
    if random_state is None:
        return int.from_bytes(np.random.bytes(8))  # noqa: NPY002 - np.random.seed must govern it
    if isinstance(random_state, np.random.RandomState | np.random.Generator):
        return int.from_bytes(random_state.bytes(8))
    return whole("random_state", random_state)


def threads_of(n_jobs: int | None) -> int:
    """The number of threads that ``n_jobs`` means in scikit-learn."""
    import joblib

    # joblib.effective_n_jobs would refuse a number inside a multiprocessing worker, because its
    # default is to start processes; threads are fine there.
    jobs = joblib.effective_n_jobs(None) if n_jobs is None else n_jobs
    jobs = whole("n_jobs", jobs, least=-_MAX_THREADS)
    if jobs == 0 or jobs > _MAX_THREADS:
        raise ValueError(f"n_jobs must be None, negative or from 1 to {_MAX_THREADS}, not {jobs}")
    return jobs if jobs > 0 else max(int(joblib.cpu_count()) + 1 + jobs, 1)


def method_settings(
    random_state: Seed,
    *,
    method: str | Iterable[str] | None = None,
    rule: str | None = None,
    bins: int | Iterable[int] | None = None,
    window: int | None = None,
    steps: int | None = None,
    transient: int | None = None,
    starts: int | None = None,
    ignore: Names = None,
    ignore_node_labels: bool = False,
    search: Settings | None = None,
) -> Settings:
    """How networks are described."""
    counts = bins if isinstance(bins, Iterable) and not isinstance(bins, str) else [bins]
    return {
        "methods": _words("method", method),
        "rule": _optional_text("rule", rule),
        "bins": None if bins is None else [whole("each of bins", count) for count in counts],
        "window": _optional_whole("window", window),
        "steps": _optional_whole("steps", steps),
        "transient": _optional_whole("transient", transient),
        "starts": _optional_whole("starts", starts),
        "ignore_node_labels": _truth("ignore_node_labels", ignore_node_labels),
        "ignore": ",".join(_words("ignore", ignore)),
        "c": None,
        "class_weight": None,
        "search": search,
        "seed": seed_of(random_state),
    }


def search_settings(
    *,
    rules: Iterable[str] | None = None,
    sample: int | None = None,
    per_class: int | None = None,
    device: str = "cpu",
) -> Settings:
    """How a rule is searched for."""
    if isinstance(rules, str):
        rules = [rules]
    return {
        "rules": None if rules is None else [str(rule) for rule in rules],
        "sample": _optional_whole("sample", sample),
        "per_class": _optional_whole("per_class", per_class),
        "device": str(device),
    }
