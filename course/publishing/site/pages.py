"""Write the site: each language's pages, and the files that they share."""

import json
import posixpath
import shutil
from collections.abc import Callable
from contextlib import chdir
from dataclasses import replace
from pathlib import Path
from typing import Any

from prfkit.exercises import Family
from prfkit.plots.picture import DARK
from prfkit.text import set_language
from prfkit.widgets import script

from .. import build, hosts, output
from ..editions import GOAL, Edition
from ..markup import templates_of
from ..slides.writing import write_decks
from ..syllabus import Course
from . import cells, front, guide, markup, practice, search
from .glossary import terms_of
from .lesson import chapter_of
from .runtime import Unavailable, write_runtime, write_wheel
from .words import words

_templates = templates_of(__package__)
_templates.globals["dark"] = DARK.read_text(encoding="utf-8")
_templates.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}


def write_site(
    course: Course, out: Path, address: str = "", repository: str = "", *, strict: bool = False
) -> None:
    shared: dict[str, Any] = {
        "address": hosts.checked(address, "--address"),
        "repository": hosts.checked(repository, "--repository") or hosts.repository(),
    }
    listing = out / ".prfkit-site"
    is_earlier = (out / "static" / "book.css").exists() and not listing.exists()
    output.require_ours([out / "index.html"], listing, is_earlier)  # before the long wait
    with (
        output.replacing(out, "site", is_earlier) as draft,
        build.freshly_built(course) as built,
        chdir(built.notebooks),  # so that prfkit finds the questions, as it does for a student
    ):
        _write(built, draft, shared, strict)
    print(f"Wrote the site to {out}. To read it: python -m http.server --directory {out}")


def _write(course: Course, out: Path, shared: dict[str, Any], strict: bool) -> None:
    shutil.copytree(Path(__file__).with_name("static"), out / "static", dirs_exist_ok=True)
    shutil.copy(script.FOLDER / "typed.js", out / "static")
    shared["runtime"] = _if_available(
        lambda: write_runtime(course, out / "python"),
        "Questions that ask for code will link to the notebooks; the rest works.",
        strict,
    )
    shared["decks"] = _if_available(
        lambda: write_decks(course, out / "slides"), "The site will have no slides.", strict
    )
    shared["wheel"] = write_wheel(out)
    shared["is_own"] = course.is_own
    if course.is_own:  # one of its notebooks would not work alone
        shutil.make_archive(str(out / "notebooks"), "zip", course.notebooks)
    for language in course.languages:
        set_language(language)
        _write_language(out, Edition(course.contents, language, False, course), shared)


def _if_available(write: Callable[[], dict[str, Any]], loss: str, strict: bool) -> dict[str, Any]:
    try:
        return write()
    except Unavailable as error:
        if strict:
            raise ValueError(f"{error} With --strict, the site needs it.") from None
        print(f"{error} {loss}")
        return {}


def _write_language(out: Path, contents: Edition, shared: dict[str, Any]) -> None:
    folder, root = out / contents.folder, posixpath.relpath(".", contents.folder)
    folder.mkdir(exist_ok=True)
    for name, path in contents.course.all_files.items():
        output.write(folder / name, path.read_bytes())
    has_python = bool(shared["runtime"])
    chapters = [
        chapter_of(replace(contents, source=x), has_python) for x in contents.course.lessons
    ]
    terms, parts = terms_of(chapters), front.parts_of(contents, chapters)
    others = {
        code: (name, f"{root}/{replace(contents, language=code).folder}")
        for code, name in contents.other_languages.items()
    }
    card = posixpath.normpath(f"{contents.folder}/card.png")

    def write(template: str, name: str = "", **values: Any) -> None:
        name = name or template
        page = _templates.get_template(template).render(
            shared | {"chapter": None, "cells": []} | values,
            name=name,
            root=root,
            slides=posixpath.normpath(f"{root}/slides/{contents.folder}"),
            language=contents.language,
            languages=others,
            parts=parts,
            words=words(),
            card=f"{shared['address'] or root}/{card}",
        )
        (folder / name).write_text(markup.finished(page, out, root), encoding="utf-8", newline="\n")

    for place, chapter in enumerate(chapters):
        notebook = chapter.edition.path
        shutil.copyfile(notebook, folder / notebook.name)
        families = practice.of_lesson(chapter.number)
        for family in families:
            _write_practice(family, out, folder, root)
        write(
            "lesson.html",
            chapter.link,
            chapter=chapter,
            ideas=[*map(practice.idea_of, families)],
            goal=GOAL,
            before=chapters[:place][-1:],
            after=chapters[place + 1 :][:1],
            cells=cells.solved(chapter.edition)[0],
            binder=chapter.edition.launch_links(shared["repository"]).get("Binder"),
        )
    title, lead = front.opening_of(contents)
    write(
        "index.html", title=title, lead=lead, game=front.egg_game(), chapters=chapters, terms=terms
    )
    write("glossary.html", terms=sorted(terms))
    write("teachers.html")
    for name, heading, text in guide.pages():
        write("guide.html", name, title=heading, text=text)
    write("search.html")
    (folder / "search.json").write_text(search.index_of(chapters, terms), encoding="utf-8")
    front.write_card(out / card)


def _write_practice(family: Family, out: Path, folder: Path, root: str) -> None:
    form = _templates.from_string('{% from "question.html" import draw %}{{ draw(question) }}')
    forms = {
        question.id: {
            "case": question.data["case"],
            "html": markup.finished(form.render(question=question), out, root),
        }
        for question in practice.questions_of(family)
    }
    path = folder / "practice" / f"{family.id}.json"
    path.parent.mkdir(exist_ok=True)
    path.write_text(json.dumps(forms, ensure_ascii=False), encoding="utf-8")
