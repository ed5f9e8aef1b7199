"""Working a lesson in real JupyterLab, as a beginner would."""

import pytest
from playwright.sync_api import expect

from tests.browser.jupyterlab import CHROMIUM, run_all, serve

expect.set_options(timeout=60_000)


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
        expect(page.locator(".jp-OutputArea").last).to_contain_text("10問中1問が正解です")


def test_an_answer_that_raises_does_not_block_the_lesson_the_next_day(lab):
    with lab.notebook("01_eggs.ipynb") as page:
        expect(answer(page, "01.fourth_egg", "guess = c")).to_contain_text('guess = "c"')
        reply = answer(page, "01.scanner", "answer = 33 / 40")
        expect(reply).to_contain_text("Run All Above")
        page.evaluate("jupyterapp.commands.execute('notebook:run-all-above')")
        expect(answer(page, "01.scanner", "answer = 33 / 40")).to_contain_text("Right.")
        game = page.locator(".jp-CodeCell", has_text="pk.plots.tray(friend")
        expect(game.locator(".jp-OutputArea img")).to_be_visible()
