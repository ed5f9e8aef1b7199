import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from statsmodels.stats.proportion import proportion_confint

from prfkit import ConfusionMatrix, examples_needed
from prfkit.counts import METRICS, value_of

EGGS = ConfusionMatrix(tp=30, fp=5, fn=15, tn=50)
counts = st.integers(0, 12)


@given(st.integers(0, 300), st.integers(0, 300), st.sampled_from([0.5, 0.9, 0.95, 0.999]))
def test_wilson_agrees_with_scipy(hits, misses, level):
    cm = ConfusionMatrix(tp=hits, fn=misses, fp=7, tn=9)
    if hits + misses:
        theirs = stats.binomtest(hits, hits + misses).proportion_ci(level, method="wilson")
        assert cm.interval("recall", level) == pytest.approx(tuple(theirs), abs=1e-12)
    else:
        assert np.isnan(cm.interval("recall", level)).all()


@pytest.mark.filterwarnings("error")
@given(counts, counts, counts, counts)
def test_an_interval_stays_in_range_and_is_never_a_point(tp, fp, fn, tn):
    cm = ConfusionMatrix(tp=tp, fp=fp, fn=fn, tn=tn)
    for metric in METRICS:
        beta = 0.5 if metric == "fbeta" else None
        low, high = cm.interval(metric, beta=beta)
        if not math.isnan(value_of(cm, metric, beta)):
            assert (-1 if metric in ("mcc", "kappa") else 0) <= low < high <= 1
            assert low <= value_of(cm, metric, beta) <= high


def test_the_bootstrap_is_seeded_and_with_many_examples_matches_one_that_redraws_rows():
    assert EGGS.interval("f1") == EGGS.interval("f1") != EGGS.interval("f1", seed=1)
    tp, fp, fn, _tn = np.random.default_rng(0).multinomial(1000, [0.3, 0.05, 0.15, 0.5], 20_000).T
    by_rows = np.quantile(2 * tp / (2 * tp + fp + fn), [0.025, 0.975])
    assert sum([EGGS] * 10).interval("f1", resamples=20_000) == pytest.approx(by_rows, abs=0.003)


def test_no_mistakes_in_100_give_an_interval_like_any_other():
    # The share of mistakes among the hits and mistakes is then a beta, and F1 follows from it.
    wrong = stats.beta(1.5, 20).ppf(0.975)
    found = ConfusionMatrix(tp=20, fp=0, fn=0, tn=80).interval("f1", resamples=50_000)
    assert found == pytest.approx((2 * (1 - wrong) / (2 - wrong), 1), abs=0.003)


def test_two_missed_positives_are_not_surely_worse_than_chance():
    low, high = ConfusionMatrix(tp=0, fp=3, fn=2, tn=95).interval("mcc")
    assert low < 0 and high > 0.4


@pytest.mark.parametrize("level", [0, 1, 95, math.nan])
def test_a_level_must_be_a_fraction(level):
    with pytest.raises(ValueError, match="level"):
        EGGS.interval("recall", level)


@given(st.floats(0, 1), st.floats(0.001, 0.9), st.sampled_from([0.5, 0.95, 0.999]))
def test_examples_needed_is_the_fewest_that_statsmodels_finds_enough(rate, margin, level):
    def reach(size):
        low, high = proportion_confint(rate * size, size, 1 - level, method="wilson")
        return (high - low) / 2

    size = examples_needed(rate, margin, level)
    assert reach(size) <= margin + 1e-12
    assert size == 1 or reach(size - 1) > margin - 1e-12


def test_half_the_margin_takes_four_times_the_positives():
    assert [examples_needed(0.9, margin) for margin in (0.05, 0.025)] == [141, 557]
