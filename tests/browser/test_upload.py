"""The upload in real JupyterLab, and the report's page on paper and on a phone."""

import pytest
from playwright.sync_api import expect

from prfkit.report import summarise
from tests.browser.jupyterlab import CHROMIUM, run_all, serve, write_notebook

expect.set_options(timeout=120_000)
CELL = 'import prfkit as pk\npk.set_language("ja")\npk.widgets.upload()'
A4_TEXT = 700  # pixels between a printer's usual margins


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    if not CHROMIUM:
        pytest.skip("Chromium is not on PATH")
    with serve(tmp_path_factory.mktemp("lab")) as served:
        write_notebook(served.folder / "upload.ipynb", CELL)
        yield served


def choose(page, path):
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="ファイルをアップロード").click()
    chooser.value.set_files(path)


def test_uploading_files_small_large_and_too_large(lab, tmp_path):
    eggs, large, huge = (tmp_path / name for name in ("卵.csv", "large.csv", "huge.csv"))
    rows = ["ゆで卵,ゆで卵"] * 4 + ["生卵,ゆで卵"] + ["ゆで卵,生卵"] * 2 + ["生卵,生卵"] * 5
    eggs.write_bytes("\r\n".join(["正解,予測", *rows]).encode("cp932"))
    scored = ["1,89", "1,60", "0,70", "1,30", "0,1"] * 200
    rows = [f"{row},{'x' * 12_000}" for row in scored]  # over Jupyter's 10 MiB a message
    large.write_text("\n".join(["actual,score,text", *rows]), encoding="utf-8")
    with huge.open("wb") as file:
        file.truncate(500_000_001)

    with lab.notebook("upload.ipynb") as page:
        run_all(page)
        status, still = page.locator(".prfkit-upload [role=status]"), page.locator(".prfkit-still")
        save = page.get_by_role("link", name="このレポートを保存")
        expect(status).to_contain_text("TP 13")
        expect(still).to_be_hidden()

        choose(page, large)
        expect(page.locator(".prfkit-upload li").first).to_contain_text("threshold=")
        page.get_by_label("しきい値 threshold=").fill("50")
        page.keyboard.press("Enter")
        expect(status).to_contain_text("TP 400 · FP 200 · FN 200 · TN 200")

        choose(page, huge)
        expect(status).to_contain_text("500 MB")
        expect(save).to_have_count(0)

        choose(page, eggs)
        expect(status).to_contain_text("positive= で指定してください")
        page.get_by_label("陽性のラベル").select_option(label="ゆで卵")
        expect(status).to_contain_text("TP 4 · FP 1 · FN 2 · TN 5")
        with page.expect_download() as download:
            save.click()
        assert "cp932" in download.value.path().read_text(encoding="utf-8")
        page.evaluate("jupyterapp.commands.execute('docmanager:save')")

    with lab.notebook("upload.ipynb") as page:  # with a new kernel
        expect(page.locator(".prfkit-still img")).to_be_visible()
        expect(page.locator(".prfkit-still")).to_contain_text("このセルを実行")
        expect(page.get_by_text("model not found")).to_have_count(1)
        expect(page.get_by_text("model not found")).to_be_hidden()


def test_the_page_fits_paper_and_a_phone(lab, language):
    table = {
        "actual": [1, 1, 0, 0] * 2,
        "score": [0.9, 0.3, 0.6, 0.1, 0.8, 0.4, 0.7, 0.2],
        "old": [0.6, 0.2, 0.7, 0.1, 0.3, 0.4, 0.7, 0.2],
        "n": [123_456_789 + 10**7 * n for n in range(8)],
        "site": ["north_" * 10] * 4 + ["南"] * 4,
    }
    options = {"group": "site", "against": "old", "fp_cost": 1, "fn_cost": 50, "prevalence": 0.01}
    page = lab.browser.new_page(viewport={"width": 390, "height": 800})
    page.set_content(summarise(table, count="n", **options).html())
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    tallest = "Math.max(...[...document.querySelectorAll('tr')].map(row => row.offsetHeight))"
    assert page.evaluate(tallest) < 5 * 21  # lines of text
    page.evaluate("document.querySelectorAll('section > div').forEach(x => x.scrollLeft = 999)")
    edges = "[...document.querySelectorAll('tr')].map(x => x.%s.getBoundingClientRect().left)"
    assert min(page.evaluate(edges % "parentNode")) < 0 < min(page.evaluate(edges % "firstChild"))

    page.emulate_media(media="print")
    page.set_viewport_size({"width": A4_TEXT, "height": 800})
    assert page.evaluate("document.documentElement.scrollWidth") == A4_TEXT
    page.close()


def test_the_comparison_fits_a_phone_without_scrolling(lab, language):
    first, second = "gradient_boosting_v2", "logistic_regression"
    table = {"actual": [1, 1, 0, 0] * 200, first: [0.9, 0.3, 0.6, 0.1] * 200}
    table[second] = [0.9, 0.7, 0.4, 0.1, 0.2, 0.8, 0.7, 0.3] * 100
    page = lab.browser.new_page(viewport={"width": 390, "height": 800})
    page.set_content(summarise(table, score=first, against=second, fp_cost=1, fn_cost=50).html())
    compared = page.locator("section:has(th:text-is('A')) > div")
    assert compared.evaluate("x => x.scrollWidth - x.clientWidth") == 0
    page.close()


def test_ctrl_s_saves_after_an_upload_and_a_restart_leaves_no_dead_controls(lab, tmp_path):
    (mine := tmp_path / "mine.csv").write_text("y_true,y_pred\n1,1\n0,1\n", encoding="utf-8")
    write_notebook(path := lab.folder / "restart.ipynb", CELL)
    with lab.notebook(path.name) as page:
        status, still = page.locator(".prfkit-upload [role=status]"), page.locator(".prfkit-still")
        run_all(page)
        choose(page, mine)
        expect(status).to_contain_text("TP 1 · FP 1")
        with page.expect_response(lambda x: x.request.method == "PUT" and path.name in x.url):
            page.keyboard.press("Control+s")
        assert "prfkit-still" in path.read_text(encoding="utf-8")

        page.evaluate("jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
        expect(page.locator(".prfkit-upload")).to_be_hidden()
        expect(still).to_be_visible()

        run_all(page)
        expect(still).to_be_hidden()
        with page.expect_file_chooser() as chooser:
            page.get_by_role("button", name="ファイルをアップロード").press("Enter")
        chooser.value.set_files(mine)
        expect(status).to_contain_text("TP 1 · FP 1")
        page.evaluate("jupyterapp.shell.currentWidget.sessionContext.shutdown()")
        choose(page, mine)
        expect(page.get_by_text("このセルをもう一度実行してください")).to_be_visible()
        expect(status).to_be_hidden()
