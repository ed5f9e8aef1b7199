"""When a typed number counts as the wanted one."""

import math
from numbers import Number
from typing import Any

import numpy as np

FLOAT32 = 3e-7  # how far a few steps in single precision move a value, as a share of it


def numbers_in(answer: Any) -> np.ndarray | None:
    """A number or nested list of numbers as floats; None for anything else."""
    try:
        values = np.asarray(answer, dtype=object)
    except ValueError:
        return None
    if all(isinstance(x, Number) and not isinstance(x, bool | complex) for x in values.flat):
        return values.astype(float)
    return None


def matches(answer: Any, wanted: Any) -> bool:
    """Whether each number is the wanted one, exact or sensibly rounded.

    >>> matches(0.86, 30 / 35), matches(0.9, 30 / 35), matches(1.0, 0.999999)
    (True, False, False)
    """
    given, goal = numbers_in(answer), np.asarray(wanted, dtype=float)
    if given is None or given.shape != goal.shape:
        return False
    return all(map(_is_rounded, given.ravel().tolist(), goal.ravel().tolist()))


def leeway(right: Any) -> float:
    """What steps rounded to three decimals, z = 1.96 or a search can move a value by."""
    return 0 if isinstance(right, str) else min(0.001, float(np.min(np.abs(right))) / 100)


def _is_rounded(given: float, wanted: float) -> bool:
    if not (math.isfinite(given) and math.isfinite(wanted)):
        return given == wanted or (math.isnan(given) and math.isnan(wanted))
    if not given.is_integer() and math.isclose(given, wanted, rel_tol=FLOAT32):
        return True
    if wanted.is_integer() or given.is_integer():  # 0.999999 is not 1, and 0.001 is not 0
        return math.isclose(given, wanted, rel_tol=1e-12, abs_tol=1e-12)
    error = abs(given - wanted)
    if error > 0.05 * abs(wanted):
        return False
    decimals = next((d for d in range(2, 7) if abs(round(given, d) - given) < 1e-12), 7)
    was_cut_short = decimals >= 3 and 0 <= abs(wanted) - abs(given) < 10**-decimals
    return was_cut_short or error <= 0.5 * 10**-decimals + 1e-12
