"""Bring an output folder of an earlier format up to date. If interrupted, it can be run again."""

from dataclasses import replace

from prfkit.text.cells import number_in

from ...lms import header_key, read_table
from ...publishing.assignment import Assignment
from ..folder import Folder, slug_of
from .history import History
from .spreadsheet import LAST_WRITTEN


def migrate(folder: Folder, assignment: Assignment) -> None:
    if folder.state["format"] < 2:
        _to_format_2(folder, assignment)
    if folder.state["format"] < 3:
        _to_format_3(folder, assignment)


def _to_format_3(folder: Folder, assignment: Assignment) -> None:
    for record in folder.records().values():
        if record.downloaded_as:
            record.uploaded_as = record.path.partition(f"{record.downloaded_as}_")[2].split("/")[0]
        if not assignment.is_run:  # it was run all the same, and its ID held against it
            record = replace(record, source_digest="", other_ids=[], typed_id="", contested_id="")
        folder.save(record)
    folder.remember(format=3)


def _to_format_2(folder: Folder, assignment: Assignment) -> None:
    for record in folder.records().values():
        # The file's date was not kept, but one from before it was graded is no newer.
        if (graded := folder.notebook("autograded", record.slug)).exists():
            folder.save(replace(record, modified=graded.stat().st_mtime))
    if (own := folder.path / "history.csv").exists():  # format 1 wrote none
        own.rename(own.with_name("history.yours.csv"))
    history = History(folder, assignment)
    if (last := folder.path / LAST_WRITTEN).exists() and not history.editions:
        columns = ["score", *(item.name for item in assignment.items)]
        rows = read_table(last, ("studentid",)).rows.values()
        marks = {
            slug_of(row["studentid"].removeprefix("'")): {
                name: number_in(row.get(header_key(name), "")) for name in columns
            }
            for row in rows
        }
        history.add(marks, [])
    folder.remember(format=2)
