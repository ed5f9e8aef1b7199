"""The closing project: its hand-out, its rubric and its worked example."""

import re
from pathlib import Path

from matplotlib import pyplot

from course.__main__ import main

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
