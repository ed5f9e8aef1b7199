"""Open a source, tell its format by its first bytes, and refuse what cannot be read."""

import gzip
import os
import stat
import sys
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, BinaryIO

from ..text import Phrase, _
from .delimited import text_sheets
from .frames import frame_sheet, is_frame
from .limit import damaged, require_small
from .parquet import parquet_sheet
from .sheets import Sheet, printable

Source = Any  # a path, "-" for standard input, a DataFrame, or a dict of columns
BLOCK = 1 << 20
COMPRESSED = Phrase("{name} is compressed, and not by gzip alone. Unpack it first.")
OTHER_FORMATS = {
    b"%PDF-": Phrase("{name} is a PDF. Save the table it was made from as CSV or xlsx."),
    b"\xd0\xcf\x11\xe0": Phrase(
        "{name} is an old .xls workbook, or has a password. Save it as CSV, or as xlsx without one."
    ),
    **dict.fromkeys([b"\x1f\x8b", b"BZh9", b"\xfd7zXZ", b"\x28\xb5\x2f\xfd"], COMPRESSED),
}


@dataclass(frozen=True)
class Renamed:
    """A file that messages call by another name than its path's, as an uploaded one."""

    path: Path
    name: str

    def __fspath__(self) -> str:
        return str(self.path)


def name_of(source: Source) -> str:
    if isinstance(source, Renamed):
        return source.name
    if is_frame(source):
        return type(source).__name__
    if not isinstance(source, str | os.PathLike):
        raise ValueError(
            _(
                "A {kind} cannot be read. Pass a path, a DataFrame or a dict of columns.",
                kind=type(source).__name__,
            )
        )
    return _("standard input") if source == "-" else printable(Path(source).name)


@contextmanager
def opened(source: Source, encoding: str | None) -> Iterator[tuple[BinaryIO | None, list[Sheet]]]:
    """The open file, if it is one, and the sheets that it may hold a table in."""
    name = name_of(source)
    if is_frame(source):
        yield None, [frame_sheet(source)]
        return
    with ExitStack() as stack:
        file = _unpacked(source, name, stack)
        start = _start(file)
        for signature, message in OTHER_FORMATS.items():
            if start.startswith(signature):
                raise ValueError(_(message, name=name))
        if start.startswith(b"PK\x03\x04"):
            from .workbooks import worksheets  # openpyxl is slow to import

            yield file, stack.enter_context(worksheets(file, name))
        elif start.startswith(b"PAR1\x15"):
            yield file, [parquet_sheet(file, name)]
        else:
            yield file, stack.enter_context(text_sheets(file, name, encoding))


def _unpacked(source: Source, name: str, stack: ExitStack) -> BinaryIO:
    """A file that can be read again and again, which a pipe cannot."""
    shown = printable(str(source))
    try:
        if source == "-":
            if sys.stdin is None or sys.stdin.isatty():
                raise ValueError(_("Nothing is piped in. Name a file, or pipe one into prfkit."))
            file = _copy(sys.stdin.buffer, name, stack)
        else:
            path = Path(source).expanduser()
            mode = path.stat().st_mode
            if stat.S_ISDIR(mode):
                problem = _("{path} is a folder. Name a CSV or xlsx file in it.", path=shown)
                raise ValueError(problem)
            file = stack.enter_context(path.open("rb"))
            file = file if stat.S_ISREG(mode) else _copy(file, name, stack)
        require_small(file.seek(0, os.SEEK_END), name)
        if _start(file).startswith(b"\x1f\x8b"):
            return _copy(stack.enter_context(gzip.open(file)), name, stack)
        return file
    except (gzip.BadGzipFile, EOFError, zlib.error):
        raise damaged(name) from None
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


def _copy(stream: Any, name: str, stack: ExitStack) -> BinaryIO:
    copy: BinaryIO = stack.enter_context(tempfile.TemporaryFile())  # noqa: SIM115
    while block := stream.read(BLOCK):
        require_small(copy.tell() + len(block), name)
        copy.write(block)
    return copy


def _start(file: BinaryIO) -> bytes:
    file.seek(0)
    start = file.read(8)
    file.seek(0)
    return start
