"""Single arguments: a number, a level, a seed, a choice. What is only doubtful gets a warning."""

import math
import os
import sys
import warnings
from collections.abc import Collection
from numbers import Real
from pathlib import Path
from typing import Any, TypeVar

import numpy as np

from ..text import _

T = TypeVar("T")
MADE_BY = {
    "ConfusionMatrix": "pk.ConfusionMatrix.from_predictions(y_true, y_pred)",
    "MulticlassMatrix": "pk.MulticlassMatrix.from_predictions(y_true, y_pred)",
    "Sweep": "pk.sweep(y_true, y_score)",
    "Difference": "pk.difference(y_true, a, b)",
    "Calibration": "pk.calibration_table(y_true, y_prob)",
}


def require_kind(result: object, kind: type[T]) -> T:
    if not isinstance(result, kind):
        given, call = type(result).__name__, MADE_BY[kind.__name__]
        raise ValueError(
            _("A value of type {given} will not do here. Pass {call}.", given=given, call=call)
        )
    return result


def require_number(value: Any, name: str, low: float = -math.inf, high: float = math.inf) -> float:
    if not isinstance(value, Real) or value != value:
        raise ValueError(_("{name} must be a number, not {value!r}.", name=name, value=value))
    number = value if isinstance(value, float) else as_float(value)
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


def require_level(level: float) -> float:
    require_number(level, "level")
    if not 0 < level < 1:
        raise ValueError(
            _("level is {level}. Pass a fraction between 0 and 1, such as 0.95.", level=level)
        )
    return float(level)


def generator(seed: Any) -> "np.random.Generator":
    try:
        return np.random.default_rng(seed)
    except (TypeError, ValueError):
        raise ValueError(
            _("seed is {seed!r}. Pass a whole number, 0 or more.", seed=seed)
        ) from None


def as_float(value: Any) -> float:
    try:
        return float(value)
    except OverflowError:  # an integer of more than 308 digits
        return math.inf if value > 0 else -math.inf


def require_zero_division(value: Any) -> None:
    if not isinstance(value, Real | str) or (value not in (0, 1, "warn") and value == value):
        raise ValueError(_("zero_division is {value!r}. Pass 0, 1, nan or 'warn'.", value=value))


def require_choice(value: object, name: str, offered: Collection[str]) -> None:
    if not isinstance(value, str) or value not in offered:
        choices = ", ".join(map(repr, offered))
        raise ValueError(
            _("{name} is {value!r}. Choose from: {all}.", name=name, value=value, all=choices)
        )


def warn(message: str) -> None:
    """Warn at the user's own line, however deep inside prfkit the cause was found."""
    package = str(Path(__file__).parent.parent) + os.sep
    level = 1
    while sys._getframe(level).f_code.co_filename.startswith(package):
        if sys._getframe(level).f_back is None:
            break
        level += 1
    warnings.warn(message, stacklevel=level + 1)
