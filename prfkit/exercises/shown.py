"""Which practice question is on the screen. A new kernel asks the saved notebook."""

import json
import os
import sys
from contextlib import suppress
from pathlib import Path

MARK = "prfkit_practice"  # in the metadata of a question's output, where it gives the id

ids: list[str] = []  # of the questions given since Python started


def saved() -> str:
    """The id of the last one in the open notebook's file, if Jupyter or VS Code names that."""
    path = os.getenv("JPY_SESSION_NAME") or getattr(
        sys.modules["__main__"], "__vsc_ipynb_file__", ""
    )
    with suppress(OSError, ValueError, LookupError, TypeError, AttributeError):
        cells = json.loads(Path(path).read_bytes())["cells"]
        outputs = [output for cell in cells for output in cell.get("outputs", [])]
        return str([x["metadata"][MARK] for x in outputs if MARK in x.get("metadata", {})][-1])
    return ""
