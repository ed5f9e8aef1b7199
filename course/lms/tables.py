"""A table with a header, from a CSV or xlsx file."""

import re
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from prfkit.files import opened, trimmed
from prfkit.inputs import plain
from prfkit.text import _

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
    with opened(path, None) as (_file, sheets):
        found = [
            (len(row), -number, index)
            for index, sheet in enumerate(sheets)
            for number, row in enumerate(sheet.top, 1)
            if set(map(header_key, row)) & set(id_keys)
        ]
        if not found:
            raise ValueError(
                _("{name} has no student_id column. Put that name above the IDs.", name=path.name)
            )
        _width, negated, index = max(found)
        header, *rows = islice(sheets[index].rows(), -negated - 1, None)
    keys = list(map(header_key, header))
    return Table(
        {key: text for key, text in zip(keys, header, strict=True) if key},
        {
            number: {key: trimmed(cell) for key, cell in zip(keys, row, strict=False) if key}
            for number, row in enumerate(rows, 1 - negated)
        },
    )
