import nbformat
import pytest
from playwright.sync_api import expect

from tests.browser.jupyterlab import CHROMIUM, KERNEL_STATUS, run_all, serve, write_notebook

expect.set_options(timeout=60_000)


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    if not CHROMIUM:
        pytest.skip("Chromium is not on PATH")
    with serve(tmp_path_factory.mktemp("lab")) as served:
        yield served


def status(page):
    return page.locator(".prfkit-explorer [role=status]")


def test_a_shipped_lesson_is_live_on_opening_and_a_changed_one_is_a_still(lab):
    lesson = "ja/07_choosing_a_threshold.ipynb"
    with lab.notebook(lesson) as page:
        page.get_by_role("slider", name="試すしきい値").click()
        page.keyboard.press("End")
        expect(status(page)).to_contain_text("試すしきい値: しきい値 1 ")
    changed = nbformat.read(lab.folder / lesson, as_version=4)
    changed.cells[0].source += "!"
    nbformat.write(changed, lab.folder / "changed.ipynb")
    with lab.notebook("changed.ipynb") as page:
        still = page.locator(".jp-OutputArea-output", has_text="これは静止画です").first
        expect(still.get_by_role("img", name="総コスト")).to_be_visible()
        assert len(still.inner_text()) < 80
        expect(status(page)).to_have_count(0)


def test_it_stays_in_view_keeps_its_keys_and_outlives_its_kernel(lab):
    prose = nbformat.v4.new_markdown_cell("# Heading\n\n" + "A line.\n\n" * 18)
    code = "import prfkit as pk\npk.widgets.threshold_explorer()"
    write_notebook(lab.folder / "mine.ipynb", prose, code, "# the next cell\n" * 20)
    with lab.notebook("mine.ipynb", height=720) as page:
        for run in (1, 2):
            page.locator(".jp-CodeCell .cm-content").first.click()
            page.keyboard.press("Shift+Enter")
            expect(page.locator(".jp-InputPrompt", has_text=f"[{run}]")).to_have_count(1)
            expect(page.locator(".prfkit-explorer")).to_be_in_viewport(ratio=1)
        page.get_by_role("slider").click()
        for key in ["Home", "r", "ArrowRight", "ArrowRight", "ArrowLeft", "m"]:
            page.keyboard.press(key)
        expect(status(page)).to_contain_text("Threshold 0.01 ")
        page.locator(".handle").click(force=True, position={"x": 14, "y": 9})
        page.keyboard.press("End")
        expect(status(page)).to_contain_text("Threshold 1 ")
        page.locator(".matrix").click()
        page.keyboard.press("r")
        expect(page.locator(".jp-CodeCell")).to_have_count(2)

        page.evaluate("jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
        page.wait_for_function(f"{KERNEL_STATUS} === 'idle'")
        page.get_by_role("slider").click()
        page.keyboard.press("Home")
        expect(status(page)).to_contain_text("Threshold 0 ")
        with page.expect_response(
            lambda x: x.request.method == "PUT" and "contents/mine" in x.url,
            timeout=30_000,  # well before JupyterLab would save it by itself
        ):
            page.keyboard.press("Control+s")
    with lab.notebook("mine.ipynb") as page:
        page.get_by_role("slider").click()
        page.keyboard.press("End")
        expect(status(page)).to_contain_text("Threshold 1 · TP 0")


BOXED = """
import ipywidgets as ipw, prfkit as pk
cases = {"$a$ and $b$": pk.ConfusionMatrix(tp=5, fp=0, fn=5, tn=990)}
explorer = pk.widgets.threshold_explorer()
heard, button = ipw.Label(), ipw.Button(description="Set")
explorer.observe(lambda now: setattr(heard, "value", f"{heard.value}<{now.new}>"), "threshold")
button.on_click(lambda _: setattr(explorer, "threshold", 0.3))
display(ipw.HBox([explorer, ipw.VBox([button, heard])]), pk.widgets.beta_explorer(cases))
"""


def test_in_a_box_python_hears_the_end_of_a_drag_and_can_set_a_value(lab):
    write_notebook(lab.folder / "boxed.ipynb", BOXED)
    with lab.notebook("boxed.ipynb") as page:
        run_all(page)
        page.locator(".handle").hover(force=True)
        page.mouse.down()
        page.mouse.move(5, 300, steps=10)
        expect(status(page).first).to_contain_text("Threshold 0 ")
        page.mouse.up()
        expect(page.locator(".widget-label")).to_have_text("<0.0>")
        page.get_by_role("button", name="Set").click()
        expect(status(page).first).to_contain_text("Threshold 0.3 · TP 42 · FP 26")
        expect(page.locator(".widget-label")).to_have_text("<0.0><0.3>")
        expect(page.locator(".verdict")).to_have_text("$a$ and $b$ wins.")
