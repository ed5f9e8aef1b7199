"""Make a whole assignment of a student's cells, whatever was added, copied, edited or deleted."""

import ast
import re
from collections import Counter
from dataclasses import replace

from nbformat import NotebookNode, v4
from nbgrader import utils

from prfkit.text import Phrase
from prfkit.text.cells import MONEY

from ...publishing.assignment import ID_CELL, Assignment, grade_id
from ..intake.notebooks import PICTURE_TYPES, Cell, Work
from .saved import shown

SHORTEST_ANSWER = 30  # characters
ADDED = "added"  # the tag of a cell that is the student's own
STARTS_MARKUP = re.compile(  # a tag, or a link to anything but a pasted picture
    rf"<(?=[A-Za-z/!?])|\](?=:|\((?!data:(?:{'|'.join(PICTURE_TYPES)});base64,))"
)
# Or Formgrader runs a table's columns together, and lets a wide one out of the page.
STYLE = "<style>td, th { padding: 0 .6em } .rendered_html { overflow-x: auto }</style>"


def is_untouched(cell: NotebookNode) -> bool:
    """Whether this is an answer cell as it was handed out."""
    if not utils.is_solution(cell):
        return False
    return bool(cell.metadata.nbgrader.checksum == utils.compute_checksum(cell))


def restore(
    work: Work, assignment: Assignment, student_id: str
) -> tuple[NotebookNode, list[Phrase]]:
    """The notebook to run, with each of the assignment's cells once; and notes on the repairs."""
    notebook, released = assignment.master(work.language), assignment.released(work.language)
    masters = {grade_id(cell): cell for cell in notebook.cells if grade_id(cell)}
    given = {grade_id(cell): cell.source.strip() for cell in released.cells if grade_id(cell)}
    cells = _with_deleted_cells(work.cells, masters, given)
    if assignment.is_run:
        cells = [replace(cell, saved=None) for cell in cells]

    restored = []
    for index, cell in enumerate(cells):
        if not cell.label:
            restored.append(_ordinary(cell))
            continue
        master = masters[cell.label]
        copies = [at for at, other in enumerate(cells) if other.label == cell.label]
        changed = [at for at in copies if cells[at].source.strip() != given[cell.label]]
        if not utils.is_solution(master):
            if index in changed and cell.is_code:  # it may hold an import that an answer needs
                restored.append(_ordinary(cell))
            if index == copies[-1 if utils.is_grade(master) else 0]:
                restored.append(master)
        elif index == (changed or copies)[-1]:
            if master.cell_type == "markdown":
                parts = [cells[at].source for at in changed] or _added_text(cells, index)
                master.source = _as_text("\n\n".join(dict.fromkeys(parts)) or master.source)
            elif changed:
                master.source, master.outputs = cell.source, shown(cell.saved)
            restored.append(master)
        elif index in changed and master.cell_type == "code":
            restored.append(_ordinary(cell))

    # If the ID cell is blank or gone, the data is still this student's.
    notebook.cells = [v4.new_code_cell(f"{ID_CELL} = {student_id!r}", id="owner"), *restored]
    notebook.cells.append(v4.new_markdown_cell(STYLE))
    return notebook, _repairs(work, masters, given)


def add_model_answers(notebook: NotebookNode, solved: NotebookNode) -> None:
    """Put the model answer under each written answer, for whoever marks it in Formgrader."""
    for model in solved.cells:
        if model.cell_type == "markdown" and utils.is_solution(model):
            heading = Phrase("Model answer, for the marker")[solved.metadata.prfkit.language]
            quoted = re.sub("^", "> ", f"**{heading}**\n\n{model.source}", flags=re.MULTILINE)
            place = list(map(grade_id, notebook.cells)).index(grade_id(model))
            notebook.cells.insert(place + 1, v4.new_markdown_cell(quoted))


def _with_deleted_cells(
    cells: list[Cell], masters: dict[str, NotebookNode], given: dict[str, str]
) -> list[Cell]:
    cells, place = list(cells), 0
    for label, master in masters.items():
        if found := [index for index, cell in enumerate(cells) if cell.label == label]:
            place = found[-1] + 1
            continue
        if utils.is_grade(master) and not utils.is_solution(master):
            # A test goes below any cells that were added to its answer.
            place = next((at for at in range(place, len(cells)) if cells[at].label), len(cells))
            while place and not cells[place - 1].is_code and not cells[place - 1].label:
                place -= 1
        cells.insert(place, Cell(master.cell_type == "code", given[label], label))
        place += 1
    return cells


def _added_text(cells: list[Cell], index: int) -> list[str]:
    """A written answer that was typed into new cells, near the one meant for it."""
    labelled = [at for at, cell in enumerate(cells) if cell.label]
    start = max((at for at in labelled if at < index), default=-1) + 1
    end = min((at for at in labelled if at > index), default=len(cells))
    return [
        re.sub("(?m)^", "    ", cell.source) if cell.is_code else cell.source
        for cell in cells[start:end]
        if not (cell.label or cell.is_handed_out) and cell.source.strip()
        if not cell.is_code or (not cell.saved and _holds_words(cell.source))
    ]


def _holds_words(code: str) -> bool:
    """A comment, a long string, or a sentence typed where code was expected."""
    try:
        nodes = list(ast.walk(ast.parse(code)))
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return True
    texts = [x.value for x in nodes if isinstance(x, ast.Constant) and isinstance(x.value, str)]
    return "#" in code or sum(map(len, texts)) >= SHORTEST_ANSWER


def _ordinary(cell: Cell) -> NotebookNode:
    made: NotebookNode = (
        v4.new_code_cell(cell.source, outputs=shown(cell.saved))
        if cell.is_code
        else v4.new_markdown_cell(_as_text(cell.source))
    )
    if cell.source.strip() and not cell.is_handed_out:
        made.metadata.tags = [ADDED]
    return made


def _as_text(markdown: str) -> str:
    """Formgrader would obey any tag or link. A zero-width space keeps each as plain text."""
    return MONEY.join(STARTS_MARKUP.sub("\\g<0>\u200b", text) for text in markdown.split(MONEY))


def _repairs(work: Work, masters: dict[str, NotebookNode], given: dict[str, str]) -> list[Phrase]:
    counts = Counter(cell.label for cell in work.cells)
    edited = {
        cell.label: None
        for cell in work.cells
        if cell.label
        and utils.is_locked(masters[cell.label])
        and cell.source.strip() != given[cell.label]
    }
    notes = []
    deleted = [label for label in masters if not counts[label]]
    if len(deleted) == len(masters):
        notes.append(Phrase("The cells had lost their labels, so the tests were added again."))
    elif deleted:
        notes.append(Phrase("Missing cells were put back: {names}.", names=", ".join(deleted)))
    if copied := [label for label in masters if counts[label] > 1]:
        notes.append(Phrase("Cells that appear more than once: {names}.", names=", ".join(copied)))
    if edited:
        notes.append(Phrase("Changed cells were restored: {names}.", names=", ".join(edited)))
    return notes
