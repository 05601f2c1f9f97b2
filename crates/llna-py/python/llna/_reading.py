"""The keywords that say how networks are read.

The native module takes them by name, so a new option needs only its line in one of these classes.
"""

import os
from collections.abc import Iterable, Mapping
from numbers import Integral, Real
from typing import TypedDict

import numpy as np

from llna import _native
from llna._settings import Names, Path, Settings, real


class ReadOptions(TypedDict, total=False):
    """How each network is read; see `llna.read_graph`."""

    format: str | None
    columns: str | Iterable[str | int] | None
    directed: bool
    min_weight: float | None
    node_labels: Names
    node_attributes: Names
    edge_labels: Names
    edge_attributes: Names
    merge_compartments: bool
    drop_metabolites: Path | Iterable[str]


class DatasetOptions(ReadOptions, total=False):
    """How a collection of networks is read; see `llna.load_dataset`."""

    id: str | int | None
    target: str | int | Iterable[str | int] | None
    class_from_name: bool
    skip_bad: bool


def read_settings(keywords: Mapping[str, object]) -> Settings:
    """The ``keywords`` of `ReadOptions` that are set, as plain values."""
    for name in keywords:
        if name not in ReadOptions.__annotations__:
            raise TypeError(f"unexpected keyword argument {name!r}")
    given = dict(keywords)
    if isinstance(metabolites := given.get("drop_metabolites"), str | os.PathLike):
        given["drop_metabolites"] = _native.read_list(metabolites)
    return _plain_values(given)


def dataset_settings(keywords: Mapping[str, object]) -> tuple[Settings, Settings]:
    """Of the ``keywords`` of `DatasetOptions`: those for the whole, and those for each network."""
    own = DatasetOptions.__annotations__.keys() - ReadOptions.__annotations__.keys()
    whole = {name: value for name, value in keywords.items() if name in own}
    each = {name: value for name, value in keywords.items() if name not in own}
    return _plain_values(whole), read_settings(each)


def _plain_values(keywords: Mapping[str, object]) -> Settings:
    return {name: _plain(name, value) for name, value in keywords.items() if value is not None}


def _plain(name: str, value: object) -> object:
    """``value`` as JSON can hold it. The native module checks that its type suits the option."""
    if isinstance(value, bool | np.bool_):
        return bool(value)
    if isinstance(value, Integral):
        return int(value)
    if isinstance(value, Real):
        return real(name, value)
    if isinstance(value, str | os.PathLike):
        return os.fspath(value)
    if isinstance(value, Iterable):
        return [_plain(name, item) for item in value]
    raise TypeError(f"{name} cannot be {value!r}")
