"""Before any hand-in runs, a kernel shows that it cannot get out of its box."""

import asyncio
import socket
import sys
import tempfile
from functools import cache
from importlib import import_module
from pathlib import Path
from threading import Event

from jupyter_core.utils import ensure_event_loop
from nbclient import NotebookClient
from nbformat import v4

from prfkit.text import Phrase, _

from . import box
from .kernel import Kernel, Limits

LIMITS = Limits(seconds=60, megabytes=4096)


def require_box(*private: Path) -> None:
    """Stop unless there is a box, and these folders are outside it. The trial is made once."""
    if lack := _lack() or _exposed(private) or _escape():
        raise ValueError(
            _(
                "No notebook was run, because it could not be kept from your files and the "
                "network. {lack} Inside a disposable virtual machine or container, you can grade "
                "with --unconfined.",
                lack=lack,
            )
        )


def _lack() -> Phrase | None:
    if sys.platform == "darwin":
        return None
    if sys.platform != "linux":
        return Phrase("That needs Linux or macOS. On Windows, use WSL 2.")
    try:
        import_module(box.LINUX).known_rights()
    except ImportError as error:
        return Phrase("The package {name} is missing. Run uv sync.", name=error.name)
    except RuntimeError:
        return Phrase("The system's library libseccomp is missing.")
    except (OSError, ValueError):  # the latter is the library's, at an unusual version number
        return Phrase("Landlock is not available. It needs Linux 5.13, and must be switched on.")
    return None


def _exposed(private: tuple[Path, ...]) -> Phrase | None:
    for folder in box.readable():
        for path in (path for path in private if path.resolve().is_relative_to(folder)):
            return Phrase(
                "Move {path} out of {folder}, which a notebook may read.", path=path, folder=folder
            )
    return None


@cache
def _escape() -> Phrase | None:
    with tempfile.TemporaryDirectory() as folder, socket.create_server(("127.0.0.1", 0)) as server:
        (file := Path(folder, "outside")).touch()
        attempts = {
            f"open({str(file)!r})": Phrase("A trial could read a file outside its folder."),
            f"open({str(file)!r}, 'a')": Phrase("A trial could write a file outside its folder."),
            f"import socket; socket.socket().connect({server.getsockname()})": Phrase(
                "A trial could connect to a server."
            ),
        }
        inside, *outside = _errors(["open('inside', 'w'); import colorsys", *attempts])
    if inside:
        return Phrase("Python does not work under this system's restrictions.")
    escapes = zip(attempts.values(), outside, strict=True)
    return next((escape for escape, error in escapes if error != "PermissionError"), None)


def _errors(lines: list[str]) -> list[str]:
    """The name of each line's error, or "", in a kernel just like a student's."""
    notebook = v4.new_notebook(cells=[*map(v4.new_code_cell, lines)])
    with asyncio.Runner(loop_factory=ensure_event_loop), Kernel(LIMITS, Event(), {}) as kernel:
        client = NotebookClient(notebook, kernel.manager, timeout=LIMITS.seconds, allow_errors=True)
        try:
            client.execute()
        except (RuntimeError, TimeoutError) as error:
            return [type(error).__name__]
        finally:
            if client.kc:
                client.kc.stop_channels()
    return ["".join(x.get("ename", "") for x in cell.outputs) for cell in notebook.cells]
