"""Classifies whole networks with Life-like network automata.

``evaluate`` says how well they can be told apart. ``AutomataClassifier``, ``AutomataRegressor`` and
``AutomataFeatures`` are scikit-learn estimators whose samples are networks. ``llna.dask`` spreads
the work over a cluster.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from llna._native import VERSION, Graph

if TYPE_CHECKING:
    from llna._classifier import AutomataClassifier, Explanation
    from llna._distances import distances
    from llna._evaluate import Evaluation, evaluate
    from llna._evolve import Patterns, evolve
    from llna._features import AutomataFeatures
    from llna._inputs import InputWarning
    from llna._molecules import from_smiles
    from llna._networks import as_graphs, generate, load_dataset, read_graph
    from llna._predictor import Neighbor
    from llna._regressor import AutomataRegressor, Estimate
    from llna._search import HeldOut, RankedRule, SearchResult, search_rules

__version__ = VERSION
__all__ = [
    "AutomataClassifier",
    "AutomataFeatures",
    "AutomataRegressor",
    "Estimate",
    "Evaluation",
    "Explanation",
    "Graph",
    "HeldOut",
    "InputWarning",
    "Neighbor",
    "Patterns",
    "RankedRule",
    "SearchResult",
    "as_graphs",
    "distances",
    "evaluate",
    "evolve",
    "from_smiles",
    "generate",
    "load_dataset",
    "read_graph",
    "search_rules",
]

# Importing scikit-learn takes a second, which the `llna` command should not have to wait for.
_MODULES = (
    "_inputs",
    "_networks",
    "_molecules",
    "_evolve",
    "_search",
    "_features",
    "_classifier",
    "_regressor",
    "_evaluate",
    "_distances",
)

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name == "dask":
            return import_module("llna.dask")
        for module in _MODULES if name in __all__ else ():
            if found := getattr(import_module(f"llna.{module}"), name, None):
                globals()[name] = found
                return found
        raise AttributeError(f"module 'llna' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
