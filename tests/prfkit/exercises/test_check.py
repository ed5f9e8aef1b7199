import math
import sys
from fractions import Fraction

import numpy as np
import pytest

import prfkit as pk
from prfkit.exercises import matches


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
        (0.87, "predicted to be boiled"),
        (0.8572, "0.8572 is close: it is off by about 0.00006."),
        (print(end=""), "value is None"),
        ((19, 940 / 20, 0), "a comma splits a number"),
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


@pytest.mark.parametrize("threshold", [0.14, 0.11])  # on the validation part, and on the test part
def test_a_floor_on_recall_in_place_of_precision_is_named(threshold, language):
    feedback = pk.check("07.precision_floor", threshold)
    assert not feedback
    assert "threshold_for_recall" in feedback.message


def test_a_stub_below_its_guard_is_unattempted():
    stub = pk.check("01.precision_function", lambda tp, fp, fn, tn: ... if tp + fp else math.nan)
    assert stub.status == "unattempted"


@pytest.mark.parametrize(
    ("name", "function", "words"),
    [
        ("02.precision_function", lambda y, said: (y == 1 and said == 1).sum(), "with &"),
        ("05.fbeta_function", lambda tp, fp, fn, beta: (1 + beta ^ 2) * tp, "not ^"),
        ("10.one_bin", lambda y, said, low, high: y[said > low & said <= high], "brackets around"),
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
        (lambda tp, fp, fn, tn: tp / (tp + fn), "return np.nan"),
        (lambda tp, fp, fn, tn: tp / (tp + fn) if fn else math.nan, "has a value"),
        (lambda tp, fp, fn, tn: tp / (tp + fn) if tp + fn else 0, "return np.nan"),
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


@pytest.mark.parametrize(
    ("name", "answer", "readings"),
    [
        ("01.precision", 30 / 30 + 5, ["needs brackets", "one box by another"]),
        ("01.shop", 0.2, ["error rate", "rounded too far"]),
        ("03.gate", 0.95, ["the accuracy", "specificity"]),
    ],
)
def test_a_value_with_two_readings_is_asked_about_both(name, answer, readings):
    message = pk.check(name, answer).message
    assert all(words in message for words in [*readings, "Could it be this?", "Or this?"])


def test_a_value_with_one_reading_is_told_it():
    for name, answer, words in ("01.recall", 30 / 30 + 15, "racket"), ("03.gate", 0.947, "accur"):
        assert words in str(pk.check(name, answer)) and "Or this" not in str(pk.check(name, answer))


def test_every_threshold_that_flags_the_same_images_is_right():
    verdicts = {x: bool(pk.check("07.new_rule", x)) for x in (0.52, 0.525, 0.53, 0.54, 0.545)}
    assert [x for x in verdicts if verdicts[x]] == [0.525, 0.53, 0.54]


def test_a_return_indented_too_far_is_not_blamed_on_print():
    def recall(tp, fp, fn, tn):
        if tp + fn == 0:
            return np.nan
            return tp / (tp + fn)

    message = pk.check("01.recall_function", recall).message
    assert "indented" in message and "print" not in message


def test_a_wrong_guess_is_neither_right_nor_wrong():
    assert not pk.check("01.fourth_egg", "a")
    assert pk.progress("01").right == 0 and "✗" not in str(pk.progress("01"))
    assert "• Guess: the fourth egg · a wrong guess" in str(pk.progress("01"))


def test_it_says_which_of_several_numbers_is_wrong(language):
    message = pk.check("01.bold_counts", [42, 18, 4, 37]).message
    assert "FN = 4" in message and "= 42" not in message and "= 18" not in message


def no_sum(y_true, y_pred):
    flagged = y_pred == 1
    if flagged == 0:
        return np.nan


def no_len(positives, negatives):
    if not positives or not negatives:
        return np.nan


def no_brackets(y_true, y_pred):
    return (y_true == 1 & y_pred == 1).sum()


@pytest.mark.parametrize(
    ("name", "function", "line", "cause"),
    [
        ("02.precision_function", no_sum, "if flagged == 0:", "add .sum()"),
        ("06.auc_function", no_len, "if not positives or not negatives:", "len(…) == 0"),
        ("02.precision_function", no_brackets, "y_true == 1 & y_pred", "brackets around each"),
    ],
)
def test_an_error_is_shown_with_its_own_line_and_cause(name, function, line, cause):
    message = pk.check(name, function).message
    assert line in message and cause in message and "ValueError: The truth value" in message
    assert "Join masks" not in message


def test_a_library_s_work_is_not_counted_as_the_student_s(tmp_path, monkeypatch):
    (tmp_path / "site-packages").mkdir()
    (tmp_path / "site-packages/heavy.py").write_text("for n in range(1_500_000):\n    done = n")
    monkeypatch.syspath_prepend(tmp_path / "site-packages")

    def recall(tp, fp, fn, tn):
        __import__("heavy")
        return tp / (tp + fn) if tp + fn else math.nan

    assert pk.check("01.recall_function", recall)
    assert sys.modules.pop("heavy").done == 1_499_999


def test_progress_says_how_each_question_stands(language):
    assert (pk.progress("01").right, pk.progress(1).total) == (0, 10)
    pk.check("01.precision", 30 / 35)
    pk.check("01.recall", 0.1)
    progress = pk.progress("01")
    assert progress.right == 1
    assert [line[0] for line in str(progress).splitlines()[1:6]] == list("✎✎✓✗✎")
    with pytest.raises(ValueError, match="'01'"):
        pk.progress("eggs")


def test_a_notebook_s_own_picture_waits_with_the_answer():
    def html(answer, show):
        return pk.check("01.cautious", answer, show=show)._repr_mimebundle_()[0]["text/html"]

    assert "<details" in html(..., pk.plots.means).partition("<img")[0]
    assert "<img" in html("a", pk.plots.means) and "<details" not in html("a", pk.plots.means)
    assert "Run the cells above" in html("a", lambda: eval("not_run_yet"))


def test_a_student_s_text_stays_text():
    def fails(*_counts):
        raise ValueError("<script>$x$")

    html = pk.check("01.recall_function", fails)._repr_mimebundle_()[0]["text/html"]
    assert "<script>" not in html and "$x$" not in html
