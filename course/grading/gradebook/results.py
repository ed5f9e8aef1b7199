"""Each student's record joined to their marks: what the three reports are made from."""

from collections import defaultdict
from dataclasses import dataclass, field

from prfkit.text import Phrase

from ...publishing.assignment import Assignment, Item
from ...questions import Numbers
from ..dilemmas import ARRIVED, BLANK, KEEP, LACKING, REPLACE, Dilemma, key_of
from ..folder import Record
from .book import Gradebook, Mark

LEAST_SHARED_VALUES = 4  # fewer could be the same by chance


@dataclass
class Result:
    record: Record
    notes: list[Phrase]
    marks: dict[str, Mark] = field(default_factory=dict)  # empty unless graded
    comments: dict[str, list[str]] = field(default_factory=dict)  # by item; "" for the whole
    old_comments: list[str] = field(default_factory=list)  # the cells that they stand under
    score: float | None = None  # of the automatic part
    total: float | None = None  # once everything is marked
    flags: list[Phrase] = field(default_factory=list)
    decisions: list[Phrase] = field(default_factory=list)
    dilemma: Dilemma | None = None  # the one that the column `decision` is about
    is_total_stale: bool = False

    def ask(self, dilemma: Dilemma) -> str:
        """The instructor's answer, or "". The table has room for one open dilemma at a time."""
        answer = self.record.answers.get(dilemma.key, "")
        if answer != REPLACE and (not self.dilemma or self.answer):
            self.dilemma = dilemma
            self.decisions += [] if answer else [dilemma.text]
        return answer

    @property
    def answer(self) -> str:
        return self.record.answers.get(self.dilemma.key, "") if self.dilemma else ""

    @property
    def points(self) -> dict[str, float | None]:
        """The numbers of its row, as grades.csv rounds them."""
        exact = {name: mark.points for name, mark in self.marks.items()}
        exact |= {"score": self.score, "total": self.total}
        return {name: None if x is None else float(f"{x:g}") for name, x in exact.items()}

    @property
    def needs_a_look(self) -> bool:
        record = self.record
        return bool(self.flags or self.decisions or record.setback) or record.status == "failed"

    @property
    def remarks(self) -> str:
        """Everything the instructor should know, the flags first."""
        flags = [Phrase("FLAG: {flag}", flag=flag) for flag in self.flags]
        decisions = [Phrase("DECIDE: {question}", question=each) for each in self.decisions]
        return " ".join(map(str, flags + decisions + self.notes))


def automatic_points(assignment: Assignment) -> float:
    return sum(item.points for item in assignment.items if not item.is_written)


def total_points(assignment: Assignment) -> float:
    return sum(item.points for item in assignment.items)


def results_of(records: list[Record], book: Gradebook, assignment: Assignment) -> list[Result]:
    results = [_result(record, book, assignment) for record in records]
    _flag_shared_values(results, assignment)
    return results


def _result(record: Record, book: Gradebook, assignment: Assignment) -> Result:
    result = Result(record, record.notes + record.file_notes)
    if record.status == "graded":
        _add_marks(result, book, assignment)
    if record.lacking and result.marks and result.score != automatic_points(assignment):
        text = Phrase(
            "The notebook imports {names}, which is not installed here, and that may have cost "
            "points. Install it and grade again, or check the marks and type keep in the column "
            "decision.",
            names=", ".join(record.lacking),
        )
        result.ask(Dilemma(key_of(LACKING, record.standing, *record.lacking), text))
    if record.blank:
        text = Phrase(
            "A notebook with no answers came after the graded one. In the column decision, type "
            "keep to leave the marks, or replace to grade it."
        )
        result.ask(Dilemma(key_of(BLANK, record.blank, record.file_digest), text))
    if record.total is not None:
        result.total = record.total
        result.notes.append(Phrase("The total was given by hand."))
        if not record.standing.startswith(record.total_for):
            text = Phrase(
                "You gave a total of {points} before this hand-in came. In the column decision, "
                "type keep to leave it, or replace to mark the hand-in.",
                points=f"{record.total:g}",
            )
            result.is_total_stale = (
                result.ask(Dilemma(key_of(ARRIVED, record.standing), text)) != KEEP
            )
    return result


def _add_marks(result: Result, book: Gradebook, assignment: Assignment) -> None:
    record = result.record
    result.marks = book.marks(record.slug)
    result.comments, result.old_comments = book.comments(record.slug)
    if result.old_comments:
        names = ", ".join(result.old_comments)
        result.notes.append(Phrase("Comments on earlier work are not sent: {names}.", names=names))
    result.flags = list(record.flags)
    if record.is_model_answer:
        result.flags.append(Phrase("This notebook is a model answer, written by --solved-for."))
    if record.setback:
        result.notes.insert(0, record.setback)
    if record.source_digest != assignment.digest:
        result.notes.append(Phrase("Graded before the assignment's source last changed."))
    for item in assignment.items:
        mark = result.marks[item.name]
        if mark.needs_review:
            result.decisions.append(_decision(item, mark))
        elif mark.by_hand and not item.is_written:
            result.notes.append(Phrase("{name} was marked by hand.", name=item.name))
    points = {item: result.marks[item.name].points for item in assignment.items}
    result.score = sum(x or 0 for item, x in points.items() if not item.is_written)
    if None not in points.values():
        result.total = sum(x or 0 for x in points.values())


def _decision(item: Item, mark: Mark) -> Phrase:
    if item.is_written:
        return Phrase(
            "You gave {name} {points} before the work on it changed. Look at it again.",
            name=item.name,
            points=f"{mark.points:g}",
        )
    return Phrase(
        "You gave {name} {points} before it was graded again. It now earns {automatic} by itself.",
        name=item.name,
        points=f"{mark.points:g}",
        automatic=f"{mark.automatic or 0:g}",
    )


def _flag_shared_values(results: list[Result], assignment: Assignment) -> None:
    """Find numbers typed in from a classmate's notebook, under the student's own ID."""
    personal = [name for name, kind in assignment.questions.items() if isinstance(kind, Numbers)]

    def faults(result: Result) -> int:
        return sum(len(result.record.findings.get(name, [])) for name in personal)

    groups = defaultdict(list)
    for result in results:
        values = result.record.personal_values
        if result.marks and not result.flags and len(set(values)) >= LEAST_SHARED_VALUES:
            groups[tuple(values)].append(result)
    for group in groups.values():
        origin = min(group, key=faults)
        for result in group:
            if faults(result) > faults(origin) and not result.record.accepted_ids:
                result.flags.append(
                    Phrase(
                        "The personal answers are the same as those of {other}.",
                        other=origin.record.student_id,
                    )
                )
