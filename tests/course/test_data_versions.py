"""A hand-in is graded on the data that it was handed out with, beside others that differ."""

import json
import re
import zipfile
from pathlib import Path

import pytest

from course.grading.intake.notebooks import Unreadable, read_work
from course.grading.running.restore import restore

pytestmark = pytest.mark.slow

RELEASED = zipfile.Path(Path(__file__).parents[1] / "releases/20a315a.zip", "handed_in/")


def released(name, student_id):
    return json.loads((RELEASED / name / student_id / f"{name}.ipynb").read_bytes())


def work_in(notebook, source):
    return read_work(json.dumps(notebook).encode(), source)


@pytest.mark.parametrize("name", ["hw1", "hw2", "hw3"])
def test_a_released_notebook_is_not_reported_as_changed(assignment, name):
    for student_id in "s001", "s002", "s003":
        work = work_in(released(name, student_id), assignment(name))
        notebook, repairs = restore(work, assignment(name).at(work.data_version), student_id)
        assert (work.data_version, repairs) == (1, [])
        assert not any("version=" in cell.source for cell in notebook.cells)
    assert work.answered == 0


def test_either_the_metadata_or_the_code_tells_the_version(assignment, paper):
    stripped, deleted = paper("s1").json | {"metadata": {}}, paper("s1").delete("data").json
    edited = paper("s1").replace("data", ", version=2", "").json
    old = released("hw1", "s001") | {"metadata": {}}
    versions = [
        work_in(x, assignment("hw1")).data_version for x in (stripped, deleted, edited, old)
    ]
    assert versions == [2, 2, 2, 1]


def test_sources_older_than_the_data_refuse_it(assignment, paper):
    with pytest.raises(Unreadable, match="newer than these sources"):
        work_in(paper("s1").json, assignment("hw1").at(1))


def test_typed_numbers_of_both_versions_earn_their_marks_in_one_class(tmp_path, paper, grade):
    (tmp_path / "in").mkdir()
    for student_id, notebook in ("s001", released("hw1", "s001")), ("s2", paper("s2").json):
        notebook["metadata"]["prfkit"].pop("solved_for", None)  # it stands for a student's own
        for cell in notebook["cells"]:
            cell["source"] = re.sub(r"(?m)= .*  # ([\d.]+)$", r"= \1", "".join(cell["source"]))
        (tmp_path / f"in/{student_id}.ipynb").write_text(json.dumps(notebook), encoding="utf-8")
    rows = grade(tmp_path / "in").rows
    assert [(row["score"], row["notes"]) for row in rows.values()] == [("20", "")] * 2
