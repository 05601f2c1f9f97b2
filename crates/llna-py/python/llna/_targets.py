"""The targets ``y`` of a call, and its groups and weights.

The native module takes targets as a table would spell them, so that the same rules read both.
"""

import sys
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray


class Known(NamedTuple):
    """What is known of some networks."""

    #: Each target's name and values; ``None`` is a gap.
    columns: list[tuple[str, list[str | None]]]
    task: str | None
    groups: str | list[str] | None


def is_missing(value: object) -> bool:
    """Whether ``value`` is ``None``, NaN or pandas' ``NA``."""
    no_value = getattr(sys.modules.get("pandas"), "NA", None)
    return value is None or value is no_value or bool(value != value)


def target_columns(y: ArrayLike | None, noun: str) -> list[tuple[str, list[Any]]]:
    """Each target's name, ``noun`` if it has none, and its values as Python's own objects."""
    if y is None:
        raise ValueError("this requires y to be passed, but the target y is None")
    if hasattr(y, "toarray"):
        raise TypeError("y must be dense, not a sparse matrix")
    # Among strings, NumPy would make a class "nan" of a NaN.
    table = np.asarray(y, dtype=object if isinstance(y, Iterable) else None)
    if table.ndim not in (1, 2):
        raise ValueError(f"y must be a vector, or have a column a target; it is {table.shape}")
    columns = [table.tolist()] if table.ndim == 1 else table.T.tolist()
    count = [noun] if len(columns) == 1 else [f"{noun} {at}" for at in range(len(columns))]
    names = getattr(y, "columns", count)
    return [(str(name), values) for name, values in zip(names, columns, strict=True)]


def refuse_gaps(values: list[Any]) -> None:
    """A lone target must be known for every network."""
    for position, value in enumerate(values):
        if is_missing(value):
            raise ValueError(f"y[{position}] is missing (NaN); leave that network out")


def encode_classes(y: ArrayLike | None) -> tuple[NDArray[Any], list[str]]:
    """The different labels in ascending order, and each network's label as a file would hold it."""
    from sklearn.utils.multiclass import check_classification_targets
    from sklearn.utils.validation import column_or_1d

    refuse_gaps(target_columns(y, "class")[0][1])
    labels = column_or_1d(y, warn=True)
    check_classification_targets(labels)
    classes, indices = np.unique(labels, return_inverse=True)
    names = class_names(classes)
    return classes, [names[index] for index in indices]


def encode_with_gaps(values: list[Any]) -> tuple[NDArray[Any], list[str | None]]:
    """As `encode_classes`, for one of several targets."""
    classes, names = encode_classes([value for value in values if not is_missing(value)])
    known = iter(names)
    return classes, [None if is_missing(value) else next(known) for value in values]


def class_names(classes: NDArray[Any]) -> list[str]:
    """What a model file calls each class."""
    return [str(label) for label in classes.tolist()]


def label_parser(label_type: Callable[[str], Any]) -> Callable[[str], Any]:
    """What turns a class's name into a label of ``label_type``. ``bool`` itself would not."""

    def truth(name: str) -> bool:
        if name.lower() not in ("true", "false", "1", "0"):
            raise ValueError(f"label_type=bool cannot read the class {name!r}")
        return name.lower() in ("true", "1")

    return truth if label_type in (bool, np.bool_) else label_type


def spelled(values: list[Any]) -> list[str | None]:
    """``values`` as a table would hold them. Numbers read back exactly."""

    def text(value: Any) -> str:
        value = value.item() if isinstance(value, np.generic) else value
        return str(value).removesuffix(".0") if isinstance(value, float) else str(value)

    return [None if is_missing(value) else text(value) for value in values]


def group_names(groups: ArrayLike | None) -> str | list[str] | None:
    """Each network's group as text, or the word that stands for them all."""
    if groups is None or isinstance(groups, str):
        return groups
    values = np.asarray(groups, dtype=object)
    if values.ndim != 1:
        raise ValueError(f"groups must have one value a network, not the shape {values.shape}")
    names = spelled(values.tolist())
    if None in names:
        raise ValueError(f"groups[{names.index(None)}] is missing")
    return [str(name) for name in names]


def sample_weights(sample_weight: ArrayLike | None, count: int) -> list[float] | None:
    """A weight for each of ``count`` networks."""
    if sample_weight is None:
        return None
    weights = np.asarray(sample_weight, dtype=np.float64)
    if weights.shape not in ((), (count,)):
        raise ValueError(f"sample_weight must be of shape ({count},), not {weights.shape}")
    if not weights.any():
        raise ValueError("sample_weight must hold at least one non-zero weight")
    return list(np.broadcast_to(weights, count).tolist())
