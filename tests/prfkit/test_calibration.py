import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import metrics as oracle
from sklearn.calibration import calibration_curve
from sklearn.datasets import load_digits
from sklearn.model_selection import cross_val_predict
from sklearn.naive_bayes import GaussianNB
from statsmodels.stats.proportion import proportion_confint

import prfkit as pk

rows = st.tuples(st.integers(0, 1), st.integers(0, 20).map(lambda n: n / 20), st.integers(0, 3))
samples = st.lists(rows, max_size=40).map(lambda rows: np.array([*rows, (1, 0.35, 1)]).T)
strategies = st.sampled_from(["uniform", "quantile"])


@given(samples, st.booleans(), st.sampled_from([np.float64, np.float32]))
def test_the_losses_agree_with_scikit_learn(sample, is_weighted, dtype):
    truth, chances, weights = sample
    chances, options = chances.astype(dtype), {"sample_weight": weights / 3} if is_weighted else {}
    for name in ["brier_score_loss", "log_loss"]:
        theirs = getattr(oracle, name)(truth, chances, labels=[0, 1], **options)
        assert getattr(pk, name)(truth, chances, **options) == pytest.approx(theirs, rel=1e-5)


@given(samples, st.sampled_from([1, 2, 4, 8]), strategies)
def test_the_bins_agree_with_scikit_learn(sample, bins, strategy):
    truth, chances, _ = sample
    c = pk.calibration_table(truth, chances, bins, strategy)
    observed, predicted = calibration_curve(truth, chances, n_bins=bins, strategy=strategy)
    assert (c.observed, c.predicted) == (pytest.approx(observed), pytest.approx(predicted))
    assert c.counts.sum() == len(truth)
    theirs = proportion_confint((c.observed * c.counts).round(), c.counts, method="wilson")
    assert c.intervals() == pytest.approx(np.column_stack(theirs))


@given(samples, st.integers(1, 12), strategies)
def test_whole_weights_equal_repeating_the_rows(sample, bins, strategy):
    truth, chances, weights = sample
    c = pk.calibration_table(truth, chances, bins, strategy, sample_weight=weights)
    repeated = pk.calibration_table(*sample[:2].repeat(weights.astype(int), axis=1), bins, strategy)
    for name in ["predicted", "observed", "counts", "edges"]:
        assert getattr(c, name) == pytest.approx(getattr(repeated, name))
    assert "no interval" in str(c)
    with pytest.raises(ValueError, match="no interval"):
        c.intervals()


@pytest.mark.parametrize("dtype", [np.float64, np.float32])
def test_a_probability_on_an_edge_is_in_the_lower_bin(dtype):
    c = pk.calibration_table([1] * 11, (np.arange(11) / 10).astype(dtype))
    assert c.counts.tolist() == [2] + [1] * 9
    assert "0.2 to 0.3" in str(c)


@pytest.mark.parametrize("function", [pk.calibration_table, pk.brier_score_loss, pk.log_loss])
@pytest.mark.parametrize(
    ("chances", "words"),
    [
        ([0.1, 70, 80], "70.0 at position 1.*from 0 to 1"),
        ([0.1, 0.2, -np.inf], "position 2"),
        ([0.1, None, 0.2], "missing value at position 1"),
        ([[0.4, 0.6]] * 3, r"y_prob\[:, 1\]"),
    ],
)
def test_bad_probabilities_are_named(function, chances, words):
    for weights in [None, [0, 1, 1]]:
        with pytest.raises(ValueError, match=words):
            function([1, 0, 1], chances, sample_weight=weights)


def test_hard_labels_give_the_value_with_a_warning():
    with pytest.warns(UserWarning, match="y_prob holds only 0 and 1"):
        assert pk.brier_score_loss(["a", "b"], [True, True], pos_label="a") == 0.5


def test_ranking_is_not_calibration():
    data = pk.datasets.calibrated()
    truth, both = data.y_true, (data.y_score, data.y_score**2)
    assert [round(pk.roc_auc_score(truth, x), 3) for x in both] == [0.837, 0.837]
    assert [round(pk.brier_score_loss(truth, x), 3) for x in both] == [0.165, 0.198]
    honest, bent = (pk.sweep(truth, x).at(1 / 6).cost(fp_cost=1, fn_cost=5) for x in both)
    assert honest < bent


def test_forecasting_the_prevalence_is_calibrated_and_useless():
    truth, chances = [1] * 3 + [0] * 7, [0.3] * 10
    c = pk.calibration_table(truth, chances, strategy="quantile")
    assert c.predicted == pytest.approx(c.observed)
    assert pk.brier_score_loss(truth, chances) == pytest.approx(0.3 * 0.7)


def test_naive_bayes_is_sure_of_too_many_eights():
    images, digits = load_digits(return_X_y=True)
    chances = cross_val_predict(GaussianNB(), images, digits == 8, cv=5, method="predict_proba")
    c = pk.calibration_table(digits == 8, chances[:, 1], bins=100)
    assert (c.counts[-1], c.observed[-1]) == pytest.approx((950, 0.18), rel=0.03)
