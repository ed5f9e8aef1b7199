"""Whose file is this? A lesson holds no ID, so only its path can say."""

import re
from collections import defaultdict
from dataclasses import replace
from pathlib import Path

from prfkit.text import LANGUAGES
from prfkit.text.cells import printable

from ...lms import Label, canvas, labels_in, moodle
from ..intake.directory import Directory, bare_name
from ..intake.files import File
from ..intake.roster import Roster, Student

WORD = "prfkit"  # stands for any lesson's name, whose number would pass for a part of Canvas's
NOBODY = {"", "solutions", "notebooks", "contents", *LANGUAGES}
COPY = r"(?:-[1-9]\d?(?=\.)|[-_ ]+copy(?: ?\d+)?|[-_ ]*の?コピー)?"  # more digits are an ID


class Namer:
    def __init__(self, stems: list[str], roster: Roster | None) -> None:
        names = "|".join(map(re.escape, [*sorted(stems, key=len, reverse=True), "prfkit-answers"]))
        self._lesson = re.compile(rf"(?:copy of )?(?:{names}){COPY}", re.IGNORECASE)
        if roster and roster.export and roster.export.numbers_by_assignment:
            roster = replace(roster, export=None)  # one list is to serve for every week
        self._directory = Directory(roster or Roster([]), WORD)

    def owners(self, files: list[File], source: Path) -> list[Student | None]:
        """For the files of one folder or zip. None where a path holds no name."""
        files = [self._plain(file, file.path) for file in files]
        names = [*map(_names, files)]
        # Nothing tells them apart, so they are one student's, who is named by what holds them.
        if not any(names) and not any(re.search(r"\(\d+\)", file.path) for file in files):
            is_alone = [file.path for file in files] == [self._lesson.sub(WORD, source.name)]
            holder = printable((source.parent if is_alone else source).resolve().name)
            files = [self._plain(file, f"{holder}/{file.path}") for file in files]
            names = [_names(file) or [holder] for file in files]
        return [
            self._directory.match(file).student or labelled or (Student(own[0]) if own else None)
            for file, labelled, own in zip(files, _labelled(files), _below_top(names), strict=True)
        ]

    def _plain(self, file: File, path: str) -> File:
        return replace(file, path=self._lesson.sub(WORD, path))


def _names(file: File) -> list[str]:
    names = (bare_name(file, depth, WORD) for depth in range(len(file.parts)))
    return [name for name in names if name.lower() not in NOBODY]


def _below_top(names: list[list[str]]) -> list[list[str]]:
    """Without the folders that hold the whole class."""
    while len({x[0] for x in names if x}) == 1:
        below = [x[1:] for x in names]
        if not (all(below) or len({x[0] for x in below if x}) > 1):
            break
        names = below
    return names


def _labelled(files: list[File]) -> list[Student | None]:
    """Moodle's number changes with each assignment, so it only tells namesakes apart."""
    found = [*map(_label, files)]
    numbers = defaultdict(set)
    for download, label in filter(None, found):
        numbers[download, label.name].add(label.number)

    def student(download: str, label: Label) -> Student:
        if label.student_ids or label.alias:
            return Student([*label.student_ids, label.alias][0])
        if label.system != moodle.SYSTEM:
            return Student(label.number, label.name)
        is_shared = len(numbers[download, label.name]) > 1
        return Student(label.prefix if is_shared else label.name, label.name)

    return [each and student(*each) for each in found]


def _label(file: File) -> tuple[str, Label] | None:
    """What an LMS wrote into the path, and the folder that it wrote that in."""
    for depth, part in reversed([*enumerate(file.parts)]):
        for label in labels_in(part):
            if label.system != canvas.SYSTEM:
                return "/".join(file.parts[:depth]), label
    for depth, part in enumerate(file.parts):
        is_file = depth == len(file.parts) - 1 or part.lower().endswith(".zip")
        for label in labels_in(part) if is_file else []:
            if label.name or label.alias:  # two numbers alone may be the student's own
                return "/".join(file.parts[:depth]), label
    return None
