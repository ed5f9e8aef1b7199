"""`check`, and what has been answered since Python started."""

import linecache
import sys
from collections import Counter
from collections.abc import Callable
from typing import Any, Literal

from ..text import _
from . import shown
from .bank import find, question_of
from .families import drawn
from .feedback import Feedback, Reveal
from .questions import Status

Standing = Status | Literal["guessed"]  # a wrong guess costs nothing
ENOUGH = 2  # right answers running, for an idea to count as learnt

statuses: dict[str, Standing] = {}
wrong_tries: Counter[str] = Counter()
first_tries: dict[str, bool] = {}  # whether each was right, in the order of answering


def check(exercise: str, answer: object, *, show: Callable[[], Any] | None = None) -> Feedback:
    """Say whether an answer is right, or which mistake was made. It never raises.

    `show` draws a figure or a table, which waits with the rest of the answer. The exercise
    "practice" is the one that `practice` last gave.

    >>> print(check("01.precision", ...))
    ✎ Not attempted yet. Replace the ... with your answer, then run the cell again.
    """
    is_from_file = exercise == "practice" and not shown.ids
    if exercise == "practice" and not (exercise := shown.ids[-1] if shown.ids else shown.saved()):
        message = _(
            "Run the cell above for a question. To answer one that it shows already, write the "
            'name under that question in place of "practice".'
        )
        return Feedback("practice", "unattempted", message)
    question = question_of(item) if (item := drawn(exercise)) else find(exercise)
    if question is None:
        message = _(
            "There is no exercise {name!r}. Restore the lesson's name. If the lesson is your "
            "instructor's own, it must stay in its folder, beside questions/.",
            name=exercise,
        )
        return Feedback(exercise, "wrong", message, None, _kept(str(exercise), "unattempted"))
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
    if status == "wrong":
        shown.add_mistake(exercise, message)
    if is_from_file:  # the screen may have moved on since the last save
        message = _("{reply} (Question {id}, from the saved notebook.)", reply=message, id=exercise)
    if status != "unattempted":
        first_tries.setdefault(exercise, status == "right")
    statuses[exercise] = "guessed" if is_open and status == "wrong" else status
    wrong_tries[exercise] += status == "wrong"
    reveal = Reveal(question, is_open, show)
    return Feedback(exercise, status, message, reveal, _kept(exercise, status))


def _kept(exercise: str, status: Status) -> dict[str, Any]:
    """What a saved notebook tells the next kernel, and `python -m course progress`."""
    return {"id": exercise, "status": status, "mistakes": shown.mistakes().get(exercise, [])}


def _has_blank(cell: str) -> bool:
    """Whether there is a ... to replace. Only a notebook's cell is short enough to tell."""
    is_cell = "ipykernel_" in cell or cell.startswith("<ipython-input")
    return not is_cell or "..." in "".join(linecache.getlines(cell))


def run_of(family: str) -> int | None:
    """How many of its questions running were right at the first try. None if none was tried."""
    tries = [x for name, x in first_tries.items() if name.startswith(f"{family}.")]
    return [*reversed(tries), False].index(False) if tries else None
