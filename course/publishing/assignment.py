"""An assignment's source and answer key, and the notebooks made from them."""

import copy
import hashlib
import json
import re
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cache, cached_property, partial
from pathlib import Path
from typing import Any

import jupytext
import nbformat
from nbformat import NotebookNode
from nbgrader import preprocessors, utils
from nbgrader.nbgraderformat import MetadataValidator, ValidationError

from prfkit.coursework import normal_id
from prfkit.text import LANGUAGES, Phrase
from prfkit.text.cells import MONEY
from prfkit.text.writing import note

from .. import marking
from ..questions import Numbers, Question
from . import output, used
from .sources import Text, notebook_of

NOTEBOOK_FORMAT = 2
ID_CELL = "student_id"
HIDDEN_TESTS = re.compile(r"BEGIN HIDDEN TESTS.*?\n(.*)\n.*?END HIDDEN TESTS", re.DOTALL)
VERSIONED_DRAW = re.compile(r"(coursework\.\w+\(student_id[^()\n]{0,80}), version=(\d{1,4})\)")


@dataclass(frozen=True)
class Item:
    """A cell that carries points: a question's tests, or a written answer."""

    name: str
    title: Phrase
    points: float
    is_written: bool


def grade_id(cell: NotebookNode) -> str:
    return str(cell.metadata.get("nbgrader", {}).get("grade_id", ""))


def landmark(cell: NotebookNode) -> str:
    """What a handed-out cell is known by: its label, or else its first line."""
    return grade_id(cell) or str(cell.source).partition("\n")[0]


def data_version(code: str) -> int:
    """Of the personal data that this code draws."""
    return max([1, *(int(draw[2]) for draw in VERSIONED_DRAW.finditer(code))])


class Assignment:
    def __init__(self, name: str, folder: Path | None = None, version: int = 0) -> None:
        self.name, self.folder = name, (folder or marking.SOURCES).resolve()
        names = sorted(path.stem for path in self.folder.glob("*.md"))
        if name not in names:
            raise ValueError(
                f"There is no assignment {name!r} in {self.folder}. "
                + (f"Choose from {', '.join(names)}. " if names else "")
                + "For one of your own, give its folder as --sources."
            )
        self._source, self._key = self.folder / f"{name}.md", self.folder / f"{name}_key.py"
        self.version = version or data_version(self._source.read_text(encoding="utf-8"))
        self._other_version = cache(partial(Assignment, name, self.folder))
        self.questions: dict[str, Question] = {}
        with _blaming(self._key):
            if self._key.exists():
                self.questions = marking.read_key(self._key, self.version)
        self._text = hashlib.sha256(self._source.read_text("utf-8").encode()).hexdigest()[:16]
        self.handouts = self.folder / f"{name}_handouts.txt"  # each wording that was released
        self._masters = {language: self._edition(language, False) for language in LANGUAGES}
        self._solved = {language: self._edition(language, True) for language in LANGUAGES}
        self._released = {language: self._hide(self.master(language)) for language in LANGUAGES}
        shown = "\n".join(jupytext.writes(x, "md") for x in self._released.values())
        self.files = {x: path.read_bytes() for x, path in used.files(self._source, shown).items()}
        texts = [path.read_bytes() for path in (self._source, self._key) if path.exists()]
        self.digest = hashlib.sha256(b"".join([*texts, *self.files.values()])).hexdigest()
        self.title = {
            language: notebook.cells[0].source.split("\n")[0].lstrip("# ").replace(MONEY, "$")
            for language, notebook in self._masters.items()
        }
        self.items = self._items()
        self._check_key()

    @property
    def is_run(self) -> bool:
        """One with no automatic part is only read, with the outputs that the student saved."""
        return not all(item.is_written for item in self.items)

    @property
    def made_from(self) -> str:
        """What a handout records of its sources. The key is left out, so that it can be mended."""
        return f"{'public' if self.folder == marking.SOURCES.resolve() else 'private'}-{self._text}"

    def grades(self, made_from: str) -> bool:
        """Whether these are the sources of such a handout, however they were mended since."""
        if self.made_from.startswith("public"):
            return made_from.startswith("public")
        released = self.handouts.read_text("utf-8-sig") if self.handouts.exists() else ""
        return made_from.endswith(self._text) or made_from in released.split()

    @cached_property
    def item_of(self) -> dict[str, str]:
        """The item that each cell belongs to, by its `landmark`: the next one, or else the last."""
        items = {}
        for notebook in self._masters.values():
            name = self.items[-1].name
            for cell in reversed(notebook.cells):
                name = grade_id(cell) if utils.is_grade(cell) else name
                items[landmark(cell)] = name
        return items

    def at(self, version: int) -> "Assignment":
        """The same assignment, as it was handed out with this version of the data."""
        return self if version == self.version else self._other_version(version)

    def master(self, language: str) -> NotebookNode:
        """The student's notebook with the hidden tests still in it."""
        return copy.deepcopy(self._masters[language])

    def released(self, language: str) -> NotebookNode:
        return copy.deepcopy(self._released[language])

    def solved(self, language: str, student_id: str) -> NotebookNode:
        """One student's model answer, with their values in place of each {{name}}."""
        values = {ID_CELL: json.dumps(student_id, ensure_ascii=False)}
        for question in self.questions.values():
            if isinstance(question, Numbers):
                with _blaming(self._key):
                    answers = question.answers(student_id)
                for name, answer in answers.items():
                    right = answer.right
                    values[name] = right if isinstance(right, str) else f"{round(right, 4):g}"
        notebook = copy.deepcopy(self._solved[language])
        for cell in notebook.cells:
            cell.source = re.sub(r"\{\{(\w+)\}\}", lambda m: values.get(m[1], m[0]), cell.source)
        notebook.metadata.prfkit.solved_for = normal_id(student_id)
        return self._hide(notebook, is_solved=True)

    def _edition(self, language: str, solved: bool) -> NotebookNode:
        notebook = notebook_of([*Text.read(self._source).cells(language, solved=solved)])
        notebook.metadata.prfkit = nbformat.from_dict(
            {"format": NOTEBOOK_FORMAT, "assignment": self.name, "language": language}
        )
        notebook.metadata.prfkit.data_version = self.version
        draw = rf"\1, version={self.version})" if self.version > 1 else r"\1)"
        cells: list[NotebookNode] = []
        for cell in notebook.cells:
            cell.source = VERSIONED_DRAW.sub(draw, cell.source)
            cell.metadata = copy.deepcopy(cell.metadata)
            if grade_id(cell):
                usual = {"schema_version": 3, "grade": False, "solution": False, "locked": False}
                cell.metadata.nbgrader = nbformat.from_dict(usual | cell.metadata.nbgrader)
                cell.id = re.sub(r"[^A-Za-z0-9_-]", "-", grade_id(cell))
                if cell.cell_type == "markdown" and cells and cells[-1].id == cell.id:
                    cells.pop()  # a model answer takes the place of "Write your answer here"
            cells.append(cell)
        notebook.cells = cells
        try:
            MetadataValidator().validate_nb(notebook)
        except ValidationError as error:
            raise ValueError(
                f"{self._source.name}: mend a cell's nbgrader metadata. {error.message}"
            ) from error
        preprocessors.LockCells().preprocess(notebook, {})
        preprocessors.ComputeChecksums().preprocess(notebook, {})
        return notebook

    def _hide(self, notebook: NotebookNode, is_solved: bool = False) -> NotebookNode:
        try:
            preprocessors.ClearHiddenTests().preprocess(notebook, {})
        except RuntimeError as error:
            raise ValueError(f"{self._source.name}: mend its hidden tests. {error}") from error
        preprocessors.ComputeChecksums().preprocess(notebook, {})
        if is_solved:  # nbgrader takes an answer that fits its checksum for a blank
            blank = self._released[notebook.metadata.prfkit.language]
            labels = {grade_id(cell): cell.metadata for cell in blank.cells}
            for cell in filter(grade_id, notebook.cells):
                cell.metadata = copy.deepcopy(labels[grade_id(cell)])
        return notebook

    def _items(self) -> list[Item]:
        items, title = [], dict(self.title)
        for cells in zip(*(notebook.cells for notebook in self._masters.values()), strict=True):
            for language, cell in zip(self._masters, cells, strict=True):
                if cell.cell_type == "markdown":  # a question is named after the heading above it
                    for heading in re.findall(r"^## (.+?)(?: ?[(（].*)?$", cell.source, re.M):
                        title = title | {language: heading.replace(MONEY, "$")}
            if utils.is_grade(cell):
                points = float(cell.metadata.nbgrader.points)
                items.append(
                    Item(grade_id(cell), Phrase(*title.values()), points, utils.is_solution(cell))
                )
        return items

    def _check_key(self) -> None:
        tests = {grade_id(cell): cell for cell in self._masters["en"].cells if utils.is_grade(cell)}
        for name, cell in tests.items():
            if "course.marking" in cell.source and name not in self.questions:
                raise ValueError(f"{self.name}_key.py has no question {name!r}. Add it there.")
        for name, question in self.questions.items():
            if name not in tests or not HIDDEN_TESTS.search(tests[name].source):
                raise ValueError(
                    f"{self._source.name} has no hidden test with the grade_id {name!r}. "
                    "Add the cell, or remove the question from the key."
                )
            with _blaming(self._key):
                in_key = question.points
            if (points := tests[name].metadata.nbgrader.points) != in_key:
                raise ValueError(
                    f"{name} has {points:g} points in {self._source.name} and "
                    f"{in_key:g} in the key. Make them agree."
                )


def release(assignment: Assignment, out: Path, language: str, solved_for: str | None) -> list[Path]:
    """Gives the files that it wrote: the notebook, and the data that goes with it."""
    if solved_for is None:
        notebook = assignment.released(language)
    elif normal_id(solved_for):
        notebook = assignment.solved(language, solved_for)
    else:
        raise ValueError("--solved-for is empty. Give a student ID.")
    notebook.metadata.prfkit.update(digest=_digest(notebook), made_from=assignment.made_from)
    path = out / f"{assignment.name}{'-solved' if solved_for else ''}.ipynb"
    listing, is_earlier = out / ".prfkit-release", False
    with suppress(FileNotFoundError, ValueError, KeyError, TypeError):
        there = json.loads(content := path.read_bytes())
        is_earlier = "digest" not in there["metadata"]["prfkit"]
        if there["metadata"]["prfkit"]["digest"] == _digest(there):
            note(path, listing, content)
    files = {path: f"{nbformat.writes(notebook)}\n".encode()}
    files |= {out / name: content for name, content in assignment.files.items()}
    output.renew(files, listing, is_earlier)
    if assignment.made_from.startswith("private"):
        # Read-only sources still grade it, until they are reworded.
        with suppress(OSError), assignment.handouts.open("a+", encoding="utf-8") as file:
            file.seek(0)
            if assignment.made_from not in file.read():
                file.write(f"\n{assignment.made_from}")
    return [*files]


def _digest(notebook: Any) -> str:
    """Of the cells' text alone, as merely running and saving a notebook is no edit."""
    texts = ["".join(cell["source"]) for cell in notebook["cells"]]
    return hashlib.sha256(json.dumps(texts).encode()).hexdigest()[:16]


@contextmanager
def _blaming(key: Path) -> Iterator[None]:
    """A key is an instructor's own Python, so any error in it is told with its line."""
    try:
        yield
    except Exception as error:
        frames = traceback.extract_tb(error.__traceback__)
        lines = [f":{frame.lineno}" for frame in frames if frame.filename == str(key)]
        raise ValueError(
            f"{key}{''.join(lines[-1:])}: {type(error).__name__}: {error}\n"
            "Mend this key. It defines QUESTIONS, and its data files go beside it. "
            "If it was written for an earlier prfkit, CHANGELOG.md has the upgrade step."
        ) from error
