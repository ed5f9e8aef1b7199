"""`check` and `progress`, and what has been answered since Python started."""

import linecache
import sys
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal

from ..text import _
from ..text.tables import as_text
from .bank import find, key, question_of
from .families import drawn
from .feedback import LOOKS, Feedback, Reveal
from .questions import Status

Standing = Status | Literal["guessed"]  # a wrong guess costs nothing
MARKS = LOOKS | {"guessed": LOOKS["right"]}

statuses: dict[str, Standing] = {}
wrong_tries: Counter[str] = Counter()


def check(exercise: str, answer: object, *, show: Callable[[], Any] | None = None) -> Feedback:
    """Say whether an answer is right, or which mistake was made. It never raises.

    `show` draws a figure or a table, which waits with the rest of the answer.

    >>> print(check("01.precision", ...))
    ✎ Not attempted yet. Replace the ... with your answer, then run the cell again.
    """
    question = question_of(item) if (item := drawn(exercise)) else find(exercise)
    if question is None:
        message = _("There is no exercise {name!r}. Restore the lesson's name.", name=exercise)
        return Feedback(exercise, "wrong", message)
    try:
        status, message = question.reply(answer, wrong_tries[exercise])
        is_open = question.opens_reveal(answer, status)
    except (Exception, SystemExit) as error:  # an answer can be any object at all
        status, is_open = "wrong", False
        message = _(
            "This answer could not be read ({error}). Look again at what the question asks for.",
            error=type(error).__name__,
        )
    if status == "unattempted" and not _has_blank(sys._getframe(1).f_code.co_filename):
        message = _(
            "Your answer comes out as ..., so it uses a function or a name that is not filled in "
            "yet. Finish that one and run its cell, or work this out without it."
        )
    statuses[exercise] = "guessed" if is_open and status == "wrong" else status
    wrong_tries[exercise] += status == "wrong"
    return Feedback(exercise, status, message, Reveal(question, is_open, show))


def _has_blank(cell: str) -> bool:
    """Whether there is a ... to replace. Only a notebook's cell is short enough to tell."""
    is_cell = "ipykernel_" in cell or cell.startswith("<ipython-input")
    return not is_cell or "..." in "".join(linecache.getlines(cell))


@dataclass(frozen=True, repr=False)
class Progress:
    """Each question's name, and how it was last answered."""

    rows: list[tuple[str, Standing]]

    @property
    def right(self) -> int:
        return sum(status in ("right", "guessed") for _title, status in self.rows)

    @property
    def total(self) -> int:
        return len(self.rows)

    def __repr__(self) -> str:
        return f"<Progress: {self.right} of {self.total}>"

    def __str__(self) -> str:
        words = {"right": _("right"), "wrong": _("wrong"), "unattempted": _("not yet tried")}
        words["guessed"] = _("guessed, and any guess counts")
        lines = [_("{right} of {total} right.", right=self.right, total=self.total)]
        lines += [f"{MARKS[status][0]} {title} · {words[status]}" for title, status in self.rows]
        if any(status == "unattempted" for _title, status in self.rows):
            lines.append(
                _("Answered some on another day? Choose Run ▸ Run All Cells to count them.")
            )
        return "\n".join(lines)

    def _repr_mimebundle_(self, **_options: Any) -> dict[str, str]:
        first, *lines = map(as_text, str(self).split("\n"))
        for row, (_title, status) in enumerate(self.rows):
            lines[row] = f'<b style="color: {MARKS[status][1]}">{lines[row][0]}</b>{lines[row][1:]}'
        html = "<br>".join([f"<strong>{first}</strong>", *lines])
        return {"text/plain": str(self), "text/html": f'<div style="line-height: 1.7">{html}</div>'}


def progress(lesson: str | int) -> Progress:
    """Which of a lesson's questions are right, wrong and not yet tried."""
    number = str(lesson).zfill(2)
    if not (questions := key(number)):
        raise ValueError(
            _("There is no lesson {name!r}. Pass its number, such as '01'.", name=lesson)
        )
    return Progress(
        [
            (str(question.title), statuses.get(f"{number}.{name}", "unattempted"))
            for name, question in questions.items()
        ]
    )
