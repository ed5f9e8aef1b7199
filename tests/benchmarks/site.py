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


def visit(browser, address):
    """The seconds and MB until lesson 01 is live, and the seconds until a number is judged."""
    with browser.new_context() as context:
        page = context.new_page()
        page.set_default_timeout(300_000)
        page.goto(f"{address}/01_eggs.html")
        page.locator(".prfkit-explorer").wait_for()
        seconds, size = page.evaluate(LOADED)
        page.locator("[name=lunch]").fill("30 / 35")
        start = time.perf_counter()
        page.keyboard.press("Enter")
        page.get_by_text("✓ Right").wait_for()
        return seconds, size, time.perf_counter() - start


def run():
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        with contextlib.redirect_stdout(io.StringIO()):
            write_site(Path(folder))
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)
        with serve_folder(folder) as near, slow_line(urlsplit(near).port) as port:
            visits = [visit(browser, f"http://{LOOPBACK}:{port}") for _visit in range(3)]
            browser.close()
    seconds, size, judged = map(statistics.median, zip(*visits, strict=True))
    row("Lesson 01 on the web, readable and live", shown(seconds))
    under("Lesson 01 on the web, fetched by then", size, 1)
    row("The first number judged, with Python's download", shown(judged))
