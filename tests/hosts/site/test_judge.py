"""The page's judge against pk.check, and its reading of a typed number."""

import json

import numpy as np
import pytest

from course.publishing import lesson
from course.publishing.site.questions import Question
from course.publishing.syllabus import Course
from prfkit.exercises import bank

JUDGE = """async cases => {
    const {judge} = await import(document.querySelector("script[src$='book.js']").src
        .replace("book.js", "judge.js"));
    return JSON.parse(cases).map(each => Object.values(judge(...each)));
}"""
READ = "async typed => typed.map((await import('./static/typed.js')).read)"
NUMBERS = {
    0.04: ["0,04", "4%", ".04", "4e-2", "0、04", "0.04.", "4 per cent", "answer = 0.04"],
    0.86: ["86 %", "８６パーセント", "0,860", "30/35 = 0.86", "0。86です"],
    160 / 650: ["=160/650", "0.8x200/650", "0.8 × 200 ÷ 650", "80% of 200 / 650", "160/650="],
    30 / 35: ["30÷35", "30 out of 35", "35人中30人", "３０／（３０＋５）", "30 eggs of 35"],
    0.25: ["(0.1²+0.7²)/2", "~0.25", "¼", "0.5**2", "2^-2", "about 25%", "2⁻²", "√0.0625"],
    0.1: ["1 in 10", "10分の1", "10人に1人", "1割"],
    0.997: ["19 940 / 20 000", "19,940/20,000", "19_940 / 20_000", "99,7 %"],
    42: ["42 slots", "42 false alarms", "２（２０＋１）／１", "2(0.5)(42)", "85 // 2", "42x"],
    0.64: ["０．６４", "６４％", "約0.64", "0.64くらい"],
    10: ["10人", "10分", "10 minutes", "2 times 5"],
    20000: ["20,000", "2万", "20k", "20 thousand", "2万件"],
    -4: ["-2^2", "−4", "ー４"],
    0.45: ["0.45 (45%)", "45% (0.45)", "9/20 (45 %)", "0.45（９／２０）", "0.45 (= 9 of 20)"],
    21 / 33: ["0.64 (21/33)", "21/33 (64%)", "0.636(21/(21+12))"],
    1.5: ["1,5", "1½"],
}
PROBLEMS = {
    "blank": ["", "　"],
    "ambiguous": [
        "1,2,3",
        "1 1/2",
        "30 35",
        "1:10",
        "1.000,5",
        "0,5 * 1,000",
        "1/2(3)",
        "0.5 (21/33)",
        "2(20+1)",
        "45 (0.45)",
    ],
    "unreadable": ["no idea", "(1+2", "1+", "2 thirds", "0.8 or 0.9", "0.5.1", "5%2", "9" * 400],
    "byZero": ["1/0", "0/0"],
}


def answers_to(data):
    """Right, wrong and near: each known value as people round, cut and mistype it."""
    if data["kind"] == "choice":
        yield from data["replies"]
        return
    right, within = np.array(data["right"], float), data.get("within", 0)
    for value in right, *(np.array(x, float) for x, _why in data.get("wrong", [])):
        near = [value.round(n) for n in range(8)] + [np.floor(value * x) / x for x in (100, 1000)]
        near += [value * x for x in (1, 0, -1, 100, 1.001, 0.996, 1.04, 1 + 1e-7, 1 / 3)]
        near += [value + x for x in (1, 0.01, -0.005, within, -0.9 * within, 1.1 * within)]
        near += [(100 * value).round(), (100 * value).round(1), np.flip(value), 1 - value]
        near += [np.where(np.arange(value.size) == 0, 77, value)] if value.ndim else []
        yield from (x.tolist() for x in near)
    if "above" in data:
        yield from (float(data["above"]), (data["above"] + data["right"]) / 2)


def test_every_verdict_and_reply_is_that_of_pk_check(page, language):
    page.goto("index.html" if language == "en" else f"{language}/index.html")
    items = [x for source in Course().lessons for x in lesson.read(source).asked]
    cases, wanted = [], []
    for item in (x for x in items if x.data["kind"] in ("choice", "number")):
        sent = Question(item.id, item.data, "").for_script["item"]
        answers = [*answers_to(item.data)]
        for n, given in enumerate(answers):
            for tries in range(4) if len(answers) < 9 else [n % 4]:
                wanted.append([*bank.question_of(item.data).reply(given, tries)])
                cases.append([sent, [given] if isinstance(given, float) else given, tries])
    found = page.evaluate(JUDGE, json.dumps(cases))
    assert len(cases) > 3000
    assert {status for status, _message in wanted} == {"right", "wrong", "slip"}
    assert [(x[1:], a, b) for x, a, b in zip(cases, found, wanted, strict=True) if a != b] == []


def test_a_number_is_read_as_people_type_it(page):
    page.goto("index.html")
    for value, spellings in NUMBERS.items():
        found = [x.get("value", x) for x in page.evaluate(READ, spellings)]
        assert found == [pytest.approx(value, rel=1e-12)] * len(spellings), spellings


def test_what_is_ambiguous_or_no_number_is_not_guessed_at(page):
    page.goto("index.html")
    for problem, spellings in PROBLEMS.items():
        assert page.evaluate(READ, spellings) == [{"problem": problem}] * len(spellings), spellings
