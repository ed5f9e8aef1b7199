"""The whole command, with its start, its keys and both exports."""

import subprocess
import sys
import tempfile
import time

from .timing import row, shown


def seconds(seed, language):
    with tempfile.TemporaryDirectory() as folder:
        options = f"01-05 --versions 30 --questions 10 --seed {seed} --lang {language}".split()
        start = time.perf_counter()
        command = [sys.executable, "-m", "course", "quiz", *options, "--out", folder]
        subprocess.run(command, check=True, capture_output=True, timeout=600)
        return time.perf_counter() - start


def run():
    # The seed decides how many of the questions have a picture, and pictures take the time.
    slowest = max(seconds(seed, language) for seed, language in enumerate(["en", "ja"] * 2))
    work = "A quiz in 30 versions, the slowest of four"
    row(work, shown(slowest), target="under 30 s", met=slowest < 30)
