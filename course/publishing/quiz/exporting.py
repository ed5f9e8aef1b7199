"""A quiz as Moodle and Canvas import it. Each template says what its importer asks for."""

import base64
import io
import zipfile
from decimal import Decimal
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from prfkit.exercises import matches
from prfkit.text import _

from .questions import Answer, Question, written

TEMPLATES = Environment(
    loader=FileSystemLoader(Path(__file__).with_name("templates")),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
TEMPLATES.filters |= {"base64": lambda data: base64.b64encode(data).decode(), "exact": Decimal}


def moodle_xml(title: str, pools: list[list[Question]]) -> bytes:
    template = TEMPLATES.get_template("moodle.xml")
    return template.render(title=title, pools=pools, as_percentage=_as_percentage).encode()


def canvas_zip(title: str, ident: str, pools: list[list[Question]]) -> bytes:
    """Canvas replaces a quiz that it imported before under the same `ident`."""
    files = {f"images/{x}": png for pool in pools for q in pool for x, png in q.pictures.items()}
    values = {"title": title, "ident": ident, "pools": pools, "images": list(files)}
    for name, template in ("imsmanifest.xml", "manifest.xml"), (f"{ident}.xml", "qti.xml"):
        files[name] = TEMPLATES.get_template(template).render(values, likely=_likely).encode()
    with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
        for name, data in files.items():  # with no date, so the same quiz has the same bytes
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
    return content.getvalue()


def _as_percentage(question: Question) -> list[Answer]:
    right = float(question.right[0].value)
    reply = f"<p>{_('That is a percentage. Give a fraction: 0.25 for 25%.')}</p>"
    tolerance = 0.5 if matches(round(right, 2), right) else abs(right)
    return [Answer(written(100 * right), reply, written(tolerance))] if 0 < abs(right) <= 1 else []


def _likely(question: Question) -> str:
    """The replies to wrong numbers, as one comment."""
    return "".join(
        f"<p><strong>{_('If you answered {value}:', value=x.short)}</strong></p>" + x.reply
        for x in question.wrong
    )
