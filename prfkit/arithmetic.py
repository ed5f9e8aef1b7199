"""Division that knows 0/0, for one matrix (Python integers) or many at once (arrays)."""

import math
from functools import singledispatch
from typing import Any

import numpy as np


@singledispatch  # so that text.formulas can run a formula on symbols, and write it out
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
    """part / √whole, squared first so that rounding cannot take a perfect score past 1."""
    sign = 1 - 2 * (part < 0)
    return sign * ratio(part * part, whole) ** 0.5


def unbounded(count: Any) -> Any:
    """A count that is safe to multiply: products of 64-bit integers overflow, Python's do not."""
    return count.astype(float) if isinstance(count, np.ndarray) else count
