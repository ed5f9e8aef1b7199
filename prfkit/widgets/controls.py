"""The values that a reader changes. Each is a trait, so Python can read, set and observe it."""

import math
from collections.abc import Mapping, Sequence
from decimal import Decimal
from typing import Any

from traitlets import TraitType

from ..confusion import cells_of
from ..inputs import refusal, require_number
from ..text import _


class Control(TraitType[Any, Any]):
    def __init__(self, value: Any) -> None:
        super().__init__(value)
        self.metadata["sync"] = True


class Slider(Control):
    """One of some numbers, each with its text. A number between two becomes the nearer."""

    def __init__(self, label: str, value: float, options: Mapping[Any, str]) -> None:
        super().__init__(value)
        self.label, self.options, self.texts = label, list(options), list(options.values())

    def validate(self, _explorer: object, value: Any) -> float:
        wanted = require_number(value, str(self.name), min(self.options), max(self.options))
        nearest: float = min(self.options, key=lambda option: abs(option - wanted))
        return nearest


class Answers(Control):
    """A list of 0s and 1s."""

    def __init__(self, value: Sequence[int], fewest: int, most: int) -> None:
        super().__init__(value)
        self._lengths = range(fewest, most + 1)

    def validate(self, _explorer: object, value: Any) -> list[int]:
        is_list = hasattr(value, "__len__") and len(value) in self._lengths
        if not is_list or not all(x in (0, 1) for x in value):
            wanted = _("a list of 0s and 1s, for {most} examples", most=self._lengths[-1])
            raise refusal(str(self.name), value, wanted)
        return [int(x) for x in value]


class Layout(Control):
    def validate(self, _explorer: object, value: str) -> str:
        cells_of(value)
        return value


def written(value: float) -> str:
    """The shortest text that reads back as exactly this number."""
    return repr(value).removesuffix(".0")


def decimals(low: float, high: float) -> dict[float, str]:
    """50 to 500 round steps that span a range. They are exact: 0.3, not 0.30000000000000004.

    >>> list(decimals(0, 1).values())[28:32]
    ['0.28', '0.29', '0.3', '0.31']
    """
    start, end = Decimal(repr(low)), Decimal(repr(high))
    power = ((end - start) / 50).adjusted()
    first, last = math.floor(start.scaleb(-power)), math.ceil(end.scaleb(-power))
    values = (float(Decimal(step).scaleb(power)) for step in range(first, last + 1))
    return {value: written(value) for value in values}


def rarities(ones_in: Sequence[int]) -> dict[int, str]:
    return {n: _("1 in {n:,}", n=n) for n in ones_in}
