"""A figure that is yet to be drawn, since only the page needs matplotlib."""

from collections.abc import Callable
from typing import NamedTuple


class Chart(NamedTuple):
    title: str  # unless the plot gives its own
    draw: Callable[..., object]  # takes ax=
    size: tuple[float, float] = (5.8, 3.4)
