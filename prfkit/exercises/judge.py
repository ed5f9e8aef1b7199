"""Whether a number, a list of numbers or a letter is right, and if not, which mistake it shows.

Lessons and assignments both ask here, and in `judge_functions`.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

from ..inputs import plain
from ..text import Phrase
from .matching import FLOAT32, matches, numbers_in

PERCENTAGE = Phrase("That is a percentage. Give a fraction: 0.25 for 25%.")
CUT_OFF = Phrase("Very close, but digits were cut off instead of rounded. Keep one more digit.")
TOO_ROUND = Phrase("That is rounded too far. Keep more digits, or let Python do the division.")
LAST_DIGITS = Phrase("Check the last digits, or let Python do the arithmetic without rounding.")
SLIPS = (PERCENTAGE, CUT_OFF, TOO_ROUND, LAST_DIGITS)  # that any number can get


@dataclass(frozen=True)
class Fault:
    """What is wrong. A "mistake" has a `cause`; for a plain "wrong" nobody can tell."""

    kind: Literal["blank", "mistake", "wrong"]
    cause: Phrase | None = None  # never holds a hidden input or the right answer
    evidence: Phrase | None = None  # what was given or tried, which may
    library: str = ""  # that a function called against the rules
    named: tuple[Phrase, ...] = ()  # the question's own mistakes that give this answer
    is_slip: bool = False  # of form, so it tells nothing of what the student understands


def judge_value(
    answer: Any,
    right: Any,
    mistakes: Sequence[tuple[Any, Phrase]] = (),
    *,
    within: float = 0,
    names: Sequence[Phrase | str] = (),
) -> Fault | None:
    """None if it is right. `within` allows for rounded steps; `names` are those of a list."""
    if is_blank(answer):
        return Fault("blank")
    if is_near(answer, right):
        return None
    if is_near(answer, right, within) and not _is_computed(answer, mistakes):
        return None
    if cause := wrong_form(answer, right):
        return Fault("mistake", cause, is_slip=True)
    named = distinct(why for value, why in mistakes if is_near(answer, value, within))
    if isinstance(right, str):
        return Fault("mistake" if named else "wrong", either(named), named=named)
    given, goal = np.asarray(answer, dtype=float), np.asarray(right, dtype=float)
    misspelt = _misspelt(given, goal)
    cause = either([*named, *filter(None, [misspelt])]) or slip(given, goal)
    evidence = _evidence(given, goal, names, cause)
    is_slip = bool(misspelt) or cause is LAST_DIGITS
    return Fault("mistake" if cause else "wrong", cause, evidence, named=named, is_slip=is_slip)


def is_blank(answer: Any) -> bool:
    return answer is ... or (isinstance(answer, list | tuple) and any(map(is_blank, answer)))


def is_near(answer: Any, value: Any, within: float = 0) -> bool:
    if isinstance(value, str):
        return isinstance(answer, str) and plain(answer).strip("().") == plain(value)
    given = numbers_in(answer)
    if given is None or given.shape != np.shape(value):
        return False
    return matches(given, value) or bool(within and (abs(given - value) <= within).all())


def _is_computed(answer: Any, mistakes: Sequence[tuple[Any, Phrase]]) -> bool:
    """Whether it is a mistake's value to more digits than rounded steps could hit by chance."""
    given = numbers_in(answer)
    if given is None or np.allclose(given, given.round(4), rtol=FLOAT32, atol=0):
        return False
    return any(is_near(answer, value) for value, _why in mistakes)


def joined(first: Phrase, *more: Phrase) -> Phrase:
    """Sentences in a row. Japanese puts no space between them."""
    return Phrase("{first} {second}", first=first, second=joined(*more)) if more else first


def distinct(causes: Iterable[Phrase]) -> tuple[Phrase, ...]:
    return tuple(dict.fromkeys(causes))


def either(causes: Sequence[Phrase]) -> Phrase | None:
    """Where several slips give one answer, stating one could be wrong, so each is asked."""
    if len(causes) < 2:
        return next(iter(causes), None)
    return joined(
        Phrase("More than one mistake gives this answer. Could it be this? {why}", why=causes[0]),
        *(Phrase("Or this? {why}", why=why) for why in causes[1:]),
    )


def wrong_form(answer: Any, right: Any) -> Phrase | None:
    """Why this cannot be an answer at all."""
    parts = answer if isinstance(answer, list | tuple) else [answer]
    if any(part is None for part in parts):
        return Phrase(
            "The value is None. print(…) shows a value but gives back None, and so does a "
            "function with no return. Assign the value itself."
        )
    given = numbers_in(answer)
    if isinstance(right, str) or (given is not None and given.shape == np.shape(right)):
        return None
    if texts := [part for part in parts if isinstance(part, str)]:
        is_percentage = plain(texts[0]).endswith("%")
        return (
            PERCENTAGE if is_percentage else Phrase("That is text. Write numbers without quotes.")
        )
    if any(isinstance(part, np.ndarray) and part.dtype == bool for part in parts):
        return Phrase(
            "That is still a mask. Put it in brackets and add .sum() to count it, or .mean() for "
            "its share."
        )
    for part in parts if np.ndim(right) else [answer]:
        if isinstance(part, tuple):
            return Phrase(
                "One number is needed, but this holds {count}: in Python a comma splits a number. "
                "Write 20000 for 20,000, and 0.5 for 0,5.",
                count=len(part),
            )
    if np.ndim(right):
        size = np.size(right)
        if given is not None and given.ndim > np.ndim(right):
            return Phrase(
                "One row of {size} numbers is needed, but this is a whole table.", size=size
            )
        return Phrase("{size} numbers are needed, in the order that the question gives.", size=size)
    if isinstance(answer, np.ndarray) and answer.size > 1:
        return Phrase(
            "One number is needed, but this holds {count}. Is a .sum() missing?", count=answer.size
        )
    if given is not None:
        return Phrase("One number is needed, but this holds {count}.", count=given.size)
    return Phrase("One number is needed, but this is of type {kind}.", kind=type(answer).__name__)


def slip(given: np.ndarray, goal: np.ndarray) -> Phrase | None:
    """A mistake that any question can get."""
    if np.isnan(given).any() and not np.isnan(goal).any():
        return Phrase("nan means undefined, but this one has a value.")
    if cause := _misspelt(given, goal):
        return cause
    if _is_close(given, goal):
        return LAST_DIGITS
    return None


def _misspelt(given: np.ndarray, goal: np.ndarray) -> Phrase | None:
    """The right value, written in a way that will not do."""
    if not given.any():
        return None
    if np.array_equal(given, np.floor(goal * 100 + 1e-9) / 100):
        return CUT_OFF
    if (abs(goal) <= 1).all() and matches(given / 100, goal):
        return PERCENTAGE
    if goal.ndim == 0 and 0 < abs(goal) < 1 and given in (np.round(goal, 1), np.round(goal, 2)):
        return TOO_ROUND
    return None


def shown(value: Any) -> str:
    """A number as it was typed; one that Python worked out, rounded.

    >>> shown(0.8572), shown(2 / 3), shown([20000, 0.1 + 0.2])
    ('0.8572', '≈0.666667', '[20000, 0.3]')
    """
    if isinstance(value, np.ndarray):
        value = value.tolist()
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(shown, value))}]"
    if isinstance(value, str):
        return repr(str(value))
    if not isinstance(value, float | np.floating):
        return str(value)
    text = np.format_float_positional(value, precision=13, fractional=False, trim="-")
    is_typed = len(text.replace(".", "").lstrip("-0")) < 12 or "." not in text
    return text if is_typed else f"≈{np.format_float_positional(value, 6, fractional=False)}"


def _is_close(given: np.ndarray, goal: np.ndarray) -> bool:
    return goal.ndim == 0 and bool(goal % 1) and bool(abs(given - goal) <= 0.005 * abs(goal))


def _evidence(
    given: np.ndarray, goal: np.ndarray, names: Sequence[Phrase | str], cause: Phrase | None
) -> Phrase:
    if cause and cause == slip(given, goal) and _is_close(given, goal):
        gap = shown(float(f"{abs(given - goal):.1g}"))
        return Phrase("{given} is close: it is off by about {gap}.", given=shown(given), gap=gap)
    if goal.ndim == 0:
        return Phrase("You gave {given}.", given=shown(given))
    labels = names or [Phrase("number {n}", n=n + 1) for n in range(goal.size)]
    off = [
        f"{label} = {shown(value)}"
        for label, value, wanted in zip(labels, given.flat, goal.flat, strict=True)
        if not matches(value, wanted)
    ]
    if len(off) == goal.size:
        return Phrase("None of these is right yet: {values}.", values=", ".join(off))
    return Phrase("Not right yet: {values}. The rest is right.", values=", ".join(off))
