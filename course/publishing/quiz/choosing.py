"""Which questions a quiz asks. The seed alone decides, whatever the language or the machine."""

from collections.abc import Callable, Hashable
from itertools import groupby, zip_longest
from typing import Any, TypeVar

from prfkit.exercises import Dice, Family

Thing = TypeVar("Thing")


def spread(families: list[Family], seed: str) -> list[Family]:
    """In an order in which any first few cover the lessons evenly."""
    dice = Dice(seed)
    lessons = [dice.shuffled(list(own)) for _lesson, own in groupby(families, lambda x: x.id[:2])]
    return [x for turn in zip_longest(*dice.shuffled(lessons)) for x in turn if x]


def items_of(family: Family, seed: str, count: int) -> list[dict[str, Any]]:
    dice = Dice(f"{seed} {family.id}")
    return _different(lambda: family.draw(dice.between(0, 10**9)), _as_asked, count)


def orders(size: int, seed: str, count: int) -> list[list[int]]:
    dice = Dice(f"{seed} order")
    return _different(lambda: dice.shuffled(range(size)), tuple, count)


def _as_asked(item: dict[str, Any]) -> str:
    options = sorted(map(str, item.get("options", {}).values()))
    return str([item["prompt"], item.get("figure"), options])


def _different(draw: Callable[[], Thing], key: Callable[[Thing], Hashable], n: int) -> list[Thing]:
    """Fewer than `n` only if it has no more to give. Asking for more leaves the first alone."""
    found: dict[Hashable, Thing] = {}
    repeats = 0
    while len(found) < n and repeats < 30:
        thing = draw()
        repeats = repeats + 1 if key(thing) in found else 0
        found.setdefault(key(thing), thing)
    return list(found.values())
