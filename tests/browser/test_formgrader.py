"""Mark a written answer in real Formgrader, as docs/teaching.md describes."""

import csv
import os
import secrets
import socket
import subprocess
import sys
import time
from contextlib import contextmanager

import pytest
from playwright.sync_api import sync_playwright

from course.__main__ import main
from tests.browser.jupyterlab import CHROMIUM, QUIET

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="chromium is not on PATH")


@contextmanager
def jupyterlab(folder, home):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    token = secrets.token_hex()
    command = [sys.executable, "-m", "jupyterlab", "--no-browser", "--allow-root", f"--port={port}"]
    command += ["--ip=127.0.0.1", "--port-retries=0", "--LabApp.news_url=None"]
    private = {f"JUPYTER_{name}_DIR": str(home / name) for name in ("CONFIG", "RUNTIME", "DATA")}
    server = subprocess.Popen(
        command, cwd=folder, env=os.environ | private | {"JUPYTER_TOKEN": token}
    )
    try:
        deadline = time.monotonic() + 180
        while not list((home / "RUNTIME").glob("jpserver-*.json")):
            assert server.poll() is None and time.monotonic() < deadline
            time.sleep(0.2)
        yield f"http://127.0.0.1:{port}", token
    finally:
        server.terminate()
        try:
            server.wait(60)
        finally:
            server.kill()


def test_a_mark_given_in_formgrader_reaches_the_reports(tmp_path):
    hand_ins, out = tmp_path / "in", tmp_path / "out"
    grade = ["grade", "hw1", str(hand_ins), "--out", str(out)]
    release = ["release", "hw1", "--lang", "ja", "--solved-for", "s1"]
    assert main([*release, "--out", str(hand_ins / "s1")]) == main(grade) == 0

    with jupyterlab(out, tmp_path) as (address, token), sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET).new_page()
        page.set_default_timeout(90_000)
        page.route(lambda url: not url.startswith(address), lambda route: route.abort())
        page.goto(f"{address}/lab?token={token}")
        page.get_by_role("menuitem", name="Nbgrader").click()
        page.get_by_role("menuitem", name="Formgrader").first.click()
        formgrader = page.frame_locator("iframe")
        formgrader.get_by_role("link", name="Manual Grading").click()
        for path in "gradebook/hw1", "gradebook/hw1/hw1":
            formgrader.locator(f"table a[href$='{path}']").click()
        formgrader.get_by_role("link", name="Submission #1").click()
        formgrader.get_by_text("解答例（採点者用）").wait_for()
        page.main_frame.child_frames[0].wait_for_load_state("networkidle")
        for box, typed in ("input#written", "4"), ("textarea#written-comment", "根拠が明確です。"):
            with page.expect_response(lambda response: response.request.method == "PUT"):
                formgrader.locator(box).fill(typed)
                formgrader.locator(box).blur()

    assert main(grade) == 0
    with (out / "grades.csv").open(encoding="utf-8-sig", newline="") as file:
        (row,) = csv.DictReader(file)
    assert (row["score"], row["written"], row["notes"]) == ("20", "4", "")
    assert "根拠が明確です。" in (out / "feedback" / "s1.html").read_text(encoding="utf-8")
