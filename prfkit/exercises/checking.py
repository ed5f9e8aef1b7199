"""`check`: judge an answer, and count it as a try if it is one."""

import inspect
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from ..inputs import plain
from ..text import Phrase, _, get_language
from . import record
from .bank import find, question_of
from .families import drawn
from .feedback import Feedback, Reveal
from .judge import joined
from .matching import numbers_in

MOST_MISTAKES, MOST_LETTERS = 20, 600
TIME_TO_READ = 2  # seconds


@dataclass
class Latest:
    """The practice question that `check("practice", …)` means."""

    id: str = ""
    shown_at: float = 0


latest = Latest()


def check(exercise: str, answer: object, *, show: Callable[[], Any] | None = None) -> Feedback:
    """Say whether an answer is right, or which mistake was made. It never raises.

    `show` draws a figure or a table, which waits with the rest of the answer. The exercise
    "practice" is the one that `practice` last gave.

    >>> print(check("01.precision", 30 / 35))
    ✓ Right.
    """
    if exercise != "practice":
        return judge(exercise, answer, show=show)
    if not latest.id:
        return Feedback(exercise, "unattempted", _("Run the cell above for a question."))
    if time.time() - latest.shown_at < TIME_TO_READ:  # Run All brings the last question's answer
        message = _("This was typed before the question was shown, so it was not judged.")
        return Feedback(latest.id, "unattempted", message)
    return judge(latest.id, answer, show=show)


def judge(
    exercise: str, answer: object, *, typed: str = "", show: Callable[[], Any] | None = None
) -> Feedback:
    """`typed` is the answer as it stands in a box, if it came from one."""
    item = drawn(exercise)
    question = question_of(item) if item else find(exercise)
    if question is None:
        message = _(
            "There is no exercise {name!r}. Restore the lesson's name. If the lesson is your "
            "instructor's own, it must stay in its folder, beside questions/.",
            name=exercise,
        )
        kept = {"id": str(exercise), "status": "unattempted", "mistakes": []}
        return Feedback(exercise, "wrong", message, None, kept)
    stored = record.answers().get(exercise, record.BLANK)
    checked = [typed] if typed else _as_typed(answer)
    is_repeat = bool(stored["tries"] and checked and checked == stored.get("checked"))
    verdict, message = question.reply(answer, stored["tries"] - is_repeat)
    if verdict == "unattempted" and "..." not in record.request().get("code", "..."):
        message = _(
            "The value of your answer is ..., so it uses a function or a name that is not filled "
            "in yet. Finish that one and run its cell, or answer without it."
        )
    is_guessed = question.is_guess and verdict == "wrong"
    is_try = verdict == "right" or (verdict == "wrong" and not is_repeat)
    if is_try and stored["status"] != "right":  # nothing takes a right answer away
        stored = _tried(stored, item, "guessed" if is_guessed else verdict, message)
        stored |= {"typed": [typed] if typed else [], "checked": checked}
        record.keep(exercise, stored)
    reveal = Reveal(question, verdict == "right" or is_guessed, show)
    is_waiting = item and stored["status"] == "unattempted"
    status = "unattempted" if verdict == "slip" else verdict
    kept = {"id": exercise, "status": status, "mistakes": stored["mistakes"]}
    feedback = Feedback(exercise, status, _with_news(message), None if is_waiting else reveal, kept)
    return replace(feedback, status="wrong", _is_slip=True) if verdict == "slip" else feedback


def give_up(item: dict[str, Any]) -> Feedback:
    """Show a practice question's worked answer, at the price of a wrong try."""
    if record.answers().get(item["id"], record.BLANK)["status"] == "unattempted":
        record.keep(item["id"], _tried(record.BLANK, item, "wrong", "") | {"checked": []})
    message = _with_news(_("You asked for the answer, which counts as a wrong try."))
    return Feedback(item["id"], "wrong", message, Reveal(question_of(item), is_open=True))


def _tried(
    stored: record.Answer, item: dict[str, Any] | None, status: str, message: str
) -> record.Answer:
    after = stored | {"status": status, "said": {get_language(): message} if message else {}}
    if item and stored["status"] == "unattempted":
        after |= {"case": item["case"], "at": round(1000 * time.time())}
    if status != "right":
        # Without the help that grows with each try, so that one answer is one mistake.
        for more in _("Hint: {hint}", hint=""), _("If you need more help, open the answer below."):
            message = message.partition(more)[0]
        mistakes = filter(None, [*map(str, stored["mistakes"]), message.strip()[:MOST_LETTERS]])
        after |= {
            "tries": stored["tries"] + 1,
            "mistakes": [*dict.fromkeys(mistakes)][:MOST_MISTAKES],
        }
    return after


def _as_typed(answer: Any) -> list[str]:
    """The letter, each number or the function, as it would stand on a page of the web edition."""
    with suppress(Exception, SystemExit):  # an answer can be any object at all
        if isinstance(answer, str):
            return [plain(answer).strip("().")[:MOST_LETTERS]]
        if callable(answer):
            return [inspect.getsource(answer)]
        if (numbers := numbers_in(answer)) is not None:
            return [f"{x:.12g}" for x in numbers.flat[:MOST_MISTAKES]]
    return []


def _with_news(message: str) -> str:
    return str(joined(*map(Phrase, [message, *record.news()])))
