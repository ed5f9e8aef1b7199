"""The manual's pages, so that the guide for teachers and all that it links to are on the site."""

import re
from collections.abc import Iterator
from pathlib import Path

from markupsafe import Markup
from mdit_py_plugins.anchors import anchors_plugin

from ..markup import renderer

DOCS = Path(__file__).parents[3] / "docs"


def pages() -> Iterator[tuple[str, str, Markup]]:
    """Each one's file, title and text. A link to anything else in the source becomes its words."""
    for path in sorted(DOCS.glob("*.md")):
        text = path.read_text(encoding="utf-8")
        html = renderer().use(anchors_plugin, max_level=4).render(text)
        html = re.sub(r'href="([\w-]+)\.md', r'href="guide-\1.html', html)
        html = re.sub(r'<a href="(?!guide-|#|https:)[^"]*">(.*?)</a>', r"\1", html)
        html = re.sub("<(pre|table)>", r'<\1 tabindex="0">', html)  # it may scroll
        yield f"guide-{path.stem}.html", text.partition("\n")[0].lstrip("# "), Markup(html)
