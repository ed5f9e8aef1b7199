"""The whole command, with its start, its keys and both exports."""

import subprocess
import sys
import tempfile

from course.publishing.quiz.choosing import spread
from course.publishing.syllabus import Course

from .timing import medians, row, shown


def write(seed):
    with tempfile.TemporaryDirectory() as folder:
        options = f"01-06 --versions 30 --questions 10 --seed {seed} --lang ja".split()
        command = [sys.executable, "-m", "course", "quiz", *options, "--out", folder]
        subprocess.run(command, check=True, capture_output=True, timeout=600)


def run():
    among = [family for name, family in Course().families().items() if name < "07"]

    def pictures(seed):
        return sum(bool(family.data["figure"]) for family in spread(among, str(seed))[:10])

    seed = max(range(2000), key=pictures)  # pictures take most of the time
    [seconds] = medians(lambda: write(seed), rounds=1)
    work = f"A quiz in 30 versions, {pictures(seed)} of its ten questions with a picture"
    row(work, shown(seconds), target="under 30 s", met=seconds < 30)
