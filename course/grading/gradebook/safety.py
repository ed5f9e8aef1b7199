"""Stop, before anything is written, if the marks are not all there or could not be stored."""

import contextlib
import errno
import os
import shutil
import sqlite3
from collections.abc import Iterator

from sqlalchemy.exc import DBAPIError

from prfkit.text import _
from prfkit.text.cells import quoted

from ..folder import Folder

LEAST_FREE = 10**6  # bytes, beside room for the gradebook's journal
HAND_INS = """
    SELECT name, student_id FROM submitted_assignment
    JOIN assignment ON assignment.id = assignment_id
"""


def require_whole(folder: Folder, offered: set[str]) -> None:
    """A folder that has been graded is never taken for a new one. `offered` have files today."""
    path, records = folder.path / "gradebook.db", folder.records()
    graded = {slug for slug, record in records.items() if record.status == "graded"}
    size = path.stat().st_size if path.exists() else 0
    if shutil.disk_usage(folder.path).free < LEAST_FREE + size:
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
    marked = _students(folder) if size else set()
    if not marked and (graded or (not records and (folder.path / "grades.csv").exists())):
        raise ValueError(
            _(
                "{path} is missing or empty, and it held this folder's marks. Restore it from a "
                "copy, or choose a new --out: the points are still in grades.csv.",
                path=path,
            )
        )
    if lost := sorted(graded - marked):
        raise ValueError(
            _(
                "{path} lacks the marks of {students}. Restore a newer copy. Or delete their files "
                "in records/ and grade their hand-ins again.",
                path=path,
                students=quoted(*lost),
            )
        )
    if not records and marked - offered:
        raise ValueError(
            _(
                "{path} is empty, though this folder has been graded. Restore it from a copy, "
                "or grade the whole class's hand-ins.",
                path=folder.path / "records",
            )
        )


def _students(folder: Folder) -> set[str]:
    with contextlib.closing(sqlite3.connect(folder.path / "gradebook.db")) as book:
        if book.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
            raise sqlite3.DatabaseError("database disk image is malformed")
        book.execute("BEGIN IMMEDIATE")
        book.execute("PRAGMA user_version = 1")  # only a write shows that writing works
        book.rollback()
        return students_in(book, folder)


def students_in(book: sqlite3.Connection, folder: Folder) -> set[str]:
    """Those with marks in the gradebook, which must be that of the folder's assignment."""
    if not book.execute("PRAGMA table_info(submitted_assignment)").fetchone():
        return set()
    rows = book.execute(HAND_INS).fetchall()
    if others := sorted({name for name, _slug in rows} - {folder.state["assignment"]}):
        raise ValueError(
            _(
                "{path} holds the marks of {other}. Restore this folder's own from a copy.",
                path=folder.path / "gradebook.db",
                other=others[0],
            )
        )
    return {slug for _name, slug in rows}


@contextlib.contextmanager
def database_errors(folder: Folder) -> Iterator[None]:
    """Each becomes one line that names its cause."""
    try:
        yield
    except (sqlite3.Error, DBAPIError) as raised:
        error = getattr(raised, "orig", raised)
        path = folder.path / "gradebook.db"
        match getattr(error, "sqlite_errorcode", 0) & 0xFF:
            case sqlite3.SQLITE_FULL:
                raise OSError(errno.ENOSPC, str(error)) from None
            case sqlite3.SQLITE_READONLY | sqlite3.SQLITE_CANTOPEN | sqlite3.SQLITE_PERM:
                text = _("{path} or its folder is read-only. Allow writing to both.", path=path)
            case sqlite3.SQLITE_BUSY:
                text = _("Another program is writing to {path}. Close it and try again.", path=path)
            case _:
                text = _(
                    "{path} cannot be used: {error}. "
                    "Restore it from a copy, or choose a new --out.",
                    path=path,
                    error=error,
                )
        raise ValueError(text) from None
