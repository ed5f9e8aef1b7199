"""Write a command's files, and touch nothing that is someone else's. `may_replace` has the rule.

Each command has a hidden list, such as `.prfkit-build`, in the folder that it writes to. A line
holds a checksum and a name, or only a name if an earlier release wrote that file.
"""

import os
import re
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from prfkit.cli.trust import checksum
from prfkit.text import _
from prfkit.text.writing import may_replace, note, write_whole

ANSWERS = "prfkit-answers"  # how the name of a student's record begins


def require_ours(paths: Iterable[Path], listing: Path, is_earlier: bool = False) -> None:
    if theirs := [str(path) for path in paths if not may_replace(path, listing, is_earlier)]:
        raise ValueError(
            _(
                "{paths}: prfkit did not write this, or it was changed since. "
                "Move or delete it, or choose another --out.",
                paths=", ".join(theirs),
            )
        )


def renew(files: dict[Path, bytes], listing: Path, is_earlier: bool = False) -> None:
    """Write them all or, if someone else's file is in the way, none."""
    changed = [path for path, content in files.items() if not holds(path, content)]
    require_ours(changed, listing, is_earlier)
    for path in changed:
        path.parent.mkdir(parents=True, exist_ok=True)
        note(path, listing, files[path])  # first, in case of an interruption
        write_whole(path, files[path])


def listed(listing: Path) -> dict[Path, str]:
    """Each file's latest checksum."""
    text = listing.read_text("utf-8", "surrogateescape") if listing.exists() else ""
    lines = re.findall(r"(?m)^(?:([0-9a-f]{64})  )?(.+)$", text)
    return {listing.parent / name: digits for digits, name in lines}


@contextmanager
def replacing(out: Path, command: str, is_earlier: bool = False) -> Iterator[Path]:
    """Gives an empty folder to fill. Its files then replace those that `command` last wrote.

    A lesson that is dropped leaves nothing behind. People work in the folder that `build` writes,
    so it goes round a file of theirs, where another command stops.
    """
    with tempfile.TemporaryDirectory() as scratch:
        yield (draft := Path(scratch))
        made = {out / x.relative_to(draft): x.read_bytes() for x in draft.rglob("*") if x.is_file()}
    before = listed(listing := out / f".prfkit-{command}")
    unused = before.keys() - made.keys()
    dropped = {x for x in out.rglob("*") if x in unused and not x.name.startswith(ANSWERS)}
    touched = sorted(dropped | {x for x, content in made.items() if not holds(x, content)})
    kept = [x for x in touched if command == "build" and not may_replace(x, listing)]
    require_ours((x for x in touched if x not in kept), listing, is_earlier)
    renew({x: content for x, content in made.items() if x not in kept}, listing)
    for path in dropped.difference(kept):
        path.unlink()
        with suppress(OSError):  # unless it holds more
            os.removedirs(path.parent)
    if names := sorted({x.name for x in dropped - {*kept} if x.suffix in (".html", ".ipynb")}):
        print(f"Removed from {out}, as they are not in this course: {', '.join(names)}")
    for path in kept:
        print(f"Kept {path}, which someone has written or changed. Delete it to have it renewed.")
    ours = {x: checksum(made[x]) for x in made if is_earlier or x in before or x in touched}
    ours = {x: ours[x] for x in ours if x not in kept} | {x: before[x] for x in kept if x in before}
    lines = [f"{ours[x]}  {x.relative_to(out).as_posix()}" for x in sorted(ours)]
    write(listing, "\n".join(lines).encode())


def holds(path: Path, content: bytes) -> bool:
    return path.is_file() and path.read_bytes() == content


def write(path: Path, content: bytes) -> None:
    """For prfkit's own records. What people may open and edit goes through `renew`."""
    if not holds(path, content):
        path.parent.mkdir(parents=True, exist_ok=True)
        write_whole(path, content)
