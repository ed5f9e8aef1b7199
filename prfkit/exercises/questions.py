"""The three kinds of question: a choice, a number and a function."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Literal, Protocol

import numpy as np

from ..labels import plain
from ..text import Phrase, _
from ..text.names import number
from .calling import Endless, call
from .matching import matches, numbers_in

Status = Literal["unattempted", "right", "wrong"]
Verdict = tuple[Status, str]

PERCENTAGE = Phrase("That is a percentage. Give a fraction: 0.25 for 25%.")
TOO_FEW_DIGITS = Phrase("That is rounded too far. Keep more digits, or let Python do the division.")
CUT_SHORT = Phrase("Very close, but digits were cut off instead of rounded. Keep one more digit.")
# Part of an error's message, and the slip in Python that usually lies behind it.
PYTHON_SLIPS = {
    "truth value of an array": Phrase("Join masks with &, not and, and bracket each comparison."),
    "for ^": Phrase("In Python a power is written **, not ^."),
    "object is not callable": Phrase(
        "Is a * missing before a bracket? Python needs each one written."
    ),
}


class Question(Protocol):
    def judge(self, answer: Any) -> Verdict: ...


@dataclass(frozen=True)
class Choice:
    """A letter. Each letter has its own reply, and `right` is the right one."""

    right: str
    replies: dict[str, Phrase]

    def judge(self, answer: Any) -> Verdict:
        if answer is ... or answer is None:
            return _unattempted()
        letter = plain(answer).strip("().")
        if letter not in self.replies:
            letters = ", ".join(f'"{letter}"' for letter in self.replies)
            return "wrong", _("Answer with one of {letters}, in quotes.", letters=letters)
        reply = _(self.replies[letter])
        return _right(reply) if letter == self.right else ("wrong", reply)


@dataclass(frozen=True)
class Value:
    """A number, or a list of them. `mistakes` pairs a wrong value with what led to it."""

    right: Any
    hint: Phrase
    mistakes: Sequence[tuple[Any, Phrase]] = ()
    conclusion: Phrase | str = ""  # said after a right answer

    def judge(self, answer: Any) -> Verdict:
        if answer is None or _is_blank(answer):
            return _unattempted()
        if matches(answer, self.right):
            return _right(_(self.conclusion))
        given = numbers_in(answer)
        if isinstance(answer, str) and plain(answer).endswith("%"):
            return "wrong", _(PERCENTAGE)
        if given is None or given.shape != np.shape(self.right):
            return "wrong", _wrong_form(answer, self.right)
        # Cut to two decimals, the right value can look like a mistake's.
        if np.array_equal(given, np.floor(np.multiply(self.right, 100) + 1e-9) / 100):
            return "wrong", f"{_shown(answer)}: {_(CUT_SHORT)}"
        for value, mistake in self.mistakes:
            if matches(given, value):
                return "wrong", f"{_shown(answer)}: {_(mistake)}"
        return "wrong", f"{_shown(answer)}: {_(_slip(given, self.right) or self.hint)}"


@dataclass(frozen=True)
class Function:
    """A function, tried on every input. `mistakes` pairs a wrong function with its fault."""

    right: Callable[..., Any]
    inputs: Sequence[dict[str, Any]]
    hint: Phrase
    mistakes: Sequence[tuple[Callable[..., Any], Phrase]] = ()

    def judge(self, answer: Any) -> Verdict:
        if answer is ... or answer is None:
            return _unattempted()
        if not callable(answer):
            return "wrong", _("Pass the function itself: its name, with no brackets after it.")
        results = [call(answer, list(given.values())) for given in self.inputs]
        if _is_blank(results):
            return _unattempted()
        for given, result in zip(self.inputs, results, strict=True):
            wanted = self.right(*given.values())
            if not matches(result, wanted):
                shown = ", ".join(f"{name}={_shown(value)}" for name, value in given.items())
                tried = _("Tried with {inputs}.", inputs=shown)
                return "wrong", f"{tried} {self._fault(result, wanted, results)}"
        return _right(_("It passed on all {count} inputs.", count=len(results)))

    def _fault(self, result: Any, wanted: Any, results: list[Any]) -> str:
        is_undefined = bool(np.isnan(wanted).any())
        if isinstance(result, Endless):
            return _("It never finished. Look for a loop that does not end.")
        if result is None:
            return _("It returned nothing. Hand the result back with return.")
        errors = " ".join(str(each) for each in results if isinstance(each, TypeError | ValueError))
        if slips := [slip for words, slip in PYTHON_SLIPS.items() if words in errors]:
            return _(slips[0])
        if isinstance(result, BaseException):
            if not isinstance(result, ZeroDivisionError):
                return _("It raised {error}.", error=f"{type(result).__name__}: {result}")
        elif (given := numbers_in(result)) is None or given.shape != np.shape(wanted):
            return _wrong_form(result, wanted)
        for wrong, mistake in self.mistakes:
            theirs = [call(wrong, list(given.values())) for given in self.inputs]
            if self._agree(results, theirs):
                return _(mistake)
        if is_undefined:
            return _("Here the denominator is 0, so the result is undefined. Return np.nan.")
        if isinstance(result, ZeroDivisionError):
            return _("It divided by zero, although this input has an answer.") + " " + _(self.hint)
        slip = _slip(np.asarray(result, dtype=float), wanted)
        return _("It returned {result}.", result=_shown(result)) + " " + _(slip or self.hint)

    @staticmethod
    def _agree(results: list[Any], theirs: list[Any]) -> bool:
        """Whether two functions are the same, however each deals with an empty denominator."""

        def has_value(result: Any) -> bool:
            return (values := numbers_in(result)) is not None and not np.isnan(values).any()

        both = [
            (a, b) for a, b in zip(results, theirs, strict=True) if has_value(a) and has_value(b)
        ]
        return len(both) >= 2 and all(matches(a, b) for a, b in both)


def _unattempted() -> Verdict:
    return "unattempted", _(
        "Not attempted yet. Replace the ... with your answer, then run the cell again."
    )


def _right(more: str = "") -> Verdict:
    return "right", (_("Right.") + " " + more).rstrip()


def _is_blank(answer: Any) -> bool:
    return answer is ... or (isinstance(answer, list | tuple) and any(map(_is_blank, answer)))


def _shown(value: Any) -> str:
    if isinstance(value, float | np.floating):
        return number(float(value)) if np.isfinite(value) else str(value)
    if isinstance(value, list | tuple | np.ndarray) and np.ndim(np.asarray(value, dtype=object)):
        return f"[{', '.join(map(_shown, value))}]"
    return str(value)


def _wrong_form(answer: Any, wanted: Any) -> str:
    parts = answer if isinstance(answer, list | tuple) else [answer]
    if any(isinstance(part, str) for part in parts):
        return _("That is text. Write numbers without quotes.")
    if any(isinstance(part, np.ndarray) and part.dtype == bool for part in parts):
        return _("That is still a mask. Put it in brackets and add .sum() to count it.")
    if np.ndim(wanted):
        size = np.size(wanted)
        return _("{size} numbers are needed, in the order that the question gives.", size=size)
    if (given := numbers_in(answer)) is not None:
        return _("One number is needed, but this holds {count}.", count=given.size)
    return _("One number is needed, but this is of type {kind}.", kind=type(answer).__name__)


def _slip(given: np.ndarray, wanted: Any) -> Phrase | None:
    """A mistake that any question can get."""
    goal = np.asarray(wanted, dtype=float)
    if np.isnan(given).any() and not np.isnan(goal).any():
        return Phrase("nan means undefined, but this one has a value.")
    if (abs(goal) <= 1).all() and matches(given / 100, goal):
        return PERCENTAGE
    if goal.ndim == 0 and 0 < abs(goal) < 1 and given in (np.round(goal, 1), np.round(goal, 2)):
        return TOO_FEW_DIGITS
    return None
