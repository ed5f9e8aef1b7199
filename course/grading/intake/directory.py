"""Find the student on a roster whom a path names, and refuse to guess when its parts disagree."""

import re
import unicodedata
from collections import defaultdict
from dataclasses import dataclass

from prfkit.coursework import normal_id
from prfkit.inputs import plain
from prfkit.text import Phrase

from ...lms import Label, labels_in
from .files import File
from .roster import Roster, Student

EXTENSIONS = re.compile(r"(\.ipynb)?\.\w+$", re.IGNORECASE)


@dataclass(frozen=True)
class HandIn:
    file: File
    student: Student | None = None
    label: Label | None = None
    remark: Phrase | None = None  # why it is nobody's, or why the match deserves a look

    @property
    def recency(self) -> tuple[float, ...]:
        """Canvas numbers its uploads, and dates every file at the moment of the download."""
        return (self.label.upload if self.label else 0, *self.file.modified, len(self.file.path))


def bare_name(file: File, depth: int, assignment: str) -> str:
    """The folder's name at this depth, or a file's without what is plainly not an ID."""
    if depth >= len(file.parts):
        return ""
    name = file.parts[depth]
    if depth == len(file.parts) - 1 or name.lower().endswith(".zip"):
        name = EXTENSIONS.sub("", name)
        name = re.sub(r"\s*\(\d+\)$|-Copy\d+$", "", name)  # how a browser or Jupyter names a copy
    word = re.escape(assignment)
    return re.sub(rf"(?i)^{word}$|^{word}[-_ ]+|[-_ ]+{word}$", "", name).strip()


class Directory:
    def __init__(self, roster: Roster, assignment: str) -> None:
        self._assignment = assignment
        self._system = roster.export.system if roster.export else ""
        self.by_key = {student.key: student for student in roster.students}
        self._by_number = {x.lms_id: x for x in roster.students if x.lms_id}
        self._by_name = defaultdict(set)
        for student in roster.students:
            words = _words(student.name)
            for turn in range(len(words)):  # the family name may come first or last
                self._by_name["".join(words[turn:] + words[:turn])].add(student)

    def match(self, file: File) -> HandIn:
        for depth, part in enumerate(file.parts):
            name = bare_name(file, depth, self._assignment)
            if student := self.by_key.get(normal_id(name)):
                return HandIn(file, student)
            if labels := list(filter(self._is_likely, labels_in(part))):
                rest = " ".join(file.parts[depth + 1 :])
                matches = [self._by_label(file, label, rest) for label in labels]
                return max(matches, key=_certainty)
            if len(named := self._with_id_in(name)) == 1:
                (student,) = named
                others = self._called(plain(name).replace(student.key, " "))
                if others and student not in others:
                    return _disagreement(file, student, min(other.name for other in others))
                return HandIn(file, student)
            if not named and len(called := self._called(name)) == 1:
                return HandIn(file, next(iter(called)))
        return HandIn(file)

    def _is_likely(self, label: Label) -> bool:
        """Two numbers alone, as in 20260407_0123_hw1.ipynb, may well be the student's own."""
        return (
            bool(label.name or label.alias or not label.upload) or label.number in self._by_number
        )

    def _by_label(self, file: File, label: Label, below: str) -> HandIn:
        for key in map(normal_id, label.student_ids):
            if key in self.by_key:
                return HandIn(file, self.by_key[key], label)
        is_exact = label.system == self._system  # so the names and numbers are the system's own
        called = self._called(label.name) or self._with_id_in(label.name)
        if (is_exact or not self._system) and (student := self._by_number.get(label.number)):
            if student in called or (not called and _may_be(label.name, student.name, is_exact)):
                return HandIn(file, student, label)
            return _disagreement(file, student, label.name)
        if is_exact and not label.alias:
            if label.upload and len(named := self._with_id_in(label.name)) == 1:
                return HandIn(file, next(iter(named)))  # s001_2026_04_hw1 only looks like Canvas
            return _unknown_number(file, label)
        if len(called) == 1:
            return HandIn(file, next(iter(called)), label)
        if label.upload and (student := self.by_key.get(label.number)):
            return HandIn(file, student, label)
        if len(named := self._with_id_in(f"{label.name} {label.rest} {below}")) == 1:
            remark = Phrase("{path} was matched only by the ID in its file name.", path=file.path)
            return HandIn(file, next(iter(named)), label, remark)
        return HandIn(file, None, label)

    def _called(self, name: str) -> set[Student]:
        return self._by_name["".join(_words(name))]

    def _with_id_in(self, text: str) -> set[Student]:
        text = re.sub(r"\(\d+\)", "", plain(text))
        return {
            student
            for key, student in self.by_key.items()
            if key in text and re.search(rf"(?<![a-z0-9]){re.escape(key)}(?![a-z0-9])", text)
        }


def _certainty(match: HandIn) -> tuple[bool, ...]:
    """Of the ways to read a Canvas name, the one whose number and name both fit."""
    student, label = match.student, match.label
    fits = bool(student and label and student.lms_id == label.number)
    is_disputed = not student and not label and bool(match.remark)
    return fits and bool(label and label.name), is_disputed, bool(student), not match.remark


def _disagreement(file: File, student: Student, name: str) -> HandIn:
    reason = Phrase(
        "Its number is that of {student}, but its name is {name}, who may be someone else or a "
        "group. Correct the roster, or copy the file into a folder named with the right ID.",
        student=f"{student.id} {student.name}".strip(),
        name=name,
    )
    return HandIn(file, remark=reason)


def _unknown_number(file: File, label: Label) -> HandIn:
    reason = Phrase(
        "Nobody on the roster has its {system} number. "
        "Download the roster again, for this assignment.",
        system=label.system,
    )
    return HandIn(file, None, label, reason)


def _may_be(written: str, listed: str, is_exact: bool) -> bool:
    """Whether a download could write the listed name so: with a word more or less, say."""
    letters, words = "".join(_words(written)), _words(listed)
    if not is_exact and letters.isascii() != "".join(words).isascii():
        return True  # the instructor's own list may be in another script
    ascii_only = [re.sub(r"[^a-z0-9]", "", word) for word in plain(listed).split()]
    pieces = "|".join(map(re.escape, filter(None, words + ascii_only)))
    leftover = letters
    for word in sorted(words, key=len, reverse=True):
        if word not in leftover:
            return not re.sub(pieces, "", letters)
        leftover = leftover.replace(word, " ", 1)
    return True


def _words(name: str) -> list[str]:
    """Without accents, which some downloads drop."""
    bare = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", plain(name)))
    return re.findall(r"[^\W_]+", unicodedata.normalize("NFC", bare))
