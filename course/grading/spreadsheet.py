"""Write grades.csv for Excel, and take back any marks that were typed into it."""

import csv
import io
import itertools
from pathlib import Path

from prfkit.coursework import normal_id
from prfkit.files import number_in, quoted
from prfkit.labels import plain

from ..publishing.assignment import Assignment
from .folder import Folder, slug_of, write_whole
from .gradebook import Gradebook
from .results import Result, automatic_points
from .roster import header_key, table_rows

LAST_WRITTEN = Path("records", "grades.csv")


def write_grades(
    folder: Folder, results: list[Result], assignment: Assignment, language: str
) -> None:
    names = [item.name for item in assignment.items]
    table = io.StringIO()
    table.write("\ufeff")  # without this mark, Excel garbles Japanese
    writer = csv.writer(table)
    writer.writerow(["student_id", "name", "status", "score", "max_score", *names, "notes"])
    for result in results:
        record = result.record
        points = [result.marks[name].points if result.marks else None for name in names]
        numbers = [result.score, automatic_points(assignment), *points]
        writer.writerow(
            [
                *map(_as_text, [record.student_id, record.name, record.status]),
                *("" if number is None else f"{number:g}" for number in numbers),
                _as_text(result.remarks(language)),
            ]
        )
    for path in Path("grades.csv"), LAST_WRITTEN:
        write_whole(folder.path / path, table.getvalue())


def take_typed_marks(folder: Folder, book: Gradebook, assignment: Assignment) -> str | None:
    """If grades.csv was edited, move its new marks to the gradebook, keep it, and say so."""
    edited, original = folder.path / "grades.csv", folder.path / LAST_WRITTEN
    if not (edited.exists() and original.exists()) or edited.read_bytes() == original.read_bytes():
        return None
    before, graded, typed = _by_student(original), book.students(), []
    unpadded = {key.lstrip("0"): key for key in before}  # Excel saves 007 as 7
    for key, row in _by_student(edited).items():
        key = key if key in before else unpadded.get(key, key)
        for item in assignment.items if key in before and slug_of(key) in graded else []:
            cell = row.get(header_key(item.name), "")
            points = number_in(cell)
            old = number_in(before[key].get(header_key(item.name), ""))
            if not cell or (points is not None and points == old):
                continue
            if points is None or not 0 <= points <= item.points:
                raise ValueError(
                    f"{edited}: {item.name} of {quoted(key)} is {quoted(cell)}. "
                    f"Enter a number from 0 to {item.points:g}."
                )
            typed.append((slug_of(key), item.name, points))
    for mark in typed:
        book.mark_by_hand(*mark)
    copies = (folder.path / f"grades.edited-{number}.csv" for number in itertools.count(1))
    kept = edited.rename(next(path for path in copies if not path.exists()))
    edited.write_bytes(original.read_bytes())
    return f"Marks taken from your edits to grades.csv: {len(typed)}. That file is now {kept.name}."


def _by_student(path: Path) -> dict[str, dict[str, str]]:
    rows = (row for _number, row in table_rows(path, ("studentid",)))
    return {normal_id(row.get("studentid", "").removeprefix("'")): row for row in rows}


def _as_text(cell: str) -> str:
    """A spreadsheet would run a cell that starts like a formula."""
    return f"'{cell}" if plain(cell).startswith(("=", "+", "-", "@")) else cell
