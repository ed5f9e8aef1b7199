"""What static/search.js looks through: each section's prose, and each term of the glossary."""

import json
import re

from markupsafe import Markup

from prfkit.text import _

from .glossary import Term
from .lesson import Chapter

# Of the outputs, figures and explorers, a reader would remember no words.
PROSE = re.compile(r"(?s)<(script|style|table)\b.*?</\1>|<(p|li)>(?P<words>.*?)</\2>")


def index_of(chapters: list[Chapter], terms: list[Term]) -> str:
    rows = [
        (f"glossary.html#{x.id}", _("Glossary"), f"{x.name} · {x.others}", x.meaning, x.spellings)
        for x in terms
    ]
    rows += [
        (f"{chapter.link}#{name}".rstrip("#"), chapter.edition.title, heading, _words(html), [])
        for chapter in chapters
        for name, heading, html in chapter.sections()
    ]
    fields = "link", "page", "heading", "text", "names"
    return json.dumps([dict(zip(fields, row, strict=True)) for row in rows], ensure_ascii=False)


def _words(html: str) -> str:
    html = re.sub(r'(?s)<div class="prfkit-picture">.*?</div>', "", html)
    prose = " ".join(found["words"] or "" for found in PROSE.finditer(html))
    called = dict.fromkeys(re.findall(r'<span class="n">(\w+_\w+)</span>', html))
    return " ".join([Markup(prose).striptags(), *called])
