"""The files in a folder or a zip. They are only ever read, and a zip is never unpacked."""

import contextlib
import zipfile
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import IO

from prfkit.files import printable
from prfkit.text import Phrase

from .notebooks import Unreadable

MOST_ZIP_MEGABYTES = 500
MOST_ZIP_ENTRIES = 20_000
MOST_FILE_MEGABYTES = 30
CLUTTER = {"__MACOSX", ".DS_Store", ".ipynb_checkpoints", "__pycache__", "Thumbs.db", ".git"}


@dataclass(frozen=True)
class File:
    path: str  # inside the folder or the zip
    size: int
    modified: tuple[float, ...]
    open: Callable[[], IO[bytes]]

    @property
    def parts(self) -> list[str]:
        return [part for part in self.path.split("/") if part != "."]

    @property
    def points_outside(self) -> bool:
        return ".." in self.parts or self.path.startswith("/") or self.path[1:3] == ":/"

    def read(self) -> bytes:
        if self.size > MOST_FILE_MEGABYTES * 10**6:
            raise Unreadable(Phrase("It is larger than {size} MB.", size=MOST_FILE_MEGABYTES))
        try:
            with self.open() as file:
                return file.read(MOST_FILE_MEGABYTES * 10**6)
        except (OSError, EOFError, RuntimeError, zipfile.BadZipFile, zlib.error):
            raise Unreadable(Phrase("It is damaged, locked or has a password.")) from None


@contextlib.contextmanager
def files_in(submissions: Path) -> Iterator[list[File]]:
    with contextlib.ExitStack() as stack:
        if submissions.is_dir():
            files = _folder_files(submissions)
        else:
            files = _zip_files(stack.enter_context(_open_zip(submissions)))
        files = [file for file in files if not CLUTTER.intersection(file.parts)]
        if not files:
            raise ValueError(f"{submissions} is empty. Name the folder or zip with the hand-ins.")
        yield sorted(files, key=lambda file: file.path)


def _folder_files(folder: Path) -> list[File]:
    return [
        File(
            printable(path.relative_to(folder).as_posix()),
            path.stat().st_size,
            (path.stat().st_mtime,),
            partial(_open_file, path),
        )
        for path in folder.rglob("*")
        if path.is_file()
    ]


def _open_file(path: Path) -> IO[bytes]:
    return path.open("rb")


def _open_zip(path: Path) -> zipfile.ZipFile:
    if not path.exists():
        raise ValueError(f"There is no folder or zip {path}. Check its name.")
    _require_small(path, path.stat().st_size, 0)
    try:
        archive = zipfile.ZipFile(path)
    except (zipfile.BadZipFile, NotImplementedError, UnicodeError):
        raise ValueError(
            f"{path} is neither a folder nor a whole zip. "
            "Name the folder that holds the hand-ins, or download the zip again."
        ) from None
    entries = archive.infolist()
    try:
        _require_small(path, sum(entry.file_size for entry in entries), len(entries))
    except ValueError:
        archive.close()
        raise
    return archive


def _require_small(path: Path, size: int, entries: int) -> None:
    if size > MOST_ZIP_MEGABYTES * 10**6 or entries > MOST_ZIP_ENTRIES:
        raise ValueError(
            f"{path.name} holds more than the limit of {MOST_ZIP_MEGABYTES} MB or "
            f"{MOST_ZIP_ENTRIES:,} files. If you trust it, unpack it and grade the folder."
        )


def _zip_files(archive: zipfile.ZipFile) -> list[File]:
    return [
        File(name, entry.file_size, entry.date_time, partial(archive.open, entry))
        for entry in archive.infolist()
        if not (name := _entry_name(entry)).endswith("/")
    ]


def _entry_name(entry: zipfile.ZipInfo) -> str:
    name, says_utf8 = entry.filename, entry.flag_bits & 0x800
    if not says_utf8:  # Japanese Windows writes cp932, and macOS writes UTF-8 without saying so
        for encoding in ("utf-8", "cp932"):
            with contextlib.suppress(UnicodeError):
                name = entry.orig_filename.encode("cp437").decode(encoding)
                break
    return printable(name.replace("\\", "/"))
