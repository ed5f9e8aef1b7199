import dataclasses
import inspect
import math

import numpy as np
import pytest

import prfkit as pk
from prfkit import ConfusionMatrix

EGGS = ConfusionMatrix(tp=30, fp=5, fn=15, tn=50)


def test_every_metric_of_the_eggs_is_a_plain_float():
    expected = {
        "prevalence": 0.45,
        "accuracy": 0.8,
        "error_rate": 0.2,
        "precision": 30 / 35,
        "recall": 30 / 45,
        "specificity": 50 / 55,
        "false_positive_rate": 5 / 55,
        "npv": 50 / 65,
        "balanced_accuracy": (30 / 45 + 50 / 55) / 2,
        "f1": 0.75,
        "mcc": 1425 / math.sqrt(35 * 45 * 55 * 65),
    }
    assert {name: getattr(EGGS, name) for name in expected} == pytest.approx(expected)
    assert {type(getattr(EGGS, name)) for name in expected} == {float}


def test_it_is_frozen_and_takes_keywords_only():
    with pytest.raises(TypeError):
        ConfusionMatrix(30, 5, 15, 50)
    with pytest.raises(dataclasses.FrozenInstanceError):
        EGGS.tp = 1


@pytest.mark.parametrize("count", [-1, 1.5, math.nan, math.inf, "3", None, [1]])
def test_a_count_must_be_whole_and_not_negative(count):
    with pytest.raises(ValueError, match=r"fp is .* whole number"):
        ConfusionMatrix(tp=1, fp=count, fn=1, tn=1)


@pytest.mark.parametrize("scale", [10**4, 10**9, 10**17])
def test_huge_numpy_counts_stay_exact(scale):
    big = ConfusionMatrix(**{name: np.int64(n * scale) for name, n in vars(EGGS).items()})
    assert type(big.tp) is int
    assert (big.mcc, big.precision) == (EGGS.mcc, EGGS.precision)
    assert ConfusionMatrix(tp=3 * scale + 1, fp=0, fn=0, tn=7 * scale + 3).mcc == 1


def test_nothing_flagged_has_no_precision_but_a_true_f1_of_zero():
    cm = EGGS.always_negative()
    assert math.isnan(cm.precision)
    assert cm.f1 == 0


@pytest.mark.parametrize(
    ("beta", "metric"),
    [
        (0, "precision"),
        (1e-200, "precision"),
        (math.inf, "recall"),
        (1e200, "recall"),
        (1e99, "recall"),
    ],
)
def test_the_ends_of_beta(beta, metric):
    assert EGGS.fbeta(beta) == pytest.approx(getattr(EGGS, metric), rel=1e-15)


@pytest.mark.parametrize("beta", [-1, math.nan, "2", None])
def test_a_bad_beta_is_refused(beta):
    with pytest.raises(ValueError, match="beta"):
        EGGS.fbeta(beta)


def test_pooling_swapping_and_layouts():
    assert sum([EGGS, EGGS]) == EGGS + EGGS == ConfusionMatrix(tp=60, fp=10, fn=30, tn=100)
    assert EGGS.swap_classes() == ConfusionMatrix(tp=50, fp=15, fn=5, tn=30)
    assert EGGS.to_array().tolist() == [[50, 5], [15, 30]]
    assert EGGS.to_array(layout="tp-first").tolist() == [[30, 5], [15, 50]]
    with pytest.raises(ValueError, match="tp-first"):
        EGGS.to_array("rows")


def test_one_module_holds_the_formulas():
    assert "ratio(self.tp, self.tp + self.fn)" in inspect.getsource(pk.counts)
