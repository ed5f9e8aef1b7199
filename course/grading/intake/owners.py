"""Whose file is this, for `grade` and for `progress`?

Its path says, not the ID inside it, or a copy would pass unnoticed.
"""

import re
from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import takewhile
from pathlib import Path

from prfkit.coursework import normal_id
from prfkit.text import LANGUAGES, Phrase, _
from prfkit.text.cells import printable

from ...lms import Label, labels_in
from ...publishing.assignment import Assignment
from ..folder import Folder
from . import choice
from .directory import Directory, HandIn, bare_name
from .files import File, is_archive
from .roster import Roster, Student

MOST_FILES_OF_ONE_STUDENT = 20
NOBODY = {"", "solutions", "notebooks", "contents", *LANGUAGES}  # the course's own folders
LESSON = "prfkit"  # stands for any lesson's name, whose number would pass for a part of Canvas's
COPY = r"(?:-[1-9]\d?(?=\.)|[-_ ]+copy(?: ?\d+)?|[-_ ]*の?コピー)?"  # more digits are an ID
TypedId = Callable[[File], str]


def hand_ins_of(
    files: list[File], given: Path, roster: Roster | None, folder: Folder, assignment: Assignment
) -> list[HandIn]:
    records = folder.records()
    known = {slug: Student(record.student_id, record.name) for slug, record in records.items()}
    if given.resolve().parent.parent == folder.path / "handed_in" and given.is_file():
        listed = {student.key: student for student in roster.students} if roster else {}
        if student := known.get(given.resolve().parent.name):
            return [HandIn(file, listed.get(student.key, student)) for file in files]
    read_id = partial(choice.typed_id, assignment=assignment)
    everyone = roster or Roster(list(known.values()))
    placed = with_own_folder(files, given, everyone, assignment.name, read_id)
    is_class_zip = placed is files and is_archive(given)
    found = owners(placed, roster, assignment.name, is_class_zip, read_id)
    # Without a roster, a student keeps the spelling of their first hand-in.
    spelled = {} if roster else {student.key: student for student in known.values()}
    return [replace(x, student=x.student and spelled.get(x.student.key, x.student)) for x in found]


def owners_of_lessons(
    files: list[File], given: Path, roster: Roster | None, stems: list[str]
) -> list[Student | None]:
    """No mark hangs on a saved lesson, so whoever is on no roster goes by what the path says."""
    titles = "|".join(map(re.escape, [*sorted(stems, key=len, reverse=True), "prfkit-answers"]))
    renamed = partial(re.compile(rf"(?i)(?:copy of )?(?:{titles}){COPY}").sub, LESSON)
    files = [replace(file, path=renamed(file.path)) for file in files]
    holder = ""
    # Nothing tells them apart, so they are one student's, who is named by what holds them.
    if not any(_name(file, LESSON) or re.search(r"\(\d+\)", file.path) for file in files):
        is_alone = [file.path for file in files] == [renamed(given.name)]
        holder = printable((given.parent if is_alone else given).resolve().name)
        files = [replace(file, path=f"{renamed(holder)}/{file.path}") for file in files]
    if roster and roster.export and roster.export.numbers_by_assignment:
        roster = replace(roster, export=None)  # one list is to serve for every week
    directory = Directory(roster or Roster([]), LESSON)
    names = [name or holder for name in _names(files, LESSON, deepest=None)]
    return [
        directory.match(file).student or labelled or (Student(name) if name else None)
        for file, labelled, name in zip(files, _labelled(files), names, strict=True)
    ]


def owners(
    files: list[File], roster: Roster | None, assignment: str, is_zip: bool, typed_id: TypedId
) -> list[HandIn]:
    inside = [file for file in files if not file.points_outside]
    if roster is None:
        found = _unlisted(inside, assignment, is_zip)
    else:
        directory = Directory(roster, assignment)
        found = _unmasked(list(map(directory.match, inside)), directory, typed_id)
    outside = Phrase("Its path points outside the zip.")
    return found + [HandIn(file, remark=outside) for file in files if file.points_outside]


def with_own_folder(
    files: list[File], given: Path, roster: Roster, assignment: str, typed_id: TypedId
) -> list[File]:
    """If `given` is one student's own file, folder or zip, add the name that says so to each path.

    A typed ID serves only to recognise such a name, where the student is on no list yet.
    """
    if len(files) > MOST_FILES_OF_ONE_STUDENT:
        return files
    typed = [Student(each) for each in set(map(typed_id, files)) if each]
    directory = Directory(replace(roster, students=typed + roster.students), assignment)
    within = {directory.match(file).student for file in files} - {None}
    is_one_file = [file.path for file in files] == [given.name] and given.is_file()
    above = (given.parent if is_one_file else given).resolve().parts[:0:-1]
    for name in map(printable, above[:2]):
        folder = replace(files[0], path=f"{name}/{assignment}.ipynb")
        is_id = normal_id(bare_name(folder, 0, assignment)) in directory.by_key
        is_theirs = directory.match(folder).student or (labels_in(name) and not within)
        if is_theirs and (not within or (is_id and len(within) == 1)):
            return [replace(file, path=f"{name}/{file.path}") for file in files]
        if bare_name(folder, 0, assignment):  # only a folder called hw1 is looked past
            break
    return files


def _unmasked(found: list[HandIn], directory: Directory, typed_id: TypedId) -> list[HandIn]:
    """An anonymous download leaves only the ID inside, which counts if nobody else claims it."""
    typed, claims = {}, defaultdict(set)
    for each in found:
        alias = each.label.alias if each.label else ""
        if each.student:
            claims[each.student].add(alias)
        elif alias and (student := directory.by_key.get(typed_id(each.file))):
            typed[each.file] = student
            claims[student].add(alias)

    def unmasked(each: HandIn) -> HandIn:
        if not (student := typed.get(each.file)):
            return each
        if len(claims[student]) > 1:
            reason = Phrase(
                "It is anonymous, and not the only hand-in with the ID {id}. "
                "Find out whose it is, and copy it into a folder named with their ID.",
                id=student.id,
            )
            return replace(each, remark=reason)
        remark = Phrase(
            "{path} is anonymous, and was matched by the ID in it.", path=each.file.path
        )
        return replace(each, student=student, remark=remark)

    return list(map(unmasked, found))


def _unlisted(files: list[File], assignment: str, is_zip: bool) -> list[HandIn]:
    """With no roster, grades need an ID in each path: a number or a name from an LMS is none."""
    students: dict[str, Student] = {}
    found = []
    for file, name in zip(files, _names(files, assignment, deepest=int(is_zip)), strict=True):
        folders, label = _label(file)
        # Inside a student's folder, their own name for a file may look like Canvas's.
        if label and not label.student_ids and not (label.upload and folders):
            raise ValueError(
                _(
                    "{path} is named by Canvas or Moodle, without a student ID. "
                    "Pass the class list with --roster.",
                    path=file.path,
                )
            )
        name = label.student_ids[0] if label and label.student_ids else name
        key = normal_id(name)
        found.append(HandIn(file, students.setdefault(key, Student(name)) if key else None))
    return found


def _name(file: File, work: str, start: int = 0) -> str:
    """The first part of the path, from this depth on, that could be somebody's name."""
    names = (bare_name(file, depth, work) for depth in range(start, len(file.parts)))
    return next((name for name in names if name.lower() not in NOBODY), "")


def _names(files: list[File], work: str, deepest: int | None) -> list[str]:
    """Each file's, past the folders that hold the whole class, if names differ below those."""
    levels = zip(*(file.parts[:-1][:deepest] for file in files), strict=False)
    top = len([*takewhile(lambda folders: len(set(folders)) == 1, levels)])
    below = [_name(file, work, top) for file in files]
    return below if len(set(below) - {""}) > 1 else [_name(file, work) for file in files]


def _label(file: File) -> tuple[str, Label | None]:
    """The folders above the first name that an LMS wrote, and what it says."""
    for depth, part in enumerate(file.parts):
        for label in labels_in(part):
            # s001_2026_04_hw1 only looks like Canvas.
            if not (label.upload and any(map(str.isdigit, label.name))):
                return "/".join(file.parts[:depth]), label
    return "", None


def _labelled(files: list[File]) -> list[Student | None]:
    """Moodle's number changes with each assignment, so it only tells namesakes apart."""
    found = [*map(_label, files)]
    numbers = defaultdict(set)
    for download, label in found:
        if label:
            numbers[download, label.name].add(label.number)

    def student(download: str, label: Label) -> Student | None:
        if label.student_ids or label.alias:
            return Student([*label.student_ids, label.alias][0])
        if label.upload:  # two numbers alone may be a date and the student's own
            return Student(label.number, label.name) if label.name else None
        is_shared = len(numbers[download, label.name]) > 1
        return Student(label.prefix if is_shared else label.name, label.name)

    return [student(download, label) if label else None for download, label in found]
