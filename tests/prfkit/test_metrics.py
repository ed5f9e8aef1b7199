import math
import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import metrics as oracle
from sklearn.datasets import make_classification
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV, TunedThresholdClassifierCV

import prfkit as pk

rows = st.lists(st.tuples(st.integers(0, 1), st.integers(0, 1)), min_size=1, max_size=40)


@given(rows, st.sampled_from([0, 1]), st.sampled_from([0, 1, math.nan]), st.floats(0.01, 50))
def test_the_ratios_agree_with_scikit_learn(pairs, pos_label, zero_division, beta):
    truth, said = zip(*pairs, strict=True)
    options = {"pos_label": pos_label, "zero_division": zero_division}
    for name in ["precision_score", "recall_score", "f1_score", "fbeta_score"]:
        options |= {"beta": beta} if name == "fbeta_score" else {}
        ours, theirs = (getattr(library, name)(truth, said, **options) for library in (pk, oracle))
        assert ours == pytest.approx(theirs, abs=1e-12, nan_ok=True)


@given(rows)
def test_the_matrix_accuracy_and_mcc_agree_with_scikit_learn(pairs):
    truth, said = zip(*pairs, strict=True)
    assert (
        pk.confusion_matrix(truth, said) == oracle.confusion_matrix(truth, said, labels=[0, 1])
    ).all()
    assert pk.accuracy_score(truth, said) == oracle.accuracy_score(truth, said)
    mcc = pk.matthews_corrcoef(truth, said)
    if len(set(truth)) == len(set(said)) == 2:
        assert mcc == pytest.approx(oracle.matthews_corrcoef(truth, said), abs=1e-12)
    else:
        assert math.isnan(mcc)


def test_zero_division():
    assert math.isnan(pk.precision_score([1, 0], [0, 0]))
    with pytest.warns(UserWarning, match="nothing was predicted positive"):
        assert pk.precision_score([1, 0], [0, 0], zero_division="warn") == 0
    with pytest.raises(ValueError, match="zero_division"):
        pk.precision_score([1, 0], [1, 0], zero_division=0.5)
    assert math.isnan(pk.matthews_corrcoef([1, 0], [1, 1]))
    assert pk.matthews_corrcoef([1, 0], [1, 1], zero_division=0) == 0


def scorers(name, **options):
    """Ours and scikit-learn's, whose MCC is always 0 for 0/0."""
    theirs = {} if name == "matthews_corrcoef" else options
    return [
        oracle.make_scorer(getattr(pk, name), **options),
        oracle.make_scorer(getattr(oracle, name), **theirs),
    ]


@pytest.mark.slow
@pytest.mark.parametrize("classes", [[0, 1], ["well", "ill"]])
@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("matthews_corrcoef", {}),
        ("f1_score", {}),
        ("precision_score", {}),
        ("fbeta_score", {"beta": 2}),
    ],
)
def test_a_scorer_tunes_the_threshold_as_scikit_learns_does(name, options, classes):
    features, truth = make_classification(300, weights=[0.8], class_sep=0.7, random_state=0)
    if name != "matthews_corrcoef":
        options = options | {"pos_label": classes[1]}
    ours, theirs = (
        TunedThresholdClassifierCV(LogisticRegression(), scoring=scorer, cv=2, thresholds=20).fit(
            features, np.take(classes, truth)
        )
        for scorer in scorers(name, zero_division=0, **options)
    )
    assert (ours.best_threshold_, ours.best_score_) == pytest.approx(
        (theirs.best_threshold_, theirs.best_score_)
    )
    assert len(set(ours.predict(features))) == 2


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "options", "classes"),
    [
        ("accuracy_score", {}, 2),
        ("matthews_corrcoef", {"zero_division": 0}, 2),
        ("recall_score", {}, 2),
        ("f1_score", {"average": "macro"}, 3),
        ("roc_auc_score", {"response_method": "decision_function"}, 2),
        ("average_precision_score", {"response_method": "predict_proba"}, 2),
        ("log_loss", {"response_method": "predict_proba", "greater_is_better": False}, 2),
        ("brier_score_loss", {"response_method": "predict_proba", "greater_is_better": False}, 2),
    ],
)
def test_a_scorer_searches_a_grid_as_scikit_learns_does(name, options, classes):
    data = make_classification(200, n_classes=classes, n_informative=4, random_state=0)
    ours, theirs = (
        GridSearchCV(
            LogisticRegression(), {"C": [1e-9, 1]}, scoring=scorer, cv=2, error_score="raise"
        )
        .fit(*data, sample_weight=1 + np.arange(200) % 3)
        .cv_results_["mean_test_score"]
        for scorer in scorers(name, **options)
    )
    assert ours == pytest.approx(theirs)


def test_the_larger_parts_load_on_first_use():
    code = "import prfkit as pk; pk.report.summarise, pk.files.read_predictions"
    subprocess.run([sys.executable, "-c", code], check=True, timeout=120)
    assert all(getattr(pk, name) for name in pk.__all__)
