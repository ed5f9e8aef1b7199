"""Record what users of this checkout would keep: python -m tests.releases.record OUT.zip

Run it on a released commit, and name OUT after that. `test_releases.py` tries every recording on
today's code. Then copy that commit's prfkit/cli/shipped.sha256 to earlier/VERSION-COMMIT.sha256
beside it, so that `prfkit lab` refreshes its lessons, and raise `prfkit.__version__`.
"""

import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import nbformat
from nbgrader.api import Gradebook

STUDENTS = {"s001": "en", "s002": "ja"}


def course(*arguments):
    subprocess.run([sys.executable, "-m", "course", *map(str, arguments)], check=True, timeout=600)


def record_lessons(folder):
    lessons = {}
    for path in sorted(Path("notebooks/solutions").glob("*.ipynb")):
        cells = nbformat.read(path, as_version=4).cells
        lessons[path.stem] = [cell.source for cell in cells if cell.cell_type == "code"]
    (folder / "lessons.json").write_text(json.dumps(lessons, indent=1), encoding="utf-8")


def record_hand_ins(folder):
    """Model answers, with the values that this release drew written in their comments."""
    for name in (path.stem for path in (folder / "assignments").glob("*.md")):
        course("release", name, "--out", folder / "handed_in" / name / "s003")
        for student, language in STUDENTS.items():
            out = folder / "handed_in" / name / student
            course("release", name, "--solved-for", student, "--lang", language, "--out", out)
            (out / f"{name}-solved.ipynb").rename(out / f"{name}.ipynb")


def record_graded(folder):
    """hw1, with a written mark, a comment and an overruled question."""
    course("grade", "hw1", folder / "handed_in/hw1", "--out", folder / "graded")
    with Gradebook(f"sqlite:///{folder}/graded/gradebook.db") as book:
        for student, item, points in ("s001", "written", 4), ("s002", "q1_counts", 2.5):
            mark = book.find_grade(item, "hw1", "hw1", student)
            mark.manual_score, mark.needs_manual_grade = points, False
        book.find_comment("written", "hw1", "hw1", "s001").manual_comment = "Name the season."
        book.db.commit()
    course("grade", "hw1", folder / "handed_in/hw1", "--out", folder / "graded")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        kept = Path(scratch)
        caches = shutil.ignore_patterns("__pycache__")
        shutil.copytree("course/assignments", kept / "assignments", ignore=caches)
        shutil.copytree("notebooks/questions", kept / "questions")
        record_lessons(kept)
        record_hand_ins(kept)
        record_graded(kept)
        shutil.make_archive(sys.argv[1].removesuffix(".zip"), "zip", kept)
