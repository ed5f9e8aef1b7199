"""A lesson opened where prfkit is missing, as in Colab or VS Code."""

import re

import pytest
from nbformat import v4

from course.publishing import build, hosts
from course.publishing.editions import Edition, lessons

HIDE = "import sys; sys.modules['prfkit'] = None"
INSTALL = "del sys.modules['prfkit']  # as if it were installed"


@pytest.fixture
def published_at(tmp_path, monkeypatch):
    def publish(address):
        project = tmp_path / "pyproject.toml"
        project.write_text(f'[project.urls]\nRepository = "{address}"\n', encoding="utf-8")
        monkeypatch.setattr(hosts, "PROJECT", project)
        return Edition(lessons()[0], "ja", solved=False).unrun()

    return publish


def test_it_says_what_to_install_and_no_cell_fails(published_at):
    notebook = published_at("https://git.example.org/stats/course.git")
    lesson = [cell for cell in notebook.cells if cell.cell_type == "code"]
    again = [INSTALL, lesson[0].source, 'pk.check("01.cautious", "b")']
    notebook.cells = [v4.new_code_cell(HIDE), *lesson, *map(v4.new_code_cell, again)]
    build.run(notebook)  # raises if any cell fails
    (advice,) = {"".join(output.text for output in cell.outputs) for cell in lesson}
    assert advice.startswith("このレッスンには prfkit が必要です。")
    assert advice.endswith("\n%pip install git+https://git.example.org/stats/course\n")
    assert notebook.cells[-1].outputs[-1].data["text/plain"].startswith("✓ 正解")


def test_an_instructor_s_address_gives_links_to_binder_and_colab(published_at):
    top = published_at("https://github.com/owner/name").cells[0].source
    assert "/v2/git/https%3A%2F%2Fgithub.com%2Fowner%2Fname/HEAD?urlpath=lab%2Ftree%2Fnot" in top
    assert "/github/owner/name/blob/main/notebooks/ja/01_eggs.ipynb)" in top
    assert "Colab" not in published_at("https://git.example.org/a/b").cells[0].source
    with pytest.raises(ValueError, match="Give its web address"):
        published_at("git@example.org:a/b")


def test_with_no_address_it_never_names_prfkit_to_pip(published_at):
    text = "".join(cell.source for cell in published_at("").cells)
    assert re.findall(r"pip install (\S+)\"", text) == ["git+ADDRESS"] and "Binder" not in text
