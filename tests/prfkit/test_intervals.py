import math
import warnings
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from statsmodels.stats.proportion import proportion_confint

from prfkit import ConfusionMatrix, examples_needed
from prfkit.counts import METRICS, value_of
from prfkit.text.names import OUTCOMES

EGGS = ConfusionMatrix(tp=30, fp=5, fn=15, tn=50)
POPULATION = ConfusionMatrix(tp=16, fp=8, fn=4, tn=72)
SIZES = [20, 50, 200, 1000]
counts = st.integers(0, 12)


@given(st.integers(0, 300), st.integers(0, 300), st.sampled_from([0.5, 0.9, 0.95, 0.999]))
def test_wilson_agrees_with_scipy(hits, misses, level):
    cm = ConfusionMatrix(tp=hits, fn=misses, fp=7, tn=9)
    if hits + misses:
        theirs = stats.binomtest(hits, hits + misses).proportion_ci(level, method="wilson")
        assert cm.interval("recall", level) == pytest.approx(tuple(theirs), abs=1e-12)
    else:
        assert np.isnan(cm.interval("recall", level)).all()


@pytest.mark.filterwarnings("ignore:The bootstrap")
@given(counts, counts, counts, counts)
def test_an_interval_stays_in_range_and_is_never_a_point(tp, fp, fn, tn):
    cm = ConfusionMatrix(tp=tp, fp=fp, fn=fn, tn=tn)
    for metric in METRICS:
        beta = 0.5 if metric == "fbeta" else None
        low, high = cm.interval(metric, beta=beta)
        if not math.isnan(value_of(cm, metric, beta)):
            assert (-1 if metric in ("mcc", "kappa") else 0) <= low < high <= 1


def test_the_bootstrap_is_seeded_and_matches_one_that_redraws_rows():
    assert EGGS.interval("f1") == EGGS.interval("f1") != EGGS.interval("f1", seed=1)
    rows = np.random.default_rng(0).choice(np.repeat(range(4), [30, 5, 15, 50]), (20_000, 100))
    tp, fp, fn = ((rows == kind).sum(axis=1) for kind in range(3))
    by_rows = np.quantile(2 * tp / (2 * tp + fp + fn), [0.025, 0.975])
    assert EGGS.interval("f1", resamples=20_000) == pytest.approx(by_rows, abs=0.005)


@pytest.mark.parametrize(("metric", "worst"), [("f1", 0), ("balanced_accuracy", 0), ("mcc", -1)])
def test_a_collapsed_bootstrap_says_so(metric, worst):
    with pytest.warns(UserWarning, match="not certainty"):
        assert ConfusionMatrix(tp=5, fp=0, fn=0, tn=5).interval(metric) == (worst, 1)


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


def coverage(metric, size):
    """Of 1,000 samples, among those that get a real interval, the share that holds the truth."""
    shares = [getattr(POPULATION, cell) / POPULATION.total for cell in OUTCOMES]
    beta = 2 if metric == "fbeta" else None
    truth, hits, answered = value_of(POPULATION, metric, beta), 0, 0
    for draw in np.random.RandomState(size).multinomial(size, shares, 1000):
        with warnings.catch_warnings(record=True, action="always") as collapsed:
            low, high = ConfusionMatrix(**dict(zip(OUTCOMES, draw, strict=True))).interval(
                metric, beta=beta
            )
        if not collapsed and not math.isnan(low):
            hits, answered = hits + (low <= truth <= high), answered + 1
    return hits / answered


@pytest.mark.parametrize("metric", METRICS)
@pytest.mark.slow
def test_the_docs_state_the_simulated_coverage(metric):
    manual = (Path(__file__).parents[2] / "docs" / "intervals.md").read_text(encoding="utf-8")
    section = manual.partition("### Coverage")[2].partition("\n## ")[0]
    (row,) = (line for line in section.splitlines() if line.startswith(f"| `{metric}` |"))
    stated = [float(cell.strip(" *%")) / 100 for cell in row.split("|")[3:-1]]
    measured = [coverage(metric, size) for size in SIZES]
    assert measured == pytest.approx(stated, abs=0.006)
    assert 0.93 <= measured[-1] <= 0.97
