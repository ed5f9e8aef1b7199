"""Copying the lessons. tests/test_install.py starts the real server."""

import shutil
from pathlib import Path

import pytest

from prfkit.cli import lab

NAMES = ["01_eggs.ipynb", "ja/01_eggs.ipynb", "solutions/ja/01_eggs.ipynb"]


@pytest.fixture
def source(tmp_path, monkeypatch):
    folder = tmp_path.resolve() / "source"
    for name in [*NAMES, ".ipynb_checkpoints/01_eggs-checkpoint.ipynb"]:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(name, encoding="utf-8")
    monkeypatch.setattr(lab, "lessons", lambda: folder)
    return folder


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_text(encoding="utf-8") for path in files}


def test_a_checkout_uses_its_own_notebooks():
    assert lab.lessons() == Path(__file__).resolve().parents[2] / "notebooks"


def test_every_edition_is_copied_in_its_place(source, tmp_path):
    assert lab.copy_lessons(tmp_path / "new" / "folder") == 3
    assert contents(tmp_path / "new" / "folder") == {name: name for name in NAMES}


def test_a_students_work_is_kept_and_a_deleted_lesson_comes_back(source, tmp_path):
    mine = tmp_path / "mine"
    lab.copy_lessons(mine)
    (mine / NAMES[0]).write_text("my answers", encoding="utf-8")
    (mine / NAMES[1]).unlink()
    assert lab.copy_lessons(mine) == 1
    assert contents(mine) == {name: name for name in NAMES} | {NAMES[0]: "my answers"}


def test_the_folder_may_be_the_source_or_lie_inside_it(source):
    before = contents(source)
    assert lab.copy_lessons(source) == 0 and contents(source) == before
    assert [lab.copy_lessons(source / "mine") for _ in range(2)] == [3, 0]


def test_a_failed_copy_leaves_no_half_lesson(source, tmp_path, monkeypatch):
    def fill_the_disk(original, copy):
        copy.write_bytes(b"{")
        raise OSError("No space left on device")

    monkeypatch.setattr(shutil, "copyfile", fill_the_disk)
    with pytest.raises(OSError, match="No space"):
        lab.copy_lessons(tmp_path / "mine")
    assert contents(tmp_path / "mine") == {}
