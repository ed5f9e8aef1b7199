"""The web edition, built once and served under a sub-path by a server that can be told to fail."""

import shutil
import threading
from functools import partial
from http.server import ThreadingHTTPServer
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect, sync_playwright

from course.__main__ import main
from tests.browser.jupyterlab import CHROMIUM, QUIET
from tests.browser.serving import Handler

expect.set_options(timeout=60_000)


class StandIn(Handler):
    """`server.faults` maps the end of a file's name to a function that answers for it."""

    def do_GET(self):
        for end, fault in list(self.server.faults.items()):
            if self.path.endswith(end):
                return fault(self)
        return super().do_GET()


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    if not (CHROMIUM and shutil.which("npm")):
        pytest.skip("Install Chromium, and Node for Pyodide")
    folder = tmp_path_factory.mktemp("host") / "course"
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(StandIn, directory=folder.parent)) as server:
        server.faults, address = {}, f"http://127.0.0.1:{server.server_port}/course/"
        options = "--strict", "--address", address, "--repository", "https://example.org/a/b"
        assert main(["site", "--out", str(folder), *options]) == 0
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield SimpleNamespace(address=address, folder=folder, faults=server.faults)
        server.shutdown()


@pytest.fixture(scope="module")
def browser(site):
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)


@pytest.fixture
def page(site, browser):
    """It fails the test on a script's error, a missing file, or a request to anywhere else."""
    context, faults = browser.new_context(base_url=site.address), []
    context.set_default_timeout(60_000)
    context.on("weberror", lambda error: faults.append(error.error.message))
    context.on("response", lambda x: x.status != 404 or faults.append(x.url))
    context.route(
        lambda url: not url.removeprefix("blob:").startswith(site.address.removesuffix("course/")),
        lambda x: [faults.append(x.request.url), x.abort()],
    )
    yield context.new_page()
    context.close()
    site.faults.clear()
    assert faults == []
