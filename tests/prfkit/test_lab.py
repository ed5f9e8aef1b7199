"""Copying the lessons. tests/test_install.py starts the real server."""

import json
from pathlib import Path

import pytest
from packaging.version import Version

import prfkit as pk
from prfkit.cli import copying, lab, main, trust
from prfkit.cli.copying import Copied, copy_lessons

NAMES = ["01_eggs.ipynb", "ja/01_eggs.ipynb", "questions/01.json", "solutions/ja/01_eggs.ipynb"]


def notebook(prose, code="x = ..."):
    cells = [{"cell_type": "markdown", "source": [prose]}, {"cell_type": "code", "source": code}]
    return json.dumps({"cells": cells})


@pytest.fixture
def source(tmp_path, monkeypatch):
    folder = tmp_path.resolve() / "source"
    for name in [*NAMES, ".ipynb_checkpoints/01_eggs-checkpoint.ipynb"]:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(notebook(name), encoding="utf-8")
    monkeypatch.setattr(lab, "lessons", lambda: folder)
    return folder


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_text(encoding="utf-8") for path in files}


def test_a_checkout_uses_its_own_notebooks():
    assert lab.lessons() == Path(__file__).resolve().parents[2] / "notebooks"


def test_every_edition_is_copied_in_its_place(source, tmp_path):
    assert copy_lessons(source, tmp_path / "new" / "folder") == Copied(new=NAMES)
    assert contents(tmp_path / "new" / "folder") == {name: notebook(name) for name in NAMES}


def test_a_students_work_is_kept_and_a_deleted_lesson_comes_back(source, tmp_path):
    mine, answered = tmp_path / "mine", notebook(NAMES[0], "x = 1")
    copy_lessons(source, mine)
    (mine / NAMES[0]).write_text(answered, encoding="utf-8")
    (mine / NAMES[1]).unlink()
    assert copy_lessons(source, mine) == Copied(new=[NAMES[1]])
    assert contents(mine) == {name: notebook(name) for name in NAMES} | {NAMES[0]: answered}


def test_the_folder_may_be_the_source_or_lie_inside_it(source):
    before = contents(source)
    assert copy_lessons(source, source) == Copied() and contents(source) == before
    assert [copy_lessons(source, source / "mine") for _ in range(2)] == [Copied(NAMES), Copied()]


def test_a_failed_copy_leaves_no_half_lesson(source, tmp_path, monkeypatch):
    def fill_the_disk(path, content):
        path.write_text("{", encoding="utf-8")
        raise OSError("No space left on device")

    monkeypatch.setattr(Path, "write_bytes", fill_the_disk)
    with pytest.raises(OSError, match="No space"):
        copy_lessons(source, tmp_path / "mine")
    assert contents(tmp_path / "mine") == {}


@pytest.fixture
def old_copy(source, tmp_path, monkeypatch):
    """A student's folder from a release, after which every file of the course has changed."""
    copy_lessons(source, tmp_path / "mine")
    monkeypatch.setattr(copying, "EARLIER", tmp_path)
    (tmp_path / "old.sha256").write_text(trust.checksums(source), encoding="utf-8")
    for name in NAMES:
        (source / name).write_text(notebook("corrected"), encoding="utf-8")
    return tmp_path / "mine"


@pytest.mark.parametrize("work", [notebook(NAMES[0], "x = 1"), "", "[]", '{"cells": [1]}', "\x00é"])
def test_unchanged_files_are_refreshed_and_the_rest_are_named(source, old_copy, work):
    (old_copy / NAMES[0]).write_text(work, encoding="utf-8")
    assert copy_lessons(source, old_copy) == Copied(refreshed=NAMES[1:], behind=NAMES[:1])
    assert contents(old_copy) == dict.fromkeys(NAMES, notebook("corrected")) | {NAMES[0]: work}
    assert copy_lessons(source, old_copy) == Copied(behind=NAMES[:1])
    (old_copy / NAMES[0]).rename(old_copy / "mine.ipynb")
    assert copy_lessons(source, old_copy) == Copied(new=NAMES[:1])


def test_a_folder_that_cannot_be_written_to_still_opens(source, old_copy, monkeypatch):
    def refuse(path, content):
        raise PermissionError

    monkeypatch.setattr(Path, "write_bytes", refuse)
    assert copy_lessons(source, old_copy) == Copied(behind=NAMES)


def test_the_command_says_what_it_did(source, old_copy, monkeypatch, capsys, language):
    monkeypatch.setattr(lab, "serve", lambda *_arguments: None)
    (old_copy / NAMES[1]).write_text(notebook(NAMES[1], "x = 1"), encoding="utf-8")
    assert main(["lab", str(old_copy), "--lang", language]) == 0
    lines = capsys.readouterr().out.splitlines()
    assert " 3" in lines[1] and lines[3:-1] == [f"  {NAMES[1]}"]


def test_each_recorded_release_has_its_checksums_and_an_earlier_version():
    versions = dict(path.stem.split("-")[::-1] for path in copying.EARLIER.glob("*.sha256"))
    recorded = (Path(__file__).parents[1] / "releases").glob("*.zip")
    assert versions.keys() == {path.stem for path in recorded}
    assert max(map(Version, versions.values())) < Version(pk.__version__)


@pytest.mark.parametrize("first", ["ja/contents.ipynb", "contents.ipynb"])
def test_japanese_opens_in_its_folder_or_else_at_the_top(tmp_path, monkeypatch, first):
    for name in first, lab.OWN_COURSE:
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text("{}", encoding="utf-8")
    options = []
    monkeypatch.setattr("jupyterlab.labapp.LabApp.launch_instance", options.extend)
    monkeypatch.setattr(lab, "_use_this_python", lambda _scratch: None)
    pk.set_language("ja")
    lab.serve(tmp_path)
    assert f"--LabApp.default_url=/lab/tree/{first}" in options
