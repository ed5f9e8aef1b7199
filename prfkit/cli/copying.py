"""Bring a student's folder up to date with the lessons, and never lose what they have done."""

import json
import os
from dataclasses import dataclass, field
from pathlib import Path

from ..text.writing import write_whole
from .trust import checksum, read_checksums

EARLIER = Path(__file__).with_name("earlier")  # a list of checksums for each earlier release


@dataclass
class Copied:
    """Names of files in the student's folder."""

    new: list[str] = field(default_factory=list)
    refreshed: list[str] = field(default_factory=list)
    behind: list[str] = field(default_factory=list)  # kept, although the course's has moved on


def copy_lessons(source: Path, folder: Path) -> Copied:
    """Add the files that `folder` lacks, and replace those that are still as a release had them."""
    released = {line for path in EARLIER.glob("*.sha256") for line in read_checksums(path)}
    copied, folder = Copied(), folder.resolve()
    for original in sorted(source.rglob("*")):
        name = original.relative_to(source).as_posix()
        is_private = any(part.startswith((".", "prfkit-answers")) for part in name.split("/"))
        is_in_copy = folder.is_relative_to(source) and original.is_relative_to(folder)
        if is_private or is_in_copy or original.is_dir():
            continue
        copy, ours = folder / name, original.read_bytes()
        if not os.path.lexists(copy):
            copy.parent.mkdir(parents=True, exist_ok=True)
            write_whole(copy, ours)
            copied.new.append(name)
            continue
        try:
            theirs = copy.read_bytes()
            if theirs != ours and (checksum(theirs), name) in released:
                write_whole(copy, ours)
                copied.refreshed.append(name)
            elif theirs != ours and not _has_the_text_of(theirs, ours):
                copied.behind.append(name)
        except OSError:  # a read-only lesson can still be studied
            copied.behind.append(name)
    return copied


def _has_the_text_of(notebook: bytes, lesson: bytes) -> bool:
    """Answers and outputs aside, is it this edition of the lesson?"""
    try:
        return _passages(notebook) >= _passages(lesson)
    except (ValueError, LookupError, TypeError):  # not a notebook
        return False


def _passages(notebook: bytes) -> set[str]:
    cells = json.loads(notebook)["cells"]
    return {"".join(cell["source"]) for cell in cells if cell["cell_type"] == "markdown"}
