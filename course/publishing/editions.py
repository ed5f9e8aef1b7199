"""Which notebooks there are, and what stands round each lesson."""

import posixpath
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from nbformat import NotebookNode, v4

from prfkit.exercises import joined, record
from prfkit.text import LANGUAGES, Phrase

from . import hosts, sources
from .lesson import Lesson
from .syllabus import LISTING, Course

ANSWER_MARK = f"  {record.SOLVED_MARK}"

SOLVED = Phrase(
    "**This is the solved edition.** Every answer is filled in, and marked `# ✓`. "
    "You will learn more if you first try [the lesson without solutions]({link})."
)
NEXT_DAY = Phrase(
    "Back on another day, or seeing `NameError`? Click the cell where you stopped, and choose "
    "Run ▸ Run All Above Selected Cell."
)
KEEP_TOGETHER = Phrase(
    "Keep this notebook in the folder that it came in: its questions and data are there."
)
GOAL = Phrase(
    "Here are more questions on each idea of this lesson. An idea counts as held when you get "
    "three of its questions right in a row, each at the first try. The goal is to hold them all."
)
PRACTISE = Phrase(
    "## Practice\n\n{goal} Run the cell to begin. It works on another day too, without the cells "
    "above.",
    goal=GOAL,
)
PRACTISE_THERE = Phrase(
    "## Practice\n\nThis edition keeps no record, so practise at the end of [the lesson without "
    "solutions]({link})."
)
PRACTICE_TAG = "practice"  # this cell is stored unrun, since each reader draws their own


@dataclass(frozen=True)
class Edition:
    source: Path
    language: str
    solved: bool
    course: Course = Course()  # noqa: RUF009 (it is frozen)

    @property
    def lesson(self) -> Lesson:
        return self.course.lesson(self.source)

    @property
    def is_contents(self) -> bool:
        return self.source == self.course.contents

    @property
    def folder(self) -> str:
        language = "" if self.language == self.course.languages[0] else self.language
        return posixpath.join("solutions" * self.solved, language) or "."

    @property
    def path(self) -> Path:
        return self.course.notebooks / self.folder / f"{self.source.stem}.ipynb"

    @property
    def other_languages(self) -> dict[str, str]:
        return {x: LANGUAGES[x].name for x in self.course.languages if x != self.language}

    @property
    def title(self) -> str:
        return str(next(self._titled_cells()).source.split("\n")[0].lstrip("# "))

    def unrun(self) -> NotebookNode:
        cells = self.cells()
        title, _newline, rest = cells[0].source.partition("\n")
        head = [title, self._links()]
        if self.solved:
            head.append("> " + SOLVED.filled(self.language, link=self._path_to(solved=False)))
        cells[0].source = "\n\n".join(head) + f"\n{rest}"
        cells += [] if self.is_contents else self._ending()
        if code := [cell for cell in cells if cell.cell_type == "code"]:
            self._check_opening(code[0].source)
            needs = KEEP_TOGETHER if self.course.is_own else hosts.installing()
            advice = joined(needs, NEXT_DAY)[self.language]
            cells[cells.index(code[0]) - 1].source += f"\n\n> {advice}"
        for cell in code[1:]:  # so that Run All goes on past a broken answer
            cell.metadata.tags = sorted({*cell.metadata.get("tags", []), "raises-exception"})
        return sources.notebook_of(cells)

    def cells(self, medium: str = "notebook") -> list[NotebookNode]:
        """The source's own cells. In the contents, {{01-05}} becomes links to those lessons."""
        cells = [*self._titled_cells(medium)]
        for cell in cells if self.is_contents else []:
            cell.source = LISTING.sub(lambda listing: self._list(listing[1]), cell.source)
        return cells

    def _titled_cells(self, medium: str = "notebook") -> Iterator[NotebookNode]:
        """One by one, so that a title costs a single cell."""
        read = self.lesson
        cells = read.cells(self.language, solved=self.solved, mark=ANSWER_MARK, medium=medium)
        first = next(cells, None)
        if not (first and first.cell_type == "markdown" and first.source.startswith("# ")):
            raise sources.Text.read(self.source).mistake("Begin with a title, as in # 01 · Eggs")
        yield first
        yield from cells

    def _check_opening(self, code: str) -> None:
        if self.lesson.asked and not ("import prfkit as pk" in code and "set_language(" in code):
            raise sources.Text.read(self.source).mistake(
                "A lesson with questions needs these lines in its first cell, below the title:\n"
                '```python\nimport prfkit as pk\n\npk.set_language("en")\n```\n'
                "Each edition gets its own language in place of en.",
                at="```python",
            )

    def launch_links(self, repository: str = "") -> dict[str, str]:
        """None for an instructor's own course, which the repository does not hold."""
        path = posixpath.normpath(f"notebooks/{self.folder}/{self.path.name}")
        return {} if self.course.is_own else hosts.launch_links(path, repository)

    def _path_to(self, **changes: object) -> str:
        other = replace(self, **changes)  # type: ignore[arg-type]
        return posixpath.relpath(f"{other.folder}/{other.path.name}", self.folder)

    def _link(self, text: Phrase | str, **changes: object) -> str:
        words = text if isinstance(text, str) else text[self.language]
        return f"[{words}]({self._path_to(**changes)})"

    def _neighbour(self, step: int) -> list[str]:
        order = self.course.lessons
        place = order.index(self.source) + step
        if not 0 <= place < len(order):
            return []
        title = replace(self, source=order[place]).title
        text = Phrase("Next: {title}") if step > 0 else Phrase("Previous: {title}")
        return [self._link(text.filled(self.language, title=title), source=order[place])]

    def _ways_back(self) -> list[str]:
        return [self._link(Phrase("Contents"), source=self.course.contents), *self._neighbour(-1)]

    def _links(self) -> str:
        links = [] if self.is_contents else self._ways_back()
        links += [self._link(name, language=code) for code, name in self.other_languages.items()]
        switch = Phrase("Without solutions") if self.solved else Phrase("With solutions")
        links.append(self._link(switch, solved=not self.solved))
        for host, link in self.launch_links().items():
            text = Phrase("Open in {host}", host=host)
            links.append(f"[{text[self.language]}]({link})")
        return " | ".join(links)

    def _ending(self) -> list[NotebookNode]:
        heading = Phrase("## Your progress\n\nRun this cell to see which questions are left.")
        progress = [
            v4.new_markdown_cell(heading[self.language]),
            self._alone("progress"),
        ]
        onwards = [*(f"**{link}**" for link in self._neighbour(1)), *self._ways_back()]
        links = v4.new_markdown_cell(" | ".join(onwards))
        return [*self._practice(), *(progress if self.lesson.asked else []), links]

    def _practice(self) -> list[NotebookNode]:
        if not self.course.family_paths(self.source):
            return []
        if self.solved:
            link = self._path_to(solved=False)
            return [v4.new_markdown_cell(PRACTISE_THERE.filled(self.language, link=link))]
        return [
            v4.new_markdown_cell(PRACTISE[self.language]),
            self._alone("practice", PRACTICE_TAG),
        ]

    def _alone(self, function: str, *tags: str) -> NotebookNode:
        """A call on this lesson that works in a new kernel, without the cells above."""
        start = f'import prfkit as pk\n\npk.set_language("{self.language}")'
        code = f'{start}\npk.{function}("{self.source.name[:2]}")'
        return v4.new_code_cell(code, metadata={"tags": [*tags]})  # type: ignore[no-any-return]

    def _list(self, listing: str) -> str:
        chosen = self.course.listed(listing)
        return "\n".join(f"- {self._link(replace(self, source=x).title, source=x)}" for x in chosen)


def editions(course: Course, prefix: str = "") -> list[Edition]:
    """Of each lesson whose name starts with `prefix`, and of the contents page if that does."""
    return [
        Edition(source, language, solved, course)
        for source in [*course.lessons, course.contents]
        if source.name.startswith(prefix)
        for language in course.languages
        for solved in (False, True)
    ]
