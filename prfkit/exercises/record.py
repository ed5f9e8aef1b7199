"""What the student has answered: prfkit-answers.json beside the lessons, or else just memory.

The web edition's store.js keeps the same record. docs/progress.md has its format.
"""

import json
import sys
import zlib
from functools import cache
from pathlib import Path
from typing import Any

from ..text import _
from ..text.writing import write_whole
from .bank import nearby

FILE, FORMAT = "prfkit-answers.json", "prfkit-answers-1"
STATUSES = ("unattempted", "wrong", "guessed", "right")
SOLVED_MARK = "# ✓"  # after each answer of a solved edition
FOLDERS = nearby()  # asked at once, since a later cell may change the folder

Answer = dict[str, Any]  # not a class, so that a later release's fields pass through
BLANK: Answer = {"typed": [], "status": "unattempted", "tries": 0, "said": {}, "mistakes": []}

unsaved: dict[str, Answer] = {}  # all of a script's; in a notebook, what the file would not take
_news: list[str] = []


def answers() -> dict[str, Answer]:
    """Read afresh each time, because another lesson may be open too."""
    try:
        return (_read(path) if (path := _path()) else {}) | unsaved
    except OSError as error:
        _tell_unsaved(error)
        return dict(unsaved)


def keep(exercise: str, answer: Answer) -> None:
    path = _path()
    if path and SOLVED_MARK in request().get("code", ""):
        return  # a solved edition that was copied beside the lessons
    unsaved[exercise] = answer
    if not path:
        return
    from filelock import FileLock  # Python in a browser has none, and keeps no file

    try:
        with FileLock(path.with_name(".prfkit-answers.lock"), timeout=10):
            record = {"format": FORMAT, "answers": _read(path) | unsaved}
            write_whole(path, json.dumps(record, ensure_ascii=False, indent=1))
        unsaved.clear()
    except OSError as error:
        _tell_unsaved(error)


def news() -> list[str]:
    """What has gone wrong with the file, and has not been said yet."""
    said = _news.copy()
    _news.clear()
    return said


def request() -> dict[str, Any]:
    """What a person's notebook is asking of this kernel. In a script it is empty.

    So it is for nbval and the build, which tell the kernel that nobody is there to type.
    """
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    if not hasattr(kernel := getattr(shell, "kernel", None), "get_parent"):
        return {}
    content = kernel.get_parent().get("content", {})  # type: ignore[union-attr]
    return content if content.get("allow_stdin", True) else {}


def _path() -> Path | None:
    if not request() or not FOLDERS or "solutions" in (x.name for x in FOLDERS):
        return None
    return next((x for x in FOLDERS if (x / "questions").is_dir()), FOLDERS[0]) / FILE


def _read(path: Path) -> dict[str, Answer]:
    if not path.exists():
        return {}
    content = path.read_bytes()
    try:
        record = json.loads(content)
        if record["format"] == FORMAT:
            return {name: _whole(answer) for name, answer in record["answers"].items()}
        if record["format"].startswith("prfkit-answers-"):
            raise OSError(_("it is from a newer prfkit"))
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        pass
    copy = path.with_suffix(f".damaged-{zlib.crc32(content):08x}.txt")
    if not copy.exists():
        write_whole(copy, content)
        _tell(
            _(
                "{file} is damaged, so it is kept as {copy}, and your record starts again.",
                file=FILE,
                copy=copy.name,
            )
        )
    return {}


def _whole(stored: Answer) -> Answer:
    """Earlier releases stored fewer fields."""
    answer = BLANK | stored
    kinds = {"at": int | float, "case": str} | {name: type(x) for name, x in BLANK.items()}
    if answer["status"] not in STATUSES or not all(
        isinstance(answer[name], kind) for name, kind in kinds.items() if name in answer
    ):
        raise ValueError(stored)
    return answer


def _tell_unsaved(error: OSError) -> None:
    _tell(
        _(
            "Your answers cannot be saved in {file} ({reason}), so they count only until this "
            "notebook is closed.",
            file=FILE,
            reason=error.strerror or error,
        )
    )


@cache
def _tell(sentence: str) -> None:
    """Once is enough."""
    _news.append(sentence)
