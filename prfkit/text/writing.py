"""Write a file, and lose nothing by it."""

import os
import re
import shutil
import sys
from hashlib import sha256
from pathlib import Path

from .language import _
from .names import plain


def write_whole(path: Path, content: str | bytes) -> None:
    """An interruption leaves the old file or the new one, never half of one."""
    content = content.encode("utf-8", "replace") if isinstance(content, str) else content
    if path.exists() and not path.is_file():  # such as /dev/stdout
        path.write_bytes(content)
        return
    path = Path(os.path.realpath(path))  # a link stays a link
    draft = path.with_name(f".prfkit-{os.getpid()}.tmp")
    try:
        draft.write_bytes(content)
        if path.exists():
            path.open("ab").close()  # a read-only file is not to be replaced
            shutil.copymode(path, draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def may_replace(path: Path, listing: Path, is_earlier: bool = False) -> bool:
    """Only if `listing` has its checksum. An earlier release noted none, so a copy is kept."""
    if not (path.is_file() and (content := path.read_bytes())):
        return True
    name, digits = path.relative_to(listing.parent), sha256(content).hexdigest()
    lines = listing.read_text("utf-8", "surrogateescape").splitlines() if listing.exists() else []
    known = {line[:64] for line in lines if line[64:] == f"  {name.as_posix()}"}
    if known or not (is_earlier or name.as_posix() in lines):
        return digits in known
    copy = listing.with_name(".prfkit-kept") / name.with_stem(f"{name.stem}-{digits[:8]}")
    copy.parent.mkdir(parents=True, exist_ok=True)
    write_whole(copy, content)
    print(_("A copy of the earlier {name} is in {copy}.", name=name, copy=copy), file=sys.stderr)
    note(path, listing, content)
    return True


def note(path: Path, listing: Path, content: bytes) -> None:
    """Add to the list, so that `may_replace` knows these bytes for prfkit's."""
    name = path.relative_to(listing.parent).as_posix()
    with listing.open("a", encoding="utf-8", errors="surrogateescape") as file:
        file.write(f"\n{sha256(content).hexdigest()}  {name}")


def as_cell(text: str) -> str:
    """Text that a spreadsheet will not run as a formula. A negative number or a dash is none.

    >>> as_cell("=1+1"), as_cell("-1+1"), as_cell("-1.5e-3"), as_cell("-")
    ("'=1+1", "'-1+1", '-1.5e-3', '-')
    """
    is_harmless = re.fullmatch(r"-([0-9.,]+([eE][-+]?[0-9]+)?)?", text)
    return f"'{text}" if plain(text).startswith(("=", "+", "-", "@")) and not is_harmless else text
