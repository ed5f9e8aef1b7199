"""Join the files into a row for each student."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from pathlib import Path

from prfkit.inputs import first_few
from prfkit.text import Phrase, _
from prfkit.text.cells import printable

from ...lms import labels_in
from ...publishing.syllabus import Course
from ..intake.files import File, files_in
from ..intake.owners import owners_of_lessons
from ..intake.roster import Roster, Student
from .questions import Mistake, Question, questions_of
from .reading import SOLVED, Reading, Reply, read

SUFFIXES = (".ipynb", ".json")
OURS = re.compile(r"\.prfkit-.*|prfkit-.*\.whl")  # lists, locks and the wheel


@dataclass
class Answer:
    """The best of a student's replies to one question, with the mistakes of them all."""

    is_right: bool = False
    has_history: bool = False
    mistakes: set[Mistake | None] = field(default_factory=set)  # None is any that has no name


@dataclass
class Row:
    student: Student
    is_off_roster: bool = False
    files: dict[str, Reading] = field(default_factory=dict)
    answers: dict[Question, Answer] = field(default_factory=dict)
    typed: set[Question] = field(default_factory=set)
    unknown: set[str] = field(default_factory=set)  # the ids of answers that no lesson asks for

    def add(self, reply: Reply, question: Question | None) -> None:
        is_tried = reply.status in ("right", "wrong") or bool(reply.mistakes)
        if question and is_tried:
            answer = self.answers.setdefault(question, Answer())
            answer.is_right |= reply.status == "right"
            answer.has_history |= reply.has_history
            for message in reply.mistakes or [""] * (reply.status == "wrong"):
                answer.mistakes.update(question.named_in(message) or [None])
        elif is_tried:
            self.unknown.add(reply.id)
        elif question and reply.status == "typed":
            self.typed.add(question)

    def status(self, question: Question) -> str:
        if not (answer := self.answers.get(question)):
            return ""
        return "right" if answer.is_right else "guessed" if question.is_guess else "wrong"

    def tried(self, lesson: str = "") -> int:
        return sum(question.lesson.startswith(lesson) for question in self.answers)

    @property
    def right(self) -> int:
        return sum(answer.is_right for answer in self.answers.values())

    @property
    def notes(self) -> str:
        unread = sum(bool(x.fault) for x in self.files.values())
        solved = sum(x.left_out is SOLVED for x in self.files.values())
        typed = sorted(question.id for question in self.typed - set(self.answers))
        ids = ", ".join(first_few(typed, 5))
        is_blank = len(self.files) > unread and not (self.answers or self.unknown)
        notes = {
            _("Not on the roster."): self.is_off_roster,
            _("Nothing handed in."): not self.files,
            _("Nothing answered."): is_blank,
            _("Files that could not be read: {n}.", n=unread): unread,
            _("Solved editions, not counted: {n}.", n=solved): solved,
            _("Typed, but saved with no reply: {ids}.", ids=ids): typed,
            _("Answers outside these lessons: {n}.", n=len(self.unknown)): self.unknown,
        }
        return " ".join(note for note, applies in notes.items() if applies)


@dataclass(frozen=True)
class Class:
    rows: list[Row]
    questions: list[Question]  # in teaching order; a retired one only if somebody tried it
    files: dict[str, Reading]

    @property
    def asked(self) -> Counter[str]:
        """How many questions each lesson has today."""
        return Counter(x.lesson for x in self.questions if not x.is_retired)

    @property
    def unread(self) -> dict[Phrase, list[str]]:
        return _by_cause({path: x.fault for path, x in self.files.items()})

    @property
    def left_out(self) -> dict[Phrase, list[str]]:
        return _by_cause({path: x.left_out for path, x in self.files.items()})

    @property
    def unknown(self) -> list[str]:
        return sorted({name for row in self.rows for name in row.unknown})


def gather(
    sources: list[Path], roster: Roster | None, course: Course, ignored: list[Path]
) -> Class:
    questions = questions_of([*map(course.lesson, course.lessons)])
    stems = [x.stem for x in course.lessons]
    handed_out = {path.name for path in course.all_files.values()}  # it comes back with the rest
    rows = {(x.key, x.name): Row(x) for x in (roster.students if roster else [])}
    files: dict[str, Reading] = {}
    for source in sources:
        readings = {x: y for x, y in _readings(source, ignored) if x.parts[-1] not in handed_out}
        paths = {file: _path(file, source) if sources[1:] else file.path for file in readings}
        files |= {paths[file]: reading for file, reading in readings.items()}
        handed_in = [file for file, x in readings.items() if x.replies or _is_somebodys(file)]
        students = owners_of_lessons(handed_in, source, roster, stems)
        for file, student in zip(handed_in, students, strict=True):
            if not (student or readings[file].replies):
                continue
            student = student or Student(paths[file])
            row = rows.setdefault((student.key, student.name), Row(student, bool(roster)))
            row.files[paths[file]] = readings[file]
            for reply in readings[file].replies:
                row.add(reply, questions.get(reply.id))
    tried = {question for row in rows.values() for question in row.answers}
    shown = [x for x in dict.fromkeys(questions.values()) if x in tried or not x.is_retired]
    return Class(sorted(rows.values(), key=_place), shown, files)


def _readings(source: Path, ignored: list[Path]) -> list[tuple[File, Reading]]:
    is_one_file = source.is_file() and source.suffix.lower() != ".zip"
    skipped = {path.resolve() for path in ignored}
    with files_in(source, is_one_file=is_one_file, zipped=SUFFIXES, most_zipped=None) as files:
        wanted = [
            x for x in files if not source.is_dir() or source.resolve() / x.path not in skipped
        ]
        wanted = [x for x in wanted if not OURS.fullmatch(x.parts[-1])]
        return [(file, reading) for file in wanted if (reading := read(file))]


def _is_somebodys(file: File) -> bool:
    """Unlike a README or an LMS's own list, beside the students' files."""
    is_work = file.path.lower().endswith((*SUFFIXES, ".zip", ".pdf"))
    return is_work or len(file.parts) > 1 or bool(labels_in(file.path))


def _path(file: File, source: Path) -> str:
    is_itself = source.is_file() and file.path == printable(source.name)
    return printable(source.as_posix()) + f"/{file.path}" * (not is_itself)


def _by_cause(causes: dict[str, Phrase | None]) -> dict[Phrase, list[str]]:
    paths = defaultdict(list)
    for path, cause in causes.items():
        if cause:
            paths[cause].append(path)
    return paths


def _place(row: Row) -> tuple[bool, str]:
    return row.is_off_roster, row.student.name.casefold() or row.student.key
