"""`progress`: which of a lesson's questions are right, and which of its ideas are held."""

from dataclasses import dataclass
from itertools import takewhile
from typing import Any

from ..text import _
from ..text.tables import as_text
from . import record
from .bank import key, lessons, phrase
from .drawing import Family
from .families import families
from .feedback import LOOKS

HELD = 3  # right first tries in a row, on different cases
MARKS = LOOKS | {"guessed": ("•", LOOKS["unattempted"][1])}
Line = tuple[str | None, str]  # one with no status is a heading or a note


@dataclass(frozen=True)
class Idea:
    """A family, and how it has gone. The web edition's practice.js counts in the same way."""

    family: Family
    tries: list[tuple[str, bool]]  # each question's case, and whether the first try was right

    @property
    def run(self) -> int:
        return len({*takewhile(lambda each: each[1], reversed(self.tries))})

    @property
    def is_held(self) -> bool:
        return self.run >= HELD

    @property
    def line(self) -> Line:
        status, words = "unattempted", _("not yet tried")
        if self.is_held:
            status, words = "right", _("held")
        elif self.run:
            words = _("{n} of 3 right in a row", n=self.run)
        elif self.tries:
            status, words = "wrong", _("wrong last time")
        return status, f"{phrase(self.family.data['title'])} · {words}"


def ideas_of(among: list[Family], answers: dict[str, record.Answer]) -> list[Idea]:
    in_order = sorted(answers.items(), key=lambda each: each[1].get("at", 0))
    tries = [
        (name, (answer.get("case", name), not answer["tries"]))
        for name, answer in in_order
        if answer["status"] != "unattempted"
    ]
    return [Idea(x, [each for name, each in tries if name.startswith(f"{x.id}.")]) for x in among]


def held(each: list[Idea]) -> str:
    return _("{held} of {total} ideas held.", held=sum(x.is_held for x in each), total=len(each))


@dataclass(frozen=True, repr=False)
class Progress:
    right: int
    total: int
    lines: list[Line]

    def __repr__(self) -> str:
        return f"<Progress: {self.right} of {self.total}>"

    def __str__(self) -> str:
        return "\n".join(
            f"{MARKS[status][0]} {text}" if status else text for status, text in self.lines
        )

    def _repr_mimebundle_(self, **_options: Any) -> dict[str, str]:
        return {"text/plain": str(self), "text/html": as_list(self.lines)}


def as_list(lines: list[Line]) -> str:
    """As HTML, under the first as a heading."""

    def row(status: str | None, text: str) -> str:
        mark = '<b style="color: {1}">{0}</b> '.format(*MARKS[status]) if status else ""
        return mark + as_text(text)

    first, *rest = (row(*line) for line in lines)
    html = "<br>".join([f"<strong>{first}</strong>", *rest])
    return f'<div style="line-height: 1.7">{html}</div>'


def progress(lesson: str | int | None = None) -> Progress:
    """Which of a lesson's questions are right, wrong and not yet tried; or each lesson's tally."""
    answers, known = record.answers(), families()
    numbers = lessons() if lesson is None else [str(lesson).zfill(2)]
    asked = {number: rows for number in numbers if (rows := _rows(number, answers))}
    if not asked:
        raise ValueError(
            _("There is no lesson {name!r}. Pass its number, such as '01'.", name=lesson)
        )
    everything = [row for rows in asked.values() for row in rows]
    lines: list[Line] = [(None, _tally(everything))]
    if lesson is None:
        for number, rows in asked.items():
            is_done = all(status in ("right", "guessed") for status, _text in rows)
            lines.append(("right" if is_done else "unattempted", f"{number} · {_tally(rows)}"))
    else:
        lines += everything
    for number in asked:
        ideas = ideas_of([x for name, x in known.items() if name[:2] == number], answers)
        if any(idea.tries for idea in ideas):
            heading = _("Practice on lesson {n}: {held}", n=number, held=held(ideas))
            lines += [(None, ""), (None, heading), *(idea.line for idea in ideas)]
    lines += [(None, sentence) for sentence in record.news()]
    return Progress(_right(everything), len(everything), lines)


def _rows(lesson: str, answers: dict[str, record.Answer]) -> list[Line]:
    words = {"right": _("right"), "wrong": _("wrong"), "unattempted": _("not yet tried")}
    words["guessed"] = _("a wrong guess, which costs nothing")
    rows: list[Line] = []
    for name, question in key(lesson).items():
        status = answers.get(f"{lesson}.{name}", record.BLANK)["status"]
        rows.append((status, f"{question.title} · {words[status]}"))
    return rows


def _right(rows: list[Line]) -> int:
    return sum(status == "right" for status, _text in rows)


def _tally(rows: list[Line]) -> str:
    return _("{right} of {total} right.", right=_right(rows), total=len(rows))
