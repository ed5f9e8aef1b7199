import math

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from sklearn import metrics as oracle
from statsmodels.stats.contingency_tables import mcnemar

import prfkit as pk
from prfkit.counts import AREAS, METRICS

EVERY = [*METRICS, *AREAS]


def samples(top, fewest=2):
    """Truth and two models' outputs, with ties and at least `fewest` of each class."""
    output = st.integers(0, top)
    rows = st.lists(st.tuples(output, output), min_size=fewest, max_size=15)
    both = st.tuples(rows, rows).filter(any)
    return both.map(lambda x: np.array([(y, *row) for y in (0, 1) for row in x[y]]).T)


def two_models(rows, prevalence=0.3):
    random = np.random.default_rng(0)
    truth, shared = random.random(rows) < prevalence, random.normal(size=rows)
    return truth, *(
        (shared + random.normal(size=rows) + d * truth).round(1 + rows // 5000) for d in (2, 1.8)
    )


def options(metric):
    return {"metric": metric, "beta": 2 if metric == "fbeta" else None, "resamples": 200}


@given(samples(1))
def test_mcnemar_agrees_with_statsmodels(sample):
    truth, a, b = sample
    for metric, rows in {
        "accuracy": truth >= 0,
        "recall": truth == 1,
        "specificity": truth == 0,
    }.items():
        right = (a == truth)[rows], (b == truth)[rows]
        table = oracle.confusion_matrix(*right, labels=[False, True])
        d = pk.difference(truth, a, b, metric)
        assert d.p_value == pytest.approx(mcnemar(table, exact=True).pvalue)
        assert d.value == pytest.approx(right[0].mean() - right[1].mean())
    for metric, twin in {"error_rate": "accuracy", "false_positive_rate": "specificity"}.items():
        first, second = pk.difference(truth, a, b, metric), pk.difference(truth, b, a, twin)
        assert (*first.interval, first.p_value) == pytest.approx((*second.interval, second.p_value))


@pytest.mark.parametrize(("only_a", "only_b"), [(3000, 0), (50_000, 49_000), (400_100, 400_000)])
def test_mcnemar_stays_exact_on_many_examples(only_a, only_b):
    a = np.repeat([1, 0], [only_a, only_b])
    d = pk.difference(np.ones_like(a), a, 1 - a, "accuracy")
    assert d.p_value == pytest.approx(stats.binomtest(only_a, len(a)).pvalue)


@pytest.mark.parametrize(("only_a", "only_b", "p_value"), [(10, 0, "0.002"), (50, 40, "0.34")])
def test_only_the_examples_on_which_they_differ_count(only_a, only_b, p_value):
    sizes = [950 - only_a, only_a, only_b, 50 - only_b]
    a, b = np.repeat([[1, 1, 0, 0], [1, 0, 1, 0]], sizes, axis=1)
    d = pk.difference([1] * 1000, a, b, "accuracy")
    assert (d.a, d.b, f"{d.p_value:.2g}") == (0.95, 0.94, p_value)
    alone = [
        pk.ConfusionMatrix.from_predictions([1] * 1000, x).interval("accuracy") for x in (a, b)
    ]
    assert np.round(alone, 3).tolist() == [[0.935, 0.962], [0.924, 0.953]]


def test_the_best_of_twenty_equal_models_looks_better_than_it_is():
    right = np.random.default_rng(0).binomial(200, 0.8, (2000, 20)).max(axis=1)
    best = pk.counts.Counts(tp=right, fn=200 - right, fp=0, tn=0).accuracy
    assert round(best.mean(), 2) == 0.85


@given(samples(5))
def test_delong_agrees_with_the_quadratic_definition(sample):
    truth, a, b = sample
    wins = [(np.sign(x[truth == 1, None] - x[truth == 0]) + 1) / 2 for x in (a, b)]
    gaps = wins[0] - wins[1]
    variance = sum(x.var() / len(x) for x in (gaps.mean(axis=0), gaps.mean(axis=1)))
    rarer = min(gaps.shape)
    variance = variance * (1 + 3 / rarer) + 1 / rarer**2
    d = pk.difference(truth, a + 0.5, b + 0.5, "roc_auc")
    assert (d.a, d.b) == pytest.approx([oracle.roc_auc_score(truth, x) for x in (a, b)])
    assert d.p_value == pytest.approx(2 * stats.norm.sf(abs(gaps.mean()) / variance**0.5))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("metric", "rows", "method"),
    [
        ("f1", 1000, "bootstrap"),
        ("mcc", 1000, "bootstrap"),
        ("average_precision", 1000, "normal"),
        ("average_precision", 15_000, "normal"),
        ("roc_auc", 1000, "delong"),
        ("accuracy", 1000, "mcnemar"),
    ],
)
def test_the_interval_matches_scipy_redrawing_the_rows(metric, rows, method):
    truth, a, b = two_models(rows)
    a, b = (a, b) if metric in AREAS else (a > 1, b > 1)
    count = pk.sweep if metric in AREAS else pk.ConfusionMatrix.from_predictions

    def gap(truth, a, b):
        return getattr(count(truth, a), metric) - getattr(count(truth, b), metric)

    theirs = stats.bootstrap(
        (truth, a, b), gap, paired=True, n_resamples=1000, batch=50, method="percentile", rng=1
    )
    d = pk.difference(truth, a, b, metric)
    assert (d.value, d.method) == (pytest.approx(gap(truth, a, b)), method)
    assert d.interval == pytest.approx(theirs.confidence_interval, abs=0.25 * theirs.standard_error)
    assert d.p_value == pytest.approx(
        2 * stats.norm.sf(abs(d.value) / theirs.standard_error), abs=0.06
    )


@pytest.mark.filterwarnings("ignore:. holds only")
@pytest.mark.filterwarnings("error::RuntimeWarning")
@given(samples(1, fewest=0), st.sampled_from([0.1, 0.95, 0.9999]))
def test_an_interval_holds_the_value_stays_in_range_and_is_never_a_point(sample, level):
    for metric in EVERY:
        d = pk.difference(*sample, level=level, **options(metric))
        (low, high), widest = d.interval, 2 if metric in ("mcc", "kappa") else 1
        if math.isnan(d.value):
            assert np.isnan([low, high, d.p_value]).all()
            assert "undefined" in str(d)
        else:
            assert -widest <= low <= d.value <= high <= widest
            assert low < high
            assert 0 < d.p_value <= 1


@pytest.mark.parametrize("metric", EVERY)
def test_a_model_against_itself(metric):
    truth, scores, _ = two_models(200)
    a = scores if metric in AREAS else scores > 1
    d = pk.difference(truth, a, a, **options(metric))
    assert (d.value, d.p_value) == (0, 1)
    assert d.interval[0] < 0 < d.interval[1]


def test_a_tie_is_a_tie_despite_rounding():
    truth = [1] * 10 + [0] * 10
    a, b = (np.repeat([1, 0, 0, 1], [tp, 10 - tp, tn, 10 - tn]) for tp, tn in [(1, 7), (3, 5)])
    d = pk.difference(truth, a, b, "balanced_accuracy")
    assert d.a != d.b
    assert (d.value, d.p_value) == (0, 1)


def test_four_examples_prove_nothing():
    d = pk.difference([1, 1, 0, 0], [4, 3, 2, 1], [2, 2, 2, 2], "roc_auc")
    assert d.p_value == pytest.approx(2 / 6, abs=0.02)  # of six orders, two are as lopsided
    assert d.interval[0] < 0


def test_the_bootstrap_is_seeded():
    truth, a, b = two_models(300)
    first = pk.difference(truth, a > 1, b > 1)
    assert first == pk.difference(truth, a > 1, b > 1) != pk.difference(truth, a > 1, b > 1, seed=1)


def test_labels_follow_the_usual_rules():
    truth, a, b = ["ill", "well", "ill"], ["ill", "well", "ill"], ["ill", "ill", "well"]
    assert pk.difference(truth, a, b, "accuracy").value == pytest.approx(2 / 3)
    assert pk.difference(truth, a, b, "recall", "ill").value == 0.5
    with pytest.raises(ValueError, match="pos_label"):
        pk.difference(truth, a, b)
    with pytest.raises(ValueError, match="b holds scores"):
        pk.difference([1, 0], [1, 0], [0.7, 0.2])
    with pytest.raises(ValueError, match="a and b have the same index"):
        pk.difference([1, 0], pd.Series([1, 0]), pd.Series([0, 1], index=[1, 0]))
    with pytest.raises(ValueError, match="b has a missing value at position 1"):
        pk.difference([1, 0], [0.7, 0.2], [0.7, None], "roc_auc")
    with pytest.raises(ValueError, match="roc_auc"):
        pk.difference([1, 0], [0.7, 0.2], [0.7, 0.1], "auc")


def test_it_shows_as_a_table(language):
    html = pk.difference([1] * 10, [1] * 10, [0] * 10, "recall")._repr_html_()
    assert {"en": "McNemar", "ja": "マクネマー"}[language] in html
    assert "<td>0.002</td>" in html
