"""Single arguments: a level, a price, a seed, a choice."""

import math
from collections.abc import Collection
from numbers import Real
from typing import Any

import numpy as np

from ..text import Phrase, _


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


def require_flag(flag: object, name: str) -> bool:
    """Refuses what slipped into a flag's place, such as the "f1" of bars(cm, "recall", "f1")."""
    if not isinstance(flag, int | np.bool_ | None):
        raise ValueError(
            _("{name} must be True or False, not {kind}.", name=name, kind=type(flag).__name__)
        )
    return bool(flag)


def require_zero_division(value: Any) -> None:
    if not isinstance(value, Real | str) or (value not in (0, 1, "warn") and value == value):
        raise ValueError(_("zero_division is {value!r}. Pass 0, 1, nan or 'warn'.", value=value))


def require_count(count: Any, name: str) -> int:
    is_number = isinstance(count, Real)
    if not is_number or not 0 <= count < np.inf or count % 1:
        raise ValueError(
            _(
                "{name} is {count!r}. A count must be a whole number, 0 or more.",
                name=name,
                count=count,
            )
        )
    return int(count)  # Python's integers never overflow


def require_choice(name: object, offered: Collection[str], refusal: Phrase) -> None:
    """The refusal may speak of the {name} given, and of {all} that are offered."""
    if not isinstance(name, str) or name not in offered:
        raise ValueError(_(refusal, name=name, all=", ".join(offered)))
