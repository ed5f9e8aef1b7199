import math
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import metrics as oracle

import prfkit as pk
from prfkit.counts import CELLS, METRICS, Counts, value_of

# Few distinct scores, so that ties are everywhere. The last two rows give both classes.
samples = st.lists(st.tuples(st.integers(0, 1), st.integers(0, 6)), max_size=30).map(
    lambda rows: ([y for y, _ in rows] + [0, 1], [s / 10 for _, s in rows] + [0.3, 0.2])
)


def every_choice(truth, scores):
    """From the highest threshold down, so that max and min settle a tie on the highest."""
    thresholds = [math.inf, *sorted(set(scores), reverse=True)]
    return {t: pk.ConfusionMatrix.from_scores(truth, scores, t) for t in thresholds}


@pytest.mark.parametrize("levels", [2, 5, 100, 10**9])
@pytest.mark.parametrize("prevalence", [0.02, 0.5, 0.9])
def test_areas_agree_with_scikit_learn(levels, prevalence):
    random = np.random.default_rng(levels)
    truth = random.random(5000) < prevalence
    scores = np.round((random.random(5000) + 0.3 * truth) * levels) + 0.5
    for name in ["roc_auc_score", "average_precision_score"]:
        ours, theirs = (getattr(library, name)(truth, scores) for library in (pk, oracle))
        assert ours == pytest.approx(theirs, abs=1e-12, rel=0)


@given(samples)
def test_each_row_is_the_matrix_at_its_threshold(sample):
    curve, choices = pk.sweep(*sample), every_choice(*sample)
    assert [math.inf, *curve.thresholds] == list(choices)
    rows = list(choices.values())[1:]
    for name in [*CELLS, "total"]:
        assert getattr(curve, name).tolist() == [getattr(cm, name) for cm in rows]
    for name in METRICS:
        beta = 2 if name == "fbeta" else None
        np.testing.assert_array_equal(
            value_of(curve, name, beta), [value_of(cm, name, beta) for cm in rows]
        )
    assert {t: curve.at(t) for t in choices} == choices
    assert (np.diff(curve.recall) >= 0).all()
    assert curve.roc_auc == pytest.approx(oracle.roc_auc_score(*sample), abs=1e-12)
    assert curve.average_precision == pytest.approx(
        oracle.average_precision_score(*sample), abs=1e-12
    )


@given(samples, st.sampled_from(["0.1", "0.3", "0.5", "1", "2", "3"]))
def test_best_threshold_agrees_with_exact_brute_force(sample, beta):
    weight = Fraction(beta) ** 2
    merit = {
        t: (1 + weight) * cm.tp / ((1 + weight) * cm.tp + weight * cm.fn + cm.fp)
        for t, cm in every_choice(*sample).items()
    }
    assert pk.sweep(*sample).best_threshold(float(beta)) == max(merit, key=merit.get)


@given(samples, st.integers(0, 9), st.integers(0, 9))
def test_cheapest_threshold_agrees_with_exact_brute_force(sample, fp_tenths, fn_tenths):
    cost = {t: fp_tenths * cm.fp + fn_tenths * cm.fn for t, cm in every_choice(*sample).items()}
    chosen = pk.sweep(*sample).cheapest_threshold(fp_cost=fp_tenths / 10, fn_cost=fn_tenths / 10)
    assert chosen == min(cost, key=cost.get)


@given(samples, st.sampled_from([0, 0.25, 0.5, 0.6, 0.9, 1]))
def test_floors_agree_with_brute_force(sample, goal):
    curve, choices = pk.sweep(*sample), every_choice(*sample)
    assert curve.threshold_for_recall(goal) == max(
        t for t, cm in choices.items() if cm.recall >= goal
    )
    found = {t: cm.tp for t, cm in choices.items() if cm.precision >= goal}
    if found:
        assert curve.threshold_for_precision(goal) == max(found, key=found.get)
    else:
        with pytest.raises(ValueError, match="No threshold"):
            curve.threshold_for_precision(goal)


def test_an_unreachable_goal_says_what_is_reachable():
    curve = pk.sweep([1, 1, 0], [0.1, 0.2, 0.3])
    with pytest.raises(ValueError, match=r"0 to 0\.666666"):
        curve.threshold_for_precision(0.9)
    with pytest.raises(ValueError, match="0 to 1,"):
        curve.threshold_for_recall(95)
    with pytest.raises(ValueError, match=r"fn_cost is -1.*from 0"):
        curve.cheapest_threshold(fp_cost=1, fn_cost=-1)
    with pytest.raises(ValueError, match="no positives"):
        pk.sweep([0, 0], [0.1, 0.2]).threshold_for_recall(0.5)


def test_an_infinite_score_cannot_be_left_unflagged():
    curve = pk.sweep([0, 1, 0], [math.inf, 0.5, 0.1])
    assert curve.cheapest_threshold(fp_cost=10, fn_cost=1) == 0.5


@pytest.mark.parametrize(
    ("label", "reason"), [(1, "no actual negatives"), (0, "no actual positives")]
)
def test_one_class_has_no_auc_and_the_display_says_why(label, reason):
    curve = pk.sweep([label] * 3, [0.1, 0.2, 0.3])
    assert math.isnan(curve.roc_auc)
    assert reason in str(curve)
    assert reason in curve._repr_html_()


def test_the_callers_arrays_are_left_alone():
    scores = np.array([0.9, 0.1, 0.5])
    curve = pk.sweep([1, 1, 1], scores)
    assert scores.tolist() == [0.9, 0.1, 0.5]
    scores[:] = 0
    assert curve.thresholds.tolist() == [0.9, 0.5, 0.1]


def test_mcc_is_right_where_its_products_overflow_64_bits():
    data = pk.datasets.calibrated(300_000)
    curve = pk.sweep(data.y_true, data.y_score)
    assert curve.mcc == pytest.approx([curve.at(x).mcc for x in curve.thresholds], nan_ok=True)


def test_rounding_never_takes_mcc_past_one():
    first, second = np.random.default_rng(0).integers(1, 10**12, (2, 10_000))
    perfect = Counts(tp=first, fp=0, fn=0, tn=second).mcc
    perverse = Counts(tp=0, fp=first, fn=second, tn=0).mcc
    for size in perfect, -perverse:
        assert 1 - 1e-15 < size.min() <= size.max() == 1


@pytest.mark.parametrize("threshold", [0.5, np.float32(0.5), np.array([0.5]), (0.5,)])
def test_a_table_takes_one_threshold_or_several(threshold):
    table = pk.sweep([1, 0, 1], [0.9, 0.6, 0.2]).table(threshold)
    assert table.rows == [["0.5", "1", "1", "1", "0", "0.5", "0.5"]]
