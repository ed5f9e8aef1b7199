"""Open a path, tell its format by its first bytes, and refuse what cannot be read."""

import io
import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from ..text import Phrase, _
from .delimited import text_sheets
from .sheets import Sheet, printable

MOST_BYTES = 500_000_000
OTHER_FORMATS = {
    b"%PDF-": Phrase("{name} is a PDF. Save the table it was made from as CSV or xlsx."),
    b"\xd0\xcf\x11\xe0": Phrase(
        "{name} is an old .xls workbook, or has a password. Save it as CSV, or as xlsx without one."
    ),
    b"\x1f\x8b": Phrase("{name} is compressed. Unpack it first."),
}


@contextmanager
def opened(path: Path, encoding: str | None) -> Iterator[tuple[BinaryIO, list[Sheet]]]:
    """The open file, and the sheets that it may hold a table in."""
    name = printable(path.name)
    with _binary(path) as file:
        size = file.seek(0, os.SEEK_END)
        require_small(size, name)
        file.seek(0)
        start = file.read(8)
        for signature, message in OTHER_FORMATS.items():
            if start.startswith(signature):
                raise ValueError(_(message, name=name))
        if start.startswith(b"PK\x03\x04"):
            from .workbooks import unpacked_size, worksheets  # openpyxl is slow to import

            require_small(unpacked_size(file, name), name)
            with worksheets(file, name) as sheets:
                yield file, sheets
        else:
            with text_sheets(file, name, encoding) as sheets:
                yield file, sheets


def require_small(size: int, name: str) -> None:
    if size > MOST_BYTES:
        raise ValueError(
            _(
                "{name} holds more than the limit of {limit} MB. "
                "Keep only the columns you need, or split the file.",
                name=name,
                limit=MOST_BYTES // 1_000_000,
            )
        )


def _binary(path: Path) -> BinaryIO:
    shown = printable(str(path))
    try:
        mode = path.stat().st_mode
        if stat.S_ISDIR(mode):
            raise ValueError(_("{path} is a folder. Name a CSV or xlsx file in it.", path=shown))
        if stat.S_ISREG(mode):
            return path.open("rb")
        with path.open("rb") as pipe:  # it can be read only once
            return io.BytesIO(pipe.read(MOST_BYTES + 1))
    except FileNotFoundError:
        raise ValueError(
            _("There is no file {path}. Check its name and its folder.", path=shown)
        ) from None
    except OSError as error:
        raise ValueError(
            _(
                "{path} cannot be opened ({reason}). "
                "Check that you may read it, and close it in other programs.",
                path=shown,
                reason=error.strerror,
            )
        ) from None
