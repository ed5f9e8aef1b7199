"""The closing project: its hand-out, its rubric and its worked example."""

import re
from pathlib import Path

import pytest
from matplotlib import pyplot

from course.__main__ import main

pytestmark = pytest.mark.slow

TEACHING = Path(__file__).parents[2] / "docs/teaching.md"
# Assumed or conventional, so no cell works them out.
CHOSEN = {"1", "2", "4", "9", "10", "20", "95", "0.05", "0.9"}


def test_the_hand_out_holds_nothing_of_the_example(tmp_path):
    assert main(["release", "project", "--out", str(tmp_path), "--lang", "ja"]) == 0
    text = (tmp_path / "project.ipynb").read_text(encoding="utf-8")
    assert "最終課題" in text and not re.search("breast|悪性|# solved|# student", text)


def test_the_rubric_adds_up_and_the_manual_agrees(assignment):
    project, manual = assignment("project"), TEACHING.read_text(encoding="utf-8")
    for language in "en", "ja":
        rows = [cell.source.count("\n| 1 |") for cell in project.released(language).cells]
        assert list(filter(None, rows)) == [item.points for item in project.items]
    assert sum(item.points for item in project.items) == 25
    for item in project.items:
        assert f"| {item.title['en'].removeprefix('Step ')} | {item.points:g} |" in manual


def test_the_example_runs_and_shows_every_number_that_it_quotes(assignment, capsys):
    variables = {"display": print}
    for cell in assignment("project").solved("en", "example").cells:
        if cell.cell_type == "code":
            exec(re.sub(r"(?m)^(pk\.examples_needed.*)", r"print(\1)", cell.source), variables)
    pyplot.close("all")
    shown = {float(x) for x in re.findall(r"\d+\.?\d*", capsys.readouterr().out)}
    for language in "en", "ja":
        cells = assignment("project").solved(language, "example").cells
        answers = [x.source for x in cells if x.metadata.get("nbgrader", {}).get("grade")]
        quoted = re.findall(r"(\d+(?:\.\d+)?)(%?)", " ".join(answers))
        values = {
            round(float(x) / (100 if sign else 1), 6) for x, sign in quoted if x not in CHOSEN
        }
        assert len(values) > 30 and values - shown == set()
    assert len(answers[-1]) <= 800
    english = assignment("project").solved("en", "example").cells[-2].source
    assert 200 < len(re.findall(r"\w\S*", english)) <= 300


def own_project(paper, student_id, code="data = pk.read_predictions('churn.csv')"):
    """Step 2 is done in code alone, and the page is written."""
    work = paper(student_id, "project", solved=False).write("data_code", code)
    table = (
        '<style>td {}</style><table onclick="x()"><tr><td>812</td></tr></table><script>x()</script>'
    )
    work.cell("data_code")["outputs"] = [
        {"output_type": "execute_result", "data": {"text/html": [table], "text/plain": "812"}},
        {"output_type": "display_data", "data": {"image/png": 'iVBO\nR" onerror="x()'}},
        {"output_type": "display_data", "data": {"application/javascript": "x()"}},
        "damaged",
    ]
    return work.write("written", "Use it.")


@pytest.mark.usefixtures("quick_runs")
def test_a_project_is_marked_as_it_was_saved(tmp_path, paper, grade):
    own_project(paper, "s1").save(tmp_path / "in/s1.ipynb")
    for student in "s2", "s3":
        paper("example", "project").save(tmp_path / f"in/{student}.ipynb")
    output = grade(tmp_path / "in", assignment="project")
    row = output.rows["s1"]
    assert [row[x] for x in ("question", "data", "written", "notes")] == ["0", "", "", ""]
    assert (
        "FLAG" not in output.printed and "still the worked example's" in output.rows["s2"]["notes"]
    )
    shown = output.page("autograded/s1/project/project.ipynb")
    assert "<td>812</td>" in shown and "data:image/png;base64,iVBOR" in shown
    assert not re.search(r"""<script|td {}|javascript|onclick|\\" ?onerror|breast""", shown)

    output.mark("s1", "data", 2, "Count the positives.")
    output.mark("s1", "written", 6, "Plain.")
    output = grade(tmp_path / "in", assignment="project")
    assert "mean 8 and median 8 of 25" in output.page("summary.html")
    assert "Total: 8 of 25" in output.page("feedback/s1.html")
    assert "Automatic" not in output.page("feedback/s1.html") + output.page("summary.html")

    own_project(paper, "s1", "data = 'redone'").save(tmp_path / "in/s1.ipynb")
    output = grade(tmp_path / "in", assignment="project")
    assert re.findall(r"DECIDE: You gave (\w+)", output.printed) == ["data"]
    page = output.page("feedback/s1.html")
    assert "Plain." in page and "Count the positives." not in page


@pytest.mark.usefixtures("quick_runs")
@pytest.mark.parametrize("after", ["threshold_code", "threshold"])
def test_a_cell_added_to_a_step_is_work_on_that_step(tmp_path, paper, grade, after):
    paper("s1", "project", solved=False).add("1 + 1", after=after).save(tmp_path / "in/s1.ipynb")
    row = grade(tmp_path / "in", assignment="project").rows["s1"]
    assert [row[x] for x in ("data", "threshold", "test")] == ["0", "", "0"]
    assert "without its outputs" in row["notes"]
