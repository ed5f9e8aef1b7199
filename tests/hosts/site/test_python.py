"""Python in the page: what it judges, and that loading it cannot hang."""

import json
import queue
import shutil
import subprocess
import threading
from pathlib import Path
from urllib.parse import unquote

import pytest
from playwright.sync_api import expect

from course.publishing.editions import Edition
from course.publishing.site import cells
from course.publishing.syllabus import Course
from tests.hosts.site.reader import RECALL, answer, press_check, question, reply, stored

FUNCTION = "01.recall_function"


def sending(share=1.0, kind="application/octet-stream", length=True, then=lambda: None):
    def send(handler):
        content = Path(handler.translate_path(handler.path)).read_bytes()
        handler.send_response(200)
        handler.send_header("Content-Type", kind)
        if length:
            handler.send_header("Content-Length", str(len(content)))
        handler.end_headers()
        handler.wfile.write(content[: int(share * len(content))])
        then()

    return send


def test_code_and_the_lessons_variables_are_judged_and_kept(page):
    page.goto("01_eggs.html")
    press_check(page, "01.precision", "friend.accuracy")
    press_check(page, "01.precision", "friend.precision")  # while it loads
    press_check(page, "01.bold_counts", "４２個", "60 - tp", "4", "37")
    expect(reply(page, "01.bold_counts")).to_contain_text("FN = 4")
    expect(reply(page, "01.precision")).to_have_text("✓ Right.")
    assert "not judged" in answer(page, "01.recall", "friend.recal")
    assert stored(page, "01.precision")["tries"] == stored(page, "01.recall")["tries"] == 0
    assert "return tp.size" in answer(page, FUNCTION, RECALL.split("tp / ")[0] + "tp.size")
    assert "never finished" in answer(page, FUNCTION, "while True: pass")
    assert answer(page, FUNCTION, RECALL).startswith("✓")
    page.get_by_role("link", name="日本語").click()
    expect(reply(page, "01.bold_counts")).to_contain_text("FN = 4 が違います")
    expect(question(page, FUNCTION).locator("textarea")).to_have_value(RECALL)


def test_every_question_that_a_page_counts_can_be_answered_on_it(page):
    page.goto("index.html")
    counted = page.eval_on_selector_all(
        "[data-ids]", "x => x.flatMap(y => y.dataset.ids.split(' '))"
    )
    ask = "async x => (await import('./static/python.js')).ask(x, () => {})"
    verdicts = {
        request["id"]: page.evaluate(ask, request).get("status")
        for source in Course().lessons
        for request in cells.model_answers(Edition(source, "en", solved=False))
        if request["id"] in counted
    }
    assert len(counted) >= 5 * len(Course().lessons)
    assert verdicts == dict.fromkeys(counted, "right")


def test_a_failed_load_says_why_takes_no_tick_away_and_can_be_tried_again(page, site):
    page.goto("01_eggs.html")
    earned = {FUNCTION: {"typed": [RECALL], "status": "right", "tries": 0, "said": {}}}
    page.evaluate("x => localStorage['prfkit-answers-1'] = x", json.dumps(earned))
    over = threading.Event()
    for end, fault, words in [
        (".wasm", sending(0.5), "connection broke while Python was loading (pyodide.asm.wasm)"),
        (".wasm", sending(0.5, length=False), "did not start"),
        ("prfkit.zip", lambda handler: handler.send_error(503), "did not send"),
        (".whl", sending(0.5, then=lambda: over.wait(120)), "download has stopped"),
    ]:
        site.faults[end] = fault
        press_check(page, "01.precision", "friend.precision")
        assert words in answer(page, FUNCTION, RECALL)
        expect(reply(page, "01.precision")).to_contain_text(words)
        expect(page.locator(".progress .tally")).to_contain_text("1 of")
        site.faults.clear()
    over.set()
    assert answer(page, FUNCTION, RECALL).startswith("✓")


def test_a_server_may_send_python_with_the_wrong_types(page, site):
    site.faults.update(dict.fromkeys([".mjs", ".wasm"], sending(kind="text/plain")))
    page.goto("01_eggs.html")
    assert answer(page, FUNCTION, RECALL).startswith("✓")


@pytest.mark.skipif(not shutil.which("firefox-esr"), reason="Install firefox-esr")
def test_firefox_judges_a_letter_a_number_and_code(site, tmp_path):
    """Playwright drives no stock Firefox, so a page does the typing, and tells the server."""
    replies = queue.Queue()
    site.faults["?replies"] = lambda handler: [replies.put(handler.path), handler.send_error(410)]
    typed = {"01.spam": "b", "01.precision": "(6²−6)÷３５", FUNCTION: RECALL}
    (site.folder.parent / "firefox.html").write_text(
        """<meta charset="utf-8"><iframe src="course/01_eggs.html"></iframe><script>
        onload = async () => {
          let marks = frames[0].document.querySelectorAll(".prfkit-explorer").length;
          for (const [id, text] of Object.entries(TYPED)) {
            const form = frames[0].document.getElementById(id);
            const control = form.querySelector("[value=b], input, textarea");
            control.value = text;
            form.requestSubmit(control.closest("button"));
            while (form.ariaBusy) await new Promise((done) => setTimeout(done, 100));
            marks += form.querySelector(".reply").textContent[0];
          }
          fetch(`${marks}?replies`);
        }</script>""".replace("TYPED", json.dumps(typed)),
        encoding="utf-8",
    )
    command = ["firefox-esr", "--headless", "--no-remote", "--profile", tmp_path]
    with subprocess.Popen([*command, f"{site.address}../firefox.html"]) as firefox:
        try:
            assert unquote(replies.get(timeout=180)) == "/1✓✓✓?replies"
        finally:
            firefox.terminate()
