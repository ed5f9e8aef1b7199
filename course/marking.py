"""What a hidden test calls, inside the student's kernel."""

import json
import os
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
SOURCES_VARIABLE, STUDENT_VARIABLE = "PRFKIT_SOURCES", "PRFKIT_STUDENT"
VERSION_VARIABLE = "PRFKIT_DATA_VERSION"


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
    """Mark one question of the key against the calling notebook's variables."""
    variables = sys._getframe(1).f_globals  # inspect.stack is slow: it looks for every source
    # Under plain `nbgrader autograde`, nothing says whose notebook this is but the notebook.
    student_id = os.environ.get(STUDENT_VARIABLE) or variables.get("student_id", "")
    key = Path(os.environ.get(SOURCES_VARIABLE, SOURCES)) / f"{assignment}_key.py"
    questions = read_key(key, int(os.environ.get(VERSION_VARIABLE, 0)))
    return Result(questions[question].mark(variables, student_id))


@cache
def read_key(path: Path, version: int = 0) -> dict[str, Question]:
    """The key finds the `version` of the data in its VERSION. With 0 it chooses its own."""
    given = {"VERSION": version} if version else {}
    questions: dict[str, Question] = runpy.run_path(str(path), given)["QUESTIONS"]
    return questions
