"""PDFs, set by Typst. The words reach it as data, so none of them is ever read as its markup."""

import json
import re
import shutil
from dataclasses import asdict
from functools import cache
from importlib.metadata import distribution
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import typst

from prfkit.text import _, get_language

from .questions import Answer, Question

TEMPLATES = Path(__file__).with_name("templates")


def pdf(template: str, questions: list[Question], **values: Any) -> bytes:
    words = {"name": _("Name"), "id": _("Student ID"), "answer": _("Answer")}
    words |= {"point": _("1 point"), "points": _("Points")}
    data = {"language": get_language(), "questions": [*map(_printed, questions)], **words, **values}
    with TemporaryDirectory() as scratch:
        folder = Path(scratch)
        for path in TEMPLATES.glob("*.typ"):
            shutil.copyfile(path, folder / path.name)
        (folder / "data.json").write_text(json.dumps(data), encoding="utf-8")
        for name, png in (x for question in questions for x in question.pictures.items()):
            (folder / name).write_bytes(png)
        try:  # PDF/A allows no letter that the fonts lack
            return typst.compile(folder / template, font_paths=_fonts(), pdf_standards=["a-2b"])
        except typst.TypstError as error:
            problem = _("A question or the title cannot be printed. Write it another way.")
            raise ValueError(f"{problem} {error}") from None


def pages(content: bytes) -> int:
    return len(re.findall(rb"/Type ?/Page\b", content))


def _printed(question: Question) -> dict[str, Any]:
    def shown(answer: Answer) -> dict[str, str]:
        return asdict(answer) | {"value": answer.short}

    right = shown(question.right[0])
    if float(right["tolerance"]) > 0.0001:  # more than rounding needs
        right["value"] += f" ± {right['tolerance']}"
    return {
        **{x: getattr(question, x) for x in ("id", "title", "prompt", "figure", "solution")},
        "options": [*map(shown, question.options)],
        "right": right,
        "wrong": [shown(answer) for answer in question.wrong if answer.reply],
    }


@cache
def _fonts() -> typst.Fonts:
    """Typst's own and the figures' Japanese one. With the system's, each machine would differ."""
    japanese = distribution("matplotlib-fontja").locate_file("matplotlib_fontja/fonts")
    return typst.Fonts(include_system_fonts=False, font_paths=[str(japanese)])
