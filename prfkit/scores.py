"""Checked scores, and the one rule that compares them with a threshold."""

import math
import os
import sys
import warnings
from numbers import Number, Real
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .labels import Array, Label, Mask, paired, positives, reject_missing
from .text import Phrase, _


def scored(
    y_true: ArrayLike, y_score: ArrayLike, pos_label: Label = None, name: str = "y_score"
) -> tuple[Mask, Array]:
    """Which examples are positive, and their scores as numbers."""
    truth, scores = paired(y_true, y_score, name)
    (is_positive,) = positives({"y_true": truth}, pos_label)
    scores = require_numbers(scores, name)
    if _only_zeros_and_ones(scores[:100]) and _only_zeros_and_ones(scores):
        warn(
            _(
                "{name} holds only 0 and 1, which look like predicted labels. A curve needs "
                "scores, such as model.predict_proba(X)[:, 1].",
                name=name,
            )
        )
    return is_positive, scores.astype(np.uint8) if scores.dtype.kind == "b" else scores


def require_numbers(column: Array, name: str) -> Array:
    reject_missing(column, name)
    if column.dtype.kind in "biuf":
        return column
    values = column.tolist()
    is_wrong = [not isinstance(x, Number | np.bool_) or isinstance(x, complex) for x in values]
    reject_first(np.array(is_wrong), column, name, Phrase("Its values must be numbers."))
    numbers = np.array(values)
    return numbers if numbers.dtype.kind in "biuf" else np.array([*map(_as_float, values)])


def reject_first(is_wrong: Mask, column: Array, name: str, rule: Phrase) -> None:
    if is_wrong.any():
        position = int(is_wrong.argmax())
        raise ValueError(
            _(
                "{name} has {value!r} at position {position} (counting from 0). {rule}",
                name=name,
                value=column.item(position),
                position=position,
                rule=rule,
            )
        )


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


def cutoff(threshold: float, dtype: np.dtype[Any]) -> Any:
    """The value to use in `score >= value`, so that a score written as the threshold is positive.

    float32 stores 0.7 as 0.69999999, which would otherwise miss a threshold of 0.7.
    """
    number = float(require_number(threshold, "threshold"))
    if dtype.kind in "iu":
        if isinstance(threshold, int | np.integer):
            return int(threshold)
        return math.ceil(threshold) if math.isfinite(number) else number
    written = float(str(threshold)) if isinstance(threshold, np.floating) else number
    with np.errstate(over="ignore"):
        stored = dtype.type(written)
    forms = [written, number] + ([float(stored)] if float(str(stored)) == written else [])
    return np.float64(min(forms))


def require_number(value: Any, name: str, low: float = -math.inf, high: float = math.inf) -> float:
    if not isinstance(value, Real) or value != value:
        raise ValueError(_("{name} must be a number, not {value!r}.", name=name, value=value))
    number = value if isinstance(value, float) else _as_float(value)
    if not low <= number <= high:
        raise ValueError(
            _(
                "{name} is {value}, outside its range. Pass a number from {low:g} to {high:g}.",
                name=name,
                value=value,
                low=low,
                high=high,
            )
        )
    return number


def require_whole(value: Any, name: str, low: int = 0, high: float = math.inf) -> int:
    require_number(value, name, low, high)
    if value % 1 != 0:
        raise ValueError(_("{name} must be a whole number, not {value}.", name=name, value=value))
    return int(value)


def generator(seed: Any) -> "np.random.Generator":
    try:
        return np.random.default_rng(seed)
    except (TypeError, ValueError):
        raise ValueError(
            _("seed is {seed!r}. Pass a whole number, 0 or more.", seed=seed)
        ) from None


def require_level(level: float) -> float:
    require_number(level, "level")
    if not 0 < level < 1:
        raise ValueError(
            _("level is {level}. Pass a fraction between 0 and 1, such as 0.95.", level=level)
        )
    return float(level)


def require_price(cost: float, name: str) -> float:
    if not 0 <= require_number(cost, name) < np.inf:
        raise ValueError(
            _(
                "{name} is {cost}. A cost must be finite and 0 or more; "
                "the lowest total that can be reached is 0, with no mistakes.",
                name=name,
                cost=cost,
            )
        )
    return float(cost)


def warn(message: str) -> None:
    """Warn at the user's own line, however deep inside prfkit the cause was found."""
    package = str(Path(__file__).parent) + os.sep
    level = 1
    while sys._getframe(level).f_code.co_filename.startswith(package):
        if sys._getframe(level).f_back is None:
            break
        level += 1
    warnings.warn(message, stacklevel=level + 1)


def _as_float(value: Any) -> float:
    try:
        return float(value)
    except OverflowError:  # an integer of more than 308 digits
        return math.inf if value > 0 else -math.inf


def _only_zeros_and_ones(scores: Array) -> bool:
    return bool(((scores == 0) | (scores == 1)).all())
