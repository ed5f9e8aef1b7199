"""The kernel's own process: `python -m course.grading.running.serve CONNECTION_FILE`, or a fork."""

import contextlib
import multiprocessing
import os
import signal
import sys
import tempfile
import threading
from importlib import import_module

import psutil

PRELOAD = f"{__package__}.preload"


def serve(connection_file: str) -> None:
    silence = os.open(os.devnull, os.O_RDWR)
    for stream in range(3):
        os.dup2(silence, stream)
    import_module(PRELOAD)
    app = import_module("ipykernel.kernelapp").IPKernelApp.instance()
    app.initialize(["-f", connection_file, "--HistoryManager.enabled=False"])
    app.shell.unobserve_all("exit_now")  # exit() would end the kernel during some later cell
    app.start()


def serve_forked(connection_file: str, folder: str, variables: dict[str, str]) -> None:
    """First do what starting a new program would have done."""
    os.setsid()
    threading.Thread(target=_end_with_the_grader, daemon=True).start()
    os.chdir(folder)
    os.environ.update(variables)
    tempfile.tempdir = None
    serve(connection_file)


def _end_with_the_grader() -> None:
    grader = multiprocessing.parent_process()
    assert grader
    grader.join()
    for process in psutil.Process().children(recursive=True):
        with contextlib.suppress(psutil.Error):
            process.kill()
    os.killpg(0, signal.SIGKILL)


if __name__ == "__main__":
    serve(sys.argv[1])
