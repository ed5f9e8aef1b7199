"""Drive real JupyterLab, served by `prfkit lab`, from Playwright."""

import os
import re
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager

import nbformat
from playwright.sync_api import sync_playwright

CHROMIUM = next(
    filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None
)
KERNEL_STATUS = "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel?.status"
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]


class Lab:
    def __init__(self, browser, address, token, folder):
        self.browser, self.address, self.token, self.folder = browser, address, token, folder

    @contextmanager
    def notebook(self, name, height=1000):
        page = self.browser.new_page(viewport={"width": 1280, "height": height})
        page.set_default_timeout(120_000)
        try:
            page.goto(f"{self.address}/lab/tree/{name}?token={self.token}&reset")
            page.wait_for_function(f"{KERNEL_STATUS} === 'idle'")
            yield page
            page.evaluate("path => jupyterapp.serviceManager.sessions.stopIfNeeded(path)", name)
        finally:
            page.close()


def write_notebook(path, *cells):
    """A string is a cell of code."""
    cells = [nbformat.v4.new_code_cell(x) if isinstance(x, str) else x for x in cells]
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=kernel), path)


def run_all(page):
    page.evaluate("jupyterapp.commands.execute('notebook:run-all-cells')")
    page.wait_for_function(f"{KERNEL_STATUS} === 'idle'")


@contextmanager
def serve(scratch):
    """JupyterLab on a copy of the course, with settings of its own."""
    settings = scratch / "settings" / "@jupyterlab"
    for plugin, text in {
        "notebook-extension/tracker": '{"windowingMode": "none"}',  # keep every cell in the page
        "apputils-extension/notification": '{"fetchNews": "false", "checkForUpdates": false}',
    }.items():
        path = settings / f"{plugin}.jupyterlab-settings"
        path.parent.mkdir(parents=True)
        path.write_text(text, encoding="utf-8")
    folder, log = scratch / "course", scratch / "log.txt"
    command = [sys.executable, "-m", "prfkit", "lab", str(folder), "--", "--no-browser"]
    command += ["--LabApp.expose_app_in_browser=True", "--LabApp.extension_manager=readonly"]
    command += ["--ip=127.0.0.1", "--port=0"]
    environment = os.environ | {
        "JUPYTERLAB_SETTINGS_DIR": str(settings.parent),
        "JUPYTER_DATA_DIR": str(scratch / "data"),
    }
    with log.open("w", encoding="utf-8") as output:
        server = subprocess.Popen(command, stdout=output, stderr=output, env=environment)
    try:
        address, token = _wait_for_address(server, log)
        with sync_playwright() as playwright:
            browser = playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)
            yield Lab(browser, address, token, folder)
            browser.close()
    finally:
        server.terminate()
        server.wait(120)


def _wait_for_address(server, log):
    for _attempt in range(600):
        text = log.read_text(encoding="utf-8")
        if found := re.search(r"(http://127\.0\.0\.1:[1-9]\d*)/\S*token=(\w+)", text):
            return found.groups()
        assert server.poll() is None, text
        time.sleep(0.2)
    raise TimeoutError(text)
