"""Which of a student's cells are their work on which question. A mark is for that work alone."""

from collections import defaultdict

from nbformat import NotebookNode
from nbgrader import utils

from ...publishing.assignment import ID_CELL, Assignment, grade_id, landmark
from .restore import ADDED, is_untouched

Sections = dict[str, list[object]]  # by the item's name; one with no work on it is left out


def work_in(notebook: NotebookNode, assignment: Assignment) -> Sections:
    """All that the student wrote from one heading to the next, in a restored notebook."""
    name, sections = assignment.items[0].name, defaultdict[str, list[object]](list)
    for cell in notebook.cells:
        name = assignment.item_of.get(landmark(cell), name)
        is_answer = utils.is_solution(cell) and grade_id(cell) != ID_CELL
        if ADDED in cell.metadata.get("tags", []) or (is_answer and not is_untouched(cell)):
            seen = [] if assignment.is_run else cell.get("outputs", [])
            sections[name] += [cell.source.strip(), *seen]
    return dict(sections)
