"""Reading a key, and showing its marks to nbgrader."""

import json
import runpy
import sys
from dataclasses import asdict
from functools import cache
from pathlib import Path
from typing import Any

from prfkit.text import LANGUAGES, Phrase

from .questions import Marks, Question

SOURCES = Path(__file__).parent / "assignments"
MARKS_TYPE = "application/vnd.prfkit.marks+json"


class Result:
    """nbgrader reads partial credit from the text; the findings travel beside it."""

    def __init__(self, marks: Marks) -> None:
        self._marks = marks

    def __repr__(self) -> str:
        return f"{self._marks.points:g}"

    def _repr_mimebundle_(self, **_options: Any) -> dict[str, Any]:
        marks = json.loads(json.dumps(asdict(self._marks), default=dict))
        return {"text/plain": repr(self), MARKS_TYPE: marks}


def revived(stored: dict[str, Any]) -> Any:
    """In JSON a Phrase is a text for each language, and an older file may lack a language."""
    if isinstance(stored.get("en"), str):
        return Phrase(*(stored.get(language, "") for language in LANGUAGES))
    return stored


def mark(assignment: str, question: str) -> Result:
    """What a hidden test calls. It marks only under plain nbgrader; `grade` does so outside."""
    variables = sys._getframe(1).f_globals  # inspect.stack is slow: it looks for every source
    questions = read_key(SOURCES / f"{assignment}_key.py")
    return Result(questions[question].mark(variables, variables.get("student_id", "")))


@cache
def read_key(path: Path, version: int = 0) -> dict[str, Question]:
    """The key finds the `version` of the data in its VERSION. With 0 it chooses its own."""
    given = {"VERSION": version} if version else {}
    questions: dict[str, Question] = runpy.run_path(str(path), given)["QUESTIONS"]
    return questions
