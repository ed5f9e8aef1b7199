"""What goes back to a student is for the work that counts, and the instructor has the last word."""

import errno
import json
import shutil
import sqlite3
from html import unescape
from types import SimpleNamespace

import pytest
from nbgrader.api import Gradebook

from course.__main__ import main

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("quick_runs")]


def buggy(paper):
    return paper("s1").replace(
        "q4_bug_answer", "is_bear & (y_pred != positive)", "y_pred != y_true"
    )


@pytest.fixture(scope="module")
def first_run(tmp_path_factory, paper):
    room = tmp_path_factory.mktemp("class")
    buggy(paper).save(room / "in/s1/hw1.ipynb")
    (room / "in/s2.pdf").write_bytes(b"%PDF")
    (room / "roster.csv").write_text("student_id\ns1\ns2\ns3\n", encoding="utf-8")
    command = ["grade", "hw1", room / "in", "--out", room / "out", "--roster", room / "roster.csv"]
    assert main(list(map(str, command))) == 0
    return room


@pytest.fixture
def again(first_run, tmp_path, grade):
    shutil.copytree(first_run, tmp_path, dirs_exist_ok=True)
    return lambda: grade(tmp_path / "in")


@pytest.fixture
def out(again, tmp_path, output):
    return output(tmp_path / "out", 0, "")


def test_comments_and_marks_go_only_with_their_own_work(out, again, paper, tmp_path):
    out.mark("s1", "student_id", comment="One question is left.")
    out.mark("s1", "q1_counts_answer", comment="Neat masks.")
    out.mark("s1", "q4_bug_answer", comment="You never mended the bug.")
    out.mark("s1", "written", 1, "Too short, no numbers.")
    corrected = paper("s1").write("written", "Longer.").save(tmp_path / "in/s1/hw1.ipynb")
    asked = again()
    assert "[OLD] in Formgrader: s1" in asked.printed and "You gave written 1" in asked.printed
    assert "1 / 5" not in out.page("feedback/s1.html") and "Total" not in out.page(
        "feedback/s1.html"
    )
    assert (out.path / "handed_in/s1/current.ipynb").read_bytes() == corrected.read_bytes()

    out.type("s1", written="5")
    page = again().page("feedback/s1.html")
    assert "Total: 25" in page and "Neat masks." in page
    assert not any(text in page for text in ("never mended", "Too short", "is left", "OLD"))
    with Gradebook(f"sqlite:///{out.path}/gradebook.db") as book:
        kept = book.find_comment("written", "hw1", "hw1", "s1").manual_comment
    out.mark("s1", "written", comment=f"{kept}Much better.")
    page = again().page("feedback/s1.html")
    assert "Much better." in page and "Too short" not in page and "OLD" not in page
    out.mark("s1", "written", comment=kept.split("\n", 1)[1])
    assert "Too short, no numbers." in again().page("feedback/s1.html")


def test_the_marker_sees_the_named_mistake(out):
    (finding,) = json.loads(out.page("records/s1.json"))["findings"]["q4_bug"]
    cells = json.loads(out.page("autograded/s1/hw1/hw1.ipynb"))["cells"]
    (test,) = (cell for cell in cells if cell["id"] == "q4_bug")
    assert finding["text"]["en"] in unescape("".join(test["outputs"][-1]["data"]["text/html"]))


def test_formgraders_settings_are_renewed_once_and_keep_the_markers_own(out, again):
    (out.path / "nbgrader_config.py").write_text("mine = 1", encoding="utf-8")
    for _run in range(2):
        settings = again().page("nbgrader_config.py")
        assert settings.startswith("mine = 1\n") and settings.count("on_finish") == 1


def test_extra_credit_is_a_mark_by_hand(out, again, paper, tmp_path):
    with Gradebook(f"sqlite:///{out.path}/gradebook.db") as book:
        book.find_grade("q4_bug", "hw1", "hw1", "s1").extra_credit = 1
        book.db.commit()
    paper("s1").save(tmp_path / "in/s1/hw1.ipynb")
    assert "DECIDE: You gave q4_bug 4" in again().printed


def test_a_total_is_given_where_there_is_no_notebook(out, again, paper, tmp_path):
    out.type("s2", total="26")
    assert "Enter a number from 0 to 25" in again().printed
    out.type("s2", total="18.5", written="3")
    out.type("s3", total="0")
    assert "Type the student's points into total" in again().printed
    assert [row["total"] for row in again().rows.values()] == ["", "18.5", "0"]
    assert "Total: 18.5 of 25" in out.page("feedback/s2.html")
    assert "total - -> 0" in out.page("history.csv") and "DECIDE" not in out.page("grades.csv")

    (tmp_path / "in/s2.pdf").write_bytes(b"%PDF, corrected")
    paper("s3").save(tmp_path / "in/s3.ipynb")
    assert again().printed.count("before this hand-in came") == 2
    assert "Total" not in out.page("feedback/s3.html")
    out.type("s2", decision="keep")
    out.type("s3", decision="replace", written="4")
    assert [row["total"] for row in again().rows.values()] == ["", "18.5", "24"]
    assert "DECIDE" not in again().printed

    (tmp_path / "in/s2.pdf").write_bytes(b"%PDF, corrected again")
    again().type("s2", decision="replace", total="22")
    assert again().rows["s2"]["total"] == "22" and "DECIDE" not in out.page("grades.csv")


@pytest.mark.parametrize(("word", "score"), [("keep", "17"), ("replace", "0")])
def test_an_untouched_handout_waits_for_a_decision(out, again, paper, tmp_path, word, score):
    blank = paper("s1", solved=False).write("student_id", 'student_id = "s1"')
    blank.save(tmp_path / "in/s1/hw1.ipynb")
    for _run in range(2):
        assert "DECIDE: A notebook with no answers" in again().printed
        assert out.rows["s1"]["score"] == "17"
    out.type("s1", decision="yes")
    assert "Enter keep or replace" in again().printed
    out.type("s1", decision=word)
    for _run in range(2):
        assert "DECIDE" not in again().printed and out.rows["s1"]["score"] == score
        assert ("no answers" in out.rows["s1"]["notes"]) == (word == "keep")
    assert out.page("history.csv").count(f"You decided: {word}") == 1


def test_a_notebook_mailed_after_a_pdf_is_called_by_its_name(again, grade, paper, tmp_path):
    grade(paper("s2").save(tmp_path / "mail/s2/late.ipynb").parent)
    notes = again().rows["s2"]["notes"]
    assert "The score is that of s2/late.ipynb." in notes and "earlier" not in notes


def overwrite(path, place, content):
    with path.open("r+b") as file:
        file.seek(place)
        file.write(content)


def run_sql(path, statement):
    with sqlite3.connect(path) as book:
        book.execute(statement)
    book.close()


@pytest.mark.parametrize(
    ("accident", "message"),
    [
        (lambda path: path.unlink(), "is missing or empty"),
        (lambda path: path.write_bytes(b""), "is missing or empty"),
        (lambda path: (path.unlink(), Gradebook(f"sqlite:///{path}").close()), "missing or empty"),
        (lambda path: run_sql(path, "UPDATE submitted_assignment SET student_id = 'x'"), "'s1'"),
        (lambda path: overwrite(path, 4096 * 20, b"?" * 4096), "malformed"),
        (lambda path: overwrite(path, 0, b"?" * 100), "not a database"),
        (lambda path: overwrite(path, 18, b"\x03"), "read-only"),  # which holds for root too
        (lambda path: [x.unlink() for x in path.parent.glob("records/*.json")], "whole class"),
    ],
)
def test_a_gradebook_that_is_not_whole_stops_the_run(out, grade, tmp_path, accident, message):
    def contents():
        return {path: path.read_bytes() for path in out.path.rglob("*") if path.is_file()}

    accident(out.path / "gradebook.db")
    shutil.rmtree(tmp_path / "in/s1")
    before, stopped = contents(), grade(tmp_path / "in")
    assert stopped.status == 2 and contents() == before
    _roster, line = stopped.printed.splitlines()
    assert message in line


def test_an_older_copy_of_the_gradebook_gives_no_old_score(out, again, paper, tmp_path):
    copy = (out.path / "gradebook.db").read_bytes()
    paper("s1").save(tmp_path / "in/s1/hw1.ipynb")
    again()
    (out.path / "gradebook.db").write_bytes(copy)
    assert again().rows["s1"]["score"] == "20"


def test_a_full_disk_is_called_that(again, monkeypatch):
    def write(*_given):
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(shutil, "disk_usage", lambda _path: SimpleNamespace(free=0))
        assert "The disk is full" in again().printed
    monkeypatch.setattr("course.grading.folder.Folder.write", write)
    assert "The disk is full" in again().printed
