"""Answers as a file: saved, loaded on another device, and handed in."""

import csv
import json

import pytest
from playwright.sync_api import expect

from course.__main__ import main
from tests.hosts.site.reader import RECALL, answer, question, reply, stored


def save(page, path):
    with page.expect_download() as download:
        page.locator(".carrying .save").click()
    assert download.value.suggested_filename == "prfkit-answers.json"
    download.value.save_as(path)
    return path


def load(page, path):
    with page.expect_file_chooser() as chooser:
        page.locator(".carrying .load").click()
    chooser.value.set_files(path)
    return page.locator(".carrying .news")


def test_answers_go_to_another_device_and_on_to_the_instructor(site, browser, page, tmp_path):
    with browser.new_context(base_url=site.address) as phone:
        first = phone.new_page()
        first.goto("ja/01_eggs.html")
        question(first, "01.cautious").locator("[value=a]").click()
        for typed in "30/45", "30/35":
            answer(first, "01.precision", typed)
        answer(first, "01.recall", "0.123")
        for code in RECALL.replace("fn) if", "fp) if"), RECALL:
            answer(first, "01.recall_function", code)
        carried = save(first, tmp_path / "carried.json")

    page.goto("01_eggs.html")
    answer(page, "01.recall", "30/45")
    question(page, "01.shop").locator("input").fill("0.")
    expect(load(page, carried)).to_contain_text("Questions answered in the file: 4.")
    for name in "01.precision", "01.recall", "01.recall_function":
        expect(reply(page, name)).to_contain_text("✓ Right.")
    expect(question(page, "01.recall_function").locator("textarea")).to_have_value(RECALL)
    expect(question(page, "01.precision").locator("img")).to_be_visible()
    expect(question(page, "01.shop").locator("input")).to_have_value("0.")

    page.goto("index.html")
    save(page, tmp_path / "in/s001/prfkit-answers.json")
    assert main(["progress", str(tmp_path / "in"), "--out", str(tmp_path)]) == 0
    (row,) = csv.DictReader((tmp_path / "progress.csv").read_text("utf-8-sig").splitlines())
    assert [row[x] for x in ("student_id", "tried", "right")] == ["s001", "4", "3"]
    assert row["01.cautious"] == "guessed" and "01.shop" in row["notes"]
    summary = (tmp_path / "summary.html").read_text("utf-8")
    for mistake in (
        "You divided by the eggs that really were boiled",
        "your friend has to say “boiled”",
    ):
        assert mistake in summary
    assert summary.count("Other, with no name") == 2  # 0.123, in each of the page's two lists


def answers(theirs, format="prfkit-answers-1"):
    return json.dumps({"format": format, "answers": theirs})


GOOD = {"01.shop": {"typed": ["1"], "status": "wrong", "tries": 1}}
REFUSED = {
    "cut off or damaged": ["", answers(GOOD)[:40], answers([]), answers(GOOD | {"01.spam": {}})],
    "not a file of answers": ['{"cells": []}', "%PDF", "null"],
    "newer edition": [answers(GOOD, "prfkit-answers-2")],
    "over 5 MB": [" " * 5_000_001],
}


@pytest.mark.parametrize("cause", REFUSED)
def test_another_file_is_refused_and_changes_nothing(page, tmp_path, cause):
    page.goto("01_eggs.html")
    answer(page, "01.precision", "30/35")
    for number, text in enumerate(REFUSED[cause]):
        (path := tmp_path / f"{number}.json").write_text(text, "utf-8")
        expect(load(page, path)).to_contain_text(path.name)
        expect(page.locator(".carrying .news")).to_contain_text(cause)
        assert stored(page, "01.precision")["status"] == "right" and not stored(page, "01.shop")
