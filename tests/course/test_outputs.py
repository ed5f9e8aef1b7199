"""A command replaces or deletes only what prfkit wrote, and nobody has changed since."""

import shutil
import subprocess
import sys
import time
from pathlib import Path

import openpyxl
import psutil
import pytest

from course.__main__ import main
from course.publishing import build, output

pytestmark = pytest.mark.slow

RELEASE = Path(__file__).parents[1] / "releases/a2d2c6a.zip"


def run(*arguments):
    return main([*map(str, arguments)])


def fill(out, command, **files):
    with output.replacing(out, command) as draft:
        build.write({name: text.encode() for name, text in files.items()}, draft)


def texts(folder):
    return {x.name: x.read_text(encoding="utf-8") for x in folder.glob("[!.]*")}


def copies(folder):
    return sorted(x.read_bytes() for x in (folder / ".prfkit-kept").rglob("*") if x.is_file())


def test_build_keeps_what_was_edited_and_renews_the_rest(tmp_path, capsys):
    fill(tmp_path, "build", edited="1", plain="1", dropped="1", edited_and_dropped="1")
    mine = dict.fromkeys(["edited", "edited_and_dropped", "own"], "mine")
    build.write(dict.fromkeys(mine, b"mine"), tmp_path)
    for text in "23":
        fill(tmp_path, "build", edited=text, plain=text, own=text)
        assert texts(tmp_path) == mine | {"plain": text}
        printed = capsys.readouterr().out
        assert all(f"Kept {tmp_path / name}," in printed for name in mine)


@pytest.mark.parametrize("files", [{"a": "2", "b": "2"}, {"a": "2"}], ids=["renewed", "dropped"])
def test_other_commands_stop_at_an_edit_with_nothing_written(tmp_path, files):
    fill(tmp_path, "slides", a="1", b="1")
    (tmp_path / "b").write_bytes(b"mine")
    with pytest.raises(ValueError, match="b: prfkit did not write"):
        fill(tmp_path, "slides", **files)
    assert texts(tmp_path) == {"a": "1", "b": "mine"}


@pytest.mark.parametrize("command", ["build", "site", "slides"])
def test_an_earlier_list_opens_and_a_copy_is_kept_of_what_it_names(tmp_path, command):
    files = {"a": b"old", "b": b"same", "c": b"dropped", "prfkit-answers.json": b"{}"}
    build.write(files | {f".prfkit-{command}": "\n".join(files).encode()}, tmp_path)
    for text in "12":
        fill(tmp_path, command, a=text, b="same" if text == "1" else text)
    assert texts(tmp_path) == {"a": "2", "b": "2", "prfkit-answers.json": "{}"}
    assert copies(tmp_path) == [b"dropped", b"old"]


def test_a_file_that_only_equals_ours_is_not_deleted(tmp_path):
    (tmp_path / "data").write_bytes(b"1")
    fill(tmp_path, "build", data="1")
    fill(tmp_path, "build", other="1")
    assert texts(tmp_path) == {"data": "1", "other": "1"}


def test_a_model_answer_leaves_the_handout_alone(tmp_path):
    assert run("release", "hw1", "--out", tmp_path) == 0
    handout = texts(tmp_path)["hw1.ipynb"]
    assert run("release", "hw1", "--out", tmp_path, "--solved-for", "s1") == 0
    assert texts(tmp_path)["hw1.ipynb"] == handout != texts(tmp_path)["hw1-solved.ipynb"]


def test_totals_leaves_a_workbook_that_the_teacher_added_to(tmp_path):
    shutil.unpack_archive(RELEASE, tmp_path)
    path, listing = tmp_path / "mine.xlsx", tmp_path / ".prfkit-totals"
    totals = "totals", tmp_path / "graded", "--out", path
    assert run(*totals) == run(*totals) == 0 and not copies(tmp_path)
    (book := openpyxl.load_workbook(path)).active["B2"] = "A name"
    book.save(path)
    assert run(*totals) == 2
    listing.unlink()  # as an earlier release left it
    edited = path.read_bytes()
    assert run(*totals) == 0 and copies(tmp_path) == [edited]
    book.create_sheet("Attendance")
    book.save(path)
    listing.unlink()
    assert run(*totals) == 2 and len(openpyxl.load_workbook(path).sheetnames) == 2


@pytest.mark.parametrize(
    "name", ["source/hw1/hw1.ipynb", "feedback/s1.html", "upload/left-out.csv"]
)
def test_grade_leaves_another_folder_alone(tmp_path, paper, grade, name):
    paper("s1").save(tmp_path / "in/s1.ipynb")
    build.write({name: b"mine"}, out := tmp_path / "out")
    assert grade(tmp_path / "in").status == 2
    assert [x.read_bytes() for x in out.rglob("*") if x.is_file()] == [b"mine"]


def test_grade_stops_at_an_edited_report_but_not_at_a_copy_that_was_read(
    tmp_path, paper, grade, quick_runs
):
    paper("s1", "project").save(tmp_path / "in/s1.ipynb")
    out = grade(tmp_path / "in", assignment="project").path
    build.write({"handed_in/s1/current.ipynb": b"run and saved"}, out)
    for name in "feedback/s1.html", "summary.html", "history.csv", "upload/canvas-grades.csv":
        build.write({name: b"mine"}, out)
        stopped = grade(tmp_path / "in", assignment="project")
        assert stopped.status == 2 and str(out / name) in stopped.printed
        assert stopped.page(name) == "mine"
        (out / name).unlink()
    done = grade(tmp_path / "in", assignment="project")
    assert done.status == 0 and done.page("handed_in/s1/current.ipynb") == "run and saved"


def test_a_killed_build_leaves_no_worker_and_no_kernel(tmp_path):
    def soon(condition):
        deadline = time.monotonic() + 120
        while not condition() and time.monotonic() < deadline:
            time.sleep(0.1)
        return condition()

    def alive():
        return [x for x in children if x.is_running() and x.status() != psutil.STATUS_ZOMBIE]

    started = tmp_path / "started"
    code = f"import time\nopen({str(started)!r}, 'w').close()\ntime.sleep(280)"
    build.write({"20_slow.md": f"# 20\n\n```python\n{code}\n```\n".encode()}, tmp_path / "mine")
    options = "--sources", tmp_path / "mine", "--out", tmp_path / "out"
    command = [sys.executable, "-m", "course", "build", *options]
    with subprocess.Popen(command, cwd=RELEASE.parents[2]) as process:
        has_started = soon(started.exists)
        children = psutil.Process(process.pid).children(recursive=True)
        process.kill()
    try:
        assert has_started and len(children) >= 2 and soon(lambda: not alive())
    finally:
        for child in alive():
            child.kill()
