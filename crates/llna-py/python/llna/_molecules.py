"""Molecules from SMILES."""

from collections.abc import Iterable, Mapping, Set
from typing import Literal, overload

from llna import _native
from llna._inputs import warn
from llna._native import Graph
from llna._settings import threads_of

_FAULTS_SHOWN = 10


@overload
def from_smiles(smiles: str, /) -> Graph: ...  # type: ignore[overload-overlap]
@overload
def from_smiles(
    smiles: Iterable[str],
    names: Iterable[object] | None = None,
    *,
    skip_bad: Literal[False] = False,
    n_jobs: int | None = -1,
) -> list[Graph]: ...
@overload
def from_smiles(
    smiles: Iterable[str],
    names: Iterable[object] | None = None,
    *,
    skip_bad: bool,
    n_jobs: int | None = -1,
) -> list[Graph | None]: ...
def from_smiles(
    smiles: str | Iterable[str],
    names: Iterable[object] | None = None,
    *,
    skip_bad: bool = False,
    n_jobs: int | None = -1,
) -> Graph | list[Graph] | list[Graph | None] | None:
    """Reads molecules, the same ones as the command reads from a table of SMILES.

    Parameters
    ----------
    smiles : str, or a list, array or Series of them
    names : list, optional
        What each is called; by default its SMILES.
    skip_bad : bool, default=False
        Gives ``None`` for each that cannot be read, and lists those in a warning. The others keep
        their places, so that they still match their targets.
    n_jobs : int or None, default=-1
        The number of threads; -1 is all cores.

    Returns
    -------
    A `Graph` for one string, and else a list of them.
    """
    if isinstance(smiles, Mapping | Set) or getattr(smiles, "ndim", 1) != 1:
        raise TypeError(f"smiles must be a string or a list, not a {type(smiles).__name__}")
    texts: list[object] = [smiles] if isinstance(smiles, str) else list(smiles)
    titles = texts if names is None else [names] if isinstance(names, str) else list(names)
    if len(titles) != len(texts):
        raise ValueError(f"there are {len(titles)} names for {len(texts)} SMILES")
    # A table's empty cell comes as None or NaN, and is as bad as an empty text.
    pairs = [(t if isinstance(t, str) else "", str(n)) for t, n in zip(texts, titles, strict=True)]
    found = _native.from_smiles(pairs, threads_of(n_jobs) if len(pairs) > 1 else 1)
    faults = [
        f"{'' if isinstance(smiles, str) else f'smiles[{at}], '}{texts[at]!r:.60}: {outcome}"
        for at, outcome in enumerate(found)
        if isinstance(outcome, str)
    ]
    if faults and not skip_bad:
        raise ValueError(faults[0])
    more = [f"and {len(faults) - _FAULTS_SHOWN} more"] if len(faults) > _FAULTS_SHOWN else []
    warn([f"skipped {fault}" for fault in faults[:_FAULTS_SHOWN]] + more)
    graphs = [None if isinstance(outcome, str) else outcome for outcome in found]
    return graphs[0] if isinstance(smiles, str) else graphs
