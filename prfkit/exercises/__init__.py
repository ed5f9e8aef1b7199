"""`check`, and each lesson's answers and known mistakes. Reading on spoils the exercises."""

import re
from dataclasses import dataclass, field
from importlib import import_module
from importlib.util import find_spec
from typing import Any

from ..text import _
from ..text.tables import as_text
from .calling import Endless, call
from .matching import matches, numbers_in
from .questions import Question, Status

__all__ = ["Endless", "Feedback", "call", "check", "matches", "numbers_in"]

# Not ○ for "unattempted": in Japan that mark means "right".
LOOKS = {"right": ("✓", "#009E73"), "wrong": ("✗", "#D55E00"), "unattempted": ("✎", "#999999")}


@dataclass(frozen=True)
class Feedback:
    """What `check` found. A notebook shows it; in a script, print it."""

    exercise: str
    status: Status
    message: str = field(repr=False)

    def __bool__(self) -> bool:
        return self.status == "right"

    def __str__(self) -> str:
        return f"{LOOKS[self.status][0]} {self.message}"

    def _repr_mimebundle_(self, **_options: Any) -> dict[str, str]:
        style = f"border-left: 4px solid {LOOKS[self.status][1]}; padding: 0.3em 0.7em"
        return {"text/plain": str(self), "text/html": f'<div style="{style}">{as_text(self)}</div>'}


def check(exercise: str, answer: object) -> Feedback:
    """Say whether an answer is right, or which mistake was made. It never raises.

    >>> print(check("01.precision", ...))
    ✎ Not attempted yet. Replace the ... with your answer, then run the cell again.
    """
    question = find(exercise)
    if question is None:
        message = _("There is no exercise {name!r}. Restore the lesson's name.", name=exercise)
        return Feedback(exercise, "wrong", message)
    try:
        return Feedback(exercise, *question.judge(answer))
    except (Exception, SystemExit) as error:  # an answer can be any object at all
        message = _(
            "This answer could not be read ({error}). Look again at what the question asks for.",
            error=type(error).__name__,
        )
        return Feedback(exercise, "wrong", message)


def find(exercise: str) -> Question | None:
    """The question "01.precision" is QUESTIONS["precision"] in the module lesson01."""
    parts = re.fullmatch(r"(\d\d)\.(\w+)", str(exercise))
    if not parts or not find_spec(module := f"{__name__}.lesson{parts[1]}"):
        return None
    questions: dict[str, Question] = import_module(module).QUESTIONS
    return questions.get(parts[2])
