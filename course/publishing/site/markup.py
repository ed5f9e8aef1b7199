"""Prose, code and outputs as HTML that needs no script: nbconvert renders, and maths is MathML."""

import base64
import hashlib
import io
import re
from html import escape
from pathlib import Path

from latex2mathml.converter import convert
from markupsafe import Markup
from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath
from nbformat import NotebookNode
from PIL import Image

from prfkit.text.cells import with_money


class Renderer(IPythonRenderer):
    def inline_math(self, body: str) -> str:
        return convert(body)

    def block_math(self, body: str) -> str:
        # A browser breaks no formula by itself, so each step can take a line of its own.
        first, *steps = re.split(r" (?=(?:=|\\approx) )(?![^{]*\})", body.strip())
        parts = (
            [body]
            if re.search(r"\\(begin|left)", body)
            else [f"{first} {''.join(steps[:1])}", *steps[1:]]
        )
        return f'<span class="formula">{"".join(convert(x, display="block") for x in parts)}</span>'

    def block_code(self, code: str, info: str | None = None) -> str:
        return str(super().block_code(code, info) if info == "python" else printed(code))

    def link(self, text: str, url: str, title: str | None = None) -> str:
        return str(super().link(text, re.sub(r"\.ipynb$", ".html", url), title))


def prose(markdown: str) -> Markup:
    renderer = Renderer(escape=False, exclude_anchor_links=True)
    return Markup(MarkdownWithMath(renderer=renderer).render(with_money(markdown)))


def phrase(markdown: str) -> Markup:
    """Prose that stays inside a line."""
    return Markup(prose(markdown).strip().removeprefix("<p>").removesuffix("</p>"))


def code(source: str) -> Markup:
    return prose(f"```python\n{source}\n```")


def output(stored: NotebookNode) -> Markup:
    data = stored.get("data", {})
    if "text/html" in data:
        return Markup(data["text/html"])
    if "text/latex" in data:
        return prose(re.sub(r"^\$(.*)\$", r"$$\1$$", data["text/latex"]))
    return printed(stored.get("text") or data["text/plain"])


def printed(text: str) -> Markup:
    """If it is set in columns, a phone is told how wide they are."""
    widest = max(map(len, text.split("\n")))
    style = f' style="--columns: {widest}"' if "   " in text and widest <= 64 else ""
    return Markup(f"<pre{style}>{escape(text)}</pre>")


def finished(page: str, out: Path, root: str) -> str:
    """With each picture in a file of its own, which a browser fetches as the reader nears it."""

    def to_file(source: re.Match[str]) -> str:
        png = base64.b64decode(source[1])
        path = out / "pictures" / f"{hashlib.sha256(png).hexdigest()[:16]}.png"
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(png)
        width, height = Image.open(io.BytesIO(png)).size
        return f'loading="lazy" width="{width}" height="{height}" src="{root}/pictures/{path.name}"'

    page = re.sub(r'<th(?: scope="col")?></th>', "<td></td>", page)  # a corner heads nothing
    return re.sub(r'src="data:image/png;base64,([\w+/=]+)"', to_file, page)
