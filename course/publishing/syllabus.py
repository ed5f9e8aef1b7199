"""Which lessons a course has, and in what order: this course's, or an instructor's own choice."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Any

from prfkit.exercises import Family
from prfkit.inputs import plain
from prfkit.text import LANGUAGES

from . import families, lesson, used
from .lesson import Lesson
from .sources import PROSE_MARKER, Text

LESSONS = Path(__file__).parents[1] / "lessons"
NOTEBOOKS = Path(__file__).parents[2] / "notebooks"
PLAIN_CONTENTS = Path(__file__).with_name("contents.md")
LISTING = re.compile(r"[{｛]{2}(.*?)[}｝]{2}")
LINK = re.compile(r"\[([^\[\]]*)\]\((\d\d_[\w-]+)\.ipynb[^)]*\)")


@dataclass(frozen=True)
class Course:
    folder: Path = LESSONS  # its sources. What it lacks comes from this course's
    notebooks: Path = NOTEBOOKS  # where it is built
    language: str = ""  # the only one that it is written in

    @property
    def is_own(self) -> bool:
        return self.folder != LESSONS or bool(self.language)

    @property
    def languages(self) -> list[str]:
        """The first is at the top of what is written, and each other has a folder."""
        return [self.language] if self.language else [*LANGUAGES]

    @property
    def contents(self) -> Path:
        own = self.folder / "contents.md"
        return own if own.exists() else PLAIN_CONTENTS

    @property
    def lessons(self) -> list[Path]:
        """As the contents list them. With no contents, those in the folder."""
        if self.contents == PLAIN_CONTENTS and not _numbered(self.folder):
            raise ValueError(
                f"{self.folder} is not a folder with a contents.md, or with a lesson named like "
                "20_clinic.md. docs/teaching.md has the steps."
            )
        return [*_in_order(Text.read(self.contents), self._at_hand())]

    @property
    def numbers(self) -> list[str]:
        return [source.name[:2] for source in self.lessons]

    def listed(self, listing: str) -> list[Path]:
        """What the contents mean by such as {{01-03, 20}}."""
        return _listed(listing, Text.read(self.contents), self._at_hand())

    def lesson(self, source: Path) -> Lesson:
        """Without what it says or asks of lessons that are not where it expects them."""
        text, order = Text.read(source), [x.stem for x in self.lessons]
        if source == self.contents:
            return lesson.parsed(text)
        markdown = LINK.sub(lambda link: link[0] if link[2] in order else link[1], text.markdown)
        usual = [x.stem for x in _numbered(LESSONS)]
        if is_stock(source) and _after(source.stem, order) == _after(source.stem, usual):
            markdown = PROSE_MARKER.sub(lambda x: re.sub(r" +next\b", "", x[0]), markdown)
        earlier = frozenset(order[: order.index(source.stem)])
        return lesson.parsed(replace(text, markdown=markdown), earlier)

    @property
    def all_files(self) -> dict[str, Path]:
        sources = [*self.lessons, self.contents]
        return {name: path for source in sources for name, path in used.files(source).items()}

    def family_paths(self, source: Path) -> list[Path]:
        """This course's for a lesson of this course, then the instructor's, which replace them."""
        folders = [families.PRACTICE] * is_stock(source) + [self.folder / "practice"]
        return [path for folder in folders for path in families.paths(folder, source.name[:2])]

    @property
    def settings(self) -> dict[str, Any]:
        return families.settings_in(self.folder / "practice")

    def families(self) -> dict[str, Family]:
        families.check_names(self.folder / "practice" if self.is_own else families.PRACTICE)
        paths = [path for source in self.lessons for path in self.family_paths(source)]
        return families.read(paths, self.settings)

    def _at_hand(self) -> tuple[Path, ...]:
        stock = [] if self.contents == PLAIN_CONTENTS else _numbered(LESSONS)
        by_number = {path.name[:2]: path for path in [*stock, *_numbered(self.folder)]}
        return tuple(path for _number, path in sorted(by_number.items()))


def is_stock(source: Path) -> bool:
    """Whether it is one of this course's lessons, however reworded. Its file's name tells."""
    return (LESSONS / source.name).exists()


def _after(name: str, order: list[str]) -> list[str]:
    return order[order.index(name) + 1 :][:1]


def _numbered(folder: Path) -> list[Path]:
    paths = sorted(folder.glob("[0-9][0-9]_*.md"))
    for path in paths:
        if not re.fullmatch(r"[\w-]+", path.stem):
            raise ValueError(f"{path}: Name it in letters, digits and _, as in 20_my_clinic.md")
        if twins := [x for x in paths if x != path and x.name[:2] == path.name[:2]]:
            raise ValueError(f"{path}: {twins[0].name} has the same number. Keep one of them.")
        if not is_stock(path) and (usual := [*LESSONS.glob(f"??{path.name[2:]}")]):
            raise ValueError(
                f"{path}: A lesson keeps its number, which is in its questions' ids. Name it "
                f"{usual[0].name}, and give the order in contents.md, as in {{{{01, 04, 03}}}}."
            )
    return paths


@cache
def _in_order(contents: Text, at_hand: tuple[Path, ...]) -> tuple[Path, ...]:
    def listed(language: str) -> Iterator[Path]:
        for cell in contents.cells(language, solved=False):
            for listing in LISTING.findall(cell.source):
                yield from _listed(listing, contents, at_hand)

    order, *others = {tuple(listed(language)) for language in LANGUAGES}
    if others:
        raise contents.mistake("List the same lessons, in one order, in every language.", at="{{")
    if not order:
        raise contents.mistake("List the lessons on a line of their own, as in {{01, 03-05}}.")
    if twice := [path for path in order if order.count(path) > 1]:
        raise contents.mistake(f"Lesson {twice[0].name[:2]} is listed twice.", at="{{")
    return order


def ranges(listing: str) -> Iterator[tuple[str, str, str]]:
    """Each entry of a list of lessons, with its first and last number. A slip has neither.

    >>> [*ranges("1, 04 – 06、x")]
    [('1', '01', '01'), ('04-06', '04', '06'), ('x', '', '')]
    """
    for entry in re.findall(r"[^\s,、]+", re.sub(r"\s*[-–−ー~〜]\s*", "-", plain(listing))):
        ends = re.fullmatch(r"([0-9]{1,2})(?:-([0-9]{1,2})|_.*)?", entry)
        yield (entry, ends[1].zfill(2), (ends[2] or ends[1]).zfill(2)) if ends else (entry, "", "")


def _listed(listing: str, contents: Text, at_hand: tuple[Path, ...]) -> list[Path]:
    lessons = []
    for entry, first, last in ranges(listing):
        if not (found := [path for path in at_hand if first <= path.name[:2] <= last]):
            raise contents.mistake(
                f"There is no lesson {entry}. Give numbers or ranges, as in {{{{01, 03-05}}}}, "
                f"from these: {', '.join(path.name[:2] for path in at_hand)}. "
                "A lesson of your own is named like 20_clinic.md.",
                at=listing,
            )
        lessons += found
    return lessons
