"""An assignment on an instructor's own data, and the check that `release` makes."""

import shutil
from pathlib import Path

import pytest

from course.__main__ import main
from course.marking import SOURCES
from course.publishing.assignment import Assignment

pytestmark = pytest.mark.slow
ROOT = Path(__file__).parents[2]


@pytest.fixture
def private(tmp_path):
    folder = shutil.copytree(ROOT / "docs/example/assignments", tmp_path / "private")
    shutil.copy(ROOT / "prfkit/sample_predictions.csv", folder / "parts.csv")
    return folder


def release(name, sources, out, *more):
    return main(["release", name, "--sources", str(sources), "--out", str(out), *more])


def edit(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new), encoding="utf-8")


def test_data_goes_out_with_the_handout_and_the_box_gets_the_instructor_s(private, tmp_path, grade):
    out = tmp_path / "in/s1"
    assert release("hw5", private, out, "--solved-for", "s1") == 0
    assert (out / "parts.csv").read_bytes() == (private / "parts.csv").read_bytes()
    (out / "parts.csv").write_text("the student's own", encoding="utf-8")
    graded = grade(out.parent, "--sources", private, assignment="hw5")
    assert graded.rows["s1"]["total"] == "2" and "Not graded" not in graded.printed


def test_changed_data_has_the_class_graded_again(private):
    before = Assignment("hw5", private).digest
    edit(private / "parts.csv", "defect,defect", "defect,ok")
    assert Assignment("hw5", private).digest != before


def test_a_file_that_students_never_see_named_stays_behind(private):
    (private / "answers.csv").touch()
    edit(private / "hw5.md", "### END", 'open("answers.csv")\n### END')
    edit(private / "hw5.md", "caught = ...", 'open("answers.csv")  # solved\ncaught = ...')
    assert [*Assignment("hw5", private).files] == ["parts.csv"]


def test_a_question_that_was_changed_without_its_key_is_not_released(tmp_path, capsys):
    private = shutil.copytree(SOURCES, tmp_path / "private")
    edit(private / "hw2.md", "0.7", "0.6")
    assert release("hw2", private, tmp_path / "out") == 2
    assert "q1_settings: 2/4" in capsys.readouterr().err
    assert not (tmp_path / "out").exists() and not (private / "hw2_handouts.txt").exists()


def test_a_model_answer_that_fails_is_told_with_its_error(private, tmp_path, capsys):
    edit(private / "hw5.md", 'read_csv("parts.csv")', 'read_csv("parts" + ".csv")')
    assert release("hw5", private, tmp_path / "out") == 2
    said = capsys.readouterr().err
    assert "q1_caught: 0/2" in said and "name any data file" in said


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ('"parts.csv"', '"claims.csv"', ["hw5_key.py:10:", "claims.csv"]),
        ('"actual"', '"Outcome"', ["hw5_key.py:16:", "KeyError: 'Outcome'"]),
        ('"defect"', '"fraud"', ["hw5_key.py:16:", "pos_label='fraud'"]),
        ("points=2", "points=2 // (student_id != 's002')", ["hw5_key.py:18:", "by zero"]),
        ("QUESTIONS =", "ASKED =", ["hw5_key.py:", "QUESTIONS"]),
    ],
)
def test_a_slip_in_a_key_is_told_with_its_line(private, tmp_path, capsys, old, new, words):
    edit(private / "hw5_key.py", old, new)
    assert release("hw5", private, tmp_path / "out") == 2
    said = capsys.readouterr().err
    assert all(x in said for x in words) and not (tmp_path / "out").exists()
