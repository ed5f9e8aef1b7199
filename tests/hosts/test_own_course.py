"""The teaching guide's recipe, followed outside the checkout, and then a student's turn."""

import csv
import os
import re
import shutil
import sys
from pathlib import Path
from textwrap import dedent

import nbformat
import pytest
from playwright.sync_api import expect, sync_playwright
from pypdf import PdfReader

import prfkit as pk
from course.__main__ import main
from tests.browser import jupyterlab
from tests.browser.serving import serve_folder
from tests.hosts.conftest import ROOT, run
from tests.hosts.site.reader import answer

LESSONS = ["01_eggs", "04_tradeoff", "03_accuracy_pitfall", "20_factory"]
REWORDED = "Welcome to the kitchen."
# As Excel saves it in Japan. Recall is 3/4, and precision 3/5.
OWN_DATA = "正解,予測\r\n" + "defect,defect\r\n" * 3 + "defect,良品\r\n" + "良品,defect\r\n" * 2


def block(page, heading, kind):
    text = (ROOT / "docs" / page).read_text(encoding="utf-8")
    return dedent(re.search(rf"(?s)## {heading}\n.*?```{kind}\n(.*?)```", text)[1])


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    """The folder `../class/ours`, after all but the last line, which opens JupyterLab."""
    if not (jupyterlab.CHROMIUM and shutil.which("npm")):
        pytest.skip("Install Chromium, and Node for Pyodide and reveal.js")
    place = tmp_path_factory.mktemp("lecturer")
    shutil.copytree(ROOT, place / "clone", ignore=shutil.ignore_patterns(".*", "tests"))
    lines = block("teaching.md", "Make it your own", "sh").splitlines()
    assert len(lines) == 10 and lines[-1].startswith("prfkit lab")
    path = {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}

    def follow(steps):
        run("bash", "-ec", "\n".join(steps), cwd=place / "clone", env=os.environ | path)

    follow(lines[:4])
    (place / "mine/parts.csv").write_bytes(OWN_DATA.encode("cp932"))
    eggs, question = place / "mine/01_eggs.md", block("editing.md", "Add a question", "markdown")
    text = re.sub(r"(?m)^# 01.*", rf"\g<0>\n\n{REWORDED}", eggs.read_text("utf-8"), count=1)
    eggs.write_text(text.replace("::: retired", f"{question}\n::: retired"), encoding="utf-8")
    follow(lines[4:9])
    shutil.rmtree(place / "clone")
    return place / "class/ours"


def test_the_notebooks_work_on_a_stock_prfkit(made, environment, tmp_path):
    shutil.unpack_archive(made / "week1.zip", tmp_path)
    programs = environment(next(tmp_path.glob("*.whl")))
    assert sorted(x.stem for x in tmp_path.glob("[0-9]*.ipynb")) == sorted(LESSONS)
    paths = [tmp_path / f"solutions/{name}.ipynb" for name in LESSONS]
    run(programs / "jupyter", "execute", "--inplace", *paths, cwd=tmp_path)
    for path in paths:
        cells = [x for x in nbformat.read(path, as_version=4).cells if x.cell_type == "code"]
        assert not [y for x in cells for y in x.outputs if y.output_type == "error"]
        (tally,) = (x.outputs[0].data["text/plain"] for x in cells if "pk.progress" in x.source)
        assert re.match(r"(\d+) of \1 ", tally) and "Warm-up" not in tally
        assert ("The night shift" in tally) == (path == paths[0])


def test_a_student_answers_in_jupyterlab_and_the_lecturer_sees_it(made, tmp_path):
    shutil.copytree(made / "notebooks", tmp_path / "course")
    name = "20_factory.ipynb"
    with jupyterlab.serve(tmp_path) as lab, lab.notebook(name) as page:
        page.evaluate("""() => jupyterapp.shell.currentWidget.content.widgets
            .map(x => x.model.sharedModel)
            .forEach(x => x.setSource(x.getSource().replace("answer = ...", "answer = 3 / 5")))""")
        jupyterlab.run_all(page)
        expect(page.get_by_text("You divided by the parts").first).to_be_visible(timeout=60_000)
        page.evaluate("jupyterapp.commands.execute('docmanager:save')")
    assert not list(lab.folder.glob("02_*"))  # `prfkit lab` brought no dropped lesson back
    handed = shutil.copytree(lab.folder, tmp_path / "in/s001")  # with its data and questions
    options = "--sources", made.parents[1] / "mine", "--out", tmp_path / "seen"
    assert main(["progress", *map(str, [handed.parent, *options])]) == 0
    (row,) = csv.DictReader((tmp_path / "seen/progress.csv").read_text("utf-8-sig").splitlines())
    assert (row["tried"], row["right"]) == ("1", "0") and "could not be read" not in row["notes"]
    assert "You divided by the parts" in (tmp_path / "seen/summary.html").read_text("utf-8")


def test_the_site_has_these_lessons_and_leaves_their_files_to_the_notebook(made):
    for page in (made / "site").rglob("*.html"):
        links = re.findall(r'<a [^>]*href="([^":#?]+)[#"]', page.read_text(encoding="utf-8"))
        assert [x for x in links if not (page.parent / x).exists()] == [], page
    with serve_folder(made / "site") as address, sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=jupyterlab.CHROMIUM, args=jupyterlab.QUIET
        )
        expect.set_options(timeout=60_000)
        (page := browser.new_page()).goto(f"{address}/index.html")
        assert page.locator("h1").inner_text() == "Statistics 101"
        assert page.locator("main [data-ids] b").all_inner_texts() == [x[:2] for x in LESSONS]
        page.locator(".begin").click()
        assert answer(page, "01.night_shift", "25%").startswith("✓")
        assert REWORDED in page.content()
        page.goto(f"{address}/20_factory.html")
        assert "You divided by the parts" in answer(page, "20.caught", "0.6")
        # The browser's Python has no pandas to read the file with, so only a number is judged.
        assert "not judged" in answer(page, "20.caught", "cm.recall")
        data = pk.read_predictions(next(made.rglob("parts.csv")))
        recall = pk.recall_score(data.y_true, data.y_pred, pos_label="defect")
        assert answer(page, "20.caught", f"{recall:.3f}").startswith("✓")


def test_the_slides_and_the_quiz_have_these_lessons(made):
    assert sorted(x.stem for x in (made / "slides").glob("*.html")) == sorted(LESSONS)
    assert "15 of those were cats" in (made / "slides/01_eggs.html").read_text(encoding="utf-8")
    pages = PdfReader(made / "quiz1/quiz-A.pdf").pages
    assert "The camera rejected" in " ".join(page.extract_text() for page in pages)
    assert not re.search(r"\b02\.[a-z]", (made / "quiz1/moodle.xml").read_text(encoding="utf-8"))


def test_a_course_in_japanese_alone_has_no_english_page_and_no_dead_link(made, tmp_path):
    (tmp_path / "contents.md").write_text("# 統計学\n\n{{01}}\n", encoding="utf-8")
    for command in "site", "slides":
        options = "--sources", tmp_path, "--lang", "ja", "--out", tmp_path / command
        assert main([command, *map(str, options)]) == 0
    assert [x.name for x in (tmp_path / "slides").rglob("*.html")] == ["01_eggs.html"]
    assert (tmp_path / "site/index.html").exists()
    for page in tmp_path.rglob("*.html"):
        html = page.read_text(encoding="utf-8")
        assert '<html lang="ja"' in html and "hreflang" not in html, page
        links = re.findall(r'<a [^>]*href="([^":#?]+)[#"]', html)
        assert [x for x in links if not (page.parent / x).exists()] == [], page
    assert not [*made.rglob("ja")]
