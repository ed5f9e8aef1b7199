"""Whose file is this? Its path says, not the ID inside it, or a copy would pass unnoticed."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from prfkit.coursework import normal_id
from prfkit.text import Phrase, _
from prfkit.text.cells import printable

from ...lms import labels_in
from ...publishing.assignment import Assignment
from ..folder import Folder
from . import choice
from .directory import Directory, HandIn, bare_name
from .files import File, is_archive
from .roster import Roster, Student

MOST_FILES_OF_ONE_STUDENT = 20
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


def owners(
    files: list[File], roster: Roster | None, assignment: str, is_zip: bool, typed_id: TypedId
) -> list[HandIn]:
    inside = [file for file in files if not file.points_outside]
    if roster is None:
        found = _named_by_path(inside, assignment, is_zip)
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


def _named_by_path(files: list[File], assignment: str, is_zip: bool) -> list[HandIn]:
    def name_at(depth: int, file: File) -> str:
        for index, part in enumerate(file.parts):
            for label in labels_in(part):
                if label.student_ids:
                    return label.student_ids[0]
                # A student's own name for a file may look like Canvas's.
                is_canvas = index == 0 and not any(map(str.isdigit, label.name))
                if is_canvas or not label.upload:
                    raise ValueError(
                        _(
                            "{path} is named by Canvas or Moodle, without a student ID. "
                            "Pass the class list with --roster.",
                            path=file.path,
                        )
                    )
        return bare_name(file, depth, assignment)

    names, deeper = ([name_at(depth, file) for file in files] for depth in (0, 1))
    if is_zip and len(set(names)) == 1 and len(set(deeper) - {""}) > 1:
        names = deeper  # the class's folder was zipped, rather than its contents
    students: dict[str, Student] = {}
    return [
        HandIn(file, students.setdefault(key, Student(name)) if (key := normal_id(name)) else None)
        for file, name in zip(files, names, strict=True)
    ]
