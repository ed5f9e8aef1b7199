"""What a reader does on a page."""

from playwright.sync_api import expect

RECALL = "def my_recall(tp, fp, fn, tn):\n    return tp / (tp + fn) if tp + fn else np.nan"


def question(page, name):
    return page.locator(f'[id="{name}"]')


def reply(page, name):
    return question(page, name).locator(".reply")


def press_check(page, name, *typed):
    page.wait_for_load_state()
    for box, text in zip(question(page, name).locator("input, textarea").all(), typed, strict=True):
        box.fill(text)
    question(page, name).locator(".check").click()


def answer(page, name, *typed):
    press_check(page, name, *typed)
    expect(question(page, name)).not_to_have_attribute("aria-busy", "true")
    return reply(page, name).inner_text()


def stored(page, name):
    return page.evaluate("name => JSON.parse(localStorage['prfkit-answers-1'])[name]", name)
