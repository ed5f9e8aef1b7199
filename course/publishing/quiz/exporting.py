"""A quiz as Moodle and Canvas import it. Each template says what its importer asks for."""

import base64
import io
import zipfile
from dataclasses import replace
from decimal import Decimal

from prfkit.exercises import matches
from prfkit.text import _

from ..markup import templates_of
from .questions import Answer, Question, written

TEMPLATES = templates_of(__package__)
TEMPLATES.filters |= {"base64": lambda data: base64.b64encode(data).decode(), "exact": Decimal}


def moodle_xml(title: str, pools: list[list[Question]]) -> bytes:
    template = TEMPLATES.get_template("moodle.xml")
    return template.render(title=title, pools=pools, as_percentage=_as_percentage).encode()


def canvas_zip(title: str, ident: str, pools: list[list[Question]]) -> bytes:
    """Canvas replaces a quiz that it imported before under the same `ident`."""
    pools = [[*map(_for_canvas, pool)] for pool in pools]
    files = {f"images/{x}": png for pool in pools for q in pool for x, png in q.pictures.items()}
    values = {"title": title, "ident": ident, "pools": pools, "images": list(files)}
    for name, template in ("imsmanifest.xml", "manifest.xml"), (f"{ident}.xml", "qti.xml"):
        files[name] = TEMPLATES.get_template(template).render(values).encode()
    with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
        for name, data in files.items():  # with no date, so the same quiz has the same bytes
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
    return content.getvalue()


def _as_percentage(question: Question) -> list[Answer]:
    right = float(question.right[0].value)
    reply = f"<p>{_('That is a percentage. Give a decimal: 0.25 for 25%.')}</p>"
    tolerance = 0.5 if matches(round(right, 2), right) else abs(right)
    return [Answer(written(100 * right), reply, written(tolerance))] if 0 < abs(right) <= 1 else []


def _for_canvas(question: Question) -> Question:
    """Classic Canvas rounds a typed number to four decimals, so that rounding is right too."""
    if question.options:
        return question
    values = [float(x.value) for x in question.right]
    rounded = {round(x + nudge, 4) for x in values for nudge in (-1e-12, 1e-12)}  # a 5, either way
    if rounded & {0, *(round(float(x.value), 4) for x in question.wrong)} - {*values}:
        problem = _(
            "Nothing is written for Canvas, whose four decimals cannot hold the answer to {id}. "
            "Ask for a larger number, or leave that family out with --without.",
            id=question.id,
        )
        raise ValueError(problem)
    more = [Answer(written(x)) for x in sorted(rounded - {*values}) if abs(x) < 0.01]
    return replace(question, right=question.right + more)  # above 0.01, the tolerance covers it
