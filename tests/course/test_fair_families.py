"""Practice cannot be passed by a trick, and does not fail a student who works rightly."""

import inspect
import math
import re
from collections import Counter, defaultdict
from functools import cache

import numpy as np
import pytest
from sklearn.metrics import roc_auc_score

from prfkit.exercises import bank, families
from prfkit.text import LANGUAGES

pytestmark = pytest.mark.slow
FAMILIES = families.families()
CHOICES = [name for name, family in FAMILIES.items() if family.data["kind"] == "choice"]
NUMBERS = [name for name in FAMILIES if name not in CHOICES]
JUDGEMENTS = [
    "04.which_matters",
    "05.what_is_claimed",
    "06.curve_slips",
    "07.review_the_plan",
    "09.what_follows",
    "13.find_the_leak",
    "15.which_measure",
]
SEEDS = 400


@cache
def draws(name):
    return [FAMILIES[name].worked(seed) for seed in range(SEEDS)]


def items(name):
    return [item for item, _drawn in draws(name)]


@pytest.mark.parametrize("name", JUDGEMENTS)
def test_each_answer_has_four_stories_and_a_story_is_a_case(name):
    stories = {(x["answer"], x["story"]["en"], item["case"]) for item, x in draws(name)}
    answers, words, cases = zip(*stories, strict=True)
    assert len(stories) == len(set(words)) == len(set(cases))
    assert min(answers.count(letter) for letter in FAMILIES[name].data["options"]) >= 4


def pieces(text, language):
    """The stems of its longer words, or in Japanese each two letters in a row of a noun."""
    if language == "ja":
        return set(re.findall(r"(?=([一-龥ァ-ー]{2}|β|TN))", text))
    return set(re.findall(r"\b(?:[a-z]{4}|β|tn\b)", text.lower()))


@pytest.mark.parametrize("name", CHOICES)
@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("extreme", [max, min])
def test_echoing_the_prompt_or_avoiding_its_words_is_near_chance(name, language, extreme):
    wins = 0
    for item in items(name):
        prompt = pieces(item["prompt"][language], language)
        echoes = {
            x: len(prompt & pieces(y[language], language)) for x, y in item["options"].items()
        }
        tied = [x for x in echoes if echoes[x] == extreme(echoes.values())]
        wins += (item["right"] in tied) / len(tied)
    assert wins / SEEDS < 1 / len(item["options"]) + 0.1


@pytest.mark.parametrize("name", NUMBERS)
def test_no_few_numbers_answer_most_questions(name):
    commonest = Counter(round(item["right"], 3) for item in items(name)).most_common(4)
    assert commonest[0][1] < SEEDS / 5 and sum(n for _value, n in commonest) < SEEDS / 2


@pytest.mark.parametrize("name", NUMBERS)
def test_the_answer_to_three_decimals_is_right(name):
    for item in items(name):
        assert bank.question_of(item).fault(r3(item["right"])) is None, item["id"]


def r3(value):
    """As on paper, where a half goes up."""
    return math.floor(1000 * value + 0.5 + 1e-9) / 1000


def f_by_steps(p, r, w=1):
    p, r = r3(p), r3(r)
    bottom = r3(r3(w * p) + r)
    return [
        r3((1 + w) * p * r) / bottom,
        r3((1 + w) * r3(p * r)) / bottom,
        (1 + w) / (r3(1 / p) + r3(w / r)),
    ]


def bayes_by_steps(true_alarms, false_alarms, ask=0):
    shares = r3(true_alarms), r3(false_alarms)
    return [shares[ask] / sum(shares), shares[ask] / r3(true_alarms + false_alarms)]


def power_by_steps(base, n):
    return r3(base * power_by_steps(base, n - 1)) if n else 1


# The ways of working that have a step to round. The other families divide one count by another.
WORKINGS = {
    "03.both_classes": lambda recall, specificity, ask: [
        (r3(recall) + r3(specificity)) / 2 if ask else 1 - r3(1 - specificity)
    ],
    "03.rare_alarm": lambda tp, fp, ask: bayes_by_steps(tp / 10000, fp / 10000, ask),
    "05.all_four_counts": lambda top, product: [top / r3(math.sqrt(product))],
    "05.harmonic_mean": lambda p, r: f_by_steps(p, r),
    "05.other_class": lambda fp, fn, tn: f_by_steps(tn / (tn + fn), tn / (tn + fp)),
    "05.weighted": lambda p, r, w: f_by_steps(p, r, w),
    "06.count_the_pairs": lambda ups, downs: [
        sum(r3(sum(up > down for up in ups) / len(ups)) for down in downs) / len(downs)
    ],
    "06.curve_to_precision": lambda tp, fp: bayes_by_steps(tp / 1000, fp / 1000),
    "07.break_even_score": lambda fp_cost, fn_cost: [1 / (1 + r3(fn_cost / fp_cost))],
    "08.a_perfect_run": lambda recall, real: [power_by_steps(recall, real)],
    "09.only_disagreements": lambda ways, outcomes: [
        2 * r3(sum(ways) / outcomes),
        2 * sum(r3(n / outcomes) for n in ways),
        2 * sum(ways) * r3(1 / outcomes),
    ],
    "10.brier": lambda gaps: [sum(r3(gap * gap) for gap in gaps) / 4],
    "11.which_average": lambda hits, sizes, ask, micro, worst: [
        [sum(r3(x / n) for x, n in zip(hits, sizes, strict=True)) / 3, micro, worst][ask]
    ],
    "13.count_the_units": lambda recall, units: [
        2 * r3(math.sqrt(recall * (1 - recall) / units)),
        2 * r3(math.sqrt(r3(r3(recall * (1 - recall)) / units))),
    ],
    "15.reward_the_order": lambda tops, ranks: [
        sum(r3(top / rank) for top, rank in zip(tops, ranks, strict=True)) / (len(ranks) + 1)
    ],
    "16.tag_averages": lambda ask, first, second, micro: [
        (r3(first) + r3(second)) / 2 if ask else micro
    ],
    "16.two_sets": lambda values, ask: f_by_steps(*values[:2]) if ask == 2 else [values[ask]],
    "14.agreement": lambda agreed, chance: [r3(agreed - r3(chance)) / r3(1 - chance)],
    "14.imperfect_judge": lambda recall, specificity, true, measured, ask: [
        r3(true * recall) + r3((1 - true) * (1 - specificity))
        if ask
        else r3(measured + specificity - 1) / r3(recall + specificity - 1)
    ],
}


@pytest.mark.parametrize("name", WORKINGS)
def test_working_with_steps_rounded_to_three_decimals_is_right(name):
    wanted = inspect.signature(WORKINGS[name]).parameters
    for item, drawn in draws(name):
        for answer in WORKINGS[name](*map(drawn.get, wanted)):
            assert bank.question_of(item).fault(r3(answer)) is None, item["id"]


def skill(drawn):
    """The AUC of the classifier that was drawn, if one was."""
    if "ranked" in drawn:
        return roc_auc_score(drawn["ranked"], range(len(drawn["ranked"]), 0, -1))
    if "ups" in drawn:
        ups, downs = drawn["ups"], drawn["downs"]
        return np.mean(np.sign(np.subtract.outer(ups, downs))) / 2 + 0.5
    if {"tp", "fp", "fn", "tn"} <= set(drawn):
        tp, fp, fn, tn = map(drawn.get, ["tp", "fp", "fn", "tn"])
        return (tp / (tp + fn) + tn / (tn + fp)) / 2
    return None


@pytest.mark.parametrize("name", FAMILIES)
def test_no_draw_is_absurd(name):
    for item, drawn in draws(name):
        assert (auc := skill(drawn)) is None or auc > 0.5, item["id"]
        # Which mistake is worse is drawn, so the setting must be one where it could be either.
        if "fn_cost" in drawn or name == "05.what_is_claimed":
            assert drawn["thing"]["en"] in ("tomato", "review", "apple"), item["id"]


@pytest.mark.parametrize("name", FAMILIES)
def test_three_cases_come_soon_and_the_same_question_is_the_same_case(name):
    assert len({item["case"] for item in items(name)[:15]}) >= 3
    cases = defaultdict(set)
    for item in items(name):
        options = sorted(words["en"] for words in item.get("options", {}).values())
        cases[item["prompt"]["en"], item.get("figure"), *options].add(item["case"])
    assert max(map(len, cases.values())) == 1


@pytest.mark.parametrize("name", sorted({*CHOICES} - {*JUDGEMENTS}))
def test_a_case_that_is_done_rules_out_no_answer(name):
    cases = defaultdict(set)
    for item in items(name):
        cases[item["options"][item["right"]]["en"]].add(item["case"])
    assert min(map(len, cases.values())) >= 2
