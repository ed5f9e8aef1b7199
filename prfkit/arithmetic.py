"""What the formulas are written with: division that knows 0/0, and the counting of pairs."""

import math
from functools import singledispatch
from typing import Any

import numpy as np

from .labels import Array


@singledispatch  # so that formulas.py can run a formula on symbols, and write it out
def ratio(part: Any, whole: Any) -> Any:
    """part / whole, where 0/0 is nan: undefined.

    >>> ratio(3, 4), ratio(0, 0)
    (0.75, nan)
    """
    if isinstance(whole, np.ndarray):
        with np.errstate(invalid="ignore"):
            return part / whole
    return float(part / whole) if whole else math.nan


@singledispatch
def ratio_to_root(part: Any, whole: Any) -> Any:
    """part / √whole, for a correlation: rounding cannot take it past 1 or -1."""
    root = (1 - 2 * (part < 0)) * np.minimum(ratio(part * part, whole), 1) ** 0.5
    return root if isinstance(whole, np.ndarray) else float(root)


def multipliable(*counts: Any) -> tuple[Any, ...]:
    """The counts, in the same proportions, in a form whose products cannot overflow."""
    total = sum(counts)
    if not isinstance(total, float | np.ndarray):
        return counts  # Python's integers have no limit
    scale = 2.0 ** np.frexp(total)[1]  # dividing by a power of two rounds nothing
    return tuple(count / scale for count in counts)


def cross_table(rows: Array, columns: Array, shape: tuple[int, int], weights: Any = None) -> Array:
    """How many examples, or how much weight, each pair of places has.

    >>> cross_table(np.array([0, 0, 1]), np.array([1, 1, 0]), (2, 2)).tolist()
    [[0, 2], [1, 0]]
    """
    cells = np.multiply(rows, shape[1], dtype=np.intp)
    cells += columns.astype(np.intp, copy=False)
    table = np.bincount(cells, weights, shape[0] * shape[1])
    return table.reshape(shape).astype(np.int64 if weights is None else float)
