"""Python for the browser: Pyodide and NumPy from their registries, and prfkit from here."""

import hashlib
import os
import shutil
import subprocess
import sys
import tarfile
import zipfile
from pathlib import Path
from typing import NamedTuple

import prfkit

from ..editions import NOTEBOOKS


class Download(NamedTuple):
    file: str
    sha256: str
    command: list[str]


PYODIDE = Download(
    "pyodide-314.0.8.tgz",
    "9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb",
    ["npm", "pack", "pyodide@314.0.8"],
)
NUMPY = Download(  # no final release has a wheel for Pyodide yet
    "numpy-2.6.0rc1-cp314-cp314-pyemscripten_2026_0_wasm32.whl",
    "e716de8a724cf127b8a0accf200d13cc1f985021dfa99894085ea60c16755da8",
    [
        *(sys.executable, "-m", "pip", "download", "numpy==2.6.0rc1", "--no-deps"),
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


class Unavailable(Exception):
    """The rest of the site works without it."""


def write_runtime(folder: Path) -> dict[str, int]:
    """Gives the size of each file that a browser fetches, for its progress bar."""
    pyodide, numpy = _fetched(PYODIDE), _fetched(NUMPY)
    folder.mkdir(parents=True, exist_ok=True)
    with tarfile.open(pyodide) as archive:
        for name in NEEDED:
            member = archive.extractfile(f"package/{name}")
            assert member
            (folder / name).write_bytes(member.read())
    shutil.copyfile(numpy, folder / NUMPY.file)
    package = Path(prfkit.__file__).parent
    with zipfile.ZipFile(folder / "prfkit.zip", "w", zipfile.ZIP_DEFLATED) as ours:
        ours.write(Path(__file__).with_name("answering.py"), "answering.py")
        for path in sorted(package.rglob("*")):
            if path.suffix in (".py", ".toml", ".csv"):
                ours.write(path, path.relative_to(package.parent))
        for path in sorted((NOTEBOOKS / "questions").glob("*.json")):
            ours.write(path, f"prfkit/notebooks/questions/{path.name}")
    fetched = [name for name in (*NEEDED, NUMPY.file, "prfkit.zip") if not name.endswith(".mjs")]
    return {name: (folder / name).stat().st_size for name in fetched}


def _fetched(download: Download) -> Path:
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "prfkit"
    path, (program, *arguments) = cache / download.file, download.command
    try:
        if not path.exists():
            cache.mkdir(parents=True, exist_ok=True)
            command = [shutil.which(program) or program, *arguments]
            subprocess.run(command, cwd=cache, capture_output=True, timeout=600, check=True)
        content = path.read_bytes()
    except (OSError, subprocess.SubprocessError) as error:
        is_absent = not shutil.which(program)
        cause = f"{program} is not installed" if is_absent else "check the network, and try again"
        raise Unavailable(f"{download.file} could not be fetched: {cause}.") from error
    if hashlib.sha256(content).hexdigest() != download.sha256:
        path.unlink()
        raise Unavailable(f"{download.file} was not the pinned file, and was deleted. Try again.")
    return path
