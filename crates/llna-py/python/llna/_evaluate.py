"""Cross-validation as ``llna evaluate`` does it."""

import os
from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from llna import _native
from llna._classifier import AutomataClassifier
from llna._inputs import Networks, collect, warn
from llna._networks import load_dataset
from llna._reading import ReadOptions, dataset_settings
from llna._settings import Names, Path, Settings, threads_of, whole
from llna._targets import Known, group_names, is_missing, spelled, target_columns


class Evaluation(dict[str, Any]):
    """The keys of ``llna evaluate --json``, which are attributes too.

    ``predictions`` lists each network's answer from the fold that tested it, in the first repeat,
    ready for ``pandas.DataFrame``.
    """

    def __getattr__(self, name: str) -> Any:
        try:
            return self[name]
        except KeyError:
            raise AttributeError(f"this evaluation has no {name!r}") from None

    def __dir__(self) -> list[str]:
        return list(self)

    def __repr__(self) -> str:
        (low, high), rival = self.interval, self.lead["over"]
        verdict = "ahead of" if self.lead["evident"] else "no evident lead over"
        return (
            f"<llna.Evaluation of {self.networks} networks: {self.score} {self[self.score]:.3g} "
            f"(95% interval {low:.3g} to {high:.3g}), "
            f"{verdict} {rival} at {self.baselines[rival][self.score]:.3g}>"
        )


def evaluate(
    X: Path | Networks,
    y: ArrayLike | None = None,
    *,
    method: Names = None,
    groups: Path | ArrayLike | None = None,
    folds: int | None = None,
    repeats: int | None = None,
    splits: Path | Iterable[tuple[ArrayLike, ArrayLike]] | None = None,
    permutations: int = 0,
    task: str | None = None,
    labels: Path | None = None,
    n_jobs: int | None = -1,
    **options: Any,
) -> Evaluation:
    """Cross-validates beside baselines, with intervals, and keeps twins and groups in one fold.

    Each network is described once, so this is far faster than ``cross_val_score``.

    Parameters
    ----------
    X : path, or list of networks
        Whatever ``llna evaluate`` takes, or what the estimators do.
    y : array, optional
        Classes or numbers, with a column for each of several targets. ``None`` and NaN are gaps.
        A dataset's own targets are used unless this is given.
    method : str or list of str, optional
        Several are compared on the same folds.
    groups : array or str, optional
        Each network's group, "scaffold" or "none". With a path, also a table of groups, or a
        column of the table of targets.
    folds, repeats : int, default=10
    splits : path, or pairs of training and test positions, optional
        Splits to use instead, such as those from a scikit-learn splitter's ``split``.
    permutations : int, default=0
        How often the targets are shuffled for a p-value.
    task : {"classify", "regress"}, optional
        Needed where the targets' values leave that open.
    labels : str or path, optional
        As in `load_dataset`.
    n_jobs : int or None, default=-1
        The number of threads; -1 is all cores.
    **options
        The parameters of `AutomataClassifier`, and the options of `load_dataset`.
    """
    own = AutomataClassifier().get_params().keys() - ReadOptions.__annotations__.keys()
    parameters = {name: options.pop(name) for name in own & options.keys()}
    learner = AutomataClassifier(**parameters).set_params(method=method)
    design, threads = _design(folds, repeats, splits, permutations), threads_of(n_jobs)
    dataset, read = dataset_settings(options)
    if isinstance(X, str | os.PathLike):
        are_files = groups is None or isinstance(groups, str | os.PathLike)
        if y is None and are_files and design["splits"] is None:
            files: Settings = {"path": X, "labels": labels, "groups": groups, "task": task}
            files |= {"dataset": dataset, "read": read}
            settings = learner._learner_settings(None)
            return _finish(*_native.evaluate_files(files, design, settings, threads))
        X, found = load_dataset(X, labels=labels, n_jobs=n_jobs, **options)
        y = found if y is None else y
    elif dataset or labels is not None:
        raise TypeError(f"{next(iter(dataset), 'labels')} goes with the path of a dataset")
    if isinstance(groups, os.PathLike):
        raise TypeError("a table of groups goes with a path alone; give each network's group")

    columns = target_columns(y, "target")
    if task is None and all(_is_class(value) for _, values in columns for value in values):
        task = "classify"
    if task == "classify":
        columns = target_columns(y, "class")
    texts = [(name, spelled(values)) for name, values in columns]
    settings = learner._learner_settings(_classes(learner, columns))
    if isinstance(weights := settings["class_weight"], dict):
        settings["class_weight"] = {name.removesuffix(".0"): w for name, w in weights.items()}
    known, networks = Known(texts, task, group_names(groups)), collect(X, read, threads)
    return _finish(*_native.evaluate_networks(networks, known, design, settings, threads))


def _is_class(value: object) -> bool:
    """Text stays a class even if it spells a number, as a TU dataset's classes do."""
    return isinstance(value, str | bool | np.bool_) or is_missing(value)


def _classes(learner: AutomataClassifier, columns: list[tuple[str, list[Any]]]) -> list[Any] | None:
    if not isinstance(learner.class_weight, dict):
        return None
    return [np.unique([v for v in values if not is_missing(v)]) for _, values in columns]


def _design(folds: int | None, repeats: int | None, splits: Any, permutations: int) -> Settings:
    if splits is not None and (folds is not None or repeats is not None):
        raise ValueError("give splits, or folds and repeats, but not both")
    is_file = isinstance(splits, str | os.PathLike)

    def positions(part: ArrayLike) -> list[int]:
        return [whole("a position in splits", at) for at in np.asarray(part).tolist()]

    if splits is not None and not is_file:
        if not isinstance(splits, Iterable):
            raise TypeError("splits must be a path or pairs of positions, as from cv.split(X, y)")
        splits = [(positions(train), positions(test)) for train, test in splits]
    return {
        "folds": None if folds is None else whole("folds", folds),
        "repeats": None if repeats is None else whole("repeats", repeats),
        "permutations": whole("permutations", permutations),
        "splits_file": splits if is_file else None,
        "splits": None if is_file else splits,
    }


def _finish(fields: Settings, notes: list[str]) -> Evaluation:
    warn(notes)
    return Evaluation(fields)
