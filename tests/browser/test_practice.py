"""Practising in real JupyterLab, over two days."""

import re

import nbformat
import pytest
from playwright.sync_api import expect

from course.publishing.editions import LESSONS, Edition
from course.publishing.sources import METADATA
from prfkit.exercises import families
from tests.browser.jupyterlab import CHROMIUM, KERNEL_STATUS, serve, write_notebook
from tests.browser.test_answering import answer, question

expect.set_options(timeout=60_000)
NAME = "ja/ending.ipynb"


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    if not CHROMIUM:
        pytest.skip("Chromium is not on PATH")
    with serve(tmp_path_factory.mktemp("lab")) as served:
        yield served


def shown(page):
    return page.locator(".jp-CodeCell", has_text="pk.practice(").locator(".jp-OutputArea")


def name(page):
    return re.search(r"\d\d\.\w+\.\d+", shown(page).inner_text())[0]


def draw(page, before="no question yet"):
    page.locator(".cm-line", has_text="pk.practice(").click()
    page.keyboard.press("Control+Enter")
    expect(shown(page)).to_contain_text(re.compile(rf"(?!{before}\D)\d\d\.\w+\.\d+"))
    return name(page)


def test_the_question_that_is_shown_is_the_one_judged_today_and_tomorrow(lab):
    cells = Edition(LESSONS / "01_eggs.md", "ja", solved=False).unrun().cells
    nbformat.write(nbformat.v4.new_notebook(cells=cells[-6:], metadata=METADATA), lab.folder / NAME)
    with lab.notebook(NAME) as page:
        exercise = draw(page, draw(page))
        right = f"answer = {families.drawn(exercise)['right']!r}"
        expect(answer(page, "practice", "answer = -5")).to_contain_text("✗")
        assert name(page) == exercise
        page.evaluate("jupyterapp.commands.execute('docmanager:save')")

    with lab.notebook(NAME) as page:
        reply = answer(page, "practice", right)
        expect(reply).to_contain_text(re.compile(f"✓ 正解.*{exercise}"))

    with lab.notebook(NAME) as page:
        question(page, "practice").locator(".cm-line").first.click()
        page.evaluate("jupyterapp.commands.execute('notebook:run-all-above')")
        expect(shown(page)).to_contain_text("保存されていた問題")
        assert name(page) == exercise
        expect(answer(page, "practice", right)).to_contain_text("✓")
        page.evaluate("jupyterapp.commands.execute('notebook:run-all-below')")
        expect(page.locator(".jp-OutputArea").last).to_contain_text("1回正解、あと1回")
        assert draw(page, exercise) != exercise


def test_a_question_shows_its_table_and_its_picture(lab):
    seed = [x.id for x in families.of_lessons(4, families.families())].index(
        "04.move_the_threshold"
    )
    write_notebook(lab.folder / "picture.ipynb", f"import prfkit as pk\npk.practice(4, {seed})")
    with lab.notebook("picture.ipynb") as page:
        draw(page)
        page.wait_for_function(f"{KERNEL_STATUS} === 'idle'")
        expect(shown(page).locator("tr")).to_have_count(3)
        expect(shown(page).locator("img")).to_have_count(1)
        assert shown(page).locator("img").evaluate("picture => picture.naturalWidth") > 300
        assert "prfkit-figure" not in shown(page).inner_text()
