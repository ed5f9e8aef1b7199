"""What is read from a handed-in notebook, and what `release` will write over. No kernel runs."""

import json

import pytest

from course.__main__ import main
from course.grading.intake.notebooks import Unreadable, read_work
from course.grading.running.restore import is_untouched, restore

pytestmark = pytest.mark.slow

NAMES = "hw1", "hw2", "hw3"


@pytest.fixture
def written(assignment):
    """The written answer as the marker sees it, or None for a blank."""

    def read(paper):
        work = read_work(paper.text().encode(), assignment("hw1"))
        cells = restore(work, assignment("hw1"), "s1")[0].cells
        cell = next(cell for cell in cells if cell.id == "written")
        return None if is_untouched(cell) else cell.source

    return read


@pytest.mark.parametrize(
    "code",
    [
        "# Keep the alarm.\n# It finds bears.",
        '"""Keep the alarm. It finds most of the bears."""',
        "Keep the alarm. It finds bears.",
        "print(recall)  # Keep the alarm.",
    ],
)
@pytest.mark.parametrize("after", ["q6_trips", "written"])
def test_a_written_answer_in_a_code_cell_reaches_the_marker(paper, written, code, after):
    assert "Keep the alarm." in written(paper("s1", solved=False).add(code, after=after))


def test_a_language_that_is_no_word_is_read_from_the_code(paper, assignment):
    work = paper("s1", language="ja")
    work.json["metadata"]["prfkit"]["language"] = []
    assert read_work(work.text().encode(), assignment("hw1")).language == "ja"


def test_a_written_cell_turned_into_code_is_not_shown_as_a_heading(paper, written):
    work = paper("s1", solved=False).write("written", "# Keep the alarm.")
    work.cell("written")["cell_type"] = "code"
    assert written(work) == "Keep the alarm."


def test_a_sum_beside_a_blank_answer_is_no_answer(paper, written):
    assert written(paper("s1", solved=False).add("3 / 4", after="written")) is None


def test_prose_that_was_reworded_after_the_handout_is_no_answer(assignment, paper):
    cells = read_work(
        paper("s1").add("Mine.", cell_type="markdown").text().encode(), assignment("hw1")
    ).cells
    added = [cell.source for cell in cells if not (cell.label or cell.is_handed_out)]
    assert added == ["Mine."]


@pytest.mark.parametrize(
    ("link", "name"),
    [
        ("![image.png](attachment:image.png)", "image.png"),
        ("![図](attachment:my%20plot.png)", "my plot.png"),
        ("![](attachment:plot (1).png)", "plot (1).png"),
        ('<img src="attachment:a.png" width="300">', "a.png"),
    ],
)
def test_a_pasted_picture_stays_in_the_written_answer(paper, written, link, name):
    work = paper("s1").write("written", f"See {link}.")
    work.cell("written")["attachments"] = {name: {"image/png": ["iVBO\n", 'R")']}}
    assert written(work) == "See ![](data:image/png;base64,iVBOR)."


@pytest.mark.parametrize("keeps_ids", [True, False])
@pytest.mark.parametrize("is_solved", [True, False])
@pytest.mark.parametrize("name", NAMES)
def test_without_its_metadata_a_notebook_is_still_only_its_own_assignment(
    assignment, paper, name, is_solved, keeps_ids
):
    work = paper("s1", name, solved=is_solved)
    work.json["metadata"] = {}
    for cell in work.cells:
        cell.update(metadata={}, id=cell["id"] if keeps_ids else None)
    assert read_work(work.text().encode(), assignment(name)).cells
    for other in set(NAMES) - {name}:
        with pytest.raises(Unreadable, match=f"not {other}"):
            read_work(work.text().encode(), assignment(other))


@pytest.mark.parametrize("has_digest", [True, False], ids=["today", "first-release"])
def test_release_writes_over_its_own_file_but_never_an_edited_one(tmp_path, capsys, has_digest):
    release, path = ["release", "hw1", "--out", str(tmp_path)], tmp_path / "hw1.ipynb"
    assert main(release) == 0
    notebook = json.loads(path.read_bytes())
    if not has_digest:
        del notebook["metadata"]["prfkit"]["digest"]
        (tmp_path / ".prfkit-release").unlink()
    path.write_text(json.dumps(notebook), encoding="utf-8")
    assert main([*release, "--lang", "ja"]) == 0

    notebook["cells"][-1]["source"] = "My answer."
    for content in json.dumps(notebook), "not a notebook":
        path.write_text(content, encoding="utf-8")
        assert main(release) == 2
        assert "prfkit did not write this" in capsys.readouterr().err
        assert path.read_text(encoding="utf-8") == content
