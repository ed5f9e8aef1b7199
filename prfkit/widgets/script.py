"""What an output carries: one script, since it can fetch no file, and a still for a dead widget."""

import json
import re
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from ..text.tables import as_text

FOLDER = Path(__file__).parent / "js"
SHEETS = ("page", "parts", "controls", "drawing", "motion")
IMPORT = re.compile(r'^import \{[^}]*\} from "(.+)";$', re.MULTILINE)
COMMENT = re.compile(r"/\*.*?\*/|(?<!\S)//[^\n]*", re.DOTALL)
WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
# Only a live widget brings these rules, so its still is back once the kernel has gone.
# A restart leaves the widget in the page, marked as disconnected.
LIVE = """<style>
.prfkit-still, .prfkit-live.jupyter-widgets-disconnected { display: none }
.jp-OutputArea:not(:has(.prfkit-live:not(.jupyter-widgets-disconnected))) .prfkit-still {
  display: block
}
</style>"""
# The still's own line says what to do, which JupyterLab's "model not found" does not.
STILL = """<style>.jp-OutputArea-child:has(.prfkit-still)
+ :has(.jupyter-widgets):not(:has(.prfkit-live)) { display: none }</style>"""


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


def show_while_live(box: Any, still: str, wake: str, text: str = "") -> None:
    """Two outputs, because a saved widget shows only an error once its kernel has gone."""
    from IPython.display import publish_display_data
    from ipywidgets import HTML

    box.children = HTML(LIVE, layout={"display": "none"}), *box.children
    box.add_class("prfkit-live")
    html = f'<div class="prfkit-still">{still}<p>{as_text(wake)}</p>{STILL}</div>'
    publish_display_data({"text/html": html, "text/plain": wake})
    view = {"version_major": 2, "version_minor": 0, "model_id": box.model_id}
    publish_display_data({WIDGET_VIEW: view, "text/plain": text})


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
