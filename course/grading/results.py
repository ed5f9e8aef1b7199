"""Each student's record joined to their marks: what the three reports are made from."""

from collections import defaultdict
from dataclasses import dataclass

from prfkit.text import Phrase

from ..publishing.assignment import Assignment
from ..questions import Numbers
from .folder import Record
from .gradebook import Gradebook, Mark

LEAST_SHARED_VALUES = 4  # fewer could be the same by chance


@dataclass
class Result:
    record: Record
    marks: dict[str, Mark]  # empty unless graded
    score: float | None  # of the automatic part
    flags: list[Phrase]
    notes: list[Phrase]

    def remarks(self, language: str) -> str:
        """Everything the instructor should know, the flags first."""
        flags = [Phrase("FLAG: {flag}", flag=flag) for flag in self.flags]
        return " ".join(text[language] for text in flags + self.notes)


def automatic_points(assignment: Assignment) -> float:
    return sum(item.points for item in assignment.items if not item.is_written)


def results_of(records: list[Record], book: Gradebook, assignment: Assignment) -> list[Result]:
    results = [_result(record, book, assignment) for record in records]
    _flag_shared_values(results, assignment)
    return results


def _result(record: Record, book: Gradebook, assignment: Assignment) -> Result:
    notes = record.notes + record.file_notes
    if record.status != "graded":
        return Result(record, {}, None, [], notes)
    marks = book.marks(record.slug)
    if record.source_digest != assignment.digest:
        notes.append(Phrase("Graded before the assignment's source last changed."))
    for item in assignment.items:
        if marks[item.name].needs_review:
            notes.append(
                Phrase(
                    "{name} was marked by hand before this file came in. Look at it again.",
                    name=item.name,
                )
            )
        elif marks[item.name].by_hand and not item.is_written:
            notes.append(Phrase("{name} was marked by hand.", name=item.name))
    score = sum(marks[item.name].points or 0 for item in assignment.items if not item.is_written)
    return Result(record, marks, score, list(record.flags), notes)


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
            if faults(result) > faults(origin):
                result.flags.append(
                    Phrase(
                        "The personal answers are the same as those of {other}.",
                        other=origin.record.student_id,
                    )
                )
