"""What must hold of every question in every lesson's key."""

import math
import re
import sys
from textwrap import dedent, indent

import numpy as np
import pandas as pd
import pytest

import prfkit as pk
from course.publishing import lesson
from course.publishing.syllabus import Course
from prfkit.exercises import find
from prfkit.exercises.calling import call
from prfkit.exercises.questions import Choice, Function, Value
from tests.course.reading import numbers_in, unfolded
from tests.mutants import survivors

pytestmark = pytest.mark.slow

LESSONS = [lesson.read(source) for source in Course().lessons]
ASKED = {item.id: find(item.id) for x in LESSONS for item in x.asked}
QUESTIONS = ASKED | {item.id: find(item.id) for x in LESSONS for item in x.retired}


def each(*kinds, among=QUESTIONS):
    return pytest.mark.parametrize("name", [x for x in among if isinstance(among[x], kinds)])


def wrong_answer(question):
    if isinstance(question, Choice):
        return next(letter for letter in question.replies if letter != question.right)
    return (
        (lambda *_given: -7)
        if isinstance(question, Function)
        else np.add(question.right, 7.7 + question.within)
    )


@each(Value, Function)
def test_each_known_mistake_is_named(name, language):
    question = QUESTIONS[name]
    assert pk.check(name, question.right).status == "right"
    for answer, mistake in question.mistakes:
        feedback = pk.check(name, answer)
        assert feedback.status == "wrong"
        assert str(mistake) in feedback.message


@each(Function)
def test_no_mutant_of_the_solution_passes(name):
    question = QUESTIONS[name]
    source = f"def answer({', '.join(question.inputs[0])}):\n" + indent(
        dedent(question.code), "    "
    )
    inputs = [list(given.values()) for given in question.inputs]
    names = question.right.__globals__  # with what its key imports
    found = survivors(source, question.right, inputs, lambda x: not question.fault(x), names)
    assert found == []


@each(Function)
@pytest.mark.parametrize("stand_in", [0, 1])
def test_a_right_formula_with_a_number_for_nan_is_told_of_just_that(name, stand_in):
    question = QUESTIONS[name]
    outputs = [call(question.right, list(given.values())).result for given in question.inputs]
    fault = question.fault(lambda *given: np.nan_to_num(question.right(*given), nan=stand_in))
    if any(np.isnan(x).any() for x in outputs):
        assert str(fault.cause) == "Where the result is undefined, it should return np.nan."
    else:
        assert fault is None


@each(Choice)
def test_each_letter_gets_its_own_reply(name):
    question = QUESTIONS[name]
    replies = {letter: pk.check(name, f" {letter.upper()} ") for letter in question.replies}
    assert [letter for letter, reply in replies.items() if reply] == [question.right]
    assert all(str(question.replies[letter]) in reply.message for letter, reply in replies.items())
    assert pk.check(name, chr(ord(question.right) + 0xFEE0))  # typed in full width


@each(Choice)
def test_praise_does_not_sound_like_blame(name):
    praise = QUESTIONS[name].replies[QUESTIONS[name].right]
    assert not re.search(r"(?i)you (were|are) wrong|and was wrong|\?$", praise["en"])
    assert not re.search("外れました。$|間違いです。$", praise["ja"])


@each(Choice, Value, Function, among=ASKED)
def test_it_has_a_name_a_reveal_and_more_help_with_each_try(name, language):
    question = QUESTIONS[name]
    assert question.title and question.reveal
    if not question.is_guess:
        assert len(question.hints) == (1 if isinstance(question, Choice) else 3)
        tries = [question.reply(wrong_answer(question), earlier)[1] for earlier in range(3)]
        assert len(set(tries)) == 3
        assert str(question.hints[-1]) in tries[2] and str(question.hints[-1]) not in tries[0]


@each(Choice, Value, Function, among=ASKED)
def test_the_reveal_waits_for_a_guess_or_a_right_answer(name):
    question = QUESTIONS[name]
    words = max(re.findall(r"[\w ,.]+", str(question.reveal)), key=len)

    def is_open(answer):
        reply = pk.check(name, answer)
        assert words not in reply.message
        return reply.reveal.is_open

    assert [is_open(...), is_open("x"), is_open(question.right)] == [False, False, True]
    assert is_open(wrong_answer(question)) == question.is_guess
    html = pk.check(name, ...)._repr_mimebundle_()[0]["text/html"]
    assert words in html and words not in unfolded(html) and "<img" not in unfolded(html)


@each(Value)
def test_no_hint_holds_the_answer(name, language):
    question = QUESTIONS[name]
    said = " ".join(map(str, [*question.hints, *(why for _value, why in question.mistakes)]))
    for answer in np.ravel(question.right):
        if answer % 1 or answer > 12:
            assert [x for x, value, error in numbers_in(said) if abs(value - answer) <= error] == []
    if np.ndim(question.right) == 0 and 0 < question.right < 1:
        assert re.search("percentage|パーセント", str(pk.check(name, 100 * question.right)))


class Hostile:
    def __getattr__(self, name):
        raise RuntimeError

    __str__ = __eq__ = __bool__ = lambda *_: 1 / 0


@each(Choice, Value, Function)
def test_no_answer_raises_and_no_nonsense_passes(name):
    nonsense = [None, math.nan, math.inf, "", "x", [], [[1], [2, 3]], {}, True, 1j, 10**400]
    nonsense += [pd.NA, object, Hostile(), np.ones((2, 2, 2))]
    nonsense += [lambda *_: math.nan, lambda *_: 0.5, lambda *_: None]
    nonsense += [lambda: 1, lambda *_: sys.exit(), lambda *_: 1 / 0, lambda *_: Hostile()]
    assert {pk.check(name, answer).status for answer in nonsense} == {"wrong"}
    assert pk.check(name, ...).status == "unattempted"


@pytest.mark.parametrize("item", [x for y in LESSONS for x in y.asked], ids=lambda item: item.id)
def test_the_course_s_own_questions_are_whole_in_both_languages(item):
    def passages(data):
        if isinstance(data, dict) and {"en", "ja"} & set(data):
            yield data
        elif isinstance(data, dict | list):
            for inner in data.values() if isinstance(data, dict) else data:
                yield from passages(inner)

    assert item.data["prompt"] and all(item.data.get("replies", {}).values())
    for words in passages(item.data | {"names": [], "options": {}}):
        assert re.search("[ぁ-ヿ一-鿿]", words["ja"]) and not re.search("[ぁ-ヿ]", words["en"])


CHOICES = [item.data for x in LESSONS for item in x.asked if item.data["kind"] == "choice"]


def test_the_longest_option_is_right_no_more_often_than_chance(language):
    def is_longest(data):
        lengths = {letter: len(words[language]) for letter, words in data["options"].items()}
        return lengths.pop(data["right"]) > max(lengths.values())

    assert sum(map(is_longest, CHOICES)) <= sum(1 / len(x["options"]) for x in CHOICES) / 2


def test_the_last_of_a_row_of_amounts_is_right_no_more_often_than_chance():
    scales = [
        x
        for x in CHOICES
        if sum(
            bool(re.search(r"^(about|to about|nearly|exactly)? ?\d", y["en"]))
            for y in x["options"].values()
        )
        >= 3
    ]
    at_an_end = [x for x in scales if x["right"] in (min(x["options"]), max(x["options"]))]
    assert len(scales) >= 8 and len(at_an_end) <= len(scales) / 4
