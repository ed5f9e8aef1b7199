"""Read multilingual Jupytext Markdown, and make one edition of it."""

import hashlib
import re
from collections import Counter
from collections.abc import Iterator
from copy import deepcopy
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import jupytext
from nbformat import NotebookNode, v4

from prfkit.text import LANGUAGES
from prfkit.text.cells import with_money

AUDIENCES = ("solved", "notebook", "web", "slide", "next")
PROSE_MARKER = re.compile(r"^<!-- *([A-Za-z]{2,3})(?: +(\w+))? *--> *\n?", re.MULTILINE)
LINE_MARKER = re.compile(r" +# ?(student|solved) *$")
PYTHON_FENCE = re.compile(r"(?mi)^(`{3,}) *i?py(?:thon)?3?\b")
METADATA = {
    "kernelspec": {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"},
    "language_info": {"name": "python", "pygments_lexer": "ipython3"},
}

Words = dict[str, str]  # one passage, in each language that it is written in


@dataclass(frozen=True)
class Text:
    """A stretch of a source, which knows where it stands so that a mistake can be pointed at."""

    path: Path
    line: int
    markdown: str

    @classmethod
    def read(cls, path: Path) -> "Text":
        try:
            return cls(path, 1, PYTHON_FENCE.sub(r"\1python", path.read_text(encoding="utf-8-sig")))
        except UnicodeDecodeError as error:
            line = error.object.count(b"\n", 0, error.start) + 1
            raise cls(path, line, "").mistake(
                "This is not UTF-8. Save the file as UTF-8."
            ) from None

    def mistake(self, fix: str, at: str = "") -> ValueError:
        """On the line where `at` first stands."""
        line = self.line + self.markdown.count("\n", 0, max(0, self.markdown.find(at)))
        return ValueError(f"{self.path}:{line}: {fix}")

    @cached_property
    def blocks(self) -> list[NotebookNode]:
        """Its code and its prose, with every language and every edition's lines still in them."""
        blocks: list[NotebookNode] = []
        for cell in jupytext.reads(self.markdown, fmt="md").cells:
            pair = [*blocks[-1:], cell]
            if blocks and all(x.cell_type == "markdown" and not x.metadata for x in pair):
                blocks[-1].source += f"\n\n{cell.source}"  # two blank lines end no passage
            else:
                blocks.append(cell)
        return blocks

    def cells(
        self, language: str, *, solved: bool, mark: str = "", medium: str = "notebook"
    ) -> Iterator[NotebookNode]:
        """`mark` ends each line of code that only the solved edition has."""
        for block in self.blocks:
            if block.cell_type == "code":
                code = code_of(block.source, solved, mark)
                code = code.replace('set_language("en")', f'set_language("{language}")')
                yield v4.new_code_cell(code, metadata=deepcopy(block.metadata))
                continue
            for audience, words in self.passages(block.source):
                if audience in (None, medium, "solved" * solved):
                    yield v4.new_markdown_cell(
                        said(words, language), metadata=deepcopy(block.metadata)
                    )

    def passages(self, prose: str) -> Iterator[tuple[str | None, Words]]:
        """Each passage, and whom it is for. Its translations follow it, in the order of LANGUAGES.

        Prose under no marker is in the first language.
        """
        order = list(LANGUAGES)
        audience: str | None = None
        words: Words = {}
        unmarked, *marked = PROSE_MARKER.split(prose)
        threes = zip(marked[0::3], marked[1::3], marked[2::3], strict=True)
        for language, reader, text in [(order[0], None, unmarked), *threes]:
            if language not in order or reader not in (None, *AUDIENCES):
                raise self.mistake(
                    f"A marker names a language ({', '.join(order)}), and may add one of "
                    f"{', '.join(AUDIENCES)}: <!-- en --> or <!-- en solved -->.",
                    at=f"<!-- {language}{f' {reader}' if reader else ' '}",
                )
            if not text.strip():
                continue
            if words and (
                reader != audience or order.index(language) <= max(map(order.index, words))
            ):
                yield audience, words
                words = {}
            # A browser shows a line break inside Japanese text as a stray space.
            words[language] = re.sub(r"(?<=[。、])\n(?![\n|$>-]|\d+\. )", "", text.strip())
            audience = reader
        if words:
            yield audience, words


def said(words: Words, language: str) -> str:
    """What has no translation stays as it was written."""
    return words.get(language) or next(iter(words.values()))


def code_of(code: str, solved: bool, mark: str = "") -> str:
    unwanted = "student" if solved else "solved"
    return "\n".join(
        LINE_MARKER.sub(mark * solved, line)
        for line in code.splitlines()
        if LINE_MARKER.findall(line) != [unwanted]
    )


def notebook_of(cells: list[NotebookNode]) -> NotebookNode:
    """Name each cell after its text, so that an edit elsewhere leaves its id alone."""
    seen: Counter[str] = Counter()
    for cell in cells:
        if cell.cell_type == "markdown":
            cell.source = with_money(cell.source)
        seen[cell.source] += 1
        cell.id = hashlib.sha256(f"{seen[cell.source]} {cell.source}".encode()).hexdigest()[:8]
    notebook: NotebookNode = v4.new_notebook(cells=cells, metadata=METADATA)
    return notebook
