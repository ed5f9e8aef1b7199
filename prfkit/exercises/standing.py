"""`progress`: how a lesson's questions, and its ideas in practice, have been answered."""

from dataclasses import dataclass
from typing import Any

from ..text import _
from ..text.tables import as_text
from .bank import chosen_lessons, key, phrase
from .checking import ENOUGH, Standing, run_of, statuses
from .families import families
from .feedback import LOOKS

MARKS = LOOKS | {"guessed": LOOKS["right"]}
Line = tuple[Standing | None, str]  # one with no standing is a heading or a note


@dataclass(frozen=True, repr=False)
class Progress:
    right: int
    total: int
    lines: list[Line]

    def __repr__(self) -> str:
        return f"<Progress: {self.right} of {self.total}>"

    def __str__(self) -> str:
        lines = [f"{MARKS[status][0]} {text}" if status else text for status, text in self.lines]
        return "\n".join([_tally(self.right, self.total), *lines])

    def _repr_mimebundle_(self, **_options: Any) -> dict[str, str]:
        first, *lines = map(as_text, str(self).split("\n"))
        for row, (status, _text) in enumerate(self.lines):
            if status:
                mark, colour = MARKS[status]
                lines[row] = f'<b style="color: {colour}">{mark}</b>{lines[row][1:]}'
        html = "<br>".join([f"<strong>{first}</strong>", *lines])
        return {"text/plain": str(self), "text/html": f'<div style="line-height: 1.7">{html}</div>'}


def progress(lesson: str | int | None = None) -> Progress:
    """Which of a lesson's questions are right, wrong and not yet tried; or each lesson's tally."""
    if lesson is None:
        return _of_every_lesson()
    number = str(lesson).zfill(2)
    if not (rows := _rows(number)):
        raise ValueError(
            _("There is no lesson {name!r}. Pass its number, such as '01'.", name=lesson)
        )
    words = {"right": _("right"), "wrong": _("wrong"), "unattempted": _("not yet tried")}
    words["guessed"] = _("guessed, and any guess counts")
    lines: list[Line] = [(status, f"{title} · {words[status]}") for title, status in rows]
    if any(status == "unattempted" for _title, status in rows):
        lines.append(
            (None, _("Answered some on another day? Choose Run ▸ Run All Cells to count them."))
        )
    return Progress(_right(rows), len(rows), lines + _ideas(number))


def _of_every_lesson() -> Progress:
    numbers = chosen_lessons() or [f"{n:02}" for n in range(100)]
    lessons = {number: rows for number in numbers if (rows := _rows(number))}
    lines: list[Line] = [
        ("right" if _right(x) == len(x) else "unattempted", f"{n} · {_tally(_right(x), len(x))}")
        for n, x in lessons.items()
    ]
    lines.append((None, _("Only the answers checked in this notebook since it started count.")))
    everything = [row for rows in lessons.values() for row in rows]
    return Progress(_right(everything), len(everything), lines + _ideas())


def _rows(lesson: str) -> list[tuple[str, Standing]]:
    return [
        (str(question.title), statuses.get(f"{lesson}.{name}", "unattempted"))
        for name, question in key(lesson).items()
    ]


def _right(rows: list[tuple[str, Standing]]) -> int:
    return sum(status in ("right", "guessed") for _title, status in rows)


def _tally(right: int, total: int) -> str:
    return _("{right} of {total} right.", right=right, total=total)


def _ideas(lesson: str = "") -> list[Line]:
    """Those of each lesson that has been practised."""
    known = {name: x for name, x in families().items() if name.startswith(lesson)}
    practised = {name[:2] for name in known if run_of(name) is not None}
    states: dict[int | None, tuple[Standing, str]] = {
        None: ("unattempted", _("not yet tried")),
        0: ("wrong", _("wrong last time")),
        1: ("unattempted", _("right once; one more to go")),
        ENOUGH: ("right", _("right twice running")),
    }
    lines: list[Line] = []
    for name, family in known.items():
        if name[:2] in practised:
            status, words = states.get(run_of(name), states[ENOUGH])
            lines.append((status, f"{name[:2]} {phrase(family.data['title'])} · {words}"))
    heading = _("Practice, by your first try at each question:")
    return [(None, ""), (None, heading), *lines] if lines else []
