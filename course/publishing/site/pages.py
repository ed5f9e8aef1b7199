"""Write the site: each language's contents, lessons and glossary, and the files that they share."""

import posixpath
import shutil
from dataclasses import replace
from pathlib import Path
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

import prfkit as pk
from prfkit.text import LANGUAGES, _, get_language

from ..editions import CONTENTS, Edition, lessons
from . import markup
from .lesson import Block, blocks_of, solved_code
from .runtime import Unavailable, write_runtime

GLOSSARY = Path(__file__).parents[3] / "docs" / "glossary.md"


_templates = Environment(
    loader=PackageLoader(__package__),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)


def write_site(out: Path) -> None:
    if out.is_dir() and any(out.iterdir()) and not (out / "static" / "lesson.js").exists():
        raise ValueError(f"{out} holds other files. Give --out a new or empty folder.")
    shutil.copytree(Path(__file__).with_name("static"), out / "static", dirs_exist_ok=True)
    try:
        runtime = write_runtime(out / "python")
    except Unavailable as error:
        runtime = {}
        print(f"{error} Numbers and functions will link to the notebooks; the rest works.")
    before = get_language()
    try:
        for language in LANGUAGES:
            pk.set_language(language)
            _write_language(out, Edition(CONTENTS, language, solved=False), runtime)
    finally:
        pk.set_language(before)
    print(f"Wrote the site to {out}. To read it: python -m http.server --directory {out}")


def _write_language(out: Path, contents: Edition, runtime: dict[str, int]) -> None:
    folder, order = out / contents.folder, [replace(contents, source=x) for x in lessons()]
    folder.mkdir(exist_ok=True)

    def write(name: str, title: str, blocks: list[Block], **more: Any) -> None:
        root = posixpath.relpath(".", contents.folder)
        languages = {
            code: (language.name, f"{root}/{replace(contents, language=code).folder}/{name}.html")
            for code, language in LANGUAGES.items()
            if code != contents.language
        }
        values = {"neighbours": {}, "notebook": "", "above": [], "questions": [], "totals": {}}
        page = _templates.get_template("page.html").render(
            _=_,
            language=contents.language,
            title=title,
            blocks=blocks,
            root=root,
            languages=languages,
            runtime=runtime,
            **values | more,
        )
        (folder / f"{name}.html").write_text(page, encoding="utf-8", newline="\n")

    totals = {}
    for place, edition in enumerate(order):
        blocks = blocks_of(edition, has_python=bool(runtime))
        judged = [x.question for x in blocks if x.question and x.question.kind != "notebook"]
        totals[f"{edition.source.stem}.html"] = [question.id for question in judged]
        neighbours = {
            side: (order[other].title, f"{order[other].source.stem}.html")
            for side, other in (("prev", place - 1), ("next", place + 1))
            if 0 <= other < len(order)
        }
        write(
            edition.source.stem,
            edition.title,
            blocks,
            questions=judged,
            neighbours=neighbours,
            notebook=edition.path.name,
            above=solved_code(edition.source),
        )
        shutil.copyfile(edition.path, folder / edition.path.name)
    listing = [Block(prose=markup.prose(cell.source)) for cell in contents.cells("web")]
    write("index", contents.title, listing, totals=totals)
    write(
        "glossary", _("Glossary"), [Block(prose=markup.prose(GLOSSARY.read_text(encoding="utf-8")))]
    )
