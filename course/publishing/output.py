"""Bring a folder of built files up to date, and touch nothing in it that is someone else's."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from prfkit.text.writing import write_whole


@contextmanager
def replacing(out: Path, command: str, *, is_all_ours: bool = False) -> Iterator[Path]:
    """Gives an empty folder to fill. Its files then replace those that `command` last wrote.

    A hidden list in `out` names them, so that a lesson that is dropped leaves nothing behind.
    """
    record = out / f".prfkit-{command}"
    listed = set(record.read_text(encoding="utf-8").splitlines()) if record.exists() else set()
    with tempfile.TemporaryDirectory() as scratch:
        yield (draft := Path(scratch))
        made = {x.relative_to(draft).as_posix(): x for x in draft.rglob("*") if x.is_file()}
        changed = [name for name, path in made.items() if not holds(out / name, path.read_bytes())]
        theirs = [name for name in changed if name not in listed and (out / name).exists()]
        if theirs and not is_all_ours:
            raise ValueError(
                f"{out / min(theirs)} is there already, and was not written by `{command}`. "
                "Nothing was written. Give --out a new or empty folder."
            )
        ours = sorted(listed & made.keys() | {*(made if is_all_ours else changed)})
        write(record, "\n".join([*ours, *listed]).encode())  # first, in case of an interruption
        for name in changed:
            write(out / name, made[name].read_bytes())
    dropped = sorted(x for x in out.rglob("*") if x.relative_to(out).as_posix() in listed - {*made})
    if names := sorted({x.name for x in dropped if x.suffix in (".html", ".ipynb")}):
        print(f"Removed from {out}, as they are not in this course: {', '.join(names)}")
    for path in dropped:
        path.unlink()
        with suppress(OSError):  # unless it holds more
            os.removedirs(path.parent)
    write(record, "\n".join(ours).encode())


def holds(path: Path, content: bytes) -> bool:
    return path.is_file() and path.read_bytes() == content


def write(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    write_whole(path, content)
