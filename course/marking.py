"""Where the keys are, and how one is read."""

import runpy
import sys
from contextlib import chdir
from functools import cache
from pathlib import Path
from typing import Any

from prfkit.text import LANGUAGES, Phrase

from .questions import Question

SOURCES = Path(__file__).parent / "assignments"


def revived(stored: dict[str, Any]) -> Any:
    """In JSON a Phrase is a text for each language, and an older file may lack a language."""
    if isinstance(stored.get("en"), str):
        return Phrase(*(stored.get(language, "") for language in LANGUAGES))
    return stored


def mark(assignment: str, question: str) -> float:
    """What a hidden test calls. It marks only under plain nbgrader; `grade` does so outside."""
    variables = sys._getframe(1).f_globals  # inspect.stack is slow: it looks for every source
    questions = read_key(SOURCES / f"{assignment}_key.py")
    return questions[question].mark(variables, variables.get("student_id", "")).points


@cache
def read_key(path: Path, version: int = 0) -> dict[str, Question]:
    """The key finds the `version` of the data in its VERSION. With 0 it chooses its own."""
    given = {"VERSION": version} if version else {}
    with chdir(path.parent):  # where its data is
        questions: dict[str, Question] = runpy.run_path(str(path), given)["QUESTIONS"]
    return questions
