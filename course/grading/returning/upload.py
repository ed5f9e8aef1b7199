"""upload/: the grades and the feedback, as the system whose export is the roster takes them."""

import io
import zipfile
from collections import defaultdict
from dataclasses import dataclass, field

from prfkit.files import number_in, quoted
from prfkit.text import Phrase, _

from ...lms import Export, Row
from ...publishing.assignment import Assignment
from ..folder import Folder, slug_of, write_whole
from ..gradebook.history import History
from ..gradebook.results import Result, total_points
from ..gradebook.spreadsheet import as_csv
from ..intake.roster import Roster

FILES = ("*-grades.csv", "*-feedback.zip", "left-out.csv")


@dataclass
class Upload:
    lines: list[str] = field(default_factory=list)  # what was written, or why nothing was
    left_out: dict[Phrase, list[str]] = field(default_factory=lambda: defaultdict(list))


def column_for(export: Export, assignment: Assignment, wanted: str | None) -> str:
    titles = [part for title in assignment.title.values() for part in title.split("·")]
    return export.column([assignment.name, *titles], wanted)


def clear_upload(folder: Folder) -> None:
    """An old file must not be taken for today's."""
    for pattern in FILES:
        for path in (folder.path / "upload").glob(pattern):
            if path.name.split("-")[0] in ("canvas", "moodle", "left"):
                path.unlink()


def write_upload(
    folder: Folder,
    roster: Roster | None,
    wanted: str | None,
    results: list[Result],
    history: History,
    assignment: Assignment,
) -> Upload:
    upload = Upload()
    clear_upload(folder)
    if not roster or not (export := roster.export):
        return upload
    try:
        column = column_for(export, assignment, wanted)
    except ValueError as problem:
        return Upload([_("Nothing was written for upload. {problem}", problem=problem)])

    rows = {slug_of(student.id): student.row for student in roster.students}
    graded, pages, ours, scales = [], {}, total_points(assignment), set()
    for result in results:
        record, row = result.record, rows.get(result.record.slug, {})
        most = export.most(row, column) or ours
        totals = history.ever(record.slug, "total") - {None}
        given = {_grade(total or 0, ours, most) for total in totals}
        if reason := _why_not(result, row, export, column, given):
            upload.left_out[reason].append(record.student_id)
            continue
        graded.append((row, f"{_grade(result.total or 0, ours, most):g}"))
        scales |= {most} - {ours}
        name = f"{assignment.name}-feedback.html"
        if path := export.feedback_path(row, record.downloaded_as, name):
            pages[path] = folder.feedback(record)
        else:
            reason = Phrase("Only the feedback is left out: it needs a file handed in on Canvas.")
            upload.left_out[reason].append(record.student_id)

    stem = f"upload/{export.system.lower()}"
    if graded:
        table = as_csv(export.grades(column, graded), export.encoding)
        write_whole(folder.path / f"{stem}-grades.csv", table)
        title = quoted(export.table.headers[column])
        line = Phrase("Grades in {path}: {count}, for the column {title}.")
        upload.lines.append(_(line, path=f"{stem}-grades.csv", count=len(graded), title=title))
    for most in scales:
        line = Phrase("They are scaled from {ours} points to the {most} that {system} has.")
        upload.lines.append(_(line, ours=f"{ours:g}", most=f"{most:g}", system=export.system))
    if pages:
        with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
            for path, page in pages.items():
                archive.writestr(path, page.read_bytes())
        write_whole(folder.path / f"{stem}-feedback.zip", packed.getvalue())
        line = Phrase("Feedback pages in {path}: {count}.")
        upload.lines.append(_(line, path=f"{stem}-feedback.zip", count=len(pages)))
    left = [[each, str(reason)] for reason, ids in upload.left_out.items() for each in ids]
    write_whole(folder.path / "upload/left-out.csv", as_csv([["student_id", "reason"], *left]))
    return upload


def _grade(total: float, ours: float, most: float) -> float:
    return round(total * most / ours, 2) if ours else 0


def _why_not(
    result: Result, row: Row, export: Export, column: str, given: set[float]
) -> Phrase | None:
    """`given` holds each grade that this folder has ever had for the student."""
    if not row:
        return Phrase("Not on the roster.")
    if result.score is None:
        return Phrase("No hand-in has been graded.")
    if result.total is None:
        return Phrase("The written answer is not marked yet.")
    if result.decisions:
        return Phrase("A mark waits for your decision.")
    if (there := row.get(column, "")) not in ("", "-") and number_in(there) not in given:
        return Phrase(
            "{system} has the grade {grade}, which did not come from here. "
            "To replace it, empty that cell of the roster.",
            system=export.system,
            grade=quoted(there),
        )
    return export.obstacle(row)
