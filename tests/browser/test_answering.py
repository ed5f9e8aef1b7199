"""Working a lesson in real JupyterLab, as a beginner would."""

import re

import nbformat
import pytest
from playwright.sync_api import expect

from course.publishing.editions import Edition
from course.publishing.sources import METADATA
from course.publishing.syllabus import LESSONS
from prfkit.exercises import families
from tests.browser.jupyterlab import CHROMIUM, KERNEL_STATUS, run_all, serve, write_notebook

expect.set_options(timeout=60_000)
ENDING = "ja/ending.ipynb"


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    if not CHROMIUM:
        pytest.skip("Chromium is not on PATH")
    with serve(tmp_path_factory.mktemp("lab")) as served:
        yield served


def question(page, exercise):
    return page.locator(".jp-CodeCell", has_text=f'"{exercise}"')


def answer(page, exercise, line):
    """Type over the cell's first line, and run it."""
    cell = question(page, exercise)
    cell.locator(".cm-line").first.click()
    for key in "Home", "Shift+End":
        page.keyboard.press(key)
    page.keyboard.insert_text(line)
    page.keyboard.press("Control+Enter")
    return cell.locator(".jp-OutputArea")


def test_a_japanese_reader_comes_back_errs_and_is_helped_on(lab):
    with lab.notebook("ja/01_eggs.ipynb") as page:
        stored = question(page, "01.recall").locator(".jp-OutputArea")
        expect(stored.locator("img")).to_be_hidden()
        stored.get_by_text("答えを見る").click()
        expect(stored.locator("img")).to_be_visible()

        reply = answer(page, "01.precision", "lunch = 0.5")
        expect(reply).to_contain_text("pk という名前が見つかりません")
        run_all(page)
        expect(reply).to_contain_text("対象はそれだけです")
        expect(stored.locator("img")).to_be_hidden()
        expect(answer(page, "01.precision", "lunch = ０．８６")).to_contain_text("lunch = 0.86")
        expect(answer(page, "01.precision", "lunch = 0.6")).to_contain_text("上の行を枠で")
        expect(reply.locator("img")).to_be_hidden()
        expect(answer(page, "01.precision", "lunch = 0.86").locator("img")).to_be_visible()
        expect(answer(page, "01.cautious", 'guess = "a"').locator("img")).to_be_visible()

        run_all(page)
        expect(page.locator(".jp-OutputArea").last).to_contain_text("9問中2問が正解です")


def test_an_answer_that_raises_does_not_block_the_lesson_the_next_day(lab):
    with lab.notebook("01_eggs.ipynb") as page:
        expect(answer(page, "01.fourth_egg", "guess = c")).to_contain_text('guess = "c"')
        reply = answer(page, "01.scanner", "answer = 33 / 40")
        expect(reply).to_contain_text("Run All Above")
        page.evaluate("jupyterapp.commands.execute('notebook:run-all-above')")
        expect(answer(page, "01.scanner", "answer = 33 / 40")).to_contain_text("Right.")
        game = page.locator(".jp-CodeCell", has_text="pk.plots.tray(friend")
        expect(game.locator(".jp-OutputArea img")).to_be_visible()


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
    nbformat.write(
        nbformat.v4.new_notebook(cells=cells[-6:], metadata=METADATA), lab.folder / ENDING
    )
    with lab.notebook(ENDING) as page:
        exercise = draw(page, draw(page))
        right = f"answer = {families.drawn(exercise)['right']!r}"
        expect(answer(page, "practice", "answer = -5")).to_contain_text("✗")
        assert name(page) == exercise
        page.evaluate("jupyterapp.commands.execute('docmanager:save')")

    with lab.notebook(ENDING) as page:
        reply = answer(page, "practice", right)
        expect(reply).to_contain_text(re.compile(f"✓ 正解.*{exercise}"))

    with lab.notebook(ENDING) as page:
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
