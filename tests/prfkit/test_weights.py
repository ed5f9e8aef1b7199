import math

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import metrics as oracle

import prfkit as pk
from prfkit import ConfusionMatrix
from prfkit.counts import CELLS, METRICS, value_of

ON_LABELS = [
    "confusion_matrix",
    "accuracy_score",
    "precision_score",
    "recall_score",
    "f1_score",
    "matthews_corrcoef",
]
ON_SCORES = ["roc_auc_score", "average_precision_score"]


def samples(weight):
    """Truth, tied scores and weights. The last rows give both classes and both predictions."""
    rows = st.lists(st.tuples(st.integers(0, 1), st.integers(0, 6), weight), max_size=25)
    return rows.map(lambda rows: np.array([*rows, (0, 2, 1), (1, 4, 1)]).T)


@given(samples(st.just(0) | st.floats(0.001, 1000)))
def test_weights_agree_with_scikit_learn(sample):
    truth, scores, weights = sample
    for name in ON_LABELS + ON_SCORES:
        given = scores if name in ON_SCORES else scores >= 3
        ours, theirs = (getattr(x, name)(truth, given, sample_weight=weights) for x in (pk, oracle))
        assert ours == pytest.approx(theirs, abs=1e-8), name


@given(samples(st.integers(0, 4)))
def test_whole_weights_equal_repeating_the_rows(sample):
    truth, scores, weights = sample
    curve = pk.sweep(truth, scores, sample_weight=weights)
    repeated = pk.sweep(truth.repeat(weights), scores.repeat(weights))
    for name in ["thresholds", *CELLS, "roc_auc", "average_precision", "mcc"]:
        assert getattr(curve, name) == pytest.approx(getattr(repeated, name), nan_ok=True)
    for threshold in [-1, 2, 2.5, 6, math.inf]:
        cm = ConfusionMatrix.from_scores(truth, scores, threshold, sample_weight=weights)
        assert cm == curve.at(threshold) == repeated.at(threshold)
    assert curve.best_threshold() == repeated.best_threshold()
    assert curve.cheapest_threshold(1, 3) == repeated.cheapest_threshold(1, 3)
    assert curve.threshold_for_recall(1) == repeated.threshold_for_recall(1)


@pytest.mark.parametrize("scale", [1e-200, 0.1, 1e99])
def test_the_scale_of_the_weights_changes_no_metric(scale):
    eggs = pk.datasets.eggs()
    plain = pk.sweep(eggs.y_true, eggs.y_score)
    scaled = pk.sweep(eggs.y_true, eggs.y_score, sample_weight=np.full(100, scale))
    assert scaled.roc_auc == pytest.approx(plain.roc_auc)
    assert scaled.mcc == pytest.approx(plain.mcc, nan_ok=True)
    assert scaled.at(0.5).mcc == pytest.approx(plain.at(0.5).mcc)
    assert "≈ 0.6" in str(scaled.at(0.5).explain("mcc"))


def test_rounding_in_the_weights_does_not_miss_a_goal():
    curve = pk.sweep([1] * 10, range(10, 0, -1), sample_weight=[0.1] * 10)
    assert [curve.threshold_for_recall(n / 10) for n in range(1, 11)] == list(range(10, 0, -1))


@pytest.mark.parametrize(
    ("weights", "words"),
    [
        ([1, -1, 1], "-1.0 at position 1"),
        ([1, 1, math.inf], "inf at position 2"),
        ([1, math.nan, 1], "missing value at position 1"),
        ([1, "2", 1], "'2' at position 1"),
        ([0, 0, 0], "Every sample_weight is 0"),
        ([1, 1], "3 values and sample_weight has 2"),
        (pd.Series([1, 2, 3], index=[2, 1, 0]), "different order"),
    ],
)
@pytest.mark.parametrize("function", [pk.f1_score, pk.accuracy_score, pk.sweep])
def test_bad_weights_are_named(function, weights, words):
    with pytest.raises(ValueError, match=words):
        function(pd.Series([1, 0, 1]), [1, 0, 0], sample_weight=weights)


def test_a_position_counts_the_rows_of_weight_zero():
    with pytest.raises(ValueError, match="position 2"):
        pk.sweep([1, 0, 1], [0.1, 0.2, math.nan], sample_weight=[0, 1, 1])


def test_weighted_counts_stay_weighted_and_give_no_interval():
    cm = ConfusionMatrix.from_predictions([1, 0, 1], [1, 0, 0], sample_weight=[1.5, 2, 0.25])
    whole = ConfusionMatrix(tp=1, fp=1, fn=1, tn=1)
    assert cm.to_array().tolist() == [[2, 0], [0.25, 1.5]]
    assert "TP = 1.5" in str(cm)
    derived = [
        cm.swap_classes(),
        cm.always_positive(),
        cm.always_negative(),
        whole + cm,
        cm + whole,
    ]
    for matrix in [cm, *derived, whole.at_prevalence(0.5)]:
        with pytest.raises(ValueError, match=r"no interval.*really seen"):
            matrix.interval("recall")


def test_prevalence_and_weights_correct_a_half_and_half_sample_alike():
    truth, said = np.repeat([[1, 1, 0, 0], [1, 0, 1, 0]], [90, 10, 10, 90], axis=1)
    cm = ConfusionMatrix.from_predictions(truth, said)
    shifted = cm.at_prevalence(0.01)
    assert (cm.precision, round(shifted.precision, 3)) == (0.9, 0.083)
    assert (shifted.total, shifted.prevalence) == pytest.approx((200, 0.01))
    by_weight = ConfusionMatrix.from_predictions(truth, said, sample_weight=np.where(truth, 1, 99))
    for metric in METRICS:
        beta = 2 if metric == "fbeta" else None
        assert value_of(shifted, metric, beta) == pytest.approx(value_of(by_weight, metric, beta))


def test_another_prevalence_needs_both_classes_and_a_fraction():
    with pytest.raises(ValueError, match="no actual negatives"):
        ConfusionMatrix(tp=1, fp=0, fn=1, tn=0).at_prevalence(0.1)
    with pytest.raises(ValueError, match="from 0 to 1"):
        ConfusionMatrix(tp=1, fp=1, fn=1, tn=1).at_prevalence(5)
