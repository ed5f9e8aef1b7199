"""The kernel's own process: `python -m course.grading.running.serve CONNECTION_FILE`, or a fork."""

import ctypes
import os
import signal
import subprocess
import sys
import tempfile
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Any

PRELOAD = f"{__package__}.preload"
PR_SET_PDEATHSIG = 1


def serve(connection_file: str) -> None:
    _silence({0, 1, 2})
    import_module(PRELOAD)
    from . import box  # only now, as NumPy and Matplotlib read their settings when imported

    if planned := os.environ.pop(box.VARIABLE, ""):
        profiles = import_module("IPython.core.profiledir").ProfileDir
        profiles.create_profile_dir(f"{os.environ['IPYTHONDIR']}/profile_default")  # it uses chmod
        box.enter(planned)
    app = import_module("ipykernel.kernelapp").IPKernelApp.instance()
    app.initialize(["-f", connection_file, "--HistoryManager.enabled=False"])
    app.shell.unobserve_all("exit_now")  # exit() would end the kernel during some later cell
    # Figures are kept as pictures, whatever `%matplotlib widget` or `qt` asks for.
    app.shell.register_magic_function(lambda _line: None, magic_name="matplotlib")
    if planned:  # so that `%pip`, `!ls` and os.system all raise the refusal
        app.shell.system = vars(os)["system"] = partial(subprocess.call, shell=True)
    _go_on_where_the_machine_differs(app.shell)
    app.start()


def _go_on_where_the_machine_differs(shell: Any) -> None:
    """A line may need a package, a file or a server that only the student had.

    Its error is shown, and the rest of its cell still runs.
    """
    run_code = shell.run_code

    async def run_statement(code: Any, result: Any = None, **options: Any) -> bool:
        has_failed = await run_code(code, result, **options)
        error = getattr(result, "error_in_exec", None)
        return has_failed and not isinstance(error, ImportError | OSError)

    shell.run_code = run_statement


def _silence(descriptors: set[int]) -> None:
    silence = os.open(os.devnull, os.O_RDWR)
    for descriptor in descriptors:
        os.dup2(silence, descriptor)


def serve_forked(connection_file: str, folder: str, variables: dict[str, str]) -> None:
    """First do what starting a new program would have done."""
    os.setsid()
    # The fork server ends with the grader, and this process with the fork server.
    ctypes.CDLL(None).prctl(PR_SET_PDEATHSIG, ctypes.c_ulong(signal.SIGKILL))
    _silence({int(path.name) for path in Path("/proc/self/fd").iterdir()})  # pipes to the outside
    os.chdir(folder)
    os.environ.update(variables)
    tempfile.tempdir = None
    serve(connection_file)


if __name__ == "__main__":
    serve(sys.argv[1])
