"""A term with one graded class: corrections, old tables, Excel, and two things at once."""

import csv
import io
import json
import os
import shutil
import sys
from pathlib import Path

import pytest

from course.__main__ import main
from course.grading.folder import Folder, Record
from course.grading.intake.taking import settle_ids
from course.grading.running import batch
from course.grading.running.kernel import Limits
from prfkit.text import Phrase
from tests.releases.upgrade import upgrade_keys

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("quick_runs")]

RELEASE = Path(__file__).parents[1] / "releases" / "20a315a.zip"
LONG = "12345678901", "12345678902"


@pytest.fixture(scope="module")
def first_run(tmp_path_factory, paper):
    room = tmp_path_factory.mktemp("term")
    paper("s1").write("q6_trips_answer", "").save(room / "in/s1/hw1.ipynb")
    paper("123").save(room / "in/0123/hw1.ipynb")
    for student in LONG:
        paper(student).save(room / "in" / student / "hw1.ipynb")
    assert main(["grade", "hw1", str(room / "in"), "--out", str(room / "out")]) == 0
    return room


@pytest.fixture
def again(first_run, tmp_path, grade):
    """Grades the class once more, in a copy of its folder. No notebook has to run."""
    shutil.copytree(first_run, tmp_path, dirs_exist_ok=True)
    return lambda *more: grade(tmp_path / "in", *more)


@pytest.fixture
def out(again, tmp_path, output):
    return output(tmp_path / "out", 0, "")


def history(out):
    rows = csv.DictReader(io.StringIO(out.page("history.csv").lstrip("\ufeff")))
    return [(row["student_id"], row["change"], row["reason"]) for row in rows]


def test_a_run_with_nothing_new_changes_nothing(out, again):
    before = out.page("grades.csv"), out.page("history.csv")
    assert "graded this time: 0." in again().printed
    assert (out.page("grades.csv"), out.page("history.csv")) == before


def test_the_total_waits_for_the_written_mark(out, again):
    assert (out.rows["s1"]["total"], out.rows["s1"]["max_total"]) == ("", "25")
    out.mark("s1", "written", 0)
    assert again().rows["s1"]["total"] == "17"


def test_corrected_work_stays_until_the_old_file_is_named(out, again, grade, paper, tmp_path):
    out.mark("s1", "written", 4)
    corrected = paper("s1").save(tmp_path / "mail/s1/hw1.ipynb")
    os.utime(corrected, (10**9, 10**9))
    alone = grade(corrected.parent)
    assert "s1: score 17 -> 20, q6_trips 0 -> 3. s1/hw1.ipynb replaced" in alone.printed
    assert (alone.rows["s1"]["total"], alone.rows["s1"]["notes"]) == ("24", "")

    whole = again()
    assert whole.rows["s1"]["score"] == "20" and "graded this time: 0." in whole.printed
    copy = whole.printed.split("To change to this file, give ")[1].split(" in place")[0]
    assert grade(copy).rows["s1"]["score"] == again().rows["s1"]["score"] == "17"
    assert [change for student, change, _reason in history(out) if student == "s1"] == [
        "score - -> 17",
        "score 17 -> 20, q6_trips 0 -> 3",
        "written - -> 4",
        "score 20 -> 17, q6_trips 3 -> 0",
    ]


def test_an_older_file_that_was_never_seen_does_not_win(again, paper, tmp_path):
    older = paper("s1", solved=False).save(tmp_path / "in/s1/hw1.ipynb")
    os.utime(older, (10**9, 10**9))
    output = again()
    assert output.rows["s1"]["score"] == "17" and "newer, or that you chose" in output.printed


def test_an_overrule_outlives_a_correction_and_asks_for_a_decision(out, again, paper, tmp_path):
    out.type("s1", q6_trips="1", q1_counts="3")
    paper("s1").save(tmp_path / "in/s1/hw1.ipynb")
    asked = again()
    assert (asked.rows["s1"]["q6_trips"], asked.printed.count("DECIDE")) == ("1", 1)
    for place in asked.printed, asked.page("summary.html"), again().printed:
        assert "You gave q6_trips 1 before it was graded again. It now earns 3" in place
    out.type("s1", q6_trips="Keep")
    assert "DECIDE" not in again().printed and out.rows["s1"]["q6_trips"] == "1"
    assert history(out)[-1] == ("s1", "q6_trips 1 -> 1", "You chose to keep this mark.")


def test_a_correction_that_cannot_run_leaves_the_score(again, paper, tmp_path):
    paper("s1").save(tmp_path / "in/s1/hw1.ipynb")
    output = again("--memory", "1")
    assert (output.rows["s1"]["status"], output.rows["s1"]["score"]) == ("graded", "17")
    assert "so the earlier score stays" in output.printed
    assert (again().rows["s1"]["score"], output.rows["s1"]["notes"]) == ("20", "")


def test_lower_caps_do_not_regrade():
    stopped = Record("s1", status="graded", limits=[60, 1024])
    assert not batch.why_run(stopped, stopped, "", Limits(30, 1024))
    assert batch.why_run(stopped, stopped, "", Limits(30, 2048))


@pytest.mark.parametrize("copy", ["as typed", "as written back", "without its row keys"])
def test_an_old_table_is_refused_whole_and_kept(out, again, copy):
    out.type("s1", written="2")
    old = out.rows
    again()
    if copy != "as typed":
        old = out.rows
    if copy == "without its row keys":
        old = {key: {k: v for k, v in row.items() if k != "row_key"} for key, row in old.items()}
    out.type("s1", written="4")
    again()
    old["0123"]["written"] = "5"
    out.save(old.values())
    stale, refused = out.page("grades.csv"), again()
    assert refused.status == 2 and "It is now grades.edited-3.csv" in refused.printed
    assert out.page("grades.edited-3.csv") == stale
    for rows in out.rows, again().rows:
        assert (rows["s1"]["written"], rows["0123"]["written"]) == ("4", "")

    out.type("s1", written="2")
    assert again().rows["s1"]["written"] == "2"


def test_a_mark_typed_in_both_places_is_a_conflict(out, again):
    out.type("s1", written="2", total="25")
    out.mark("s1", "written", 4)
    output = again()
    assert output.rows["s1"]["written"] == "4"
    assert "conflicts" in output.printed and "It is a sum" in output.printed


def test_edits_made_during_a_run_are_kept_and_a_second_run_is_refused(
    out, again, paper, tmp_path, monkeypatch
):
    def interfere(*arguments):
        out.type("s1", written="3")
        out.type("0123", written="2")
        out.mark(LONG[0], "written", 5, "Good.")
        second.append(main(["grade", "hw1", str(tmp_path / "in"), "--out", str(out.path)]))
        return grade_work(*arguments)

    second, grade_work = [], batch.grade_work
    monkeypatch.setattr(batch, "grade_work", interfere)
    out.type("s1", written="1")
    paper("s2").save(tmp_path / "in/s2/hw1.ipynb")
    output = again()
    assert second == [2] and "Another run is grading" in output.printed
    assert [output.rows[x]["written"] for x in ("s1", "0123", LONG[0])] == ["3", "2", "5"]
    assert "not taken" not in output.printed


def as_excel_saves(out):
    rows = list(out.rows.values())
    for points, row in enumerate(rows):
        row["written"] = f"{points},5"
        row["student_id"] = {"0123": "123"}.get(row["student_id"], row["student_id"])
        row["student_id"] = "1,23E+10" if row["student_id"] in LONG else row["student_id"]
    out.save(reversed(rows), "cp1252", ";")


def test_marks_follow_ids_that_excel_has_shortened(out, again):
    as_excel_saves(out)
    written = {key: row["written"] for key, row in again().rows.items()}
    assert written == {"0123": "0.5", LONG[0]: "1.5", LONG[1]: "2.5", "s1": "3.5"}


def test_marks_follow_the_ids_when_the_row_keys_were_left_out_of_a_sort(out, again):
    rows = out.rows
    first, last = rows["0123"], rows["s1"]
    first["row_key"], last["row_key"] = last["row_key"], first["row_key"]
    first |= {"student_id": "123", "written": "1"}
    out.save(rows.values())
    assert [row["written"] for row in again().rows.values()] == ["1", "", "", ""]


def test_a_row_that_is_nobodys_is_an_error_and_nothing_is_lost(out, again):
    rows = out.rows
    out.save([*rows.values(), {"student_id": "1,23E+10", "written": "3"}])
    before = (out.path / "grades.csv").read_bytes()
    output = again()
    assert output.status == 2 and "row 6: it is not clear who '1,23E+10' is" in output.printed
    assert (out.path / "grades.csv").read_bytes() == before


def test_a_row_of_averages_is_no_obstacle(out, again):
    out.type("s1", written="2")
    out.save([*out.rows.values(), {"student_id": "Mean", "score": "19.25"}])
    assert again().rows["s1"]["written"] == "2"


def test_a_mistyped_id_is_graded_on_its_own_data_until_someone_else_has_it(
    out, again, paper, tmp_path
):
    row = out.rows["0123"]
    assert row["score"] == "20" and "typed in the notebook is 123" in row["notes"]
    assert "FLAG" not in row["notes"]

    paper("123").save(tmp_path / "in/123/hw1.ipynb")
    rows = again().rows
    assert (rows["123"]["score"], rows["0123"]["q1_counts"]) == ("20", "0")
    assert "FLAG" in rows["0123"]["notes"] and "FLAG" not in rows["123"]["notes"]

    assert "Those who have one: '0123'" in again("--accept-id", "123").printed
    assert "The ID in the notebook was accepted" in again("--accept-id", "0123").printed
    assert (again().rows["0123"]["score"], "FLAG" in out.page("grades.csv")) == ("20", False)


def test_two_who_typed_the_same_wrong_id_are_both_flagged():
    records = {x: Record(x, other_ids=[typed], typed_id=typed) for x, typed in ["ax", "bx", "cy"]}
    settle_ids(records, ["b"])
    assert [(x.contested_id, x.data_id) for x in records.values()] == [
        ("x", "a"),
        ("", "x"),
        ("", "y"),
    ]


def test_every_comment_reaches_the_feedback_as_safe_markdown(out, again):
    out.mark("s1", "student_id", comment="Under the ID.")
    out.mark("s1", "q1_counts_answer", comment="Use `&`.")
    attack = "<script>x</script> [a](javascript:x) ![b](http://example.test/b.png)"
    out.mark("s1", "written", 4, f"**Clear**, as recall<precision.\n\n- one\n\n{attack}")
    page = again().page("feedback/s1.html")
    for html in "Under the ID.", "<code>&amp;</code>", "<strong>Clear</strong>", "<li>one</li>":
        assert html in page
    assert "recall&lt;precision" in page and "Total: 21 of 25" in page
    assert not any(html in page for html in ("<script", 'href="javascript', "<img"))


@pytest.mark.parametrize(("encoding", "language"), [("cp1252", "ja"), ("cp932", "en")])
def test_a_narrow_terminal_is_no_obstacle(again, tmp_path, monkeypatch, encoding, language):
    (tmp_path / "in/s1/é学한.pdf").write_bytes(b"%PDF")
    terminal = io.TextIOWrapper(io.BytesIO(), encoding, write_through=True)
    with monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", terminal)
        patch.setattr(sys, "stderr", terminal)
        assert again("--lang", language).status == 0
    assert b"\\ud55c.pdf" in terminal.buffer.getvalue()


def test_format_1_is_migrated_with_the_edits_that_were_waiting(tmp_path, grade, output):
    shutil.unpack_archive(RELEASE, tmp_path)
    out = output(tmp_path / "graded", 0, "")
    out.type("s002", written="3")
    sources = ["--sources", upgrade_keys(tmp_path / "assignments")]
    now = grade(tmp_path / "handed_in/hw1", *sources, out=out.path)
    assert "graded this time: 3." in now.printed  # the upgrade step changed the key
    assert [row["total"] for row in now.rows.values()] == ["24", "21.5", "0"]
    assert history(out) == [("s002", "written - -> 3", "Typed into grades.csv.")]
    assert json.loads(out.page("prfkit.json"))["format"] == 3
    assert len(list(out.path.glob("handed_in/*/current.ipynb"))) == 3


def test_format_1_graded_with_a_private_key_is_not_regraded_with_the_public_one(tmp_path, grade):
    shutil.unpack_archive(RELEASE, tmp_path)
    path = tmp_path / "graded/records/s001.json"
    path.write_text(json.dumps(json.loads(path.read_bytes()) | {"source_digest": "private"}))
    output = grade(tmp_path / "handed_in/hw1", out=tmp_path / "graded")
    assert output.status == 2 and "Name them with --sources" in output.printed


def test_a_record_is_read_back_as_it_was_saved(tmp_path):
    folder, record = Folder(tmp_path, "hw1"), Record("s1", cause=Phrase("{a}", "{b}"), is_late=True)
    folder.save(record)
    assert folder.records() == {"s1": record}
