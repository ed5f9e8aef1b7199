"""Mark a written answer in real Formgrader, as docs/teaching.md describes."""

import csv
import json
import os
import secrets
import socket
import sqlite3
import subprocess
import sys
import time
from contextlib import closing, contextmanager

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


MODEL_ANSWER = "FLAG: This notebook is a model answer, written by --solved-for."


def submission_page(browsers, address, token, folder):
    with closing(sqlite3.connect(folder / "gradebook.db")) as book:
        (submission,) = book.execute("SELECT id FROM submitted_notebook").fetchone()
    page = browsers.chromium.launch(executable_path=CHROMIUM, args=QUIET).new_page()
    page.set_default_timeout(90_000)
    page.route(lambda url: not url.startswith(address), lambda route: route.abort())
    page.goto(f"{address}/lab?token={token}")
    page.goto(f"{address}/formgrader/submissions/{submission}/", wait_until="networkidle")
    return page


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
    assert (row["score"], row["written"], row["notes"]) == ("20", "4", MODEL_ANSWER)
    assert "根拠が明確です。" in (out / "feedback" / "s1.html").read_text(encoding="utf-8")


def test_formgrader_left_running_shows_what_the_gradebook_holds(tmp_path):
    path, out = tmp_path / "in/s1/hw1.ipynb", tmp_path / "out"
    grade = ["grade", "hw1", str(tmp_path / "in"), "--out", str(out)]
    assert main(["release", "hw1", "--out", str(path.parent)]) == 0

    def hand_in(answer):
        notebook = json.loads(path.read_bytes())
        next(cell for cell in notebook["cells"] if cell["id"] == "written")["source"] = answer
        path.write_text(json.dumps(notebook), encoding="utf-8")
        assert main(grade) == 0

    def enter(box, typed):
        with page.expect_response(lambda response: response.request.method == "PUT"):
            box.fill(typed)
            box.blur()

    hand_in("Recall matters more.")
    with jupyterlab(out, tmp_path) as (address, token), sync_playwright() as browsers:
        page = submission_page(browsers, address, token, out)
        points, comment = page.locator("input#written"), page.locator("textarea#written-comment")
        enter(points, "1")
        enter(comment, "Too short.")
        page.reload(wait_until="networkidle")
        hand_in("Recall matters more, since a missed bear costs most.")
        page.reload(wait_until="networkidle")
        assert comment.input_value().startswith("[OLD]")
        assert page.get_by_role("button", name="Resolve").count() == 1
        assert page.get_by_text("camera_tp Not answered").is_visible()
        enter(points, "5")
        enter(comment, comment.input_value() + r"Yes: $\frac{TP}{TP+FN}$ counts, " + "x" * 80)

        assert main(grade) == 0
        assert "DECIDE" not in (out / "grades.csv").read_text(encoding="utf-8")
        page.set_viewport_size({"width": 360, "height": 640})
        page.set_content((out / "feedback/s1.html").read_text(encoding="utf-8"))
        assert "Too short" not in page.content() and page.locator("mfrac").is_visible()
        assert page.locator(".comment").bounding_box()["width"] > 300
        assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_a_project_shows_what_was_saved_and_runs_none_of_it(tmp_path):
    assert main(["release", "project", "--out", str(tmp_path / "in/s1")]) == 0
    path, run = tmp_path / "in/s1/project.ipynb", "top.ran=1"
    notebook = json.loads(path.read_bytes())
    cells = {cell["id"]: cell for cell in notebook["cells"]}
    html = f'<script>{run}</script><img src=x onerror="{run}"><a href="javascript:{run}">a</a>'
    svg = f'<svg xmlns="http://www.w3.org/2000/svg" width="77" height="9" onload="{run}"/>'
    saved = {"text/html": f"<table><tr><td>812</td></tr></table>{html}", "image/svg+xml": svg}
    saved |= {"text/markdown": html, "text/plain": html, "application/javascript": run}
    wide = f"<table><tr>{'<td>a_long_heading</td>' * 40}</tr></table>"
    cells["data_code"]["source"] = "open('churn.csv')"
    cells["data_code"]["outputs"] = [{"data": {kind: x}} for kind, x in saved.items()]
    cells["data_code"]["outputs"].append({"data": {"text/html": wide}})
    links = f"[a](javascript:{run}) [b](javas&#99;ript:{run}) <javascript:{run}> [c]"
    cells["written"]["source"] = f"{html} {links} ![](attachment:gone.png)\n\n[c]: javascript:{run}"
    cells["written"]["source"] += f"\n\n|{'a_long_heading|' * 40}\n|{'-|' * 40}\n|{'1|' * 40}"
    path.write_text(json.dumps(notebook), encoding="utf-8")
    assert main(["grade", "project", str(tmp_path / "in"), "--out", str(tmp_path / "out")]) == 0

    with jupyterlab(tmp_path / "out", tmp_path) as (address, token), sync_playwright() as browsers:
        page = submission_page(browsers, address, token, tmp_path / "out")
        cell = page.get_by_role("cell", name="812")
        assert cell.evaluate("td => getComputedStyle(td).paddingLeft") != "0px"
        assert page.locator("img[src^='data:image/svg']").evaluate("x => x.naturalWidth") == 77
        assert page.locator("#notebook a:not([href^='#'])").count() == 0
        assert page.evaluate("top.ran") is None
        assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]
