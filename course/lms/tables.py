"""A table with a header, from a CSV or xlsx file."""

import re
from dataclasses import dataclass
from pathlib import Path

from prfkit import files
from prfkit.inputs import plain
from prfkit.text import _
from prfkit.text.cells import trimmed

Row = dict[str, str]  # by `header_key`


@dataclass(frozen=True)
class Table:
    headers: dict[str, str]  # from each key to the header as it was written
    rows: dict[int, Row]  # by the number that a spreadsheet shows

    def find(self, *keys: str) -> str:
        """The first of these that is a column, or ""."""
        return next((key for key in keys if key in self.headers), "")


def header_key(header: str) -> str:
    return re.sub(r"[\s_#]", "", plain(trimmed(header)))


def read_table(path: Path, id_keys: tuple[str, ...]) -> Table:
    """The rows below the first one that holds any of these headers."""
    table = files.read_table(path, files.Sought(id_keys, enough=1))
    keys = [header_key(column.name) for column in table.columns]
    if not set(keys) & set(id_keys):
        raise ValueError(
            _("{name} has no student_id column. Put that name above the IDs.", name=path.name)
        )
    return Table(
        {key: column.name for key, column in zip(keys, table.columns, strict=True) if key},
        {
            number: {key: trimmed(cell) for key, cell in zip(keys, row, strict=True) if key}
            for number, row in table.rows()
        },
    )
