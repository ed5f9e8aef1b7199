"""Read a handed-in file as a notebook, trusting nothing in it."""

import ast
import hashlib
import json
import re
from dataclasses import dataclass
from typing import Any
from urllib.parse import unquote

from nbformat import from_dict
from nbgrader import utils

from prfkit.coursework import normal_id
from prfkit.text import LANGUAGES, Phrase

from ...publishing.assignment import ID_CELL, NOTEBOOK_FORMAT, Assignment, data_version, grade_id

PICTURE_TYPES = ("image/png", "image/jpeg", "image/gif", "image/webp")  # an SVG may hold a script
ATTACHED = re.compile(
    r"""!\[[^\]\n]{0,300}\]\(<?attachment:([^\n>]{1,300}?\.\w+|[^\s)]{1,300})>?(?: "[^"\n]*")?\)"""
    r"""|<img\b[^<>]{0,300}?src=["']attachment:([^"']{1,300})["'][^<>]{0,300}>"""
)


class Unreadable(Exception):
    def __init__(self, reason: Phrase) -> None:
        super().__init__(reason["en"])
        self.reason = reason


@dataclass(frozen=True)
class Cell:
    is_code: bool
    source: str
    label: str  # the grade_id of the assignment's cell that this is, or ""
    is_handed_out: bool = False  # it has not been touched
    saved: Any = None  # its outputs, unchecked


@dataclass(frozen=True)
class Work:
    """What counts in a hand-in. Its points and other metadata do not."""

    cells: list[Cell]
    language: str
    typed_id: str
    written_for: list[str]  # the student IDs that it names
    answered: int  # how many of its answer cells were changed
    data_version: int
    is_model_answer: bool

    @property
    def is_blank(self) -> bool:
        return all(
            x.is_handed_out or x.label == ID_CELL or not x.source.strip() for x in self.cells
        )


def read_work(content: bytes, assignment: Assignment) -> Work:
    raw_cells, stamp = parse(content)
    if stamp.get("assignment", assignment.name) != assignment.name:
        other = str(stamp["assignment"])[:40]
        raise Unreadable(Phrase("It is {other}, not {name}.", other=other, name=assignment.name))
    if isinstance(stamp.get("format"), int) and stamp["format"] > NOTEBOOK_FORMAT:
        raise Unreadable(Phrase("It was released by a newer prfkit. Update this one."))
    version = stamp.get("data_version")  # the code says it too, unless that cell was deleted
    if type(version) is not int or version < 1:
        version = data_version("\n".join(map(_source, raw_cells)))
    assignment = assignment.at(min(version, assignment.version))

    language = str(stamp.get("language"))
    if language not in LANGUAGES:
        code = "".join(map(_source, raw_cells))
        language = next((x for x in reversed(LANGUAGES) if f'set_language("{x}")' in code), "en")
    handout = assignment.released(language).cells
    given = {grade_id(cell): cell for cell in handout if grade_id(cell)}
    handed_out = {cell.source for cell in handout}
    cells = []
    for raw in raw_cells:
        # Some editors drop a cell's metadata, and others its id.
        labels = table_in(raw, "metadata", "nbgrader").get("grade_id"), raw.get("id")
        label = next((x for x in labels if isinstance(x, str) and x in given), "")
        is_code, source = raw.get("cell_type") == "code", _source(raw)
        if label and _fits_its_checksum(raw, given[label]):
            source = given[label].source  # today's wording of it
        is_handed_out = source in handed_out or _fits_its_id(raw)
        is_prose = given[label].cell_type == "markdown" if label else not is_code
        if is_code and (is_prose or not label) and (comment := _only_comments(source)):
            is_code, source = False, comment
        elif not is_code:
            source = _with_pictures(source, table_in(raw, "attachments"))
        cells.append(Cell(is_code, source, label, is_handed_out, raw.get("outputs")))

    if "assignment" not in stamp and not _is_about(assignment, cells):
        raise Unreadable(Phrase("It is a notebook, but not {name}.", name=assignment.name))
    if version > assignment.version:
        raise Unreadable(Phrase("Its data is newer than these sources. Check --sources."))
    changed = {c.label for c in cells if c.label and c.source != given[c.label].source}
    typed = _typed_id(cells)
    written_for = {typed, normal_id(stamp.get("solved_for"))} - {""}
    if not assignment.is_run:  # no data is drawn from an ID, so another's does no harm
        written_for = set()
    is_model = "solved_for" in stamp
    return Work(cells, language, typed, sorted(written_for), len(changed), version, is_model)


def _is_about(assignment: Assignment, cells: list[Cell]) -> bool:
    """Every assignment has cells called `data` and `written`, so only its questions can tell."""
    words = set(re.findall(r"\w+", "\n".join(cell.source for cell in cells if cell.is_code)))
    names = {name for question in assignment.questions.values() for name in question.names}
    tests = {item.name for item in assignment.items if not item.is_written}
    if not names:
        return any(cell.label in tests or (cell.label and not tests) for cell in cells)
    return len(names & words) >= max(min(2, len(names)), len(names) // 4)


def _fits_its_checksum(raw: dict[str, Any], given: Any) -> bool:
    """So a labelled cell is known to be untouched, even if the source has changed since."""
    cell = from_dict({**given, "source": _source(raw)})
    return bool(
        table_in(raw, "metadata", "nbgrader").get("checksum") == utils.compute_checksum(cell)
    )


def _fits_its_id(raw: dict[str, Any]) -> bool:
    """Prose is handed out with an id made from its text, so it is known even once reworded."""
    return raw.get("id") == hashlib.sha256(f"1 {_source(raw)}".encode()).hexdigest()[:8]


def _only_comments(code: str) -> str:
    """The text of a code cell that holds nothing but comments."""
    lines = [line.strip() for line in code.splitlines()]
    if all(line.startswith("#") for line in lines if line):
        return "\n".join(line.lstrip("# ") for line in lines).strip()
    return ""


def _with_pictures(markdown: str, attachments: dict[str, Any]) -> str:
    """Each pasted picture moves into the text, and so goes wherever the text goes."""
    left = dict(attachments)

    def picture(found: re.Match[str]) -> str:
        name = found[1] or found[2]
        bundle = left.pop(name, None) or left.pop(unquote(name), None)  # once, to bound the size
        for kind in PICTURE_TYPES:
            if isinstance(bundle, dict) and kind in bundle:
                encoded = re.sub(r"[^A-Za-z0-9+/=]", "", joined(bundle[kind]))
                return f"![](data:{kind};base64,{encoded})"
        return found[0]

    return ATTACHED.sub(picture, markdown)


def parse(content: bytes) -> tuple[list[dict[str, Any]], dict[str, Any]]:
    if content.startswith(b"%PDF"):
        raise Unreadable(Phrase("It is a PDF, not a notebook."))
    try:
        notebook = json.loads(content)
    except (ValueError, RecursionError):
        if content.lstrip().startswith(b"{") or not content.strip():
            raise Unreadable(Phrase("It is cut off or damaged.")) from None
        notebook = None
    cells = notebook.get("cells") if isinstance(notebook, dict) else None
    if not isinstance(cells, list) or not all(isinstance(cell, dict) for cell in cells):
        raise Unreadable(Phrase("It is not a notebook (.ipynb)."))
    return cells, table_in(notebook, "metadata", "prfkit")


def table_in(value: Any, *keys: str) -> dict[str, Any]:
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value if isinstance(value, dict) else {}


def _source(cell: dict[str, Any]) -> str:
    return joined(cell.get("source"))


def joined(lines: Any) -> str:
    """A notebook stores a text whole, or as a list of lines."""
    text = "".join(map(str, lines)) if isinstance(lines, list) else str(lines or "")
    return text.replace("\r\n", "\n").encode(errors="replace").decode()  # no half characters


def _typed_id(cells: list[Cell]) -> str:
    """The last ID typed into the notebook, which is the one that drew its data."""
    typed = ""
    for cell in cells:
        if cell.is_code or cell.label == ID_CELL:
            for value in re.findall(rf"^\s*{ID_CELL}\s*=(.{{1,200}})$", cell.source, re.MULTILINE):
                try:
                    typed = normal_id(ast.literal_eval(value.strip())) or typed
                except (ValueError, TypeError, SyntaxError):
                    continue
    return typed
