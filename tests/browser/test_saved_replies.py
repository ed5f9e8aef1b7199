"""What real JupyterLab saves of a reply, over two days, as `progress` reads it."""

import csv

import pytest
from playwright.sync_api import expect

from course.__main__ import main
from tests.browser.jupyterlab import CHROMIUM, run_all, serve
from tests.browser.test_answering import answer


def run_all_and_wait(page):
    run_all(page)
    expect(page.locator(".jp-InputPrompt", has_text="*")).to_have_count(0)


def save(page):
    page.evaluate("jupyterapp.shell.currentWidget.context.save()")


@pytest.mark.skipif(not CHROMIUM, reason="Chromium is not on PATH")
def test_yesterday_s_mistake_outlives_a_new_kernel_and_run_all(tmp_path):
    with serve(tmp_path) as lab:
        with lab.notebook("01_eggs.ipynb") as page:
            run_all_and_wait(page)
            expect(answer(page, "01.precision", "lunch = 30 / 45")).to_contain_text("the recall")
            expect(answer(page, "01.precision", "lunch = 30 / 35")).to_contain_text("Right.")
            save(page)
        with lab.notebook("01_eggs.ipynb") as page:
            run_all_and_wait(page)
            expect(answer(page, "01.recall", "found = 0.123")).to_contain_text("You gave 0.123")
            save(page)

    assert main(["progress", str(lab.folder / "01_eggs.ipynb"), "--out", str(tmp_path)]) == 0
    (row,) = csv.DictReader((tmp_path / "progress.csv").read_text("utf-8-sig").splitlines())
    assert [row[x] for x in ("tried", "01.precision", "01.recall")] == ["2", "right", "wrong"]
    summary = (tmp_path / "summary.html").read_text("utf-8")
    assert "You divided by the eggs that really were boiled" in summary
