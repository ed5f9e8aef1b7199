"""Single arguments: a number, a level, a seed, a choice. A doubtful input gets a warning."""

import math
import sys
import warnings
from collections.abc import Collection
from numbers import Real
from typing import Any, TypeVar

import numpy as np

from ..text import _

T = TypeVar("T")
MADE_BY = {
    "ConfusionMatrix": "pk.ConfusionMatrix.from_predictions(…) / curve.at(threshold) / m[label]",
    "MulticlassMatrix": "pk.MulticlassMatrix.from_predictions(y_true, y_pred)",
    "Sweep": "pk.sweep(y_true, y_score)",
    "Difference": "pk.difference(y_true, a, b)",
    "Rankings": "pk.rankings(retrieved, relevant)",
    "BoxMatches": "pk.match_boxes(truth, predicted, scores)",
    "Calibration": "pk.calibration_table(y_true, y_prob)",
}


def refusal(name: str, value: object, wanted: str) -> ValueError:
    return ValueError(
        _("{name} is {value!r}. Pass {wanted}.", name=name, value=value, wanted=wanted)
    )


def require_number(value: Any, name: str, low: float = -math.inf, high: float = math.inf) -> float:
    if not isinstance(value, Real) or value != value:
        raise refusal(name, value, _("a number"))
    number = value if isinstance(value, float) else as_float(value)
    if not low <= number <= high:
        raise refusal(name, value, _("a number from {low:g} to {high:g}", low=low, high=high))
    return number


def require_whole(value: Any, name: str, low: int = 0, high: float = math.inf) -> int:
    if require_number(value, name, low, high) % 1 != 0:
        raise refusal(name, value, _("a whole number, 0 or more"))
    return int(value)


def require_level(level: float) -> float:
    if not 0 < require_number(level, "level") < 1:
        raise refusal("level", level, _("a fraction between 0 and 1, such as 0.95"))
    return float(level)


def require_choice(value: object, name: str, offered: Collection[str]) -> None:
    if not isinstance(value, str) or value not in offered:
        raise refusal(name, value, _("one of {all}", all=", ".join(map(repr, offered))))


def require_zero_division(value: Any) -> None:
    if not isinstance(value, Real | str) or (value not in (0, 1, "warn") and value == value):
        raise refusal("zero_division", value, _("one of {all}", all="0, 1, nan, 'warn'"))


def require_kind(result: object, kind: type[T]) -> T:
    if not isinstance(result, kind):
        given, call = type(result).__name__, MADE_BY[kind.__name__]
        raise ValueError(
            _("A value of type {given} will not do here. Pass {call}.", given=given, call=call)
        )
    return result


def generator(seed: Any) -> "np.random.Generator":
    try:
        return np.random.default_rng(seed)
    except (TypeError, ValueError):
        raise refusal("seed", seed, _("a whole number, 0 or more")) from None


def as_float(value: Any) -> float:
    try:
        return float(value)
    except OverflowError:  # an integer of more than 308 digits
        return math.inf if value > 0 else -math.inf


def warn(message: str) -> None:
    """Warn at the user's own line, however deep inside prfkit the cause was found."""
    frame, level = sys._getframe(), 1
    while frame.f_back and frame.f_globals.get("__name__", "").startswith("prfkit."):
        frame, level = frame.f_back, level + 1
    warnings.warn(message, stacklevel=level)
