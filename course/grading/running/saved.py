"""The outputs that a student saved, as the marker may safely see them: text, tables, pictures."""

import re
from html import escape
from typing import Any
from urllib.parse import quote

import nh3
from markdown_it import MarkdownIt
from nbformat import NotebookNode, v4

from ..intake.notebooks import PICTURE_TYPES, joined

MOST_OUTPUTS, MOST_TEXT = 200, 100_000  # of one cell; characters of one text
IMAGES = (*PICTURE_TYPES, "image/svg+xml")  # in an <img>, an SVG runs no script
STYLES = {"background-color", "color", "font-weight", "max-width", "text-align"}

_cleaned = nh3.Cleaner(
    tags=nh3.ALLOWED_TAGS - {"a", "area", "map"},
    attributes={"*": {"style", "colspan", "rowspan"}, "img": {"src", "alt"}},
    attribute_filter=lambda _tag, name, value: (
        value if name != "src" or value.startswith("data:image/") else None
    ),
    url_schemes={"data"},
    filter_style_properties=STYLES,
).clean
_markdown = MarkdownIt("js-default").render


def shown(saved: Any) -> list[NotebookNode]:
    outputs = [x for x in saved if isinstance(x, dict)] if isinstance(saved, list) else []
    return [_shown(output) for output in outputs[:MOST_OUTPUTS]]


def _shown(output: dict[str, Any]) -> NotebookNode:
    data = output["data"] if isinstance(output.get("data"), dict) else {}
    html = _cleaned(_as_html(data))
    made: NotebookNode
    if "<img" in html or nh3.clean(html, tags=set()).strip():  # a script alone leaves nothing
        made = v4.new_output("display_data", {"text/html": html})
    elif "ename" in output:
        error = f"{joined(output['ename'])}: {joined(output.get('evalue'))}"
        made = v4.new_output("stream", name="stderr", text=error[:MOST_TEXT])
    else:
        text = joined(output.get("text") or data.get("text/plain"))
        made = v4.new_output("stream", text=text[:MOST_TEXT] + "…" * (len(text) > MOST_TEXT))
    return made


def _as_html(data: dict[str, Any]) -> str:
    for kind in (kind for kind in IMAGES if kind in data):
        content = joined(data[kind])
        encoded = f",{quote(content)}" if "svg" in kind else ";base64," + re.sub(r"\s", "", content)
        return f'<img style="max-width: 100%" src="data:{kind}{escape(encoded)}">'
    return joined(data.get("text/html")) or str(_markdown(joined(data.get("text/markdown"))))
