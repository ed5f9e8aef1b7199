"""The families of questions, which the build writes into questions/practice.json."""

import re
from contextlib import suppress
from typing import Any

from ..inputs import plain
from ..text import _
from . import bank
from .drawing import Family

FORMAT = "prfkit-practice-1"
ID = re.compile(r"([0-9]{2}\.\w+)\.([0-9]+)")


def families() -> dict[str, Family]:
    """By id. A lesson's families all come from the nearest folder that has any."""
    found: dict[str, Family] = {}
    taken: set[str] = set()
    for stored in _stored():
        found |= {name: x for name, x in stored.items() if name[:2] not in taken}
        taken = {name[:2] for name in found} | {*bank.chosen_lessons()}
    return dict(sorted(found.items()))


def of_lessons(lessons: str | int, among: dict[str, Family]) -> list[Family]:
    """Those of one lesson, "03", or of a range, "01-05", which keeps to its ends' course."""
    ends = [end.strip().zfill(2) for end in re.split("[-–−ー~〜]", plain(lessons))]
    known = sorted({name[:2] for name in among})
    course = bank.chosen_lessons()
    within = course if set(ends) <= set(course) else known
    chosen = [n for n in within if min(ends) <= n <= max(ends) and n in known]
    if len(ends) > 2 or not set(ends) <= set(within) or not chosen:
        raise ValueError(
            _(
                "There is no practice for {name!r}. Give a lesson such as '03', or a range such "
                "as '01-05'. These lessons have some: {known}.",
                name=lessons,
                known=", ".join(known) or "-",
            )
        )
    return [family for name, family in among.items() if name[:2] in chosen]


def drawn(exercise: str) -> dict[str, Any] | None:
    """The item "03.rare_alarm.7" is what the family "03.rare_alarm" gives for the seed 7."""
    if found := ID.fullmatch(str(exercise)):
        for stored in _stored():
            with suppress(Exception):  # a stale or damaged folder gives way to the next
                return stored[found[1]].draw(int(found[2]))
    return None


def _stored() -> list[dict[str, Family]]:
    found = []
    for data in bank.files("practice", FORMAT):
        with suppress(KeyError, AttributeError):
            each = data["families"].items()
            found.append({x: Family(x, family, data["settings"]) for x, family in each})
    return found
