"""A lesson's function may be written in any right way, with scikit-learn or without it."""

import numpy as np
import pytest
from sklearn import metrics
from sklearn.dummy import DummyClassifier

import prfkit as pk


def sensitivity(counts):
    return counts[1, 1] / counts[1].sum()  # NumPy's own 0/0


def by_dummy(y):
    return DummyClassifier(strategy="most_frequent").fit(y, y).score(y, y)


def no_miss(y, score):
    precision, recall, _thresholds = metrics.precision_recall_curve(y, score)
    return precision[recall == 1].max() if y.any() else np.nan


def best_f1(order):
    def search(y, score):
        return max(np.unique(score)[::order], key=lambda t: metrics.f1_score(y, score >= t))

    return search


def ap_by_loop(y, score):
    return np.mean([y[score >= x].mean() for x in score[y == 1]])


def cost(y, said, fp_cost, fn_cost):
    _tn, fp, fn, _tp = metrics.confusion_matrix(y, said).ravel()
    return fp_cost * fp + fn_cost * fn


def cheapest(order):
    def search(y, score, *costs):
        thresholds = [*np.unique(score), np.inf][::order]
        return min(thresholds, key=lambda t: cost(y, score >= t, *costs))

    return search


@pytest.mark.parametrize(
    ("name", "function"),
    [
        ("01.precision_formula", lambda tp, fp, fn, tn: 1 - fp / (tp + fp)),
        ("01.precision_formula", lambda tp, fp, fn, tn: tp / (tp + fp) if tp + fp else np.nan),
        ("02.sensitivity_function", sensitivity),
        ("03.baseline_function", by_dummy),
        ("03.baseline_function", lambda y: np.bincount(y).max() / len(y)),
        ("04.no_miss_function", no_miss),
        ("06.best_f1_function", best_f1(1)),
        ("06.best_f1_function", best_f1(-1)),  # so no input has a tie
        ("06.best_f1_function", lambda y, score: pk.sweep(y, score).best_threshold()),
        ("06.ap_function", ap_by_loop),
        ("07.cost_function", cost),
        ("07.cheapest_function", cheapest(1)),
        ("07.cheapest_function", cheapest(-1)),
        ("07.cheapest_function", lambda y, s, *costs: pk.sweep(y, s).cheapest_threshold(*costs)),
    ],
)
def test_another_right_method_passes(name, function):
    assert pk.check(name, function).status == "right"
