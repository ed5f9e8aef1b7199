"""Write each deck as one file, which holds its pictures, its explorers and reveal.js."""

import base64
import mimetypes
import re
import tarfile
from dataclasses import replace
from pathlib import Path
from urllib.parse import unquote

from prfkit.text import set_language

from .. import build, output
from ..editions import Edition
from ..markup import templates_of
from ..quiz.choosing import Scope
from ..quiz.worksheet import sheets
from ..site import markup
from ..site.runtime import Download, fetched
from ..syllabus import Course
from . import lecture
from .deck import slides_of

REVEAL = Download(
    "reveal.js-5.2.1.tgz",
    ["npm", "pack", "reveal.js@5.2.1"],
    "359b575dd51bbda32f89b2fd4c7dc46ad7389a805572158916c29252f7a27333",
)
BUNDLED = ("LICENSE", "dist/reveal.css", "dist/reveal.js", "plugin/notes/notes.js")

_templates = templates_of(__package__)
_templates.filters |= {
    "prose": markup.prose,
    "phrase": markup.phrase,
    "base64": lambda text: base64.b64encode(text.encode()).decode(),
}


def write_slides(course: Course, out: Path) -> dict[str, dict[str, str]]:
    with output.replacing(out, "slides") as draft, build.freshly_built(course) as built:
        return write_decks(built, draft)


def write_decks(course: Course, out: Path) -> dict[str, dict[str, str]]:
    """Of a course that is built. Gives each deck's title, by its language and its file's name."""
    reveal = _reveal()
    return {x: _write_language(course, out, x, reveal) for x in course.languages}


def _write_language(
    course: Course, out: Path, language: str, reveal: dict[str, str]
) -> dict[str, str]:
    set_language(language)
    contents = Edition(course.contents, language, False, course)
    decks = {x.stem: slides_of(replace(contents, source=x)) for x in course.lessons}
    if hour := lecture.slides_from({name[:2]: x for name, x in decks.items()}, language):
        decks[lecture.NAME] = hour
        for name, pdf in sheets(Scope(course, "01,02,03,04", [])).items():
            output.write(out / contents.folder / name, pdf)
    (out / contents.folder).mkdir(parents=True, exist_ok=True)
    template, files = _templates.get_template("deck.html"), course.all_files
    for name, slides in decks.items():
        page = template.render(slides=slides, language=language, reveal=reveal)
        page = _with_pictures(page, files)
        (out / contents.folder / f"{name}.html").write_text(page, encoding="utf-8", newline="\n")
    return {f"{name}.html": slides[0].heading for name, slides in decks.items()}


def _with_pictures(page: str, files: dict[str, Path]) -> str:
    def inside(source: re.Match[str]) -> str:
        if not (path := files.get(Path(unquote(source[1])).as_posix())):
            return source[0]
        content = base64.b64encode(path.read_bytes()).decode()
        return f'src="data:{mimetypes.guess_type(path)[0]};base64,{content}"'

    return re.sub(r'src="(?!data:)([^"]+)"', inside, page)


def _reveal() -> dict[str, str]:
    with tarfile.open(fetched(REVEAL)) as archive:
        files = {name: archive.extractfile(f"package/{name}") for name in BUNDLED}
        return {name: file.read().decode() for name, file in files.items() if file}
