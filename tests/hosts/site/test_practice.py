"""Practice on a page: drawn when the site was built, and judged with no Python."""

import re

import pytest
from playwright.sync_api import expect

from prfkit.exercises import families
from tests.hosts.site.reader import answer, question, reply


def shown(page):
    return page.locator(".practice form").get_attribute("id")


def another(page):
    before = page.locator(".practice form").count() and shown(page)
    page.locator(".another").click()
    expect(page.locator(f'.practice form:not([id="{before}"])')).to_be_visible()
    return shown(page)


def respond(page, rightly):
    item = families.drawn(shown(page))
    if item["kind"] == "number":
        answer(page, item["id"], f"{item['right'] if rightly else item['wrong'][0][0]:.4f}")
    else:
        letter = next(x for x in item["options"] if (x == item["right"]) == rightly)
        question(page, item["id"]).locator(f'[value="{letter}"]').click()
    expect(reply(page, item["id"])).to_contain_text("✓" if rightly else "✗")


def test_a_reader_errs_comes_back_in_another_language_and_learns_an_idea(page):
    fetched = []
    page.on("request", lambda request: fetched.append(request.url))
    page.goto("01_eggs.html")
    page.evaluate("Math.random = () => 0")
    assert not [url for url in fetched if "/practice/" in url]
    first, idea = another(page), page.locator(".practice li").first
    respond(page, False), respond(page, True)
    expect(idea).to_contain_text("wrong last time")

    page.goto("ja/01_eggs.html")
    page.evaluate("Math.random = () => 0")
    expect(reply(page, first)).to_contain_text("正解")
    for words in "あと1回", "2回続けて正解":
        assert another(page) != first
        respond(page, True)
        expect(idea).to_contain_text(words)
    assert not [url for url in fetched if re.search(r"/python/|\.whl", url)]


def test_it_leans_toward_a_mistake_and_never_runs_out(page):
    page.goto("01_eggs.html")
    page.evaluate("Math.random = () => 0.3")  # the second of five equal families
    page.locator(".another").click()
    assert shown(page).startswith("01.from_totals.")
    respond(page, False)
    page.evaluate("Math.random = () => 0.5")  # which would be the third
    ids = [another(page) for _ in range(15)]
    assert {name.split(".")[1] for name in ids} == {"from_totals"} and len(set(ids)) == 15
    expect(reply(page, ids[-1])).to_be_empty()


@pytest.mark.parametrize("folder", ["", "ja/"])
def test_a_picture_and_a_table_fit_a_phone(page, folder):
    page.set_viewport_size({"width": 390, "height": 800})
    page.goto(f"{folder}04_tradeoff.html")
    page.evaluate("Math.random = () => 0")
    assert another(page).startswith("04.move_the_threshold.")
    page.locator(".practice img").scroll_into_view_if_needed()
    page.wait_for_function("document.querySelector('.practice img').naturalWidth > 0")
    expect(page.locator(".practice tr")).to_have_count(3)
    assert page.evaluate("document.documentElement.scrollWidth") <= 390


def test_a_lost_connection_is_told_and_the_button_tries_again(page):
    page.goto("01_eggs.html")
    page.route("**/practice/*.json", lambda route: route.abort(), times=1)
    page.locator(".another").click()
    expect(page.locator(".trouble")).to_contain_text("connection")
    another(page)
    expect(page.locator(".trouble")).to_be_empty()


def test_a_browser_that_was_left_on_a_question_with_a_list_comes_back_with_its_answers(page):
    page.goto("01_eggs.html")
    left = {"01.recall": {"typed": ["30/45"], "status": "right"}, "01.which_share.3": {"typed": []}}
    page.evaluate("left => localStorage['prfkit-answers-1'] = JSON.stringify(left)", left)
    page.reload()
    expect(page.locator(".practice form li")).to_have_count(2)
    expect(reply(page, "01.recall")).to_contain_text("Right.")
    assert "Right." in answer(page, "01.precision", "30/35")
    respond(page, True)
