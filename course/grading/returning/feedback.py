"""What a student gets back: a page, or the same as a notebook."""

import re
from dataclasses import replace

import nbformat
from nbformat import v4

from prfkit.text import get_language
from prfkit.text.cells import MONEY

from ...publishing.assignment import Assignment
from ...publishing.markup import DOLLAR, for_notebook, for_page
from ...publishing.sources import METADATA
from ..folder import Folder
from ..gradebook.results import Result
from .pages import render


def write_feedback(folder: Folder, result: Result, assignment: Assignment) -> None:
    folder.write(folder.feedback(result.record), _page(result, assignment, "page.html"))


def feedback_notebook(result: Result, assignment: Assignment) -> bytes:
    body = _page(result, assignment, "cell.html")
    body = body.replace("$", MONEY).replace(DOLLAR, "$")
    cell = v4.new_markdown_cell(re.sub(r"\n(?=\s*\n)", "&#10;", body))  # a blank line ends HTML
    stamp = {"prfkit": {"assignment": f"{assignment.name}-feedback"}}  # should it be handed in
    return str(nbformat.writes(v4.new_notebook(cells=[cell], metadata=METADATA | stamp))).encode()


def _page(result: Result, assignment: Assignment, frame: str) -> str:
    markdown = for_page if frame == "page.html" else for_notebook
    language = result.record.language or get_language()
    values = {"result": _settled(result), "frame": frame, "markdown": markdown}
    return render("feedback.html", assignment, language, **values)


def _settled(result: Result) -> Result:
    """Without any mark that was given for other work, or any sum that holds one."""
    stale = {name: mark for name, mark in result.marks.items() if mark.needs_review}
    return replace(
        result,
        marks=result.marks | {name: replace(mark, points=None) for name, mark in stale.items()},
        score=None if any(mark.automatic is not None for mark in stale.values()) else result.score,
        total=None if stale or result.is_total_stale else result.total,
    )
