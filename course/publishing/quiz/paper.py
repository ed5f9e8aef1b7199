"""PDFs, set by Typst. The words reach it as data, so none of them is ever read as its markup."""

import json
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from functools import cache
from importlib.metadata import distribution
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, cast

import typst

from prfkit.text import _, get_language

from .questions import Answer, Question

TEMPLATES = Path(__file__).with_name("templates")


def pdf(template: str, questions: list[Question], **values: Any) -> bytes:
    with _compiler(template, questions, values) as compiler:
        return cast(bytes, compiler.compile(format="pdf"))


def pages(template: str, questions: list[Question], **values: Any) -> int:
    with _compiler(template, questions, values) as compiler:
        return int(compiler.query("<pages>", field="value", one=True))


@contextmanager
def _compiler(
    template: str, questions: list[Question], values: dict[str, Any]
) -> Iterator[typst.Compiler]:
    words = {"name": _("Name"), "id": _("Student ID"), "answer": _("Answer")}
    data = {"language": get_language(), "questions": [*map(_printed, questions)], **words, **values}
    with TemporaryDirectory() as name:
        folder = Path(name)
        for path in TEMPLATES.glob("*.typ"):
            shutil.copyfile(path, folder / path.name)
        for question in questions:
            for file, png in question.pictures.items():
                (folder / file).write_bytes(png)
        (folder / "data.json").write_text(json.dumps(data), encoding="utf-8")
        yield typst.Compiler(folder / template, font_paths=_fonts())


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
