"""The web edition behind a slow line, from a server that does not compress, with nothing cached."""

import contextlib
import io
import statistics
import tempfile
import time
from pathlib import Path
from urllib.parse import urlsplit

from playwright.sync_api import sync_playwright

from course.publishing.site.pages import write_site
from course.publishing.syllabus import Course
from tests.browser.jupyterlab import CHROMIUM, QUIET
from tests.browser.serving import serve_folder

from .relay import LOOPBACK, slow_line
from .timing import row, shown, under

LOADED = """() => {
    const [page] = performance.getEntriesByType("navigation");
    const files = [page, ...performance.getEntriesByType("resource")];
    const bytes = files.reduce((sum, file) => sum + file.transferSize, 0);
    return [page.loadEventEnd / 1000, bytes / 1e6];
}"""
JUDGED = """async () => {
    const [start, form] = [performance.now(), document.getElementById("01.precision")];
    form.requestSubmit();
    await new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)));
    if (form.dataset.status !== "right") throw new Error("The number was not judged.");
    return (performance.now() - start) / 1000;
}"""


def visit(browser, address):
    """The seconds and MB until lesson 01 is live, and the seconds to judge a number and code."""
    with browser.new_context() as context:
        page = context.new_page()
        page.set_default_timeout(300_000)
        page.goto(f"{address}/01_eggs.html")
        page.locator(".prfkit-explorer").wait_for()
        seconds, size = page.evaluate(LOADED)
        page.locator("[name=lunch]").fill("30 / 35")
        number = page.evaluate(JUDGED)
        page.locator("[name=found]").fill("friend.recall")
        start = time.perf_counter()
        page.keyboard.press("Enter")
        page.locator('[id="01.recall"]').get_by_text("✓ Right").wait_for()
        return seconds, size, number, time.perf_counter() - start


def run():
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        with contextlib.redirect_stdout(io.StringIO()):
            write_site(Course(), Path(folder))
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)
        with serve_folder(folder) as near, slow_line(urlsplit(near).port) as port:
            visits = [visit(browser, f"http://{LOOPBACK}:{port}") for _visit in range(3)]
            browser.close()
    seconds, size, number, code = map(statistics.median, zip(*visits, strict=True))
    row("Lesson 01 on the web, readable and live", shown(seconds))
    under("Lesson 01 on the web, fetched by then", size, 0.5)
    row("The first number judged", shown(number), target="under 100 ms", met=number < 0.1)
    row("The first code judged, with Python's download", shown(code))
