"""`totals`, on folders that `grade` has made: today, and in each release."""

import csv
import shutil
from pathlib import Path

import pytest
from openpyxl import load_workbook

from course.__main__ import main

pytestmark = pytest.mark.slow
TESTS = Path(__file__).parents[1]
CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,HW 1 (71)
    Points Possible,,,,,50.00
"A, Student",501,s1,a,X,{}
"""
ROSTER = "student_id,name\n007,=1+1\ns2,山田 花子\ns3,Absent\n"


@pytest.fixture
def totals(tmp_path, capsys):
    def run(*folders, out="totals.csv"):
        capsys.readouterr()
        status = main(["totals", *map(str, folders), "--out", str(tmp_path / out)])
        printed = "".join(capsys.readouterr())
        if status or out.endswith(".xlsx"):
            return status, printed
        with (tmp_path / out).open(encoding="utf-8-sig", newline="") as file:
            return list(csv.reader(file)), printed

    return run


def released(name, tmp_path):
    shutil.unpack_archive(TESTS / f"releases/{name}.zip", tmp_path / name)
    return tmp_path / name / "graded"


def test_a_term(tmp_path, paper, grade, totals, quick_runs):
    (roster := tmp_path / "roster.csv").write_text(ROSTER, encoding="utf-8")

    def graded(name):
        hand_ins = tmp_path / f"in-{name}"
        return grade(hand_ins, "--roster", roster, assignment=name, out=tmp_path / name)

    for name in "hw1", "hw2":
        for student in "007", "s2":
            paper(student, name).save(tmp_path / f"in-{name}" / student / f"{name}.ipynb")
    hw1, hw2 = graded("hw1"), graded("hw2")
    hw1.mark("007", "written", 4.5)  # in Formgrader, with no run of grade after it
    hw1.mark("s2", "written", 0)
    hw2.mark("007", "written", 5)
    hw2.type("s3", total="0")
    status, printed = totals(hw1.path, hw2.path)
    assert status == 2 and "Run grade again" in printed

    graded("hw2").save(reversed(hw2.rows.values()), "cp932", ";")  # sorted and saved: no edit
    rows, printed = totals(hw1.path, hw2.path, hw1.path)
    assert rows == [
        ["student_id", "name", "hw1", "hw2", "total", "notes"],
        ["007", "'=1+1", "24.5", "25", "49.5", ""],
        ["s2", "山田 花子", "20", "", "", "hw2: not fully marked"],
        ["s3", "Absent", "", "0", "", "hw1: nothing handed in"],
    ]
    assert "s3 Absent - hw1: nothing handed in" in printed and "FILE.xlsx" in printed
    assert "未提出" in totals(hw1.path, "--lang", "ja")[1]

    for _again in range(2):
        assert totals(hw1.path, hw2.path, out="totals.xlsx")[0] == 0
    cells = load_workbook(tmp_path / "totals.xlsx").active[2][:3]
    assert [(x.value, x.data_type) for x in cells] == [("007", "s"), ("=1+1", "s"), (24.5, "n")]

    # New work puts a mark by hand in doubt, and a total that was given for no work.
    paper("s3", "hw2").save(tmp_path / "in-hw2/s3/hw2.ipynb")
    paper("007", "hw2").write("written", "New words.").save(tmp_path / "in-hw2/007/hw2.ipynb")
    rows, _printed = totals(graded("hw2").path)
    waiting = ["", "", "hw2: waits for your decision in grades.csv"]
    assert rows[1][2:] == rows[3][2:] == waiting
    hw2.type("s3", decision="keep")
    assert totals(graded("hw2").path)[0][3][2:] == ["0", "0", ""]


def test_a_waiting_mark_is_empty_and_a_kept_grade_counts(
    tmp_path, paper, grade, totals, quick_runs
):
    def graded(there):
        (tmp_path / "roster.csv").write_text(CANVAS.format(there), encoding="utf-8")
        return grade(tmp_path / "in", "--roster", tmp_path / "roster.csv")

    def row():
        return totals(out.path)[0][1][2:]

    waiting = ["", "", "hw1: waits for your decision in grades.csv"]
    paper("s1").save(tmp_path / "in/s1/hw1.ipynb")
    (out := graded("")).type("s1", written="5")
    graded("20.00")
    assert row() == waiting
    out.type("s1", decision="keep")
    for there in "20.00", "N/A":  # an export that hides the grade does not undo the choice
        graded(there)
        assert row() == ["10", "10", ""]
    out.mark("s1", "written", 4)
    assert row() == ["", "", "hw1: run grade again, with a fresh roster"]
    graded("EX").type("s1", decision="keep")
    graded("EX")
    assert row() == ["", "", "hw1: you kept the grade 'EX'"]
    graded("48.00")
    assert row() == ["24", "24", ""]

    blank = paper("s1", solved=False).write("student_id", 'student_id = "s1"')
    blank.save(tmp_path / "in/s1/hw1.ipynb")
    graded("48.00")
    assert row() == waiting


def test_another_assignments_gradebook_is_refused(tmp_path, grade, totals):
    shutil.unpack_archive(TESTS / "course/graded_by_16953dc.zip", tmp_path)
    shutil.copy(tmp_path / "hw1/gradebook.db", tmp_path / "project")
    status, printed = totals(tmp_path / "project")
    assert status == 2 and "holds the marks of hw1" in printed
    run = grade(tmp_path / "project-in", assignment="project", out=tmp_path / "project")
    assert run.status == 2 and "holds the marks of hw1" in run.printed


@pytest.mark.parametrize("release", ["20a315a", "16953dc"])
def test_a_released_folder_is_read_and_left_as_it_was(release, tmp_path, totals):
    folder = released(release, tmp_path)
    before = {x: x.read_bytes() for x in folder.rglob("*") if x.is_file()}
    assert totals(folder)[0][1:] == [
        ["s001", "", "24", "24", ""],
        ["s002", "", "", "", "hw1: not fully marked"],
        ["s003", "", "0", "0", ""],
    ]
    assert {x: x.read_bytes() for x in folder.rglob("*") if x.is_file()} == before


def test_two_sections_share_a_column(tmp_path, totals):
    shutil.unpack_archive(TESTS / "course/graded_by_16953dc.zip", tmp_path)
    rows, _printed = totals(released("20a315a", tmp_path), tmp_path / "hw1", tmp_path / "project")
    assert rows[0] == ["student_id", "name", "hw1", "project", "total", "notes"]
    assert [row[2] for row in rows[1:]] == ["24", "", "0", "24", "23.5", ""]
    assert rows[1][-1] == "project: not in that folder or table"


def test_what_would_lose_or_double_a_mark_is_refused(tmp_path, totals):
    old, new = released("20a315a", tmp_path), released("16953dc", tmp_path)
    assert "has hw1 twice" in totals(old, new)[1]
    assert "not a graded folder" in totals(tmp_path)[1]
    assert "prfkit did not write this" in totals(old, out="20a315a/graded/grades.csv")[1]
    (old / "gradebook.db").write_bytes(b"damaged" * 100)
    assert "cannot be used" in totals(old)[1]
    assert not (tmp_path / "totals.csv").exists()


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("student_id,points\ns001,8.5\ns003,0\ns020,7\n", "utf-8"),
        (
            "Midterm;\r\n\r\nStudent ID;Mark\r\n S001 ;8,5\r\ns002;\r\ns003;0\r\ns020;7\r\n",
            "utf-8-sig",
        ),
        ("学籍番号,氏名,問1,点数\nｓ００１,,1,８．５\ns003,,0,0\ns020,,1,7\n", "cp932"),
    ],
)
def test_marks_from_paper_count_and_a_stranger_is_named(tmp_path, totals, text, encoding):
    (table := tmp_path / "midterm.csv").write_bytes(text.encode(encoding))
    rows, printed = totals(table, released("16953dc", tmp_path))
    assert [row[:-1] for row in rows] == [
        ["student_id", "name", "midterm", "hw1", "total"],
        ["s001", "", "8.5", "24", "32.5"],
        ["s002", "", "", "", ""],
        ["s003", "", "0", "0", "0"],
    ]
    assert "midterm.csv: 's020' matches nobody" in printed and "midterm: " in rows[2][-1]
    assert "matches nobody" in printed.splitlines()[-1]  # below a whole class's gaps


def test_tables_alone_are_joined_though_excel_dropped_the_zeros(tmp_path, totals):
    (tmp_path / "a.csv").write_text("student_id,name,points\n007,A,1\n", encoding="utf-8")
    (tmp_path / "b.csv").write_text("student_id,points\n7,2\n8,3\n", encoding="utf-8")
    assert totals(tmp_path / "a.csv", tmp_path / "b.csv")[0][1:] == [
        ["007", "A", "1", "2", "3", ""],
        ["8", "", "", "3", "", "a: not in that folder or table"],
    ]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        *((f"points\ns1,{cell}", f"'s1' has '{cell}'") for cell in ("abs", "80%", "-1", "8/10")),
        ("points\ns1,1\nS1,2", "appears twice"),
        ("q1,q2\ns1,1,2", "headed points"),
        ("name\ns1,A", "headed points"),
    ],
)
def test_a_table_with_no_one_reading_is_refused(tmp_path, totals, text, words):
    (tmp_path / "quiz.csv").write_text(f"student_id,{text}\n", encoding="utf-8")
    status, printed = totals(tmp_path / "quiz.csv")
    assert status == 2 and words in printed and not (tmp_path / "totals.csv").exists()
