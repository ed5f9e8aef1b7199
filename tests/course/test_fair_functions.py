"""The hidden inputs of each function question let every right function through, and no other."""

import ast
import re
import subprocess
import sys
from fractions import Fraction

import numpy as np
import pytest
from scipy import optimize

from course.marking import SOURCES, read_key
from course.questions import Function
from prfkit import sweep
from tests.mutants import defined, survivors

pytestmark = pytest.mark.slow

QUESTIONS = {
    question.name: (path.stem.removesuffix("_key"), label, question)
    for path in sorted(SOURCES.glob("*_key.py"))
    for label, question in read_key(path).items()
    if isinstance(question, Function)
}
NAMES = {"np": np, "pk": sys.modules["prfkit"]}
every_function = pytest.mark.parametrize("name", QUESTIONS)


def mark(name, function):
    return QUESTIONS[name][2].mark({name: function}, "s1")


def is_full(name, function):
    return mark(name, function).points == QUESTIONS[name][2].points


@pytest.fixture
def source(assignment):
    def of(name, solved=True):
        work, label, _question = QUESTIONS[name]
        notebook = (
            assignment(work).solved("en", "s1") if solved else assignment(work).released("en")
        )
        return next(cell.source for cell in notebook.cells if cell.id == f"{label}_answer")

    return of


@every_function
def test_no_mutant_of_the_model_solution_earns_every_point(source, name):
    question = QUESTIONS[name][2]
    inputs = [given for part in question.parts for given in part.inputs]
    inputs = [given for given in inputs if len({len(x) for x in given if np.ndim(x)}) < 2]
    assert survivors(source(name), question.right, inputs, lambda x: is_full(name, x), NAMES) == []


@every_function
def test_the_function_as_handed_out_earns_nothing(source, name):
    assert mark(name, defined(source(name, solved=False), NAMES)).points == 0


@every_function
@pytest.mark.parametrize(
    "finish", [np.float32, lambda x: round(float(x), 3), lambda x: x + 1e-9 * x]
)
def test_a_result_with_fewer_digits_earns_every_point(source, name, finish):
    model = defined(source(name), NAMES)
    assert is_full(name, lambda *given: finish(model(*given)))


@every_function
def test_a_right_formula_with_0_for_nan_is_accused_of_no_other_mistake(source, name):
    model = defined(source(name), NAMES)
    findings = mark(name, lambda *given: np.nan_to_num(model(*given))).findings
    assert [x for x in findings if not re.search("nan|undefined", x["text"]["en"])] == []


def f1(precision, recall):
    return 2 * precision * recall / (precision + recall)


def by_bisection(precision, target):
    low, high = 0, 1
    while high - low > 1e-4:
        middle = (low + high) / 2
        low, high = (middle, high) if f1(precision, middle) < target else (low, middle)
    return (low + high) / 2 if f1(precision, 1) >= target else np.nan


def by_grid(precision, target):
    recalls = np.linspace(0, 1, 1001)
    return min(recalls[f1(precision, recalls) >= target], default=np.nan)


def by_scipy(precision, target):
    try:
        return optimize.brentq(lambda recall: f1(precision, recall) - target, 0, 1)
    except ValueError:
        return float("nan")


def by_loop(y_true, y_pred):
    silent = [truth for truth, said in zip(y_true, y_pred, strict=True) if not said]
    return Fraction(silent.count(0), len(silent)) if silent else np.nan


def by_rank(y_true, y_score, k):
    return y_true[(y_score[:, None] < y_score).sum(axis=1) < k].mean()


def by_lowest_allowed(y_true, y_score, limit):
    negatives = np.append(np.sort(y_score[y_true == 0])[::-1], -np.inf)
    return np.mean(y_score[y_true == 1] > negatives[int(limit * (len(negatives) - 1))])


def by_weights(y_true, y_pred):
    _kinds, places, sizes = np.unique(y_true, return_inverse=True, return_counts=True)
    return np.average(y_true == y_pred, weights=1 / sizes[places])


@pytest.mark.parametrize(
    ("name", "function"),
    [
        ("recall_needed", by_bisection),
        ("recall_needed", by_grid),
        ("recall_needed", by_scipy),
        ("all_clear", by_loop),
        ("all_clear", lambda y_true, y_pred: 1 - y_true[y_pred == 0].astype(np.float32).mean()),
        ("miss_rate", lambda y_true, y_pred, bear: np.mean(y_pred[y_true == bear] != bear)),
        ("wasted_trips", lambda p, r, s: (1 / p - 1) * (1 - s) / r if p and r else np.nan),
        ("precision_in_top", by_rank),
        (
            "vendor_fbeta",
            lambda tp, fp, fn, b: tp / np.float64(tp + (b * b * fn + fp) / (1 + b * b)),
        ),
        ("recall_within", by_lowest_allowed),
        (
            "cost_per_pipe",
            lambda r, fpr, p, fp, fn: np.average([fpr * fp, fn - r * fn], weights=[1 - p, p]),
        ),
        (
            "reported_cost",
            lambda y, s, y2, s2, fp, fn: np.sum(
                np.where(s2 >= sweep(y, s).cheapest_threshold(fp, fn), fp * (1 - y2), fn * y2)
            ),
        ),
        (
            "brier_skill",
            lambda y, p: 1 - sum((p - y) ** 2) / (len(y) * y.var()) if y.var() else np.nan,
        ),
        ("macro_recall", by_weights),
        ("good_weight", lambda y, p: (y.sum() / p - y.sum()) / (len(y) - y.sum())),
    ],
)
def test_another_right_method_earns_every_point(name, function):
    assert mark(name, function).findings == [] and is_full(name, function)


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("recall_needed", "target > best_possible", "target > precision + 0.1"),
        ("recall_needed", "target > best_possible", "target >= best_possible"),
        ("recall_needed", "target > best_possible", "target >= 2 * precision"),
        ("vendor_fbeta", "tp + fp + fn == 0", "tp + fn == 0"),
        ("vendor_fbeta", "tp + fp + fn == 0", "tp + fp == 0"),
        ("vendor_fbeta", "tp + fp + fn == 0", "fp + fn == 0"),
        ("all_clear", "silent.sum() == 0", "silent.all() or not silent.any()"),
        ("all_clear", "silent.sum() == 0", "np.sum(silent & (y_true == 0)) == 0"),
        ("macro_recall", "np.unique(y_true)", "np.union1d(y_true, y_pred)"),
        ("macro_recall", "np.unique(y_true)", "['bruise', 'scab', 'rot']"),
    ],
)
def test_a_likely_wrong_guard_loses_points(source, name, old, new):
    assert old in source(name)
    assert not is_full(name, defined(source(name).replace(old, new), NAMES))


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("return np.sum", "print(np.sum", "It returned None"),
        ("/ silent.sum()", ", silent.sum()", "a comma splits"),
        ("if silent.sum() == 0", "if silent == 0", "add .sum()"),
        ("np.sum(silent & (y_true == 0)) / silent.sum()", "silent & (y_true == 0)", ".sum()"),
        ("np.sum(silent & (y_true == 0))", "(silent & (y_true == 0))", ".sum()"),
    ],
)
def test_a_slip_in_a_function_gets_its_real_cause(source, old, new, cause):
    code = source("all_clear").replace(old, new) + ")" * new.startswith("print")
    assert cause in mark("all_clear", defined(code, NAMES)).findings[0]["text"]["en"]


@pytest.mark.parametrize(
    ("typed", "cause"),
    [("print(60)", "None"), ("1,940/2,000", "a comma splits"), ("np.arange(9) == 1", ".sum()")],
)
def test_a_slip_in_a_number_gets_its_real_cause(assignment, typed, cause):
    marks = assignment("hw1").questions["q1_counts"].mark({"camera_tp": eval(typed)}, "s1")
    assert cause in marks.findings[0]["text"]["en"]


def test_a_large_import_inside_a_right_function_costs_nothing(source):
    tree = ast.parse(source("all_clear"))
    tree.body[0].body.insert(0, ast.parse("import scipy.stats").body[0])
    program = f"""
import sys
import numpy as np
from course.marking import mark
{ast.unparse(tree)}
assert "scipy.stats" not in sys.modules
print(mark("hw1", "q3_all_clear"), sys.modules["scipy.stats"].norm.cdf(0))
"""
    command = [sys.executable, "-c", program]
    ran = subprocess.run(command, cwd=SOURCES.parents[1], capture_output=True, timeout=600)
    assert ran.stdout.split() == [b"3", b"0.5"], ran.stderr
