"""The parameters that all estimators have."""

from collections.abc import Iterable, Mapping
from dataclasses import KW_ONLY, dataclass
from inspect import cleandoc, signature
from typing import Any

from sklearn.base import BaseEstimator
from sklearn.utils.validation import check_is_fitted

from llna._inputs import Networks, collect
from llna._native import Collection
from llna._reading import ReadOptions, read_settings
from llna._settings import (
    Names,
    Seed,
    Settings,
    method_settings,
    search_settings,
    threads_of,
)

_PARAMETERS = """
    Parameters
    ----------
    method : {"auto", "bank", "names", "dtep", "bp", "llna", "structural"}, optional
        By default "auto", which chooses on the training networks and needs no settings; for
        features that is "bank". Or "bp" if ``window`` is set, or else "dtep", the paper's
        descriptor, if any of ``rule`` to ``starts`` is. A setting that the method would not use is
        an error.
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
    ignore : str or list of str, optional
        Leaves out any of "weights", "direction", "node-labels", "edge-labels", "attributes" and
        "names".
    ignore_node_labels : bool, default=False
        Uses the topology alone.
    min_weight : float, optional
        Drops edges with a weight below this.
    random_state : int, RandomState, Generator or None, default=0
        An integer is the command's ``--seed``. Otherwise ``fit`` draws a seed.
    n_jobs : int, optional
        The number of threads, which never changes a result. ``None`` is 1 outside a
        ``joblib.parallel_config``, and -1 is all cores.
"""


@dataclass(eq=False, repr=False)
class AutomataEstimator(BaseEstimator):  # type: ignore[misc]
    """An estimator whose samples are networks.

    As class attributes, the defaults also serve a pickle from before a parameter existed.
    """

    method: str | None = None
    _: KW_ONLY
    rule: str | None = None
    bins: int | Iterable[int] | None = None
    window: int | None = None
    steps: int | None = None
    transient: int | None = None
    starts: int | None = None
    search_params: Mapping[str, Any] | None = None
    node_labels: Names = None
    node_attributes: Names = None
    edge_labels: Names = None
    edge_attributes: Names = None
    directed: bool = False
    ignore: Names = None
    ignore_node_labels: bool = False
    min_weight: float | None = None
    random_state: Seed = 0
    n_jobs: int | None = None

    def __init_subclass__(cls, **kwargs: Any) -> None:
        super().__init_subclass__(**kwargs)
        if cls.__doc__ and "{parameters}" in cls.__doc__:
            cls.__doc__ = cleandoc(cls.__doc__).replace("{parameters}", cleandoc(_PARAMETERS))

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
            ignore=self.ignore,
            ignore_node_labels=self.ignore_node_labels,
            search=search_settings(**self.search_params or {}),
        )

    def _read_settings(self) -> Settings:
        names = [name for name in ReadOptions.__annotations__ if hasattr(self, name)]
        return read_settings({name: getattr(self, name) for name in names})

    def _collect(self, X: Networks, training: Settings | None = None) -> tuple[Collection, int]:
        """The converted networks, and the number of threads to work on them with."""
        threads = threads_of(self.n_jobs)
        return collect(X, self._read_settings(), threads, training), threads

    def _like_training(self, X: Networks) -> tuple[Collection, int]:
        """As `_collect`, with the networks read as the training ones were."""
        check_is_fitted(self)
        return self._collect(X, self._training_reading())

    def _training_reading(self) -> Settings:
        raise NotImplementedError

    def _record(self, parameters: Settings) -> None:
        self.method_: str = parameters["method"]
        self.rule_: str | None = parameters.get("rule")
        self.seed_: int = parameters.get("random_state", 0)


def read_parameters(reading: Settings) -> Settings:
    """The estimator parameters that stand for a model's ``reading``."""
    parameters = signature(AutomataEstimator).parameters
    given = {name: value for name, value in reading.items() if name in parameters and value != []}
    return {
        name: value[0] if isinstance(value, list) and len(value) == 1 else value
        for name, value in given.items()
    }
