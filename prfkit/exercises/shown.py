"""What the notebook has shown: practice questions and mistakes. A new kernel asks its file."""

import json
import os
import sys
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from ..text import _

# In an output's metadata. docs/progress.md has the form of a reply's, which must stay readable.
MARK = "prfkit_practice"  # gives a practice question's id
REPLY = "prfkit_reply"
MOST_MISTAKES, MOST_LETTERS = 20, 600

ids: list[str] = []  # of the practice questions given since Python started


def saved() -> str:
    """The id of the last practice question in the open notebook's file."""
    return str(["", *_stored(MARK)][-1])


@cache
def mistakes() -> dict[str, list[str]]:
    """Each question's different wrong replies, beginning with those of other days."""
    found: dict[str, list[str]] = {}
    for reply in _stored(REPLY):
        match reply:
            case {"id": str(name), "mistakes": [*said]}:
                found[name] = _few([*found.get(name, []), *said])
    return found


def add_mistake(exercise: str, message: str) -> None:
    """Without the help that grows with each try, so that one answer is one mistake."""
    for more in _("Hint: {hint}", hint=""), _("If you are still stuck, open the answer below."):
        message = message.partition(more)[0]
    mistakes()[exercise] = _few([*mistakes().get(exercise, []), message.strip()])


def _few(messages: list[Any]) -> list[str]:
    return [*dict.fromkeys(str(x)[:MOST_LETTERS] for x in messages)][:MOST_MISTAKES]


def _stored(mark: str) -> list[Any]:
    """From the open notebook's file, if Jupyter or VS Code names that."""
    path = os.getenv("JPY_SESSION_NAME") or getattr(
        sys.modules["__main__"], "__vsc_ipynb_file__", ""
    )
    with suppress(OSError, ValueError, LookupError, TypeError, AttributeError):
        cells = json.loads(Path(path).read_bytes())["cells"]
        outputs = [output for cell in cells for output in cell.get("outputs", [])]
        return [x["metadata"][mark] for x in outputs if mark in x.get("metadata", {})]
    return []
