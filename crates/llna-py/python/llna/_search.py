"""Searching for the rule that suits a dataset."""

import inspect
import logging
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple

from numpy.typing import ArrayLike

from llna._inputs import Networks, collect
from llna._native import Search
from llna._reading import read_settings
from llna._settings import Seed, method_settings, search_settings, threads_of, whole
from llna._targets import encode_classes


class RankedRule(NamedTuple):
    """How a rule did on the selection. As it was chosen there, these figures lean high."""

    rule: str
    #: What the rules are ranked by, from 0 to 1: an accuracy that counts an answer by its margin.
    score: float
    #: The plain cross-validated accuracy.
    accuracy: float
    #: The cheap score that every candidate gets, from 0 to 1.
    scan_score: float


class HeldOut(NamedTuple):
    """The winner, cross-validated on the networks that took no part in the selection."""

    networks: int
    accuracy: float
    std: float
    #: The candidate in the middle of the scan's order: what no search would give.
    median_rule: str
    median_rule_accuracy: float


@dataclass(frozen=True)
class SearchResult:
    """The outcome of `search_rules`."""

    #: Best first.
    rules: list[RankedRule]
    #: The positions in ``X`` of the networks that the rules were tried on.
    selection: list[int]
    #: ``None`` if too few networks remain.
    held_out: HeldOut | None
    #: What the scan had to say, such as the name of the GPU that ran it.
    notes: list[str]

    @property
    def best(self) -> str:
        """The winning rule."""
        return self.rules[0].rule


class SearchPlan:
    """A search whose selection is drawn. Whoever has one scans it, here or elsewhere."""

    def __init__(self, X: Networks, y: ArrayLike, **settings: Any) -> None:
        """Takes the arguments of `search_rules`, whose signature has the defaults."""
        call = inspect.signature(search_rules).bind(X, y, **settings)
        call.apply_defaults()

        def given(*names: str) -> dict[str, Any]:
            return {name: call.arguments[name] for name in names}

        self.top, threads = whole("top", call.arguments["top"], 1), threads_of(**given("n_jobs"))
        search = search_settings(**given("rules", "sample", "per_class", "device"))
        run = given("random_state", "steps", "transient")
        self.settings = method_settings(rule="auto", search=search, **run)
        self.classes = encode_classes(y)[1]
        self.networks = collect(X, read_settings(given("min_weight")), threads)
        self.search = Search(self.networks, self.classes, self.settings, self.top, threads)

    def finish(self, scans: list[tuple[bytes, list[str]]]) -> SearchResult:
        """Ranks the best rules of all the parts, and tests the winner."""
        notes = sorted({note for _, of_part in scans for note in of_part})
        for note in notes:
            logging.getLogger("llna").info("%s", note)
        ranked, median = self.search.rank([shard for shard, _ in scans])
        rules, selection = [RankedRule(*row) for row in ranked[: self.top]], self.search.selection()
        checked = self.search.check_held_out(rules[0].rule, median)
        held_out = HeldOut(*checked) if checked else None
        return SearchResult(rules, selection, held_out, notes)


def search_rules(
    X: Networks,
    y: ArrayLike,
    *,
    top: int = 10,
    rules: Iterable[str] | None = None,
    sample: int | None = None,
    per_class: int | None = None,
    device: str = "cpu",
    steps: int | None = None,
    transient: int | None = None,
    min_weight: float | None = None,
    random_state: Seed = 0,
    n_jobs: int | None = -1,
) -> SearchResult:
    """Finds the rules that tell the classes apart best, as ``llna search`` does.

    Parameters
    ----------
    X : list of networks
        Of any kind that `AutomataFeatures` takes.
    y : array of labels
    top : int, default=10
        The number of rules to return.
    rules : list of str, optional
        Tries only these rules, instead of all 262,144.
    sample : int, optional
        Tries only this many rules, drawn at random.
    per_class : int, optional
        The networks selected from each class: by default half, up to 30, of which 10 meet every
        rule.
    device : {"cpu", "gpu"}, default="cpu"
        Both give the same ranking. "gpu" takes a build with the cargo feature ``gpu``; the
        result's ``notes`` name the adapter.
    steps, transient, min_weight, random_state
        As in `AutomataFeatures`.
    n_jobs : int or None, default=-1
        The number of threads; -1 is all cores.

    Raises
    ------
    RuntimeError
        If a GPU was asked for and there is none, or it fails.
    """
    plan = SearchPlan(**locals())
    return plan.finish([plan.search.scan(1, 1)])
