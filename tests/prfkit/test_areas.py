import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from sklearn import metrics as oracle

import prfkit as pk
from prfkit.counts import AREAS
from prfkit.intervals import precision_pulls, roc_pulls, unseen_loss

scores = st.lists(st.integers(2, 7), min_size=2, max_size=12)


def curve_of(positives, negatives):
    return pk.sweep([1] * len(positives) + [0] * len(negatives), positives + negatives)


def pulls_of_each(find, area, positives, negatives):
    curve = curve_of(positives, negatives)
    up, down = find(curve, getattr(curve, area))
    row = curve.thresholds.tolist().index
    return np.array([up[row(x)] for x in positives] + [down[row(x)] for x in negatives])


@given(scores, scores)
def test_the_variance_of_roc_auc_is_delongs(positives, negatives):
    wins = (np.sign(np.subtract.outer(positives, negatives)) + 1) / 2
    variance = sum(x.var() / len(x) for x in (wins.mean(axis=0), wins.mean(axis=1)))
    pulls = pulls_of_each(roc_pulls, "roc_auc", positives, negatives)
    assert pulls @ pulls == pytest.approx(variance)


@given(scores, scores, st.data())
def test_a_pull_is_what_a_little_more_weight_does_in_scikit_learn(positives, negatives, data):
    truth = [1] * len(positives) + [0] * len(negatives)
    index = data.draw(st.integers(0, len(truth) - 1))
    more, less = (
        oracle.average_precision_score(truth, positives + negatives, sample_weight=weights)
        for weights in 1 + np.outer([1e-5, -1e-5], np.eye(len(truth))[index])
    )
    pulls = pulls_of_each(precision_pulls, "average_precision", positives, negatives)
    assert pulls[index] == pytest.approx((more - less) / 2e-5, abs=1e-8)


@pytest.mark.slow
@pytest.mark.parametrize("area", AREAS)
def test_a_large_sample_matches_scipys_bootstrap(area):
    data = pk.datasets.calibrated(2000)
    columns = data.y_true, data.y_score
    theirs = stats.bootstrap(
        columns,
        lambda *x: getattr(pk.sweep(*x), area),
        paired=True,
        n_resamples=2000,
        method="percentile",
        rng=0,
    )
    curve, (low, high) = pk.sweep(*columns), theirs.confidence_interval
    assert curve.interval(area) == pytest.approx((low - unseen_loss(curve, area), high), abs=0.002)


@pytest.mark.filterwarnings("error")
@given(*[st.lists(st.integers(2, 4), max_size=6)] * 2, st.sampled_from([0.1, 0.95]))
def test_an_interval_holds_the_value_stays_in_range_and_is_never_a_point(
    positives, negatives, level
):
    curve = curve_of(positives, negatives if positives else [*negatives, 3])
    for area in AREAS:
        value, (low, high) = getattr(curve, area), curve.interval(area, level)
        if np.isnan(value):
            assert np.isnan([low, high]).all()
        else:
            assert 0 <= low <= value <= high <= 1
            assert low < high


def test_a_perfect_ranking_is_as_sure_as_its_rarer_class_allows():
    five_of_five = pk.ConfusionMatrix(tp=5, fp=0, fn=0, tn=0).interval("recall")
    assert curve_of([9] * 5, [2] * 500).interval("roc_auc") == pytest.approx(five_of_five)


def test_the_unseen_loss_is_half_of_what_a_negative_at_the_top_costs():
    seen, worse = curve_of([7, 5, 5, 2], [6, 5, 3]), curve_of([7, 5, 5, 2], [9, 6, 5, 3])
    cost = seen.average_precision - worse.average_precision
    assert unseen_loss(seen, "average_precision") == pytest.approx(cost / 2)


def test_weights_and_other_metrics_get_no_interval():
    with pytest.raises(ValueError, match="no interval"):
        pk.sweep([0, 1], [2, 3], sample_weight=[1, 2]).interval("roc_auc")
    with pytest.raises(ValueError, match="'roc_auc', 'average_precision'"):
        curve_of([3], [2]).interval("recall")
