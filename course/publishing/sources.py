"""Read a multilingual Jupytext Markdown source, and make one edition of it."""

import hashlib
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import jupytext
from nbformat import NotebookNode, v4

from prfkit.text import LANGUAGES

PROSE_MARKER = re.compile(r"^<!-- ([a-z]{2,3})(?: (solved|notebook|web))? -->\n", re.MULTILINE)
LINE_MARKER = re.compile(r"  # (student|solved)$")
METADATA = {
    "kernelspec": {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"},
    "language_info": {"name": "python", "pygments_lexer": "ipython3"},
}


def edition(
    source: Path, language: str, *, solved: bool, mark: str = "", medium: str = "notebook"
) -> NotebookNode:
    """The source's cells in one language, for a student or solved, not yet run.

    `mark` ends each line of code that only the solved edition has. `medium` may be "web".
    """
    cells, markdown = [], source.read_text(encoding="utf-8")
    written_in = [x for x in LANGUAGES if x == "en" or f"<!-- {x} " in markdown]
    for cell in jupytext.reads(markdown, fmt="md").cells:
        if cell.cell_type == "code":
            code = _code(cell.source, language, solved, mark)
            cells.append(v4.new_code_cell(code, metadata=cell.metadata))
        else:
            for text in _prose(
                cell.source, written_in, language, {None, medium, "solved" * solved}, source
            ):
                cells.append(v4.new_markdown_cell(text, metadata=cell.metadata))
    return notebook_of(cells)


def notebook_of(cells: list[NotebookNode]) -> NotebookNode:
    """Name each cell after its text, so that an edit elsewhere leaves its id alone."""
    seen: Counter[str] = Counter()
    for cell in cells:
        seen[cell.source] += 1
        cell.id = hashlib.sha256(f"{seen[cell.source]} {cell.source}".encode()).hexdigest()[:8]
    notebook: NotebookNode = v4.new_notebook(cells=cells, metadata=METADATA)
    return notebook


def _code(code: str, language: str, solved: bool, mark: str) -> str:
    unwanted = "  # student" if solved else "  # solved"
    lines = [
        LINE_MARKER.sub(mark * solved, line)
        for line in code.splitlines()
        if not line.endswith(unwanted)
    ]
    return "\n".join(lines).replace('set_language("en")', f'set_language("{language}")')


def _prose(
    text: str, written_in: list[str], language: str, audiences: set[str | None], source: Path
) -> Iterator[str]:
    """A source with no prose at all in the language gives its English."""
    before, *parts = PROSE_MARKER.split(text)
    markers = list(zip(parts[0::3], parts[1::3], strict=True))
    expected = [(x, audience) for first, audience in markers if first == "en" for x in written_in]
    if before.strip() or markers != expected:
        raise ValueError(
            f"{source.name}: the prose that starts {text[:60]!r} is not in pairs. "
            f"Give each passage under {', then '.join(f'<!-- {x} -->' for x in written_in)}."
        )
    wanted = language if language in written_in else "en"
    for (marked, audience), passage in zip(markers, parts[2::3], strict=True):
        if marked == wanted and audience in audiences:
            # A browser shows a line break inside Japanese text as a stray space.
            yield re.sub(r"(?<=[。、])\n(?![\n|$>-]|\d+\. )", "", passage.strip())
