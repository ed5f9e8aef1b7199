"""Write a file, and lose nothing by it."""

import os
import re
import shutil
from pathlib import Path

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


def as_cell(text: str) -> str:
    """Text that a spreadsheet will not run as a formula. A negative number or a dash is none.

    >>> as_cell("=1+1"), as_cell("-1+1"), as_cell("-1.5e-3"), as_cell("-")
    ("'=1+1", "'-1+1", '-1.5e-3', '-')
    """
    is_harmless = re.fullmatch(r"-([0-9.,]+([eE][-+]?[0-9]+)?)?", text)
    return f"'{text}" if plain(text).startswith(("=", "+", "-", "@")) and not is_harmless else text
