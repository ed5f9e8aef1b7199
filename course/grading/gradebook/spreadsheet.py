"""grades.csv and history.csv, written so that Excel opens them safely."""

import csv
import io
import itertools
from collections.abc import Iterable
from pathlib import Path

from prfkit.labels import plain

from ...publishing.assignment import Assignment
from ..folder import Folder, write_whole
from .history import History, arrows
from .results import Result, automatic_points, total_points

LAST_WRITTEN = Path("records", "grades.csv")


def as_csv(rows: Iterable[Iterable[str | float | None]], encoding: str = "utf-8-sig") -> bytes:
    """By default with a byte order mark, without which Excel garbles Japanese."""
    table = io.StringIO()
    csv.writer(table).writerows(map(_cell, row) for row in rows)
    return table.getvalue().encode(encoding)


def _cell(value: str | float | None) -> str:
    if not isinstance(value, str):
        return "" if value is None else f"{value:g}"
    # A spreadsheet would run a cell that starts like a formula. A lone "-" is Moodle's "never".
    return f"'{value}" if plain(value).startswith(("=", "+", "-", "@")) and value != "-" else value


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
    write_whole(path, content)
    return path


def write_grades(
    folder: Folder, results: list[Result], assignment: Assignment, edition: int, language: str
) -> None:
    names = [item.name for item in assignment.items]
    header = ["student_id", "name", "status", "score", "max_score", *names, "notes"]
    rows: list[Iterable[str | float | None]] = [[*header, "total", "max_total", "late", "row_key"]]
    for number, result in enumerate(results, 1):
        record, points = result.record, result.points
        rows.append(
            [
                *(record.student_id, record.name, record.status),
                *(result.score, automatic_points(assignment), *map(points.get, names)),
                *(result.remarks(language), result.total, total_points(assignment)),
                {True: "yes", False: "no", None: ""}[record.is_late],
                f"e{edition}r{number}",
            ]
        )
    for path in Path("grades.csv"), LAST_WRITTEN:
        write_whole(folder.path / path, as_csv(rows))


def write_history(folder: Folder, history: History, language: str) -> None:
    rows = [
        [edition["time"], change["student_id"], arrows(change), change["reason"][language]]
        for edition in history.editions
        for change in edition["changes"]
    ]
    header = ["time", "student_id", "change", "reason"]
    write_whole(folder.path / "history.csv", as_csv([header, *rows]))
