"""An answer that crosses from the kernel to the grader is judged as it would have been there."""

from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest

from course.grading.running.handover import ANSWERS_TYPE, judged, packed, request
from course.questions import Answer, Function, Numbers, Part, Route
from prfkit import ConfusionMatrix

VALUES = [
    *(0.25, 0.2, 25, np.float32(0.25), Fraction(1, 4), Decimal("0.25"), np.array(0.25), np.nan),
    *(..., None, True, np.True_, "0.25", "25%", "(a)", np.str_("A"), 1j, {0.25}, {}, len, np.inf),
    *([0.25], (0, 25), [...], [None], ["a"], [], range(3), pd.Series([0.25]), pd.Series([True])),
    *(np.arange(3), np.arange(3) == 1, np.array([0.25]), np.ones((2, 2))),
]


def assert_same(question, variables):
    setup, reply = request(question, "s1").split("\n")
    exec(setup, variables)
    handed_over = eval(reply, variables)._repr_mimebundle_()[ANSWERS_TYPE]
    marks, _errors = judged(question, handed_over, "s1")
    assert marks == question.mark(variables, "s1")
    return marks


@pytest.mark.parametrize("value", VALUES, ids=lambda value: repr(value)[:20])
def test_a_value_gets_the_same_marks_and_words(value):
    for right in 0.25, "A":
        assert_same(Numbers(lambda _id, right=right: {"x": Answer(right)}), {"x": value})
    quarter = Function("f", lambda _n: 0.25, [Part(1, [(1,), (2,)])])
    assert_same(quarter, {"f": lambda _n: value})
    assert_same(quarter, {"f": value})


@pytest.mark.parametrize("value", [np.zeros(50_000), [0] * 50_000, np.array(["a", "b"])])
def test_what_is_too_large_or_odd_to_hand_over_is_named_by_its_type(value):
    assert packed(value) == ["other", type(value).__name__]


def endless(n):
    while True:
        n += 1


@pytest.mark.parametrize(
    "function",
    [
        lambda n: 1 / n,
        lambda n: 1 / n if n else np.nan,
        lambda n: print(n),
        lambda n: n ^ 0.5,
        lambda n: ConfusionMatrix(tp=1, fp=n, fn=0, tn=0).precision,
        lambda n: 1 / n if n else endless(n),
        endless,
    ],
)
def test_a_function_gets_the_same_marks_and_words(function):
    parts = [Part(2, [(2,), (4,)]), Part(1, [(0,), (1,)]), Part(1, [(5,)], stands_alone=True)]
    assert_same(Function("f", lambda n: 1 / n if n else np.nan, parts), {"f": function})


def test_an_input_may_be_a_function_of_the_key():
    question = Function("f", lambda rule: rule(3), [Part(2, [(lambda n: n + 1,)])])
    assert assert_same(question, {"f": lambda rule: rule(3)}).points == 2


def test_earlier_answers_come_along_and_right_ones_stay_behind():
    route = Route({"half": Answer(617, [(5, None)])}, lambda half: 2 * half)
    question = Numbers(lambda _id: {"whole": Answer(1234, follows=[route])})
    assert assert_same(question, {"half": 5, "whole": 10}).points == 1
    other = Numbers(lambda _id: {"half": Answer(0), "whole": Answer(0)})
    assert request(question, "s1") == request(other, "s1")
