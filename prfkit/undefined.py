"""What to give in place of 0/0, for code that needs a number."""

import math
from numbers import Real
from typing import Literal

from .counts import Counts, value_of
from .labels import Label
from .scores import warn
from .text import _
from .text.formulas import Explanation

ZeroDivision = float | Literal["warn"]


def defined(
    cm: Counts[float],
    metric: str,
    beta: float | None,
    zero_division: ZeroDivision,
    label: Label = None,
) -> float:
    """The metric, or `zero_division` if it is undefined. A warning names the class `label`."""
    is_plain = isinstance(zero_division, Real | str)
    if not is_plain or (zero_division not in (0, 1, "warn") and zero_division == zero_division):
        raise ValueError(
            _("zero_division is {value!r}. Pass 0, 1, nan or 'warn'.", value=zero_division)
        )
    value = value_of(cm, metric, beta)
    if not math.isnan(value):
        return value
    if zero_division == "warn":
        reason = Explanation(cm, metric, beta).reason()
        warn(reason if label is None else f"{label!r}: {reason}")
        return 0.0
    return float(zero_division)
