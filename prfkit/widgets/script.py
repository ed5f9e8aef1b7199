"""A view and the modules that it imports as one script, because an output can fetch no file."""

import json
import re
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

FOLDER = Path(__file__).parent / "js"
SHEETS = ("page", "parts", "controls", "drawing", "motion")
IMPORT = re.compile(r'^import \{[^}]*\} from "(.+)";$', re.MULTILINE)
COMMENT = re.compile(r"/\*.*?\*/|(?<!\S)//[^\n]*", re.DOTALL)


@cache
def script(view: str) -> str:
    """Defines `view`, `mount`, `asWidget` and `css`."""
    sheets = " ".join(_compact(FOLDER / "css" / f"{name}.css") for name in SHEETS)
    css = as_json(sheets.replace("\n", " "))
    return f"{bundle('mount.js', f'views/{view}.js')} const css = {css};"


def bundle(*names: str) -> str:
    """These modules, after those that they import. Their top-level names must differ."""
    modules: dict[Path, str] = {}

    def add(path: Path) -> None:
        if path not in modules:
            source = _compact(path)
            for name in IMPORT.findall(source):
                add((path.parent / name).resolve())
            modules[path] = re.sub("(?m)^export ", "", IMPORT.sub("", source))

    for name in names:
        add((FOLDER / name).resolve())
    # No statement relies on a line's end, and one line keeps a notebook's diff short.
    return " ".join(modules.values()).replace("\n", " ")


def _compact(path: Path) -> str:
    lines = COMMENT.sub("", path.read_text(encoding="utf-8")).splitlines()
    return "\n".join(filter(None, map(str.strip, lines)))


def as_json(data: Any) -> str:
    """JSON that is safe inside <script>, whatever a user's labels hold."""
    text = json.dumps(data, ensure_ascii=False, separators=(",", ":"), allow_nan=False)
    return text.replace("<", "\\u003c")


def plain(data: Any) -> Any:
    """The same data in JSON's own types. What is undefined becomes null."""
    if isinstance(data, np.ndarray | np.generic):
        return plain(data.tolist())
    if isinstance(data, dict):
        return {name: plain(value) for name, value in data.items()}
    if isinstance(data, list | tuple):
        return [plain(value) for value in data]
    return None if data != data else data
