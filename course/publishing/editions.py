"""Which notebooks there are, and what stands round each lesson: all from the folder of sources."""

import posixpath
import re
from dataclasses import dataclass, replace
from pathlib import Path

from nbformat import NotebookNode, v4

from prfkit.exercises import joined
from prfkit.text import LANGUAGES, Phrase

from . import families, hosts, lesson, sources

LESSONS = Path(__file__).parents[1] / "lessons"
NOTEBOOKS = Path(__file__).parents[2] / "notebooks"
CONTENTS = Path(__file__).with_name("contents.md")
ANSWER_MARK = "  # ✓"

SOLVED = Phrase(
    "**This is the solved edition.** Every answer is filled in, and marked `# ✓`. "
    "You will learn more if you first try [the lesson without solutions]({link})."
)
NEXT_DAY = Phrase(
    "Back on another day, or seeing `NameError`? Click the cell where you stopped, and choose "
    "Run ▸ Run All Above Selected Cell."
)
PRACTISE = Phrase(
    "## Practice\n\nEach run of the first cell gives a new question, more often on what you got "
    "wrong. Answer it in the second. Both work on another day without the cells above."
)
PRACTICE_TAG = "practice"  # these cells are stored unrun, since each reader draws their own


@dataclass(frozen=True)
class Edition:
    source: Path
    language: str
    solved: bool

    @property
    def folder(self) -> str:
        language = "" if self.language == "en" else self.language
        return posixpath.join("solutions" * self.solved, language) or "."

    @property
    def path(self) -> Path:
        return NOTEBOOKS / self.folder / f"{self.source.stem}.ipynb"

    @property
    def title(self) -> str:
        return str(self.cells()[0].source.split("\n")[0].lstrip("# "))

    def unrun(self) -> NotebookNode:
        cells = self.cells()
        title, _newline, rest = cells[0].source.partition("\n")
        head = [title, self._links()]
        if self.solved:
            head.append("> " + SOLVED.filled(self.language, link=self._path_to(solved=False)))
        cells[0].source = "\n\n".join(head) + f"\n{rest}"
        if self.source != CONTENTS:
            cells += self._ending()
            first, *later = (cell for cell in cells if cell.cell_type == "code")
            advice = joined(hosts.installing(), NEXT_DAY)[self.language]
            cells[cells.index(first) - 1].source += f"\n\n> {advice}"
            for cell in later:  # so that Run All goes on past a broken answer
                cell.metadata.tags = sorted({*cell.metadata.get("tags", []), "raises-exception"})
        return sources.notebook_of(cells)

    def cells(self, medium: str = "notebook") -> list[NotebookNode]:
        """The source's own cells. In the contents, {{01-05}} becomes links to those lessons."""
        read = lesson.read(self.source)
        cells = [*read.cells(self.language, solved=self.solved, mark=ANSWER_MARK, medium=medium)]
        if not (cells and cells[0].cell_type == "markdown" and cells[0].source.startswith("# ")):
            raise sources.Text.read(self.source).mistake("Begin with a title, as in # 01 · Eggs")
        for cell in cells if self.source == CONTENTS else []:
            cell.source = re.sub(r"\{\{(\d\d)-(\d\d)\}\}", self._list, cell.source)
        return cells

    def _path_to(self, **changes: object) -> str:
        other = replace(self, **changes)  # type: ignore[arg-type]
        return posixpath.relpath(f"{other.folder}/{other.path.name}", self.folder)

    def _link(self, text: Phrase | str, **changes: object) -> str:
        words = text if isinstance(text, str) else text[self.language]
        return f"[{words}]({self._path_to(**changes)})"

    def _neighbour(self, step: int) -> list[str]:
        order = lessons()
        place = order.index(self.source) + step
        if not 0 <= place < len(order):
            return []
        title = replace(self, source=order[place]).title
        text = (
            Phrase("Next: {title}", title=title)
            if step > 0
            else Phrase("Previous: {title}", title=title)
        )
        return [self._link(text, source=order[place])]

    def _links(self) -> str:
        links = []
        if self.source != CONTENTS:
            links = [self._link(Phrase("Contents"), source=CONTENTS), *self._neighbour(-1)]
        links += [
            self._link(x.name, language=code)
            for code, x in LANGUAGES.items()
            if code != self.language
        ]
        switch = Phrase("Without solutions") if self.solved else Phrase("With solutions")
        links.append(self._link(switch, solved=not self.solved))
        for host, link in hosts.launch_links(
            f"notebooks/{self.path.relative_to(NOTEBOOKS).as_posix()}"
        ).items():
            text = Phrase("Open in {host}", host=host)
            links.append(f"[{text[self.language]}]({link})")
        return " | ".join(links)

    def _ending(self) -> list[NotebookNode]:
        heading = Phrase("## Your progress\n\nRun this cell to see which questions are left.")
        onwards = [f"**{link}**" for link in self._neighbour(1)]
        onwards += [self._link(Phrase("Contents"), source=CONTENTS), *self._neighbour(-1)]
        return [
            *self._practice(),
            v4.new_markdown_cell(heading[self.language]),
            v4.new_code_cell(f'pk.progress("{self.source.name[:2]}")'),
            v4.new_markdown_cell(" | ".join(onwards)),
        ]

    def _practice(self) -> list[NotebookNode]:
        number = self.source.name[:2]
        if not families.paths(self.source.parents[1] / "practice", number):
            return []
        start = f'import prfkit as pk\n\npk.set_language("{self.language}")'
        draw = f'{start}\npk.practice("{number}")'
        answer = f'answer = ...\n\n{start}\npk.check("practice", answer)'
        cells = [v4.new_code_cell(x, metadata={"tags": [PRACTICE_TAG]}) for x in (draw, answer)]
        return [v4.new_markdown_cell(PRACTISE[self.language]), *cells]

    def _list(self, numbers: re.Match[str]) -> str:
        chosen = [source for source in lessons() if numbers[1] <= source.name[:2] <= numbers[2]]
        return "\n".join(f"- {self._link(replace(self, source=x).title, source=x)}" for x in chosen)


def lessons() -> list[Path]:
    return sorted(LESSONS.glob("[0-9][0-9]_*.md"))


def editions(prefix: str = "") -> list[Edition]:
    """Of each lesson whose name starts with `prefix`, and of the contents page if that does."""
    return [
        Edition(source, language, solved)
        for source in [*lessons(), CONTENTS]
        if source.name.startswith(prefix)
        for language in LANGUAGES
        for solved in (False, True)
    ]
