"""From a key press to new pixels in real JupyterLab, directly and behind a slow line."""

import statistics
import tempfile
from pathlib import Path
from urllib.parse import urlsplit

from tests.browser.jupyterlab import Lab, run_all, serve, write_notebook

from .relay import LOOPBACK, slow_line
from .timing import row, shown

TWO_FRAMES = 0.033
OURS = "import prfkit as pk\npk.widgets.threshold_explorer()"
BOXED = "import ipywidgets, prfkit as pk\nipywidgets.HBox([pk.widgets.threshold_explorer()])"
INTERACT = """
import prfkit as pk
from ipywidgets import interact
from matplotlib import pyplot

eggs = pk.datasets.eggs()
curve = pk.sweep(eggs.y_true, eggs.y_score)

@interact(threshold=(0, 1, 0.01))
def draw(threshold=0.5):
    _, ax = pyplot.subplot_mosaic(
        "AA;BC", figsize=(8.4, 5), width_ratios=[2, 1], layout="constrained")
    pk.plots.score_line(curve, threshold, eggs=True, ax=ax["A"])
    pk.plots.tradeoff(curve, threshold, ax=ax["B"])
    pk.plots.matrix(curve.at(threshold), ax=ax["C"])
    pyplot.show()
"""
# The page's own clock: the last key, and the end of the frame that draws the last change.
STOPWATCH = """() => {
    window.times = {key: 0, pixels: 0, sent: 0};
    document.addEventListener("keydown", event => { times.key = event.timeStamp }, true);
    const changed = () =>
        requestAnimationFrame(() => setTimeout(() => { times.pixels = performance.now() }));
    document.addEventListener("load", event => event.target.tagName === "IMG" && changed(), true);
    const picture = document.querySelector(".prfkit-explorer .picture");
    if (picture) new MutationObserver(changed).observe(picture, {subtree: true, attributes: true});
    const send = WebSocket.prototype.send;
    WebSocket.prototype.send = function (data) { times.sent++; send.call(this, data) };
}"""


def key_press(page):
    page.keyboard.press("ArrowRight")
    page.wait_for_function("times.pixels > times.key", polling=50)
    page.wait_for_function("performance.now() - times.pixels > 600", polling=50)
    return page.evaluate("times.pixels - times.key") / 1000


def messages_in_a_drag(page):
    page.locator(".handle").hover(force=True)
    before = page.evaluate("times.sent")
    page.mouse.down()
    page.mouse.move(5, 300, steps=25)
    assert page.locator(".sliders b").inner_text() == "0"
    sent = page.evaluate("times.sent") - before
    page.mouse.up()
    return sent


def measure(lab, code):
    """The median seconds of a key press, and for an explorer the messages sent during a drag."""
    write_notebook(lab.folder / "measured.ipynb", code)
    with lab.notebook("measured.ipynb") as page:
        run_all(page)
        page.locator(".jp-OutputArea :is(img, .picture)").first.wait_for()
        page.get_by_role("slider").click()
        page.evaluate(STOPWATCH)
        seconds = statistics.median(key_press(page) for _ in range(15))
        return seconds, None if code == INTERACT else messages_in_a_drag(page)


def run():
    with (
        tempfile.TemporaryDirectory() as scratch,
        serve(Path(scratch)) as near,
        slow_line(urlsplit(near.address).port) as port,
    ):
        far = Lab(near.browser, f"http://{LOOPBACK}:{port}", near.token, near.folder)
        for line, lab in {"directly": near, "150 ms and 10 Mbit/s away": far}.items():
            theirs, _ = measure(lab, INTERACT)
            for where, code in {line: OURS, f"{line}, in an `HBox`": BOXED}.items():
                ours, sent = measure(lab, code)
                beside = f"`interact`: {shown(theirs)}", f"{theirs / ours:,.1f}× faster"
                goal = shown(TWO_FRAMES), ours <= TWO_FRAMES
                row(f"Key press to new pixels, {where}", shown(ours), *beside, *goal)
                row(f"Kernel messages during a drag, {where}", sent, target="0", met=sent == 0)
