"""Have Jupyter trust the lessons as they were shipped, so that explorers are live on opening.

A trusted notebook runs its outputs' scripts. So a file is signed only if its bytes are the very
ones in `shipped.sha256`: in a checkout, the folder of lessons is also where a student works.
"""

import hashlib
import sqlite3
from contextlib import suppress
from pathlib import Path

SHIPPED = Path(__file__).with_name("shipped.sha256")


def checksums(folder: Path) -> str:
    """What `shipped.sha256` must hold for the files in `folder`, as `sha256sum` writes it."""
    patterns = "**/[0-9]*.ipynb", "**/contents.ipynb", "questions/**/*.json"
    paths = [path for pattern in patterns for path in folder.glob(pattern)]
    names = sorted(path.relative_to(folder).as_posix() for path in paths)
    shown = [name for name in names if ".ipynb_checkpoints" not in name]
    return "".join(f"{checksum((folder / name).read_bytes())}  {name}\n" for name in shown)


def read_checksums(path: Path) -> list[tuple[str, str]]:
    """Each line's checksum and name."""
    lines = path.read_text(encoding="utf-8").splitlines()
    return [(digits, name) for digits, _gap, name in (line.partition("  ") for line in lines)]


def record(folder: Path) -> None:
    """Declare these lessons the shipped ones. For authors, after a build."""
    SHIPPED.write_text(checksums(folder), encoding="utf-8", newline="\n")


def is_shipped(path: Path, folder: Path) -> bool:
    name = path.relative_to(folder).as_posix()
    return path.is_file() and (checksum(path.read_bytes()), name) in read_checksums(SHIPPED)


def sign_shipped(folder: Path) -> None:
    """Sign the unchanged lessons in `folder`. One left unsigned only shows a still picture."""
    import nbformat
    from nbformat.sign import NotebookNotary

    with suppress(OSError, sqlite3.Error):
        notary = NotebookNotary()
        for shipped, name in read_checksums(SHIPPED):
            # Read once, so that what is checked is what is signed.
            content = (folder / name).read_bytes() if (folder / name).is_file() else b""
            if name.endswith(".ipynb") and checksum(content) == shipped:
                notary.sign(nbformat.reads(content.decode("utf-8"), as_version=4))


def checksum(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
