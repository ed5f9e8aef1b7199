"""Running `grade` again: after an interruption, a late hand-in, marking, or a change of key."""

import asyncio
import contextlib
import json
import re
import shutil
import signal
import time
from pathlib import Path

import psutil
import pytest

from course.__main__ import main
from course.grading.running import provisioner
from course.marking import SOURCES, read_key

pytestmark = pytest.mark.slow

TEACHING = Path(__file__).parents[2] / "docs" / "teaching.md"


def edit(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new, 1), encoding="utf-8")


def test_marks_given_by_hand_survive_every_later_run(tmp_path, paper, grade):
    paper("s1").save(tmp_path / "in/s1.ipynb")
    first = grade(tmp_path / "in")
    first.mark("s1", "written", 4, "Say <why>.")

    paper("s2").save(tmp_path / "late/s2.ipynb")
    late = grade(tmp_path / "late")
    assert (
        "2 graded, 0 missing, 0 unreadable, 0 failed. Notebooks graded this time: 1."
        in late.printed
    )
    assert [(x["score"], x["written"]) for x in late.rows.values()] == [("20", "4"), ("20", "")]
    assert "Say &lt;why&gt;." in late.page("feedback/s1.html")

    late.type("s2", written="9")
    assert "Enter a number from 0 to 5" in grade(tmp_path / "late").printed
    late.type("s2", written="2.5")
    paper("s1").write("q6_trips_answer", "").write("written", "New.").save(tmp_path / "in/s1.ipynb")
    again = grade(tmp_path / "in")
    assert [(x["score"], x["written"]) for x in again.rows.values()] == [("17", "4"), ("20", "2.5")]
    assert "Look at it again" in again.rows["s1"]["notes"]
    assert ",2.5" in again.page("grades.edited-1.csv")

    (tmp_path / "in/s1.ipynb").write_bytes(b"%PDF")
    kept = grade(tmp_path / "in", "--lang", "ja").rows["s1"]
    assert kept["score"] == "17" and "得点は s1.ipynb のもの" in kept["notes"]


@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGKILL])
def test_an_interrupted_run_leaves_no_process_and_resumes(
    tmp_path, paper, grade, start_grading, how
):
    out, wait = tmp_path / "out", "import time\nopen('started', 'w').close()\ntime.sleep(600)"

    def has_started():
        with contextlib.suppress(psutil.Error):  # a kernel has just ended
            family = psutil.Process(process.pid).children(recursive=True)
            return any(Path(each.cwd(), "started").exists() for each in family)

    paper("s1").save(tmp_path / "in/s1.ipynb")
    paper("s2").add(wait).save(tmp_path / "in/s2.ipynb")
    process, finish = start_grading(tmp_path / "in", out, "--jobs", "1", "--timeout", "300")
    deadline = time.monotonic() + 300
    while not (has_started() and (out / "records/s1.json").exists()):
        assert process.poll() is None and time.monotonic() < deadline
        time.sleep(0.1)
    family = psutil.Process(process.pid).children(recursive=True)
    process.send_signal(how)
    assert "Traceback" not in finish().printed
    _gone, left = psutil.wait_procs(family, timeout=30)
    assert all(each.status() == psutil.STATUS_ZOMBIE for each in left)

    paper("s2").save(tmp_path / "in/s2.ipynb")
    resumed = grade(tmp_path / "in")
    assert (
        "2 graded, 0 missing, 0 unreadable, 0 failed. Notebooks graded this time: 1."
        in resumed.printed
    )
    assert [row["score"] for row in resumed.rows.values()] == ["20", "20"]


def test_the_question_in_the_manual_can_be_added_to_a_private_folder(tmp_path, grade):
    section = TEACHING.read_text(encoding="utf-8").split("## Change an assignment")[1]
    cells = re.search(r"````markdown\n(.*?)````", section, re.DOTALL)[1]
    key = re.search(r"```python\n(.*?)```", section, re.DOTALL)[1]
    private = shutil.copytree(SOURCES, tmp_path / "private")
    for name, addition in ("hw1.md", cells), ("hw1_key.py", key):
        with (private / name).open("a", encoding="utf-8") as file:
            file.write(f"\n{addition}")

    release = ["release", "hw1", "--solved-for", "s1", "--sources", private, "--out"]
    for student in "s1", "s2":
        assert main(list(map(str, [*release, tmp_path / "in" / student]))) == 0
    rows = grade(tmp_path / "in", "--sources", private).rows
    assert (rows["s1"]["score"], rows["s1"]["max_score"]) == ("22", "22")
    assert "FLAG" in rows["s2"]["notes"]

    without = grade(tmp_path / "in", "--sources", SOURCES)
    assert without.status == 2 and "released from other sources" in without.printed
    mended = shutil.copytree(SOURCES, tmp_path / "mended")
    shutil.copy(private / "hw1_handouts.txt", mended)
    shorter = grade(tmp_path / "in", "--sources", mended)
    assert shorter.status == 2 and "Cells were added to or removed" in shorter.printed


def test_a_handout_meets_only_its_own_sources_however_they_are_mended(tmp_path, grade):
    private = shutil.copytree(SOURCES, tmp_path / "private")
    release = ["release", "hw1", "--solved-for", "s1", "--sources", private]
    assert main(list(map(str, [*release, "--out", tmp_path / "in/s1"]))) == 0
    edit(private / "hw1_key.py", "Answer(cm.tp,", "Answer(cm.tp + 1,")
    read_key.cache_clear()  # as in a new process
    public = grade(tmp_path / "in")
    assert public.status == 2 and "s1/hw1-solved.ipynb was released from other" in public.printed
    assert not public.path.exists()
    row = grade(tmp_path / "in", "--sources", private).rows["s1"]
    assert row["score"] == "19" and "FLAG: This notebook is a model answer" in row["notes"]
    assert "prfkit-release" not in row["notes"]

    (late := tmp_path / "late").mkdir()
    (late / "s2.pdf").write_bytes(b"%PDF")
    assert "released from other" in grade(late, "--sources", SOURCES).printed  # s1's kept copy
    moved = private.rename(tmp_path / "moved")
    edit(moved / "hw1_key.py", "Answer(cm.tp + 1,", "Answer(cm.tp,")
    edit(moved / "hw1.md", "A village", "A town")
    (moved / "hw1_handouts.txt").rename(tmp_path / "list")
    line = re.search(r"add the line (\S+)", grade(late, "--sources", moved).printed)[1]
    assert (tmp_path / "list").read_text(encoding="utf-8").split() == [line]
    (tmp_path / "list").rename(moved / "hw1_handouts.txt")
    assert grade(late, "--sources", moved).rows["s1"]["score"] == "20"


def test_a_public_handout_meets_a_copy_of_its_source_but_not_a_rewritten_one(tmp_path, assignment):
    private, public = shutil.copytree(SOURCES, tmp_path / "private"), assignment("hw1")
    edit(private / "hw1_key.py", "Answer(cm.tp,", "Answer(cm.tp + 1,")
    assert type(public)("hw1", private).grades(public.made_from)
    edit(private / "hw1.md", "A village", "A town")
    assert not type(public)("hw1", private).grades(public.made_from)


def test_a_mended_key_regrades(tmp_path, paper, grade):
    private = shutil.copytree(SOURCES, tmp_path / "private")
    edit(private / "hw1_key.py", "Answer(cm.tp,", "Answer(cm.tp + 1,")
    paper("s1").save(tmp_path / "in/s1.ipynb")
    assert grade(tmp_path / "in", "--sources", private).rows["s1"]["score"] == "19"
    forgotten = grade(tmp_path / "in")
    assert forgotten.rows["s1"]["score"] == "19" and "Using --sources" in forgotten.printed

    private.rename(tmp_path / "moved")
    gone = grade(tmp_path / "in")
    assert gone.status == 2 and "Say where it is now with --sources" in gone.printed

    (tmp_path / "late").mkdir()
    (tmp_path / "late/s2.pdf").write_bytes(b"%PDF")
    mended = grade(tmp_path / "late", "--sources", SOURCES)  # s1 is run from the kept copy
    assert "s1: score 19 -> 20, q1_counts 3 -> 4. The assignment's source" in mended.printed

    edit(tmp_path / "moved/hw1_key.py", "Answer(cm.tp + 1,", "Answer(cm.tp + 0,")
    same = grade(tmp_path / "late", "--sources", tmp_path / "moved")
    assert "graded this time: 1." in same.printed and "->" not in same.printed


def test_without_a_fork_server_an_interrupted_cell_keeps_its_kernel(
    tmp_path, paper, grade, monkeypatch
):
    """As on Windows and macOS, where jupyter_client starts and interrupts the kernel itself."""
    monkeypatch.setattr(provisioner, "CAN_FORK", False)
    work = paper("s1").add("kept = camera_tp\nwhile True: pass", after="q1_counts_answer")
    work.add("camera_tp = 0\ncamera_tp = kept", after=work.cells[work.place("q1_counts") - 1]["id"])
    work.save(tmp_path / "in/s1.ipynb")
    row = grade(tmp_path / "in", "--timeout", "6").rows["s1"]
    assert row["score"] == "20" and "ran for more than 6 s" in row["notes"]


def test_a_run_closes_its_event_loops(tmp_path, paper, grade, monkeypatch):
    """Those that it makes. A warning could as well be about a loop of an earlier test."""
    paper("s1").save(tmp_path / "in/s1.ipynb")
    loops, start = [], asyncio.BaseEventLoop.__init__
    monkeypatch.setattr(asyncio.BaseEventLoop, "__init__", lambda x: loops.append(x) or start(x))
    assert grade(tmp_path / "in").status == 0
    assert loops and [each for each in loops if not each.is_closed()] == []


def test_a_folder_in_format_1_still_opens(tmp_path, grade):
    """Written out in full, because later releases must go on reading exactly this."""
    note = {"en": "It is a PDF.", "ja": "PDF です。"}
    stray = {"path": "x.ipynb", "student_id": "", "reason": note}
    stamp = {"format": 1, "assignment": "hw1", "not_graded": {"/earlier": [stray]}}
    record = {
        "student_id": "S0",
        "name": "Student A",
        "status": "unreadable",
        "language": "",
        "file_digest": "",
        "source_digest": "",
        "limits": [],
        "flags": [],
        "notes": [note],
        "file_notes": [],
        "findings": {},
        "personal_values": [],
    }
    files = {"out/prfkit.json": stamp, "out/records/s0.json": record, "in/s1.ipynb": []}
    for name, content in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(json.dumps(content), encoding="utf-8")
    output = grade(tmp_path / "in")
    assert output.rows["S0"]["notes"] == "It is a PDF."
    assert "x.ipynb" in output.page("summary.html")


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("prfkit.json", '{"format": 4, "assignment": "hw1"}', "newer prfkit"),
        ("prfkit.json", '{"format": 1, "assignment": "hw2"}', "holds hw2"),
        ("prfkit.json", "{", "is damaged"),
        ("grades.csv", "my own marks", "grades.csv of its own"),
    ],
)
def test_a_folder_that_is_not_ours_is_left_alone(tmp_path, paper, grade, name, content, message):
    paper("s1").save(tmp_path / "in/s1.ipynb")
    (tmp_path / "out").mkdir()
    (tmp_path / "out" / name).write_text(content, encoding="utf-8")
    output = grade(tmp_path / "in")
    assert output.status == 2 and message in output.printed
    assert [path.name for path in output.path.iterdir()] == [name]
    assert output.page(name) == content
