"""The parameters that both estimators have."""

from collections.abc import Iterable, Mapping
from inspect import cleandoc, signature
from typing import Any

from sklearn.base import BaseEstimator

from llna._inputs import Networks, collect
from llna._native import Collection
from llna._reading import Names, ReadOptions, read_settings
from llna._settings import (
    Seed,
    Settings,
    method_settings,
    search_settings,
    threads_of,
)

_PARAMETERS = """
    Parameters
    ----------
    method : {"bank", "dtep", "bp", "llna", "structural"}, optional
        By default "bank", which needs no settings; or "bp" if ``window`` is set, or else "dtep",
        the paper's descriptor, if any of ``rule`` to ``starts`` is. A setting that the method
        would not use is an error.
    rule : str, default="B135678/S03456"
        The rule of "dtep", "bp" and "llna". With "auto", ``fit`` searches for one among the
        networks that it is given.
    bins : int or list of int, default=(40, 100)
        "dtep": the histograms' bin counts.
    window : int, default=8
        "bp": the width of the sliding window, in bits.
    steps : int, default=350
        The rows of a run, counting the start and the transient.
    transient : int, default=20
        The first rows, which are dropped.
    starts : int, default=1
        The number of random starts to average over.
    search_params : dict, optional
        For ``rule="auto"``: any of ``rules``, ``sample``, ``per_class`` and ``device``, as in
        `search_rules`.
    node_labels : str or list of str, optional
        The nodes' attributes that hold categories, such as atom types.
    node_attributes : str or list of str, optional
        Those that hold numbers, such as coordinates. An object with ``edge_index`` brings its ``x``
        and ``pos`` unless either parameter is given.
    edge_labels : str or list of str, optional
        The edges' attributes that hold categories.
    edge_attributes : str or list of str, optional
        Those that hold numbers other than the weight. An object with ``edge_index`` brings its
        ``edge_attr`` unless either parameter is given.
    directed : bool, default=False
        Keeps the direction of edge lists and triangular matrices.
    ignore_node_labels : bool, default=False
        Makes "bank" use the topology alone.
    min_weight : float, optional
        Drops edges with a weight below this.
    random_state : int, RandomState, Generator or None, default=0
        An integer is the command's ``--seed``. Otherwise ``fit`` draws a seed.
    n_jobs : int, optional
        The number of threads, which never changes a result. ``None`` is 1 outside a
        ``joblib.parallel_config``, and -1 is all cores.
"""


class AutomataEstimator(BaseEstimator):  # type: ignore[misc]
    """An estimator whose samples are networks."""

    def __init_subclass__(cls, **kwargs: Any) -> None:
        super().__init_subclass__(**kwargs)
        if cls.__doc__ and "{parameters}" in cls.__doc__:
            cls.__doc__ = cleandoc(cls.__doc__).replace("{parameters}", cleandoc(_PARAMETERS))

    def __init__(
        self,
        method: str | None = None,
        *,
        rule: str | None = None,
        bins: int | Iterable[int] | None = None,
        window: int | None = None,
        steps: int | None = None,
        transient: int | None = None,
        starts: int | None = None,
        search_params: Mapping[str, Any] | None = None,
        node_labels: Names = None,
        node_attributes: Names = None,
        edge_labels: Names = None,
        edge_attributes: Names = None,
        directed: bool = False,
        ignore_node_labels: bool = False,
        min_weight: float | None = None,
        random_state: Seed = 0,
        n_jobs: int | None = None,
    ) -> None:
        self.method = method
        self.rule = rule
        self.bins = bins
        self.window = window
        self.steps = steps
        self.transient = transient
        self.starts = starts
        self.search_params = search_params
        self.node_labels = node_labels
        self.node_attributes = node_attributes
        self.edge_labels = edge_labels
        self.edge_attributes = edge_attributes
        self.directed = directed
        self.ignore_node_labels = ignore_node_labels
        self.min_weight = min_weight
        self.random_state = random_state
        self.n_jobs = n_jobs

    def __setstate__(self, state: dict[str, Any]) -> None:
        # A pickle of an earlier release lacks the parameters that came since.
        parameters = signature(type(self)).parameters.values()
        defaults = {one.name: one.default for one in parameters if one.default is not one.empty}
        super().__setstate__(defaults | state)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.two_d_array = False
        tags.input_tags.one_d_array = tags.input_tags.string = True
        tags.target_tags.required |= self._searches_rule()
        return tags

    def _searches_rule(self) -> bool:
        return isinstance(self.rule, str) and self.rule.lower() == "auto"

    def _method_settings(self) -> Settings:
        if self.search_params and not self._searches_rule():
            raise ValueError('search_params goes with rule="auto"')
        return method_settings(
            self.random_state,
            method=self.method,
            rule=self.rule,
            bins=self.bins,
            window=self.window,
            steps=self.steps,
            transient=self.transient,
            starts=self.starts,
            ignore_node_labels=self.ignore_node_labels,
            search=search_settings(**self.search_params or {}),
        )

    def _read_settings(self) -> Settings:
        names = ReadOptions.__annotations__.keys() & vars(self).keys()
        return read_settings({name: getattr(self, name) for name in names})

    def _collect(self, X: Networks, training: Settings | None = None) -> tuple[Collection, int]:
        """The converted networks, and the number of threads to work on them with."""
        threads = threads_of(self.n_jobs)
        return collect(X, self._read_settings(), threads, training), threads

    def _record(self, parameters: Settings) -> None:
        self.method_: str = parameters["method"]
        self.rule_: str | None = parameters.get("rule")
        self.seed_: int = parameters["random_state"]


def read_parameters(reading: Settings) -> Settings:
    """The estimator parameters that stand for a model's ``reading``."""
    parameters = signature(AutomataEstimator).parameters
    given = {name: value for name, value in reading.items() if name in parameters and value != []}
    return {
        name: value[0] if isinstance(value, list) and len(value) == 1 else value
        for name, value in given.items()
    }
