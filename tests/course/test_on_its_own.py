"""A lesson opened where prfkit is missing, as in Colab or VS Code."""

import pytest

from course.publishing import hosts
from course.publishing.editions import Edition
from course.publishing.syllabus import Course


@pytest.fixture
def published_at(tmp_path, monkeypatch):
    def publish(address):
        project = tmp_path / "pyproject.toml"
        project.write_text(f'[project.urls]\nRepository = "{address}"\n', encoding="utf-8")
        monkeypatch.setattr(hosts, "PROJECT", project)
        return Edition(Course().lessons[0], "ja", solved=False).unrun()

    return publish


def test_the_prose_above_the_first_cell_says_what_to_install(published_at):
    cells = published_at("https://git.example.org/stats/course.git").cells
    above = cells[[cell.cell_type for cell in cells].index("code") - 1].source
    assert "`%pip install git+https://git.example.org/stats/course` を実行" in above


def test_an_instructor_s_address_gives_links_to_binder_and_colab(published_at):
    top = published_at("https://github.com/owner/name").cells[0].source
    assert "/v2/git/https%3A%2F%2Fgithub.com%2Fowner%2Fname/HEAD?urlpath=lab%2Ftree%2Fnot" in top
    assert "/github/owner/name/blob/main/notebooks/ja/01_eggs.ipynb)" in top
    assert "Colab" not in published_at("https://git.example.org/a/b").cells[0].source
    with pytest.raises(ValueError, match="Give its web address"):
        published_at("git@example.org:a/b")


def test_with_no_address_it_never_names_prfkit_to_pip(published_at):
    text = "".join(cell.source for cell in published_at("").cells)
    assert "README" in text and "pip install" not in text and "Binder" not in text
