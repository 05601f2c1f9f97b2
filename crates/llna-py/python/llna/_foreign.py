"""Recognising other libraries' objects without importing them: whoever has one has done so."""

import sys
from typing import Any

import numpy as np
from numpy.typing import NDArray


def is_from(module: str, class_name: str, item: object) -> bool:
    """Whether ``item`` is of a class of a library that may not be installed."""
    return isinstance(item, getattr(sys.modules.get(module), class_name, ()))


def is_sparse(item: object) -> bool:
    """Whether ``item`` is a SciPy sparse matrix or array."""
    return is_from("scipy.sparse", "sparray", item) or is_from("scipy.sparse", "spmatrix", item)


def as_array(values: Any) -> NDArray[Any]:
    """``np.asarray``, also of a PyTorch tensor that is on a GPU, is sparse or tracks gradients."""
    if hasattr(values, "detach"):
        values = values.detach().cpu()
        values = values.to_dense() if hasattr(values, "to_dense") else values
    return np.asarray(values)
