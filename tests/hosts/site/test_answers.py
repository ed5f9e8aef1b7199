"""Answering on a page: nothing stale, and nothing lost."""

import json

from playwright.sync_api import expect

from course.publishing import lesson
from course.publishing.editions import Edition
from course.publishing.site import cells
from course.publishing.syllabus import Course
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
    expect(page.locator(".progress .tally")).to_contain_text("1 of")  # any guess counts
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
    english = [answer(page, "01.shop", "0.5") for _try in range(2)][-1]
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
    assert marks == ["✓", "✗", "✗", "✓", "✓", ""]
    expect(reply(page, "01.precision")).to_contain_text("the recall")
    expect(question(page, "01.scanner").locator("input")).to_have_value("half done")
    expect(page.locator(".progress .tally")).to_contain_text("3 of")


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
    editor = question(page, "01.recall_function").locator("textarea")
    starter = editor.input_value()
    editor.fill(f"# {'long ' * 40}\n" * 20)
    page.emulate_media(media="print")
    assert editor.evaluate("box => box.scrollHeight <= box.clientHeight")
    page.emulate_media(media="screen")
    editor.fill("")
    page.get_by_role("button", name="Put the starter code back").click()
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
