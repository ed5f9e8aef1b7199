"""Kappa, and the correction for an imperfect judge."""

import math

import numpy as np
import pytest
from sklearn.metrics import cohen_kappa_score

import prfkit as pk

JUDGE = pk.ConfusionMatrix(tp=48, fn=2, fp=11, tn=89)


@pytest.mark.parametrize("classes", [2, 3, 7])
@pytest.mark.parametrize("seed", range(5))
def test_kappa_agrees_with_scikit_learn(classes, seed):
    random = np.random.default_rng(seed)
    first, other, weights = *random.integers(classes, size=(2, 60)), random.random(60)
    second = np.where(random.random(60) < seed / 5, first, other)
    for kind in [pk.MulticlassMatrix] + [pk.ConfusionMatrix] * (classes == 2):
        for given in None, weights:
            found = kind.from_predictions(first, second, sample_weight=given).kappa
            assert found == pytest.approx(cohen_kappa_score(first, second, sample_weight=given))


def test_kappa_is_undefined_where_both_only_ever_say_one_thing():
    for cell, words in ("tp", "no actual negatives"), ("tn", "no actual positives"):
        cm = pk.ConfusionMatrix(**{"tp": 0, "fp": 0, "fn": 0, "tn": 0, cell: 5})
        assert math.isnan(cm.kappa) and words in str(cm.explain("kappa"))
    assert math.isnan(pk.MulticlassMatrix([[5, 0], [0, 0]]).kappa)


def test_the_correction_undoes_the_judge():
    assert pk.true_prevalence(660, 1000, recall=0.9, specificity=0.7).value == pytest.approx(0.6)
    perfect = pk.true_prevalence(30, 35, recall=1, specificity=1)
    assert perfect.interval == pytest.approx((0.706, 0.937), abs=0.001)


def test_a_checked_judge_widens_the_interval():
    known = pk.true_prevalence(450, 1500, recall=0.96, specificity=0.89)
    checked = pk.true_prevalence(450, 1500, judge=JUDGE)
    assert checked.value == pytest.approx(known.value)
    assert np.ptp(checked.interval) > 2 * np.ptp(known.interval)
    weak = pk.ConfusionMatrix(tp=6, fn=4, fp=4, tn=6)
    assert pk.true_prevalence(50, 100, judge=weak).interval == (0, 1)


@pytest.mark.slow
def test_it_holds_the_truth_about_95_times_in_100():
    random, held = np.random.default_rng(0), []
    for _test in range(300):
        tp, tn, flagged = random.binomial([100, 100, 400], [0.9, 0.8, 0.3 * 0.9 + 0.7 * 0.2])
        judge = pk.ConfusionMatrix(tp=tp, fn=100 - tp, tn=tn, fp=100 - tn)
        low, high = pk.true_prevalence(flagged, 400, judge=judge).interval
        held.append(low <= 0.3 <= high)
    assert np.mean(held) == pytest.approx(0.95, abs=0.03)


@pytest.mark.filterwarnings("error")
def test_a_share_that_luck_took_below_0_is_0_and_keeps_its_interval():
    found = pk.true_prevalence(10, 150, recall=0.96, specificity=0.89)
    assert found.value == found.interval[0] == 0 < found.interval[1]


@pytest.mark.parametrize("given", [{"judge": JUDGE}, {"recall": 0.96, "specificity": 0.89}])
@pytest.mark.parametrize(("flagged", "value"), [(40, 0), (1000, 1)])
def test_rates_that_do_not_fit_give_no_interval(given, flagged, value):
    with pytest.warns(UserWarning, match="do not fit these examples"):
        found = pk.true_prevalence(flagged, 1000, **given)
    assert found.value == value and np.isnan(found.interval).all()
    assert "no interval" in str(found) and " to " not in str(found)


@pytest.mark.parametrize(
    ("given", "words"),
    [
        ({"recall": 0.6, "specificity": 0.4}, "no better than a coin"),
        ({"recall": 0.1, "specificity": 0.2}, "swapped labels"),
        ({"recall": 96, "specificity": 89}, "recall"),
        ({"recall": 0.9}, "both recall= and specificity="),
        ({"recall": 0.9, "judge": JUDGE}, "judge= alone"),
        ({"judge": JUDGE.at_prevalence(0.1)}, "of counts"),
        ({"judge": pk.ConfusionMatrix(tp=5, fn=1, fp=0, tn=0)}, "positives and negatives"),
    ],
)
def test_bad_input_is_named(given, words):
    with pytest.raises(ValueError, match=words):
        pk.true_prevalence(23, 150, **given)
