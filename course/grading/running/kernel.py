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

from . import box
from .provisioner import kernel_manager

GRACE_SECONDS = 2  # between interrupting a cell and killing its kernel
LONGEST_TEMPORARY = 64  # a Unix socket's whole path must fit in about 100 bytes


@dataclass(frozen=True)
class Limits:
    seconds: int  # for one cell
    megabytes: int  # for the kernel and its child processes together
    is_boxed: bool = True


class Kernel:
    """Use it in a `with` block, which ends every process that the notebook started."""

    def __init__(self, limits: Limits, variables: dict[str, str], cancel: threading.Event) -> None:
        self._limits, self._variables, self._cancel = limits, variables, cancel
        self._deadline = float("inf")
        self._family: set[psutil.Process] = set()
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
        settings = {"connection_file": str(work / ".kernel.json")}
        if os.name == "posix":
            settings |= {"transport": "ipc", "ip": str(scratch / "socket")}  # no race for ports
        variables = box.plan(work) if self._limits.is_boxed else dict(os.environ)
        variables |= box.bare_environment() | self._variables
        variables |= {"IPYTHONDIR": str(work / ".ipython"), "TMPDIR": str(work)}
        self.manager = kernel_manager(**settings)
        run_sync(self.manager.start_kernel)(cwd=str(work), env=variables)
        provisioner: Any = self.manager.provisioner
        self._provisioner = provisioner
        with contextlib.suppress(psutil.Error):
            self._family = {psutil.Process(self._provisioner.pid)}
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
        self._check(look_for_children=False)  # which reads every process of the machine

    def _watch(self) -> None:
        with asyncio.Runner():  # gives this thread a loop, and closes it
            while not self._finished.wait(0.1):
                self._check(look_for_children=True)

    def _check(self, look_for_children: bool) -> None:
        with self._checking:
            if look_for_children:
                self._find_family()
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
        used = 0
        for process in self._family:
            with contextlib.suppress(psutil.Error):
                used += process.memory_info().rss
        return used

    def _find_family(self) -> set[psutil.Process]:
        """The kernel and its descendants, remembered because an orphan cannot be traced back."""
        self._family = {process for process in self._family if process.is_running()}
        for kernel in [each for each in self._family if each.pid == self._provisioner.pid]:
            with contextlib.suppress(psutil.Error):
                self._family.update(kernel.children(recursive=True))
        return self._family

    def _kill(self) -> None:
        family, was_killed, self.was_killed = self._find_family(), self.was_killed, True
        if not was_killed:
            run_sync(self._provisioner.kill)()
        for process in family:
            with contextlib.suppress(psutil.Error):
                process.kill()
