import math
from decimal import Decimal

import numpy as np
import pytest

import prfkit as pk


@pytest.mark.parametrize(
    ("scores", "threshold", "flagged"),
    [
        (np.array([0.7, 0.6], dtype="f4"), 0.7, 1),
        (np.array([0.7, 0.6], dtype="f4"), np.float64(0.7), 1),
        (np.array([0.7, 0.6], dtype="f2"), 0.7, 1),
        ([0.1, 0.05], np.float32(0.1), 1),
        (np.array([0.7, 0.6], dtype="f4"), 0.700000001, 0),
        (np.array([0, 0.5], dtype="f4"), 1e-60, 1),
        (np.array([-np.inf, 0.5], dtype="f4"), -1e300, 1),
        ([0.5, np.nextafter(0.5, 0)], 0.5, 1),
        ([math.inf, -math.inf], 1e308, 1),
        ([800.0, 799.0], 800, 1),
        (np.array([200, 3], dtype="u1"), -1, 2),
        (np.array([200, 3], dtype="u1"), 3.5, 1),
        (np.array([200, 3], dtype="u1"), 1000, 0),
        (np.array([200, 3], dtype="u1"), math.inf, 0),
        ([2**60 + 1, 2**60], 2**60 + 1, 1),
        ([Decimal("0.3"), Decimal("0.1")], 0.3, 1),
    ],
)
def test_at_or_above_the_threshold_is_positive_exactly(scores, threshold, flagged):
    cm = pk.ConfusionMatrix.from_scores([1, 0], scores, threshold)
    assert cm.tp + cm.fp == flagged
    assert pk.sweep([1, 0], scores).at(threshold) == cm


@pytest.mark.parametrize(
    "scores",
    [
        [1e-320, 0.0],
        [801.0, 800.0],
        [math.inf, 1e308],
        np.array([2**64 - 1, 2**64 - 2], dtype="u8"),
    ],
)
def test_barely_different_scores_are_ranked(scores):
    assert pk.roc_auc_score([1, 0], scores) == 1


@pytest.mark.parametrize("scores", [[1, 0, 0, 0], [True, False, False, False]])
def test_hard_labels_as_scores_warn_at_the_callers_line(scores):
    with pytest.warns(UserWarning, match="only 0 and 1") as caught:
        assert pk.roc_auc_score([1, 1, 0, 0], scores) == 0.75
    assert caught[0].filename == __file__


def test_text_is_no_score_and_nan_no_threshold():
    with pytest.raises(ValueError, match=r"'0\.2' at position 1"):
        pk.sweep([1, 0], [0.9, "0.2"])
    with pytest.raises(ValueError, match="threshold is nan"):
        pk.ConfusionMatrix.from_scores([1, 0], [0.9, 0.2], math.nan)
