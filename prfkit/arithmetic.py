"""What the formulas are written with: division that knows 0/0, and quick counting and sorting."""

import math
from functools import singledispatch
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Mask = NDArray[np.bool_]
CHUNK = 65_536  # rows: few enough to stay in the processor's cache between passes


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
    table = np.zeros(shape[0] * shape[1], dtype=np.int64 if weights is None else float)
    step = max(CHUNK, len(table))
    for start in range(0, len(rows), step):
        part = slice(start, start + step)
        cells = np.multiply(rows[part], shape[1], dtype=np.intp)
        cells += columns[part].astype(np.intp, copy=False)
        table += np.bincount(cells, None if weights is None else weights[part], len(table))
    return table.reshape(shape)


def sorted_with_order(scores: Array) -> tuple[Array, Array]:
    """np.sort(scores) and np.argsort(scores), in less time than the second takes alone.

    >>> [each.tolist() for each in sorted_with_order(np.array([0.5, -2, 0.1]))]
    [[-2.0, 0.1, 0.5], [1, 2, 0]]
    """
    # Sorting values is several times faster than sorting positions. So overwrite each score's
    # last binary digits with its position, and sort those. The order is then nearly right, and
    # an exact sort has little left to do.
    last_digits = 2 ** len(scores).bit_length() - 1
    keys = scores.astype(np.float64).view(np.int64)
    keys ^= (keys >> 63) & (2**63 - 1)  # negative floats, read as integers, run backwards
    keys &= ~last_digits
    keys |= np.arange(len(scores))
    keys.sort()
    keys &= last_digits
    nearly = scores.take(keys.astype(np.intp, copy=False))
    rest = np.argsort(nearly, kind="stable")
    return nearly.take(rest), keys.take(rest)
