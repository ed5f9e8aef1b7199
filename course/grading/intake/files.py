"""The files in a folder or a zip. They are only ever read, and a zip is never unpacked."""

import contextlib
import hashlib
import io
import time
import zipfile
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import lru_cache, partial
from lzma import LZMAError
from pathlib import Path
from typing import IO

from charset_normalizer import from_bytes

from prfkit.text import Phrase, _
from prfkit.text.cells import printable

from .notebooks import Unreadable

MOST_ZIP_MEGABYTES = 500
MOST_ZIP_ENTRIES = 20_000
MOST_FILE_MEGABYTES = 30
MOST_ZIPPED_NOTEBOOKS = 10  # in a student's own zip
SAYS_UTF8 = 0x800  # among the flags of an entry
CLUTTER = {"__MACOSX", ".DS_Store", ".ipynb_checkpoints", "__pycache__", "Thumbs.db", ".git"}
CLUTTER |= {f".prfkit-{name}" for name in ("kept", "release", "report")}


@dataclass(frozen=True)
class File:
    path: str  # inside the folder or the zip
    size: int
    modified: tuple[float, ...]  # seconds, or 0 if unknown; then those of a file zipped in it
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
        except (OSError, EOFError, RuntimeError, zipfile.BadZipFile, zlib.error, LZMAError):
            raise Unreadable(Phrase("It is damaged, locked or has a password.")) from None

    def digest(self) -> str:
        """Of its content, or else of all that can be known."""
        try:
            return hashlib.sha256(self.read()).hexdigest()
        except Unreadable:
            return str(self.size)


@contextlib.contextmanager
def files_in(
    submissions: Path,
    *,
    is_one_file: bool = False,
    zipped: tuple[str, ...] = (".ipynb",),
    most_zipped: int | None = MOST_ZIPPED_NOTEBOOKS,
) -> Iterator[list[File]]:
    """`zipped` is how the names end that are taken from a student's own zip."""
    with contextlib.ExitStack() as stack:
        if submissions.is_dir():
            files = [
                file_at(path, submissions) for path in submissions.rglob("*") if path.is_file()
            ]
        elif is_one_file or (submissions.is_file() and not is_archive(submissions)):
            files = [file_at(submissions, submissions.parent)]
        else:
            files = _zip_files(submissions, stack)
        files = [inner for file in files for inner in _zipped(file, zipped, most_zipped) or [file]]
        files = [file for file in files if not CLUTTER.intersection(file.parts)]
        if not files:
            raise ValueError(
                _("{path} is empty. Name the folder or zip with the hand-ins.", path=submissions)
            )
        yield sorted(files, key=lambda file: file.path)


def is_archive(path: Path) -> bool:
    """Whether this is a file to look into, rather than one student's notebook."""
    return path.is_file() and ".ipynb" not in path.name.lower().removesuffix(".ipynb.zip")


def file_at(path: Path, folder: Path) -> File:
    name, status = printable(path.relative_to(folder).as_posix()), path.stat()
    return File(name, status.st_size, (status.st_mtime,), lambda: path.open("rb"))


def _zipped(file: File, suffixes: tuple[str, ...], most: int | None) -> list[File]:
    """The notebooks in a student's own zip. A zip inside that one is not opened."""
    if not file.path.lower().endswith(".zip"):
        return []
    try:
        entries = _entries(_archive(file))
    except (Unreadable, zipfile.BadZipFile, NotImplementedError, ValueError):
        return []

    def opened(entry: zipfile.ZipInfo) -> IO[bytes]:
        return _archive(file).open(entry)

    files = [
        File(f"{file.path}/{name}", x.file_size, (*file.modified, _seconds(x)), partial(opened, x))
        for name, x in entries
        if name.lower().endswith(suffixes) and not CLUTTER.intersection(name.split("/"))
    ][:most]
    to_read = sum(min(x.size, MOST_FILE_MEGABYTES * 10**6) for x in files)
    return files if to_read <= MOST_ZIP_MEGABYTES * 10**6 and not files[MOST_ZIP_ENTRIES:] else []


@lru_cache(maxsize=1)  # its files are read one after another
def _archive(file: File) -> zipfile.ZipFile:
    return zipfile.ZipFile(io.BytesIO(file.read()))


def _zip_files(path: Path, stack: contextlib.ExitStack) -> list[File]:
    if not path.exists():
        raise ValueError(_("There is no folder or zip {path}. Check its name.", path=path))
    _require_small(path, path.stat().st_size, 0)
    try:
        archive = stack.enter_context(zipfile.ZipFile(path))
    except (zipfile.BadZipFile, NotImplementedError, UnicodeError):
        raise ValueError(
            _(
                "{path} is neither a folder nor a whole zip. "
                "Name the folder that holds the hand-ins, or download the zip again.",
                path=path,
            )
        ) from None
    _require_small(path, sum(x.file_size for x in archive.infolist()), len(archive.infolist()))
    return [
        File(name, entry.file_size, (_seconds(entry),), partial(archive.open, entry))
        for name, entry in _entries(archive)
        if not name.endswith("/")
    ]


def _require_small(path: Path, size: int, entries: int) -> None:
    if size > MOST_ZIP_MEGABYTES * 10**6 or entries > MOST_ZIP_ENTRIES:
        raise ValueError(
            _(
                "{name} holds more than the limit of {size} MB or {count:,} files. "
                "If you trust it, unpack it and name the folder.",
                name=path.name,
                size=MOST_ZIP_MEGABYTES,
                count=MOST_ZIP_ENTRIES,
            )
        )


def _seconds(entry: zipfile.ZipInfo) -> float:
    is_dated = entry.date_time[0] > 1980  # the earliest year that a zip can hold
    return time.mktime((*entry.date_time, 0, 0, -1)) if is_dated else 0


def _entries(archive: zipfile.ZipFile) -> list[tuple[str, zipfile.ZipInfo]]:
    """With their names. Japanese Windows writes cp932, and macOS UTF-8, and neither says so."""
    entries = archive.infolist()
    raw = {x: x.orig_filename.encode("cp437") for x in entries if not x.flag_bits & SAYS_UTF8}
    among = ["utf_8", "cp932"]  # the thresholds are for prose, and are lifted for a list of names
    best = from_bytes(
        b"\n".join(raw.values()), cp_isolation=among, threshold=10, language_threshold=1
    ).best()
    encoding = best.encoding if best else "cp437"
    names = (raw[x].decode(encoding) if x in raw else x.filename for x in entries)
    return [(printable(name.replace("\\", "/")), x) for name, x in zip(names, entries, strict=True)]
