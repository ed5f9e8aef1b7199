"""From a system's download to the files that it takes back. The classes are made up."""

import csv
import io
import os
import re
import shutil
import zipfile
from pathlib import Path

import nbformat
import pytest

from course.grading.intake.roster import read_roster
from course.grading.returning.upload import column_for
from course.lms import labels_in

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("quick_runs")]

CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,hw1 quiz (70),{title} (71),hw10 (72),Current Score
,,,,,,Manual Posting,,
    Points Possible,,,,,5.00,{most},10.00,(read only)
"A, Student",501,s1,a,X,3.00,{there},,80
"B, Student",502,s2,b,X,,,7.00,70
"C, Student",503,s3,c,X,1.00,12.00,,60
"Student, Test",999,,f00,X,,,,
"""
MOODLE = """\
ID,フルネーム,IDナンバ,ステータス,評点,最大評点,評点変更可,\
最終更新日時 (提出),"最終更新日時 (評定)",フィードバックコメント
参加者31,学生 A,s1,評定のために提出済み,{there},{most},Yes,-,\
2026年 4月 7日(火曜日) 09:05,前のコメント
参加者32,学生_B,s2,評定のために提出済み - 2 時間 遅く提出,,{most},{may_change},-,-,
参加者33,学生 C,s3,提出なし,,{most},Yes,-,-,
"""


def roster(tmp_path, text, title="HW 1", most="25.00", there="", may_change="Yes"):
    path = tmp_path / "roster.csv"
    filled = text.format(title=title, most=most, there=there, may_change=may_change)
    path.write_text(filled, encoding="utf-8-sig")
    return path


def download(path, papers):
    with zipfile.ZipFile(path, "w") as archive:
        for name, paper in papers.items():
            archive.writestr(name, paper.text())
    return path


def table(output, name):
    return list(csv.reader(io.StringIO(output.page(f"upload/{name}.csv").lstrip("\ufeff"))))


def feedback(output, system):
    """Each path in the zip, and whose page it is."""
    with zipfile.ZipFile(output.path / f"upload/{system}-feedback.zip") as archive:
        return {x: re.search(r"\bs\d\b", archive.read(x).decode())[0] for x in archive.namelist()}


def test_a_canvas_class_goes_there_and_back(tmp_path, paper, grade):
    papers = {"astudent_501_9001_hw1.ipynb": paper("s1").write("q6_trips_answer", "")}
    papers["bstudent_LATE_502_9002_hw1.ipynb"] = paper("s2")
    first = download(tmp_path / "first.zip", papers)
    output = grade(first, "--roster", roster(tmp_path, CANVAS))
    assert [row["late"] for row in output.rows.values()] == ["no", "yes", ""]
    assert [path.name for path in (output.path / "upload").iterdir()] == ["left-out.csv"]
    assert "Left out of the upload: s1, s2. The written answer" in output.printed

    output.type("s1", written="4")
    output.type("s2", written="2.5")
    output = grade(first)
    assert table(output, "canvas-grades") == [
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "HW 1 (71)"],
        ["A, Student", "501", "s1", "a", "X", "21"],
        ["B, Student", "502", "s2", "b", "X", "22.5"],
    ]
    assert table(output, "left-out")[1:] == [
        ["s3", "No notebook has been graded. Type the student's points into total."]
    ]

    roster(tmp_path, CANVAS, there="21.00")  # exported again, after the upload
    del papers["astudent_501_9001_hw1.ipynb"]
    grade(
        download(
            tmp_path / "second.zip", papers | {"astudent_LATE_501_9003_hw1-1.ipynb": paper("s1")}
        )
    )
    grade(first).type("s1", decision="replace")
    output = grade(first)
    assert [row[-1] for row in table(output, "canvas-grades")[1:]] == ["24", "22.5"]
    assert feedback(output, "canvas") == {
        "astudent_LATE_501_9003_hw1-feedback.ipynb": "s1",
        "bstudent_LATE_502_9002_hw1-feedback.ipynb": "s2",
    }

    roster(tmp_path, CANVAS, there="EX")
    output = grade(first)
    assert [row[1] for row in table(output, "canvas-grades")[1:]] == ["502"]
    assert "s1: DECIDE: Canvas has the grade 'EX'" in output.printed

    roster(tmp_path, CANVAS, title="Week 3")
    output = grade(first)
    assert output.status == 0 and "Pass --lms-column" in output.printed
    assert not list((output.path / "upload").iterdir())
    assert grade(first, "--lms-column", "Week 4").status == 2
    grade(first, "--lms-column", "week 3")
    assert table(grade(first), "canvas-grades")[0][-1] == "Week 3 (71)"


def test_a_japanese_moodle_class_goes_there_and_back(tmp_path, paper, grade):
    papers = {
        "学生 A_31_assignsubmission_file/課題.ipynb": paper("s1", language="ja"),
        "学生 B_32_assignsubmission_file_hw1.ipynb": paper("s2", language="ja"),
    }
    hand_ins = download(tmp_path / "moodle.zip", papers)
    output = grade(hand_ins, "--roster", roster(tmp_path, MOODLE, most="100.00"), "--lang", "ja")
    assert [row["late"] for row in output.rows.values()] == ["no", "yes", ""]
    output.type("s1", written="4")
    output.type("s2", written="5")
    output = grade(hand_ins)
    assert "25点満点を、Moodle の設定に合わせて100点満点に" in output.printed
    assert table(output, "moodle-grades") == [
        ["ID", "フルネーム", "評点", "最終更新日時 (評定)"],
        ["参加者31", "学生 A", "96", "2026-04-07 09:05"],
        ["参加者32", "学生_B", "100", "-"],
    ]
    assert feedback(output, "moodle") == {
        "学生 A_31_assignsubmission_file/hw1-feedback.html": "s1",
        "学生 B_32_assignsubmission_file/hw1-feedback.html": "s2",
    }

    roster(tmp_path, MOODLE, there="24.00", may_change="No")
    output.type("s1", written="5")
    grade(hand_ins).type("s1", decision="replace")
    output = grade(hand_ins)
    assert [row[2] for row in table(output, "moodle-grades")[1:]] == ["25"]
    assert table(output, "left-out")[1] == ["s2", "Moodle で評点がロックされています。"]


@pytest.mark.parametrize("title", ["hw1", "HW1: The bear alarm", "課題1 クマ警報", "Assignment 1"])
def test_canvas_finds_the_assignment_by_its_title(tmp_path, assignment, title):
    export = read_roster(roster(tmp_path, CANVAS, title=title)).export
    assert export.table.headers[column_for(export, assignment("hw1"), None)] == f"{title} (71)"


@pytest.mark.parametrize("name", ["20260001", "student_2", "", "a_b"])
def test_canvas_reads_the_right_two_numbers_from_a_feedback_name(tmp_path, name):
    listing = read_roster(roster(tmp_path, CANVAS))
    label = next(x for x in labels_in(f"{name}_501_9001_1_hw1.ipynb") if x.number == "501")
    path = listing.export.feedback_path(listing.students[0].row, label.prefix, "f.html")
    assert [piece for piece in path.split("_") if piece.isdecimal()][:2] == ["501", "9001"]


def uploaded(output, system="canvas"):
    if not (output.path / f"upload/{system}-grades.csv").exists():
        return []
    return [row[-1 if system == "canvas" else 2] for row in table(output, f"{system}-grades")[1:]]


def test_a_penalty_that_equals_an_earlier_total_is_not_overwritten(tmp_path, paper, grade):
    hand_ins = download(tmp_path / "a.zip", {"astudent_501_9001_hw1.ipynb": paper("s1")})
    grade(hand_ins, "--roster", roster(tmp_path, CANVAS)).type("s1", written="1")
    grade(hand_ins).type("s1", written="4")
    roster(tmp_path, CANVAS, there="21.00")
    grade(hand_ins).type("s1", decision="replace")
    assert uploaded(grade(hand_ins)) == uploaded(grade(hand_ins)) == ["24"]

    os.utime(roster(tmp_path, CANVAS, there="21.00"), (10**9, 10**9))  # 24, less 3
    held = grade(hand_ins)
    assert "s1: DECIDE: Canvas has the grade '21.00', and the one here is 24" in held.printed
    assert uploaded(held) == []
    held.type("s1", decision="ＫＥＥＰ")
    grade(hand_ins)
    roster(tmp_path, CANVAS, there="21.00")
    kept = grade(hand_ins)
    assert "DECIDE" not in kept.printed and kept.rows["s1"]["decision"] == "keep"
    assert uploaded(kept) == [] and list(feedback(kept, "canvas").values()) == ["s1"]

    roster(tmp_path, CANVAS, there="N/A")
    assert "Post the grades" in grade(hand_ins).printed and uploaded(kept) == []


def test_canvas_feedback_opens_under_the_name_of_the_students_file(tmp_path, paper, grade):
    own = download(tmp_path / "own.zip", {"hw1.ipynb": paper("s2")})
    hand_ins = download(tmp_path / "a.zip", {"astudent_501_9001_hw1.ipynb": paper("s1")})
    with zipfile.ZipFile(hand_ins, "a") as archive:
        archive.writestr("astudent_501_9002_notes.txt", "")
        archive.write(own, "bstudent_502_9003_mine.zip")
        archive.writestr("cstudent_503_9004_hw1.pdf", "%PDF")
    output = grade(hand_ins, "--roster", roster(tmp_path, CANVAS))
    output.mark("s1", "written", 4, "Clear.\n\n```\none\n\ntwo\n```")
    output.type("s2", written="5")
    output.type("s3", total="12")
    output = grade(hand_ins)
    assert uploaded(output) == ["24", "25", "12"]
    assert "s3. Only the feedback is left out" in output.printed
    with zipfile.ZipFile(output.path / "upload/canvas-feedback.zip") as archive:
        assert len(archive.namelist()) == 2
        returned = archive.read("astudent_501_9001_hw1-feedback.ipynb")
        inner = zipfile.ZipFile(archive.open("bstudent_502_9003_hw1-feedback.zip"))
        assert b"Total: 25 of 25" in inner.read("hw1-feedback.html")
    nbformat.validate(notebook := nbformat.reads(returned.decode(), as_version=4))
    (cell,) = notebook.cells
    assert "Total: 24 of 25" in cell.source and "Clear." in cell.source
    assert "\n\n" not in cell.source

    (tmp_path / "s1.ipynb").write_bytes(returned)
    assert grade(tmp_path / "s1.ipynb").rows["s1"]["total"] == "24"


def test_another_assignments_worksheet_is_refused(tmp_path, paper, grade):
    hand_ins = download(
        tmp_path / "a.zip", {"学生 A_31_assignsubmission_file/a.ipynb": paper("s1")}
    )
    grade(hand_ins, "--roster", roster(tmp_path, MOODLE, most="100")).type("s1", written="4.5")
    assert "Upload moodle-grades.csv first" in grade(hand_ins).printed
    listing = roster(tmp_path, MOODLE.replace("参加者3", "参加者7"), most="10")
    mail = paper("s2").save(tmp_path / "mail/s2/hw1.ipynb").parent
    for output in grade(mail), grade(hand_ins, "--roster", listing):
        assert output.status == 2 and "s1 is 71 in it, and 31 in hw1" in output.printed
        assert uploaded(output, "moodle") == ["98"]

    anew = download(tmp_path / "b.zip", {"学生 A_71_assignsubmission_file/a.ipynb": paper("s1")})
    assert uploaded(grade(anew), "moodle") == ["9.8"]  # the assignment was set up again


def test_a_class_graded_by_the_second_release_goes_on(tmp_path, grade, output):
    shutil.unpack_archive(Path(__file__).with_name("graded_by_16953dc.zip"), tmp_path)
    before = output(tmp_path / "hw1", 0, "").rows
    (mail := tmp_path / "mail").mkdir()
    (mail / "s3.pdf").write_bytes(b"%PDF")
    now = grade(mail, "--roster", tmp_path / "roster.csv", out=tmp_path / "hw1")
    assert now.rows["s3"]["status"] == "unreadable"
    for student in "s1", "s2":
        del before[student]["row_key"]
        assert now.rows[student].items() >= before[student].items()
    assert uploaded(now) == ["24", "23.5"] and "Name the season." in now.page("feedback/s1.html")
    assert [name[-6:] for name in feedback(now, "canvas")] == [".ipynb"] * 2

    project = grade(tmp_path / "project-in", assignment="project", out=tmp_path / "project")
    assert project.rows["s1"]["data"] == "2"
    assert set(re.findall(r"(?:FLAG|DECIDE)[^,]*", project.printed)) == {
        "FLAG: This notebook is a model answer"  # the recording was made with --solved-for
    }
    assert "Count the positives." in project.page("feedback/s1.html")
    assert "FileNotFound" not in project.page("feedback/s1.html")
    assert "812 customers" in project.page("autograded/s1/project/project.ipynb")
