"""The Python that the site carries: Pyodide and NumPy from their registries, and prfkit."""

import hashlib
import os
import shutil
import subprocess
import sys
import tarfile
import zipfile
from pathlib import Path
from typing import NamedTuple

from hatchling.builders.wheel import WheelBuilder

import prfkit

from ..syllabus import Course


class Download(NamedTuple):
    file: str  # may hold a *
    command: list[str]
    sha256: str = ""


PYODIDE = Download(
    "pyodide-314.0.8.tgz",
    ["npm", "pack", "pyodide@314.0.8"],
    "9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb",
)
# The newest wheel that this Pyodide can load. The first was a release candidate, which the index
# may delete, so none is pinned; pip checks what it fetches against the index's hash.
NUMPY = Download(
    "numpy-*-pyemscripten_2026_0_wasm32.whl",
    [
        *(sys.executable, "-m", "pip", "download", "numpy>=2.6.0rc1,<3", "--no-deps"),
        *("--only-binary=:all:", "--python-version=3.14", "--platform=pyemscripten_2026_0_wasm32"),
    ],
)
NEEDED = [
    "pyodide.mjs",
    "pyodide.asm.mjs",
    "pyodide.asm.wasm",
    "python_stdlib.zip",
    "pyodide-lock.json",
]


class Unavailable(ValueError):
    """The rest of the site works without it."""


def write_runtime(course: Course, folder: Path) -> dict[str, int]:
    """Gives the size of each file that a browser fetches, for its progress bar."""
    pyodide, numpy = fetched(PYODIDE), fetched(NUMPY)
    folder.mkdir(parents=True, exist_ok=True)
    with tarfile.open(pyodide) as archive:
        for name in NEEDED:
            member = archive.extractfile(f"package/{name}")
            assert member
            (folder / name).write_bytes(member.read())
    shutil.copyfile(numpy, folder / numpy.name)
    package = Path(prfkit.__file__).parent
    with zipfile.ZipFile(folder / "prfkit.zip", "w", zipfile.ZIP_DEFLATED) as ours:
        ours.write(Path(__file__).with_name("answering.py"), "answering.py")
        for path in sorted(package.rglob("*")):
            if path.suffix in (".py", ".toml", ".csv", ".json"):
                ours.write(path, path.relative_to(package.parent))
        for path in sorted((course.notebooks / "questions").glob("*.json")):
            ours.write(path, f"prfkit/notebooks/questions/{path.name}")
        for name, path in course.all_files.items():
            ours.write(path, name)
    return {name: (folder / name).stat().st_size for name in (*NEEDED, numpy.name, "prfkit.zip")}


def write_wheel(folder: Path) -> str:
    """For a reader who downloads a notebook. Gives the file's name."""
    builder = WheelBuilder(str(Path(prfkit.__file__).parents[1]))
    return Path(next(iter(builder.build(directory=str(folder), versions=["standard"])))).name


def fetched(download: Download) -> Path:
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "prfkit"
    program, *arguments = download.command
    try:
        if not any(cache.glob(download.file)):
            cache.mkdir(parents=True, exist_ok=True)
            command = [shutil.which(program) or program, *arguments]
            subprocess.run(command, cwd=cache, capture_output=True, timeout=600, check=True)
        path = max(cache.glob(download.file), key=lambda x: x.stat().st_mtime)
    except (OSError, ValueError, subprocess.SubprocessError) as error:
        is_absent = not shutil.which(program)
        cause = f"{program} is not installed" if is_absent else "check the network, and try again"
        raise Unavailable(f"{download.file} could not be fetched: {cause}.") from error
    if download.sha256 not in ("", hashlib.sha256(path.read_bytes()).hexdigest()):
        path.unlink()
        raise Unavailable(f"{download.file} was not the pinned file, and was deleted. Try again.")
    return path
