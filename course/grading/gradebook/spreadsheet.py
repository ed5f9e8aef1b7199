"""grades.csv and history.csv, written so that Excel opens them safely."""

import csv
import io
import itertools
from collections.abc import Iterable
from pathlib import Path

from prfkit.text.writing import as_cell

from ...publishing import output
from ...publishing.assignment import Assignment
from ..folder import Folder
from .history import History, arrows
from .results import Result, automatic_points, total_points

LAST_WRITTEN = Path("records", "grades.csv")


def as_csv(rows: Iterable[Iterable[str | float | None]], encoding: str = "utf-8-sig") -> bytes:
    """By default with a byte order mark, without which Excel garbles Japanese."""
    table = io.StringIO()
    csv.writer(table).writerows(map(_cell, row) for row in rows)
    return table.getvalue().encode(encoding)


def _cell(value: str | float | None) -> str:
    return as_cell(value) if isinstance(value, str) else "" if value is None else f"{value:g}"


def edits(folder: Folder) -> bytes | None:
    """grades.csv, if it is not as it was last written."""
    path, original = folder.path / "grades.csv", folder.path / LAST_WRITTEN
    if not (path.exists() and original.exists()):
        return None
    content = path.read_bytes()
    return None if content == original.read_bytes() else content


def keep_edited(folder: Folder, content: bytes) -> Path:
    for number in itertools.count(1):
        path = folder.path / f"grades.edited-{number}.csv"
        if not path.exists() or path.read_bytes() == content:
            break
    output.write(path, content)
    return path


def write_grades(
    folder: Folder, results: list[Result], assignment: Assignment, edition: int
) -> None:
    names = [item.name for item in assignment.items]
    header = ["student_id", "name", "status", "score", "max_score", *names, "notes"]
    rows: list[Iterable[str | float | None]] = [
        [*header, "total", "max_total", "late", "decision", "row_key"]
    ]
    for number, result in enumerate(results, 1):
        record, points = result.record, result.points
        rows.append(
            [
                *(record.student_id, record.name, record.status),
                *(result.score, automatic_points(assignment), *map(points.get, names)),
                *(result.remarks, result.total, total_points(assignment)),
                {True: "yes", False: "no", None: ""}[record.is_late],
                result.answer,
                f"e{edition}r{number}{f'-{result.dilemma.key}' if result.dilemma else ''}",
            ]
        )
    for path in Path("grades.csv"), LAST_WRITTEN:
        output.write(folder.path / path, as_csv(rows))


def write_history(folder: Folder, history: History) -> None:
    rows = [
        [edition["time"], change["student_id"], arrows(change), str(change["reason"])]
        for edition in history.editions
        for change in edition["changes"]
    ]
    header = ["time", "student_id", "change", "reason"]
    folder.write(folder.path / "history.csv", as_csv([header, *rows]))
