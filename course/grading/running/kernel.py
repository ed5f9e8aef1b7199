"""A fresh IPython kernel in a box with a scratch folder, held to time and memory caps."""

import asyncio
import contextlib
import os
import tempfile
import threading
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import psutil
from jupyter_core.utils import run_sync

from ...publishing import output
from . import box
from .provisioner import kernel_manager

GRACE_SECONDS = 2  # between interrupting a cell and killing its kernel
LONGEST_TEMPORARY = 64  # a Unix socket's whole path must fit in about 100 bytes


@dataclass(frozen=True)
class Limits:
    seconds: int  # for one cell
    megabytes: int  # for the kernel, which in a box can start no other process
    is_boxed: bool = True


class Kernel:
    """Use it in a `with` block, which ends its process group and deletes its folder."""

    def __init__(self, limits: Limits, cancel: threading.Event, data: dict[str, bytes]) -> None:
        self._limits, self._cancel, self._data = limits, cancel, data
        self._deadline = float("inf")
        self._finished, self._checking = threading.Event(), threading.Lock()
        self.cap_reached = ""  # by the current cell: "time" or "memory"
        self.was_killed = False

    def __enter__(self) -> "Kernel":
        place = Path(tempfile.gettempdir()).resolve()
        if os.name == "posix" and len(bytes(place)) > LONGEST_TEMPORARY:
            place = Path("/tmp").resolve()
        self._scratch = tempfile.TemporaryDirectory(
            prefix="prfkit-", dir=place, ignore_cleanup_errors=True
        )
        scratch = Path(self._scratch.name)
        (work := scratch / "work").mkdir()
        for name, content in self._data.items():
            output.write(work / name, content)
        settings = {"connection_file": str(work / ".kernel.json")}
        if os.name == "posix":
            settings |= {"transport": "ipc", "ip": str(scratch / "socket")}  # no race for ports
        variables = box.plan(work) if self._limits.is_boxed else dict(os.environ)
        variables |= box.bare_environment() | {"NBGRADER_EXECUTION": "autograde"}
        variables |= {"IPYTHONDIR": str(work / ".ipython"), "TMPDIR": str(work)}
        self.manager = kernel_manager(**settings)
        run_sync(self.manager.start_kernel)(cwd=str(work), env=variables)
        self._provisioner: Any = self.manager.provisioner
        self._watchdog = threading.Thread(target=self._watch)
        self._watchdog.start()
        return self

    def __exit__(self, *_error: object) -> None:
        self._finished.set()
        self._watchdog.join()
        self._kill()
        run_sync(self._provisioner.wait)()
        run_sync(self.manager.cleanup_resources)()
        self._scratch.cleanup()

    def begin_cell(self) -> None:
        with self._checking:
            self._deadline, self.cap_reached = time.monotonic() + self._limits.seconds, ""

    def end_cell(self) -> None:
        """Measure once more, so that a quick grab of memory is not blamed on the next cell."""
        self._deadline = float("inf")
        self._check()

    def _watch(self) -> None:
        with asyncio.Runner():  # gives this thread a loop, and closes it
            while not self._finished.wait(0.1):
                self._check()

    def _check(self) -> None:
        with self._checking:
            overdue = time.monotonic() - self._deadline
            if self._memory() > self._limits.megabytes * 2**20:
                self.cap_reached = "memory"
                self._kill()
            elif overdue > GRACE_SECONDS or self._cancel.is_set():
                self._kill()
            elif overdue > 0 and not self.cap_reached:
                self.cap_reached = "time"
                with contextlib.suppress(OSError):  # an interrupt keeps what the cell has defined
                    run_sync(self.manager.interrupt_kernel)()

    def _memory(self) -> int:
        try:
            return psutil.Process(self._provisioner.pid).memory_info().rss
        except psutil.Error:
            return 0

    def _kill(self) -> None:
        if not self.was_killed:
            self.was_killed = True
            run_sync(self._provisioner.kill)()
