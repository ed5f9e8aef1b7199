import math
import sys
from fractions import Fraction
from importlib import import_module

import numpy as np
import pandas as pd
import pytest

import prfkit as pk
from prfkit.exercises.matching import matches
from prfkit.exercises.questions import Choice, Function, Value
from prfkit.text import _

QUESTIONS = {
    f"{lesson:02}.{name}": question
    for lesson in range(1, 9)
    for name, question in import_module(f"prfkit.exercises.lesson{lesson:02}").QUESTIONS.items()
}


def of_kind(*kinds):
    return [name for name, question in QUESTIONS.items() if isinstance(question, kinds)]


@pytest.mark.parametrize("name", of_kind(Value, Function))
def test_each_known_mistake_gets_its_own_feedback(name, language):
    question = QUESTIONS[name]
    assert pk.check(name, question.right).status == "right"
    for answer, mistake in question.mistakes:
        feedback = pk.check(name, answer)
        assert feedback.status == "wrong"
        assert feedback.message.endswith(_(mistake))


@pytest.mark.parametrize("name", of_kind(Choice))
def test_each_letter_gets_its_own_reply(name):
    question = QUESTIONS[name]
    replies = {letter: pk.check(name, f" {letter.upper()} ") for letter in question.replies}
    assert [letter for letter, reply in replies.items() if reply] == [question.right]
    assert len({reply.message for reply in replies.values()}) == len(replies)
    assert pk.check(name, chr(ord(question.right) + 0xFEE0))  # typed in full width


@pytest.mark.parametrize("name", of_kind(Value))
def test_feedback_keeps_the_answer_back(name):
    question = QUESTIONS[name]
    if np.ndim(question.right) == 0 and 0 < question.right < 1:
        for answer in [-7, math.nan, *(wrong for wrong, _why in question.mistakes)]:
            assert f"{question.right:.3g}" not in str(pk.check(name, answer)).split(": ", 1)[1]
        assert "percentage" in str(pk.check(name, 100 * question.right))


class Hostile:
    def __getattr__(self, name):
        raise RuntimeError

    __str__ = __eq__ = __bool__ = lambda *_: 1 / 0


@pytest.mark.parametrize("name", QUESTIONS)
def test_no_answer_raises_and_no_nonsense_passes(name):
    nonsense = [
        math.nan,
        math.inf,
        "",
        "x",
        [],
        [[1], [2, 3]],
        {},
        True,
        1j,
        10**400,
        pd.NA,
        object,
    ]
    nonsense += [
        Hostile(),
        np.ones((2, 2, 2)),
        lambda *_: math.nan,
        lambda *_: 0.5,
        lambda *_: None,
    ]
    nonsense += [lambda: 1, lambda *_: sys.exit(), lambda *_: 1 / 0, lambda *_: Hostile()]
    assert {pk.check(name, answer).status for answer in nonsense} == {"wrong"}
    assert pk.check(name, ...).status == "unattempted"


@pytest.mark.parametrize("answer", [0.86, 0.857, 0.8571, np.float32(30 / 35), Fraction(6, 7)])
def test_sensible_rounding_is_accepted(answer):
    assert pk.check("01.precision", answer)


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        (0.9, "rounded too far"),
        (86, "percentage"),
        ("86%", "percentage"),
        ("0.86", "without quotes"),
        (0.667, "the recall"),
        (0.87, "called boiled"),
        (0.85, "cut off"),
        ((0.8, 0.9), "holds 2"),
        (np.array([True, False]), ".sum()"),
    ],
)
def test_a_near_miss_is_named(answer, words):
    feedback = pk.check("01.precision", answer)
    assert not feedback
    assert words in str(feedback)


def test_cutting_digits_off_is_accepted_from_three_decimals():
    assert [matches(x, 2 / 3) for x in (0.666, 0.66, 0.668)] == [True, False, False]


def test_a_value_cut_short_is_not_taken_for_a_mistake_that_rounds_to_it():
    assert "cut off" in str(pk.check("03.fraud_baseline", 0.99))
    assert "vendor" in str(pk.check("03.fraud_baseline", 0.995))


def test_a_stub_below_its_guard_is_unattempted():
    stub = pk.check("01.precision_function", lambda tp, fp, fn, tn: ... if tp + fp else math.nan)
    assert stub.status == "unattempted"


@pytest.mark.parametrize(
    ("name", "function", "words"),
    [
        ("02.precision_function", lambda y, said: (y == 1 and said == 1).sum(), "with &"),
        ("05.fbeta_function", lambda tp, fp, fn, beta: (1 + beta ^ 2) * tp, "not ^"),
        ("05.misprint", lambda p, r, beta: (1 + beta**2)(p * r), "* missing"),
        ("08.pooled_recall", lambda a, b: sum(a) / sum(a + b) if sum(a) else math.nan, "a value"),
    ],
)
def test_a_slip_in_python_is_named(name, function, words):
    assert words in str(pk.check(name, function))


def endless(tp, fp, fn, tn):
    while True:
        pass


@pytest.mark.parametrize(
    ("function", "words"),
    [
        (lambda tp, fp, fn, tn: tp / (tp + fn), "denominator is 0"),
        (lambda tp, fp, fn, tn: tp / (tp + fn) if tp + fn else 0, "denominator is 0"),
        (lambda tp, fp, fn, tn: tp / (tp + fp), "FP and FN are swapped"),
        (lambda tp, fp, fn, tn: 100 * tp / (tp + fn), "percentage"),
        (lambda tp, fp, fn, tn: tp / (tp + fn) if tp else math.nan, "has a value"),
        (lambda tp, fp, fn, tn: print(tp), "return"),
        (lambda tp, fp, fn, tn: tp.size, "AttributeError"),
        (endless, "never finished"),
        (0.5, "function itself"),
    ],
)
def test_a_functions_fault_is_named_quietly(function, words, capsys):
    assert words in str(pk.check("01.recall_function", function))
    assert capsys.readouterr().out == ""


def test_a_function_cannot_spoil_the_inputs_of_the_next_try():
    pk.check("02.precision_function", lambda y_true, y_pred: y_pred.fill(0))
    assert not pk.check("02.precision_function", lambda y_true, y_pred: math.nan)


@pytest.mark.parametrize("name", ["01.nothing", "99.precision", "", None])
def test_an_unknown_exercise_is_reported(name):
    assert "no exercise" in str(pk.check(name, 1))
