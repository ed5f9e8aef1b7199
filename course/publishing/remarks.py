"""What an instructor should know about their own choice of lessons, though it stops nothing."""

import re
from collections.abc import Iterator
from pathlib import Path

from . import lesson
from .items import Item
from .sources import Text
from .syllabus import LESSONS, Course, is_stock

MENTION = re.compile(r"(?:[Ll]essons? |レッスン ?)([0-9]{2})(?![0-9])")
ENGLISH = re.compile(r"(?m)^[#* ]*[A-Z][a-z']*(?: [\w',]+){2}[ -~’]*$", re.ASCII)


def remarks(course: Course) -> Iterator[str]:
    for source in course.lessons:
        whose = "the course's" if source.parent == LESSONS else "yours"
        yield "; ".join([f"{source.stem}: {whose}", *_left_out(course, source)])
    for source in (x for x in course.lessons if x.parent != LESSONS):
        yield from _misplaced(source)
    for path in sorted({*course.folder.glob("*.md")} - {*course.lessons, course.contents}):
        yield f"{path} is not used. A lesson is named like 20_clinic.md, and listed in contents.md."
    for path in course.all_files.values():
        yield f"{path} goes out to students, since a cell or a link uses it."
    if mentions := [line for source in course.lessons for line in _mentions(course, source)]:
        yield "These lines name a lesson that you dropped or moved. To reword one, copy its file:"
        yield from mentions


def _left_out(course: Course, source: Path) -> Iterator[str]:
    whole, asked = lesson.read(source), {item.id for item in course.lesson(source).asked}
    for item in (x for x in whole.asked if x.id not in asked):
        yield f"{item.name} is left out, since it needs {', '.join(sorted(item.needs))} first"
    usual = lesson.read(LESSONS / source.name if is_stock(source) else source)
    known = {item.id for item in [*usual.asked, *usual.retired]}
    for item in (x for x in whole.retired if x.id not in known):  # added at the file's end
        yield f"{item.name} is NOT asked: move it above the line ::: retired"


def _misplaced(source: Path) -> Iterator[str]:
    """Words that would not be shown where their author expects."""
    read = lesson.read(source)
    for text in _texts(read):
        for block in (x for x in text.blocks if x.cell_type == "markdown"):
            japanese = [words.get("ja", "") for _reader, words in text.passages(block.source)]
            for line in ENGLISH.findall("\n".join(japanese)):
                fix = "This stands under a Japanese marker. Put <!-- en --> above it."
                yield str(text.mistake(fix, at=line))
    for item in (x for x in read.asked if x.data["kind"] != "choice"):
        for part in (x for x in item.parts if x.name == "right" and x.text.markdown.strip()):
            yield str(part.mistake("The words below this are not shown. Give them a ::: reveal."))


def _mentions(course: Course, source: Path) -> Iterator[str]:
    own, order = source.name[:2], course.numbers
    kept = {x.name[:2] for x in course.lessons if is_stock(x) or not is_stock(source)}
    lines: dict[str, list[str]] = {}
    for text in _texts(course.lesson(source)):
        for found in MENTION.finditer(text.markdown):
            other = found[1]
            is_swapped = (other in order[: order.index(own)]) != (other < own)
            if other not in kept or (is_stock(source) and is_swapped):
                line = text.line + text.markdown.count("\n", 0, found.start())
                lines.setdefault(other, []).append(str(line))
    for other, numbers in lines.items():
        yield f"  {source}:{','.join(dict.fromkeys(numbers))}: lesson {other}"


def _texts(read: lesson.Lesson) -> Iterator[Text]:
    for piece in read.flow:
        parts = [piece.opening, *piece.parts] if isinstance(piece, Item) else []
        yield from [piece] if isinstance(piece, Text) else (part.text for part in parts)
