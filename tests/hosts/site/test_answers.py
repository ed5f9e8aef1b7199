"""Answering on a page: nothing stale, and nothing lost."""

import json

from playwright.sync_api import expect

import prfkit as pk
from course.publishing import lesson
from course.publishing.editions import Edition
from course.publishing.site import cells
from course.publishing.syllabus import Course
from prfkit.exercises import families, record
from tests.hosts.site.reader import RECALL, answer, question, reply, stored


def test_letters_and_numbers_need_no_python(page):
    sizes = {}
    page.on("response", lambda response: sizes.update({response.url: len(response.body())}))
    page.goto("01_eggs.html")
    assert sum(sizes.values()) < 500_000
    guess = question(page, "01.fourth_egg")
    guess.locator("[value=a]").click()
    expect(guess.locator(".reply")).to_contain_text("✗")
    expect(guess.locator("img")).to_be_visible()
    expect(page.locator(".progress .tally")).to_contain_text("0 of")  # it was not right
    assert "could not be read" in answer(page, "01.precision", "no idea")
    assert "more than one way" in answer(page, "01.precision", "1 1/2")
    assert "each box" in answer(page, "01.bold_counts", "42", "", "3", "37")
    assert stored(page, "01.precision")["tries"] == 0
    assert "the recall" in answer(page, "01.precision", "=30/45")
    expect(question(page, "01.precision").locator("img")).to_be_hidden()
    assert answer(page, "01.precision", "30÷35").startswith("✓")
    expect(question(page, "01.precision")).to_contain_text("Read as 30 ÷ 35 ≈ 0.857143")
    expect(question(page, "01.precision").locator("img")).to_be_visible()
    assert not any("python/" in url for url in sizes)


def test_a_slip_or_a_repeat_is_no_try_and_a_right_answer_stays_right(page):
    page.goto("01_eggs.html")
    for slip in "86", "0.9", "0.85", "0.5 (30/35)":
        assert "✗" not in answer(page, "01.precision", slip)
    assert len({answer(page, "01.precision", "0.5") for _again in range(3)}) == 1
    assert [answer(page, "01.precision", x)[0] for x in ("0.86", "0.4")] == ["✓", "✗"]
    assert [stored(page, "01.precision")[x] for x in ("status", "tries")] == ["right", 1]


def test_code_that_needs_a_library_which_the_page_lacks_is_not_judged(page):
    page.goto("01_eggs.html")
    code = RECALL.replace("\n", "\n    from sklearn.metrics import recall_score\n")
    assert "This page has no scikit-learn" in answer(page, "01.recall_function", code)
    assert stored(page, "01.recall_function")["tries"] == 0


def test_a_notebook_s_record_is_loaded_and_goes_back_whole(page, tmp_path, monkeypatch):
    monkeypatch.setattr(record, "FOLDERS", [tmp_path])
    monkeypatch.setattr(record, "request", lambda: {"code": ""})
    given = {"precision": 30 / 35, "recall": 0.8, "spam": "B", "recall_function": lambda *_: 0}
    said = {name: str(pk.check(f"01.{name}", x)) for name, x in given.items()}
    for seed in range(1000, 1040):
        pk.check(name := f"01.which_share.{seed}", families.drawn(name)["right"])
    page.goto("01_eggs.html")
    page.locator("[type=file]").set_input_files(tmp_path / record.FILE)
    for name, text in said.items():
        expect(reply(page, f"01.{name}")).to_have_text(text)
    expect(question(page, "01.recall").locator("input")).to_have_value("0.8")
    assert "def my_recall" in question(page, "01.recall_function").locator("textarea").input_value()
    expect(page.locator(".held")).to_have_text("1 of 5 ideas held.")
    answer(page, "01.recall", "30/45")
    with page.expect_download() as download:
        page.locator(".save").click()
    download.value.save_as(tmp_path / record.FILE)
    assert pk.progress("01").right == 3 and "1 of 5 ideas held." in str(pk.progress("01"))


def test_an_edited_answer_loses_its_reply(page):
    page.goto("01_eggs.html")
    answer(page, "01.precision", "0.857")
    question(page, "01.precision").locator("input").fill("0.5")
    for _visit in range(2):
        expect(reply(page, "01.precision")).to_have_text("Changed since it was checked.")
        page.reload()
    question(page, "01.precision").locator("input").fill("0.857")
    expect(reply(page, "01.precision")).to_have_text("✓ Right.")


def test_the_other_language_keeps_the_place_the_reply_and_the_hint(page):
    page.goto("01_eggs.html")
    english = [answer(page, "01.shop", x) for x in ("0.4", "0.5")][-1]
    page.get_by_role("link", name="日本語").click()
    expect(reply(page, "01.shop")).to_contain_text("あなたの答えは 0.5 です。ヒント：")
    expect(question(page, "01.shop")).to_be_in_viewport()
    page.get_by_role("link", name="English").click()
    expect(reply(page, "01.shop")).to_have_text(english)


def test_answers_stored_by_the_last_release_open(page):
    def old(*typed, status="right", tries=0):
        return {"typed": typed, "status": status, "tries": tries, "said": {"en": "Right."}}

    answers = {
        "01.spam": old("b"),
        "01.precision": old("30 / 45", status="wrong", tries=1),
        "01.recall": old("0.1"),  # edited after it was right
        "01.bold_counts": old("42", "60 - tp", "3", "37"),
        "01.recall_function": old(RECALL),
        "01.scanner": {"typed": ["half done"], "status": "unattempted", "tries": 0, "said": {}},
    }
    page.goto("index.html")
    page.evaluate("x => localStorage['prfkit-answers-1'] = x", json.dumps(answers))
    page.goto("01_eggs.html")
    marks = [reply(page, name).inner_text()[:1] for name in answers]
    assert marks == ["✓", "✗", "✎", "✓", "✓", ""]
    expect(reply(page, "01.precision")).to_contain_text("the recall")
    expect(question(page, "01.scanner").locator("input")).to_have_value("half done")
    expect(page.locator(".progress .tally")).to_contain_text("4 of")  # a verdict stands


def test_the_front_page_follows_after_back_and_in_another_tab(page):
    page.goto("index.html")
    other = page.context.new_page()
    other.goto("index.html")
    page.get_by_role("link", name="Begin with lesson 01").click()
    answer(page, "01.precision", "86 %")
    page.go_back()
    for front in page, other:
        expect(front.locator(".tally").first).to_contain_text("1 of")
        expect(front.locator(".begin")).to_have_text("Go on with lesson 01")
    page.on("dialog", lambda dialog: dialog.accept())
    with page.expect_navigation():
        page.get_by_role("button", name="Clear all").click()
    assert page.evaluate("({...localStorage})") == {"prfkit-answers-1": "{}"}


def test_a_browser_that_stores_nothing_says_so_and_still_replies(page):
    page.add_init_script("Storage.prototype.setItem = () => { throw new Error('full'); }")
    page.goto("01_eggs.html")
    expect(page.locator(".kept")).to_contain_text("will be lost")
    assert answer(page, "01.precision", "0,86") == "✓ Right."


def test_an_editor_grows_and_gets_its_starter_code_back(page):
    page.goto("01_eggs.html")
    form = question(page, "01.recall_function")
    editor = form.locator("textarea")
    starter = editor.input_value()
    editor.fill(f"# {'long ' * 40}\n" * 20)
    page.emulate_media(media="print")
    assert editor.evaluate("box => box.scrollHeight <= box.clientHeight")
    page.emulate_media(media="screen")
    editor.fill("")
    form.get_by_role("button", name="Put the starter code back").click()
    page.reload()
    expect(editor).to_have_value(starter)


def test_a_lesson_can_be_finished_by_keyboard_alone(page):
    def tab_to(selector):
        for _press in range(60):
            page.keyboard.press("Tab")
            if page.evaluate("x => document.activeElement.matches(x)", selector):
                return
        raise AssertionError(f"Tab never reached {selector}")

    source = Course().lessons[0]
    items = lesson.read(source).asked
    code = {
        request["id"]: request["code"]
        for request in cells.model_answers(Edition(source, "en", solved=False))
    }
    page.goto(f"{source.stem}.html")
    for item in items:
        kind, right = item.data["kind"], item.data["right"]
        if kind == "choice":
            tab_to(f'[id="{item.id}"] [value={right}]')
        for text in {"choice": [], "function": [code[item.id]]}.get(kind, _each(right)):
            tab_to(f'[id="{item.id}"] :is(input, textarea)')
            page.keyboard.press("Control+A")
            page.keyboard.insert_text(text)
        page.keyboard.press("Shift+Enter" if kind == "function" else "Enter")
    expect(page.locator(".progress .tally")).to_have_text(f"{len(items)} of {len(items)} right.")


def _each(right):
    return [*map(str, right if isinstance(right, list) else [right])]
