"""A bar that shows, on a terminal, how far a long read has come."""

import io
import shutil
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, BinaryIO

DELAY = 0.7  # seconds


@contextmanager
def progress(file: BinaryIO | None, name: str) -> Iterator[Callable[[], object]]:
    """Gives the function that moves the bar."""
    if not (file and sys.stderr and sys.stderr.isatty()):
        yield lambda: None
        return
    from tqdm import tqdm

    size = file.seek(0, io.SEEK_END)
    width, height = shutil.get_terminal_size()  # tqdm draws nothing where a terminal reports 0 × 0
    look: dict[str, Any] = {"ncols": width - 1, "nrows": height, "unit": "B", "unit_scale": True}
    with tqdm(desc=name, total=size, delay=DELAY, leave=False, **look) as bar:
        yield lambda: bar.update(file.tell() - bar.n)
