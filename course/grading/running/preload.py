"""What every kernel needs. It is imported once, and each kernel is forked with it in memory."""

import contextlib
import gc
import os
from importlib import import_module

os.environ["MPLBACKEND"] = "module://matplotlib_inline.backend_inline"
os.environ["OMP_NUM_THREADS"] = os.environ["OPENBLAS_NUM_THREADS"] = "1"  # one core a student
os.environ["PYDEVD_DISABLE_FILE_VALIDATION"] = "1"  # a notice about a debugger nobody will use

for module in (
    "ipykernel.kernelapp",
    "ipykernel.debugger",
    "IPython.core.magics",
    "matplotlib.pyplot",
    "matplotlib.backends.backend_agg",
    "prfkit.plots",
    "prfkit.coursework",
    "course.grading.running.handover",
    "course.grading.running.serve",
):
    import_module(module)
with contextlib.suppress(ImportError, RuntimeError):  # --unconfined does without it
    import_module("course.grading.running.linux")

# A hidden test still calls `mark`, but there is no key in here: the grader asks for the answers.
vars(import_module("course.marking"))["mark"] = lambda *_names, **_named: None

gc.freeze()  # or each kernel's first collection would copy all of these pages
