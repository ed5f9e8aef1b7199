"""What was written against a release, or stored with one, still works. See record.py."""

import ast
import csv
import json
import re
import shutil
import zipfile
from pathlib import Path

import pytest
from matplotlib import pyplot

import prfkit as pk
from course.__main__ import main
from prfkit.exercises import as_shown, bank, families
from tests.releases.upgrade import upgrade_keys

RECORDINGS = sorted(Path(__file__).parent.glob("*.zip"))
each_release = pytest.mark.parametrize("release", [path.stem for path in RECORDINGS])
ASSIGNMENTS = [
    (path.stem, folder.name)
    for path in RECORDINGS
    for folder in sorted(zipfile.Path(path, "handed_in/").iterdir(), key=str)
]
each_assignment = pytest.mark.parametrize(("release", "name"), ASSIGNMENTS)


@pytest.fixture
def kept(release, tmp_path):
    shutil.unpack_archive(Path(__file__).with_name(f"{release}.zip"), tmp_path)
    return tmp_path


def grade(name, hand_ins, out, *more):
    assert main(list(map(str, ["grade", name, hand_ins, "--out", out, *more]))) == 0
    return rows(out)


def rows(out):
    with (out / "grades.csv").open(encoding="utf-8-sig", newline="") as file:
        return {row["student_id"]: row for row in csv.DictReader(file)}


@each_release
def test_the_solved_lessons_run_and_every_answer_is_still_right(kept, monkeypatch):
    replies, check = [], pk.check
    monkeypatch.setattr(pk, "check", lambda *x, **more: replies.append(check(*x, **more)))
    monkeypatch.chdir(kept)
    lessons = json.loads((kept / "lessons.json").read_text(encoding="utf-8"))
    for cells in lessons.values():
        variables = {"display": print}
        for cell in cells:
            exec(cell, variables)
            pyplot.close("all")
    assert len(replies) == sum(cell.count("pk.check(") for c in lessons.values() for cell in c) > 50
    practice = sum('"practice"' in cell for c in lessons.values() for cell in c)  # left blank
    assert [reply.status for reply in replies if not reply] == ["unattempted"] * practice


@pytest.mark.parametrize(
    "release", [path.stem for path in RECORDINGS if zipfile.Path(path, "questions/").exists()]
)
def test_the_questions_of_a_course_that_it_built_still_draw_their_pictures(kept, monkeypatch):
    monkeypatch.chdir(kept)
    items = [bank.question_of(family.draw(1)) for family in families.families().values()]
    items += [x for lesson in bank.lessons() for x in bank.key(lesson).values()]
    pictures = [as_shown(x.picture()) for x in items if x.picture]
    for item in (family.draw(1) for family in families.families().values()):
        if "figure" in item:
            pictures.append(as_shown(eval(item["figure"], bank.names_after(item["key"]))))
    assert sum("<img" in picture for picture in pictures) > 30


@each_assignment
@pytest.mark.parametrize("is_private", [False, True], ids=["public", "private"])
def test_handed_out_notebooks_are_graded(kept, name, is_private):
    sources = ["--sources", upgrade_keys(kept / "assignments")] * is_private
    graded = grade(name, kept / "handed_in" / name, kept / "out", *sources)
    full = "0" if name == "project" else "20"  # the project is all marked by hand
    scores = {"s001": full, "s002": full, "s003": "0"}
    assert {x: row["score"] for x, row in graded.items()} == scores
    assert {(row["status"], row["max_total"]) for row in graded.values()} == {("graded", "25")}


@pytest.mark.parametrize(("release", "name"), [x for x in ASSIGNMENTS if x[1] != "project"])
def test_handed_out_notebooks_keep_their_personal_data(kept, name):
    path = kept / "handed_in" / name / "s001" / f"{name}.ipynb"
    cells = json.loads(path.read_text(encoding="utf-8"))["cells"]
    code = "\n".join("".join(cell["source"]) for cell in cells if cell["cell_type"] == "code")
    variables = {"display": print}
    exec(code, variables)
    pyplot.close("all")
    drawn = re.findall(r"(?m)^(\w+) = .*  # (-?[\d.]+)$", code)
    assert len(drawn) >= 8
    for variable, value in drawn:
        assert variables[variable] == pytest.approx(ast.literal_eval(value), abs=6e-5, rel=1e-5)


@each_assignment
def test_a_private_copy_of_the_assignments_is_still_released(kept, name):
    sources = upgrade_keys(kept / "assignments")
    assert main(["release", name, "--sources", str(sources), "--out", str(kept / "new")]) == 0
    before, now = (
        json.loads((folder / f"{name}.ipynb").read_text(encoding="utf-8"))["cells"]
        for folder in (kept / "handed_in" / name / "s003", kept / "new")
    )
    assert [cell["source"] for cell in now] == [cell["source"] for cell in before]


@each_release
def test_a_graded_folder_opens_with_its_marks_by_hand(kept):
    before = rows(kept / "graded")
    assert (before["s001"]["written"], before["s002"]["score"]) == ("4", "18.5")
    now = grade("hw1", kept / "handed_in/hw1", kept / "graded")
    for student, row in before.items():
        del row["notes"]
        assert now[student].items() >= row.items()
    assert "Name the season." in (kept / "graded/feedback/s001.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(("release", "status"), [("20a315a", 2), ("16953dc", 0)])
def test_only_the_first_release_s_keys_need_the_upgrade_step(kept, status, capsys):
    sources, out = str(kept / "assignments"), str(kept / "new")
    assert main(["release", "hw1", "--sources", sources, "--out", out]) == status
    assert ("CHANGELOG.md" in capsys.readouterr().err) == bool(status)
