"""Practice on a page: drawn when the site was built, and judged with no Python."""

import json
import re

import pytest
from playwright.sync_api import expect

from course.publishing.syllabus import Course
from tests.hosts.site.reader import RECALL, answer, question, reply
from tests.student import Student

SEEDED = "let x = 1; Math.random = () => (x = (x * 48271) % 2147483647) / 2147483647"


class OnTheWeb(Student):
    def __init__(self, page, lesson="01_eggs", language="en"):
        super().__init__(lesson[:2], language)
        self.page, self.area = page, page.locator(".practice")
        self.form, self.ideas = self.area.locator("form"), self.area.locator(".ideas")
        self.reply = self.form.locator(".reply")
        page.set_viewport_size({"width": 390, "height": 800})
        page.add_init_script(SEEDED)
        page.goto(f"{'' if language == 'en' else language + '/'}{lesson}.html")

    def begins(self):
        self.button("Give me a question").click()
        self.wait_for_other_than("")

    @property
    def id(self):
        return self.form.get_attribute("id")

    def choose(self, letter):
        self.form.locator(f'[value="{letter}"]').dblclick()

    def wait_for_other_than(self, before):
        expect(self.area.locator(f'form:not([id="{before}"])')).to_be_visible()
        assert self.page.evaluate("document.documentElement.scrollWidth") <= 390

    def reloads(self):
        before = self.id
        self.page.reload()
        assert self.id == before

    def saves_and_loads_elsewhere(self):
        with self.page.expect_download() as download:
            self.page.locator(".save").click()
        self.page.evaluate("localStorage.clear()")
        self.page.reload()
        self.page.locator("[type=file]").set_input_files(download.value.path())
        self.page.wait_for_function("localStorage['prfkit-answers-1']")
        self.page.reload()

    def switches(self):
        self.changes_language()
        self.form.scroll_into_view_if_needed()
        self.page.locator(f'a[hreflang="{self.language}"]').first.dispatch_event("click")
        expect(self.page.locator("html")).to_have_attribute("lang", self.language)
        expect(self.area).to_be_in_viewport()

    def ways_back(self):
        return [self.reloads, self.saves_and_loads_elsewhere, self.switches, self.switches]


def store(page, answers):
    page.evaluate("text => localStorage['prfkit-answers-1'] = text", json.dumps(answers))
    page.reload()


@pytest.mark.parametrize("lesson", [x.stem for x in Course().lessons])
def test_every_family_is_answered_wrongly_and_rightly_until_all_are_held(page, lesson):
    fetched = []
    page.on("request", lambda request: fetched.append(request.url))
    student = OnTheWeb(page, lesson, ["ja", "en"][int(lesson[:2]) % 2])
    assert not [url for url in fetched if "/practice/" in url]
    student.begins(), student.practises_to_the_end()
    assert not [url for url in fetched if re.search(r"/python/|\.whl", url)]


@pytest.mark.parametrize(("lesson", "seed"), [("01_eggs", 1), ("09_is_it_better", 2)])
def test_a_random_walk_ends_with_the_standing_that_the_rules_give(page, lesson, seed):
    student = OnTheWeb(page, lesson)
    student.begins(), student.wanders(seed, steps=96)


def test_lesson_01_is_worked_to_the_end_on_a_phone_and_stays_so(page):
    student = OnTheWeb(page)
    for name, letter in ("fourth_egg", "a"), ("cautious", "b"), ("spam", "b"):
        question(page, f"01.{name}").locator(f'[value="{letter}"]').click()
    typed = {
        "precision": ["0.86 (86%)"],
        "recall": ["0.67 (30/45)"],
        "shop": ["23%"],
        "precision_formula": ["def my_precision(tp, fp, fn, tn):\n    return tp / (tp + fp)"],
        "recall_function": [RECALL],
        "bold_counts": ["42", "18", "3", "37"],
        "scanner": ["33 of 40"],
    }
    for name, texts in typed.items():
        assert answer(page, f"01.{name}", *texts).startswith("✓")
    student.begins(), student.practises_to_the_end()
    student.reloads(), student.sees_the_standing_of_the_rules()
    expect(page.locator(".progress .tally")).to_have_text("9 of 10 right.")
    page.get_by_role("link", name="Go on to lesson 02").click()
    expect(page.locator("h1")).to_contain_text("The confusion matrix")


def test_the_questions_never_run_out_and_one_that_comes_again_takes_nothing_away(page):
    student = OnTheWeb(page, "09_is_it_better")
    student.begins()
    for _ in range(50):
        expect(student.reply).to_be_empty()
        student.answer(True), student.next(), student.sees_the_standing_of_the_rules()


def test_it_leans_toward_a_mistake(page):
    student = OnTheWeb(page)
    student.begins(), student.answer(False)
    family, again = student.id.rpartition(".")[0], 0
    for _ in range(40):
        student.next()
        again += student.id.startswith(family)
    assert again > 12  # of five families


def test_a_browser_that_was_left_on_a_question_with_a_list_comes_back_with_its_answers(page):
    student = OnTheWeb(page)
    right = {"typed": ["30/45"], "status": "right"}
    store(page, {"01.recall": right, "01.which_share.3": {"typed": []}})
    expect(student.form.locator("li")).to_have_count(2)
    expect(reply(page, "01.recall")).to_contain_text("Right.")
    assert "Right." in answer(page, "01.precision", "30/35")
    student.answer(True), student.sees_the_standing_of_the_rules()


def test_a_stored_verdict_is_not_judged_again(page):
    student = OnTheWeb(page)
    right = {"typed": ["-1"], "checked": ["-1"], "status": "right", "tries": 0}
    store(page, {f"01.which_share.{n}": right for n in (98765, 1, 2)} | {"01.recall": right})
    expect(student.area).to_contain_text("1 of 5 ideas held.")
    expect(page.locator(".progress .tally")).to_have_text("1 of 10 right.")
    expect(student.form).to_have_count(0)


def test_a_lost_connection_is_told_and_the_button_tries_again(page):
    student = OnTheWeb(page)
    page.route("**/practice/*.json", lambda route: route.abort(), times=1)
    page.locator(".another").click()
    expect(page.locator(".trouble")).to_contain_text("connection")
    student.begins()
    expect(page.locator(".trouble")).to_be_empty()
