"""The questions, which the build writes as data into questions/, beside the notebooks."""

import json
import math
import re
from collections.abc import Iterator
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import Any

import numpy as np

from ..confusion import ConfusionMatrix
from ..text import LANGUAGES, Phrase
from .questions import Choice, Function, OwnJudge, Question, Value

FORMAT = "prfkit-questions-1"
COURSE_FORMAT = "prfkit-course-1"
PACKAGE = Path(__file__).parents[1]


def nearby() -> list[Path]:
    """The open notebook's folder, and from ja/ or solutions/ those above it."""
    own = []
    with suppress(OSError):  # the notebook's folder may have been deleted
        top = Path.cwd()
        own.append(top)
        while top.name in (*LANGUAGES, "solutions"):
            own.append(top := top.parent)
    return own


def folders() -> list[Path]:
    """Beside the open notebook, which may be an instructor's own; then the course's."""
    shipped = [PACKAGE / "notebooks", PACKAGE.parent / "notebooks"]  # a wheel's, a checkout's
    return [folder / "questions" for folder in nearby() + shipped]


def find(exercise: str) -> Question | None:
    """The question "01.precision" is "precision" in questions/01.json."""
    lesson, _dot, name = str(exercise).partition(".")
    for data in files(lesson):
        with suppress(Exception):  # a stale or damaged folder gives way to the next
            return question_of(data["questions"][data["formerly"].get(name, name)])
    return None


def key(lesson: str) -> dict[str, Question]:
    """The questions that a lesson asks, in order."""
    for data in files(lesson):
        with suppress(Exception):
            return {name: question_of(data["questions"][name]) for name in data["asked"]}
    return {}


def lessons() -> list[str]:
    """The numbers of the course's lessons, in order."""
    found = {path.stem for folder in folders() for path in folder.glob("[0-9][0-9].json")}
    return chosen_lessons() or sorted(found)


def chosen_lessons() -> list[str]:
    """In an instructor's own course, the numbers of its lessons, in order. Elsewhere, none."""
    for data in files("course", COURSE_FORMAT):
        with suppress(KeyError, TypeError):
            return [*map(str, data["lessons"])]
    return []


def files(name: str, format: str = FORMAT) -> Iterator[dict[str, Any]]:
    """Each folder's file of this name, the nearest first."""
    for folder in dict.fromkeys(folders()) if re.fullmatch(r"\w+", name) else []:
        try:
            data = json.loads((folder / f"{name}.json").read_bytes())
        except (OSError, ValueError):
            continue
        if isinstance(data, dict) and data.get("format") == format:
            yield data


def question_of(data: dict[str, Any]) -> Question:
    """Letters and numbers are plain data. Only a function or a picture runs the key's code."""
    code, wrong = data.get("key", ""), data.get("wrong", [])

    def picture() -> Any:
        return eval(data["picture"], names_after(code))

    common: dict[str, Any] = {
        "title": phrase(data["title"]),
        "hints": [*map(phrase, data.get("hints", []))],
        "reveal": phrase(data["reveal"]) if "reveal" in data else None,
        "picture": picture if "picture" in data else None,
        "is_guess": data.get("guess", False),
    }
    match data["kind"]:
        case "choice":
            replies = {x: phrase(words) if words else None for x, words in data["replies"].items()}
            return Choice(right=data["right"], replies=replies, **common)
        case "number":
            return Value(
                right=data["right"],
                within=data.get("within", 0),
                above=data.get("above"),
                names=[*map(phrase, data.get("names", []))],
                mistakes=[(value, phrase(words)) for value, words in wrong],
                **common,
            )
        case "function":
            head, _newline, body = data["right"].partition("\n")
            names = names_after(f"{code}\n{data['right']}")
            return Function(
                right=names[re.split(r"\W+", head)[1]],
                code=body,
                inputs=data["inputs"],
                mistakes=[(eval(function, names), phrase(words)) for function, words in wrong],
                **common,
            )
    return OwnJudge(judge=names_after(code)["judge"], code=data["right"], **common)


def phrase(words: dict[str, str]) -> Phrase:
    """What has no translation stays as it was written."""
    english, *others = (words.get(language, "") for language in LANGUAGES)
    return Phrase(english or next(iter(words.values())), *others)


def names_after(code: str) -> dict[str, Any]:
    """What a question's own code may use, and what it has defined."""
    names = {
        "math": math,
        "np": np,
        "pk": import_module(PACKAGE.name),
        "matrix": lambda tp, fp, fn, tn=0: ConfusionMatrix(tp=tp, fp=fp, fn=fn, tn=tn),
        "say": lambda **words: str(phrase(words)),
    }
    exec(code, names)
    return names
