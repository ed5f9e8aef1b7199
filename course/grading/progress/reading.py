"""What one file stored: a saved notebook, or a record of answers. Nothing is trusted."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from prfkit.exercises import REPLY, record
from prfkit.text import Phrase

from ...publishing.editions import ANSWER_MARK
from ..intake.files import File
from ..intake.notebooks import Unreadable, joined, parse, table_in

COURSES_OWN = ("prfkit-questions-", "prfkit-practice-", "prfkit-course-")  # in questions/
ID = r"[0-9]{2}\.[a-z0-9_]{1,60}"  # a practice question's has a third part
CHECK = re.compile(rf"""^[^#\n]*\bcheck\(\s*(?:exercise\s*=\s*)?["']({ID})["']""", re.MULTILINE)
MARKED = re.compile(r"^([✓✗✎]) (.*)", re.MULTILINE)
STATUSES = {"✓": "right", "✗": "wrong", "✎": "unattempted"}

SOLVED = Phrase("It is the solved edition.")
NO_LESSON = Phrase("It is a notebook, but holds no lesson's questions.")


@dataclass(frozen=True)
class Reply:
    id: str
    status: str  # "right", "wrong", "unattempted", or "typed" where no reply was saved
    mistakes: list[str] = field(default_factory=list)  # as worded; "" where that is lost
    has_history: bool = True  # an older notebook holds only its last reply


@dataclass(frozen=True)
class Reading:
    replies: list[Reply] = field(default_factory=list)
    fault: Phrase | None = None  # why it could not be read
    left_out: Phrase | None = None  # why it does not count, though it was read


def read(file: File) -> Reading | None:
    """None for the course's own data, which comes along in a student's folder."""
    try:
        content = file.read()
        if file.path.lower().endswith(".zip"):
            raise Unreadable(Phrase("It is a zip that is damaged, too large or has no lesson."))
        return _reading_of(content)
    except Unreadable as error:
        return Reading(fault=error.reason)


def _reading_of(content: bytes) -> Reading | None:
    try:
        return _notebook(parse(content)[0])
    except Unreadable:
        data = None
        with suppress(ValueError, RecursionError):  # `parse` has named the cause
            data = json.loads(content)
        match data:
            case {"format": str(format)} if format.startswith(COURSES_OWN):
                return None
            case {"format": str(format), **rest} if format.startswith("prfkit-answers-"):
                return Reading([*_web_replies(format, rest.get("answers"))])
        raise


def _web_replies(format: str, answers: Any) -> Iterator[Reply]:
    """`Answer` in the web edition's store.js."""
    if format != record.FORMAT:
        raise Unreadable(Phrase("It was saved by a newer prfkit. Update this one."))
    if not isinstance(answers, dict) or not all(
        table_in(x).get("status") in (*STATUSES.values(), "guessed") for x in answers.values()
    ):
        raise Unreadable(Phrase("It is cut off or damaged."))
    for name, answer in answers.items():
        status, mistakes = answer.get("status"), _texts(answer.get("mistakes"))
        if status in ("wrong", "guessed"):
            status, mistakes = "wrong", mistakes or _texts([*table_in(answer, "said").values()])
        elif status != "right":
            status = _untried(joined(answer.get("typed")))
        if re.fullmatch(ID, name):
            yield Reply(name, status, mistakes or [""] * bool(answer.get("tries")))


def _notebook(cells: list[dict[str, Any]]) -> Reading:
    code = [cell for cell in cells if cell.get("cell_type") == "code"]
    replies = [reply for cell in code for reply in _replies(cell)]
    if not replies:
        return Reading(left_out=NO_LESSON)
    return Reading(left_out=SOLVED) if _is_solved(cells) else Reading(replies)


def _is_solved(cells: list[dict[str, Any]]) -> bool:
    """The first release has no marks, but like the others links to the edition without them."""
    sources = [joined(cell.get("source")) for cell in cells]
    marked = [ANSWER_MARK.strip() in source for source in sources if CHECK.search(source)]
    has_link = any(f"[{words}](" in sources[0] for words in Phrase("Without solutions").values())
    return has_link or sum(marked) > len(marked) / 2


def _replies(cell: dict[str, Any]) -> Iterator[Reply]:
    source, outputs = joined(cell.get("source")), cell.get("outputs")
    asked, plain = CHECK.findall(source), []
    for output in outputs if isinstance(outputs, list) else []:
        match table_in(output, "metadata", REPLY):
            case {"id": str(name), "status": "right" | "wrong" | "unattempted" as status} as kept:
                if re.fullmatch(ID, name):
                    yield Reply(name, status, _texts(kept.get("mistakes")))
            case _:
                text = table_in(output, "data").get("text/plain") or table_in(output).get("text")
                plain += MARKED.findall(joined(text))
    # Of several checks in one cell, only the last is sure to be shown.
    for name, (mark, message) in zip(reversed(asked), reversed(plain), strict=False):
        yield Reply(name, STATUSES[mark], [message] * (mark == "✗"), has_history=False)
    yield from (Reply(name, _untried(source)) for name in asked)


def _untried(typed: str) -> str:
    return "typed" if typed.strip() and "..." not in typed else "unattempted"


def _texts(values: Any) -> list[str]:
    return [x for x in values if isinstance(x, str)] if isinstance(values, list) else []
