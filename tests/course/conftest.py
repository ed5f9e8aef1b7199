"""Simulated students, and ways to grade them."""

import csv
import json
import subprocess
import sys
from functools import cache
from pathlib import Path

import pytest
from nbgrader.api import Gradebook

from course.__main__ import main
from course.publishing.assignment import Assignment

ROOT = Path(__file__).parents[2]
DEADLINE = 600  # seconds
load = cache(Assignment)


class Paper:
    """A notebook as a student would hand it in: solved, until a test does something to it."""

    def __init__(self, student_id, assignment="hw1", language="en", solved=True):
        source = load(assignment)
        made = source.solved(language, student_id) if solved else source.released(language)
        self.json = json.loads(json.dumps(made))
        self.json["metadata"]["prfkit"].pop("solved_for", None)
        self.cells = self.json["cells"]

    def place(self, cell_id):
        return [cell["id"] for cell in self.cells].index(cell_id)

    def cell(self, cell_id):
        return self.cells[self.place(cell_id)]

    def write(self, cell_id, source):
        self.cell(cell_id)["source"] = source
        return self

    def replace(self, cell_id, old, new):
        assert old in self.cell(cell_id)["source"]
        return self.write(cell_id, self.cell(cell_id)["source"].replace(old, new))

    def add(self, source, after="q2_shares", cell_type="code"):
        cell = {"id": f"added-{len(self.cells)}", "cell_type": cell_type, "metadata": {}}
        self.cells.insert(self.place(after) + 1, cell | {"source": source})
        return self

    def duplicate(self, cell_id, source=None):
        copy = self.cell(cell_id) | {"id": f"copy-{len(self.cells)}"}
        self.cells.insert(self.place(cell_id) + 1, copy | {"source": source or copy["source"]})
        return self

    def delete(self, *cell_ids):
        for cell_id in cell_ids:
            del self.cells[self.place(cell_id)]
        return self

    def text(self):
        return json.dumps(self.json, ensure_ascii=False)

    def save(self, path):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(self.text(), encoding="utf-8")
        return path


class Output:
    """An output folder, and what the command printed."""

    def __init__(self, path, status, printed):
        self.path, self.status, self.printed = path, status, printed

    @property
    def rows(self):
        with (self.path / "grades.csv").open(encoding="utf-8-sig", newline="") as file:
            return {row["student_id"]: row for row in csv.DictReader(file)}

    def type(self, student_id, **cells):
        """Edit a row of grades.csv."""
        rows = self.rows
        rows[student_id] |= cells
        self.save(rows.values())

    def save(self, rows, encoding="utf-8-sig", delimiter=","):
        rows = list(rows)
        with (self.path / "grades.csv").open("w", encoding=encoding, newline="") as file:
            writer = csv.DictWriter(file, list(rows[0]), delimiter=delimiter)
            writer.writeheader()
            writer.writerows(rows)

    def mark(self, slug, item, points=None, comment=None):
        """Do what Formgrader does."""
        name = json.loads(self.page("prfkit.json"))["assignment"]
        with Gradebook(f"sqlite:///{self.path}/gradebook.db") as book:
            if points is not None:
                mark = book.find_grade(item, name, name, slug)
                mark.manual_score, mark.needs_manual_grade = points, False
            if comment:
                book.find_comment(item, name, name, slug).manual_comment = comment
            book.db.commit()

    def page(self, name):
        return (self.path / name).read_text(encoding="utf-8")


@pytest.fixture(scope="session")
def assignment():
    return load


@pytest.fixture(scope="session")
def paper():
    return Paper


@pytest.fixture(scope="session")
def output():
    return Output


@pytest.fixture
def quick_runs(monkeypatch):
    """For tests of many runs: the sources are read once."""
    monkeypatch.setattr("course.grading.settings.Assignment", load)


@pytest.fixture
def grade(tmp_path, capsys):
    """Run the command in this process, which saves importing nbgrader each time."""

    def run(submissions, *more, assignment="hw1", out=tmp_path / "out"):
        status = main(list(map(str, ["grade", assignment, submissions, "--out", out, *more])))
        return Output(out, status, "".join(capsys.readouterr()))

    return run


@pytest.fixture(scope="session")
def start_grading():
    """Run the command as an instructor would. Gives the process, and a way to wait for it."""

    def start(submissions, out, *more):
        command = [sys.executable, "-m", "course", "grade", "hw1", submissions, "--out", out, *more]
        process = subprocess.Popen(
            command, cwd=ROOT, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, encoding="utf-8"
        )

        def finish():
            try:
                printed, _nothing = process.communicate(timeout=DEADLINE)
            finally:
                process.kill()
            return Output(out, process.returncode, printed)

        return process, finish

    return start
