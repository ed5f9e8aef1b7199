"""Which questions a quiz asks. The seed alone decides, whatever the language or the machine."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

from prfkit.exercises import Dice, Family
from prfkit.text import _
from prfkit.text.cells import quoted

from ..syllabus import Course, ranges

Thing = TypeVar("Thing")
NOT_BY_HAND = ("05.all_four_counts", "09.only_disagreements")  # MCC, and a binomial tail


class Scope:
    """The lessons of a list, and their families. A range runs in the course's own order."""

    def __init__(self, course: Course, listing: str, without: list[str]) -> None:
        self.course, self.without, order = course, without, course.numbers
        entries, places = [*ranges(listing)], set[int]()
        for entry, *ends in entries:
            if not {*ends} <= {*order}:
                problem = _("There is no lesson {name}. Choose among these:", name=quoted(entry))
                raise ValueError(f"{problem} {','.join(order)}")
            first, last = sorted(map(order.index, ends))
            places.update(range(first, last + 1))
        self.listing = ",".join("-".join(dict.fromkeys(ends)) for _entry, *ends in entries)
        self.lessons = [order[place] for place in sorted(places)]
        among = {name: x for name, x in course.families().items() if name[:2] in self.lessons}
        self.families = [x for name, x in among.items() if name not in (*without, *NOT_BY_HAND)]
        for number in (x for x in self.lessons if x not in {name[:2] for name in among}):
            print(_("Lesson {n} has no family, so nothing is drawn from it.", n=number))
        if unknown := [name for name in without if name not in among]:
            problem = _("There is no family {name}. Choose among these:", name=quoted(*unknown))
            raise ValueError("\n  ".join([problem, *among]))
        if not self.families:
            raise ValueError(_("No family is left to draw from. Take more lessons."))


def spread(families: list[Family], seed: str) -> list[Family]:
    """In an order in which any first few cover the lessons evenly, and a third are judgements."""
    left, taken = Dice(seed).shuffled(families), list[Family]()

    def drawbacks(family: Family) -> tuple[bool, int]:
        is_due = 3 * sum(x.data["kind"] == "choice" for x in taken) <= len(taken)
        is_sum = family.data["kind"] != "choice"
        return is_due and is_sum, sum(x.id[:2] == family.id[:2] for x in taken)

    while left:
        taken.append(min(left, key=drawbacks))
        left.remove(taken[-1])
    return taken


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
