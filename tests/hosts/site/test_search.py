"""The search finds a term as people type it, and puts its definition first."""

import json

import pytest
from playwright.sync_api import expect


def links(page, typed):
    """Of the results. A search ends in the task after the one that typed it."""
    page.locator("main input").fill(typed)
    return page.eval_on_selector_all(".results a", "x => x.map(a => a.getAttribute('href'))")


def open_search(page, folder):
    page.goto(f"{folder}search.html?q=F1")
    expect(page.locator(".results li").first).to_be_visible()


@pytest.mark.parametrize(
    ("folder", "term", "lesson", "queries"),
    [
        ("", "recall", "01_", ["recall", "what is recall?", "What does “recall” mean?", "再現率"]),
        ("", "trade-off", "04_", ["tradeoff", "trade off", "trade–off", "what's a trade-off"]),
        ("", "pr-curve", "06_", ["precision-recall curve", "precision recall curves", "PR-curve"]),
        ("", "overfitting", "13_", ["over-fitting", "over fitting"]),
        ("", "confusion-matrix", "02_", ["confusionmatrix", "the confusion matrix."]),
        ("", "threshold", "04_", ["cut-off", "thresholds"]),
        ("", "f1", "05_", ["F1-score", "f1 score"]),
        ("", "p-value", "09_", ["p value", "pvalue"]),
        ("", "mcnemar-s-test", "09_", ["McNemar’s test", "mcnemar test"]),
        ("ja/", "threshold", "04_", ["閾値", "しきい値とは？", "しきいち", "閾値って何"]),
        (
            "ja/",
            "recall",
            "01_",
            ["再現率とは", "再現率とは何ですか。", "「再現率」の意味", "recall"],
        ),
        ("ja/", "trade-off", "04_", ["トレード・オフ", "ﾄﾚｰﾄﾞｵﾌ"]),
        ("ja/", "roc-curve", "06_", ["ＲＯＣ　曲線", "roc曲線について"]),
    ],
)
def test_the_definition_is_first_and_the_lesson_follows(page, folder, term, lesson, queries):
    open_search(page, folder)
    for typed in queries:
        found = links(page, typed)
        assert found[:1] == [f"glossary.html#{term}"], typed
        assert any(link.startswith(lesson) for link in found), typed


@pytest.mark.parametrize("folder", ["", "ja/"])
def test_every_name_in_the_glossary_finds_its_definition_first(site, page, folder):
    open_search(page, folder)
    rows = json.loads((site.folder / folder / "search.json").read_text(encoding="utf-8"))
    names = {name: row["link"] for row in rows for name in row["names"]}
    assert len(names) > 150
    assert {name: links(page, name)[0] for name in names} == names


@pytest.mark.parametrize(
    ("folder", "typed", "lesson"),
    [
        ("", "precision-recall", "06_"),
        ("", "roc_auc_score()", "06_"),
        ("", "what is the difference between precision and recall?", "01_"),
        ("ja/", "適合率と再現率の違いは？", "01_"),
        ("ja/", "閾値、コスト", "07_"),
    ],
)
def test_several_words_are_found_and_marked(page, folder, typed, lesson):
    open_search(page, folder)
    assert any(link.startswith(lesson) for link in links(page, typed))
    expect(page.locator(".results mark").first).to_be_visible()


def test_punctuation_alone_and_an_unknown_word_find_nothing(page):
    open_search(page, "")
    for typed in "?", "[(\\*", "what is zzz?", "":
        assert links(page, typed) == [], typed
