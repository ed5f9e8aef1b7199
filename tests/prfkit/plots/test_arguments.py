import re

import numpy as np
import pandas as pd
import pytest

import prfkit as pk
from prfkit import plots
from prfkit.plots.descriptions import alternative_text

Y, S = [1, 0, 1, 0], [0.9, 0.7, 0.4, 0.2]
CURVE = pk.sweep(Y, S)
CM = pk.ConfusionMatrix(tp=30, fp=5, fn=15, tn=50)
FRACTIONAL = pk.ConfusionMatrix.from_predictions(
    Y, [1, 1, 0, 0], sample_weight=[2 / 3, 9, 1 / 3, 90]
)


@pytest.mark.parametrize(
    ("function", "arguments", "words"),
    [
        (plots.matrix, [CM.to_array()], "pk.ConfusionMatrix"),
        (plots.matrix, [CURVE], ".at(threshold)"),
        (plots.roc_curve, [Y, S], "Pass pk.sweep(y_true, y_score)"),
        (plots.tray, [None, "recall"], "pk.ConfusionMatrix"),
        (plots.tray, [FRACTIONAL], "whole eggs"),
        (pk.compare, [CM, ["fbeta"]], "'f1', 'mcc'"),
        (pk.sweep([0, 1], [0.2, 0.7]).table, [0.5, ["fbeta"]], "'f1', 'mcc'"),
        (pk.compare, [{1: CM, "1": CM}], "a name of its own"),
    ],
)
def test_a_refusal_names_the_fix(function, arguments, words):
    with pytest.raises(ValueError, match=re.escape(words)):
        function(*arguments)


@pytest.mark.parametrize(
    ("figure", "loose", "strict"),
    [
        (plots.bars, [CM, "recall"], [CM, ["recall"]]),
        (plots.intervals, [CM, np.array(["recall", "f1"])], [CM, ["recall", "f1"]]),
        (plots.bars, [pd.Series({"a": CM})], [{"a": CM}]),
        (plots.bars, [{"a": CM, "b": CM}.values()], [[CM, CM]]),
        (plots.roc_curve, [[CURVE] * 2, np.array([0.3, 0.8])], [[CURVE] * 2, [0.3, 0.8]]),
        (plots.cost_curve, [[CURVE] * 2, 1, 1, np.array([0.3, 0.3])], [[CURVE] * 2, 1, 1, 0.3]),
    ],
)
def test_other_ways_to_say_it_give_the_same_figure(figure, loose, strict):
    assert alternative_text(figure(*loose)) == alternative_text(figure(*strict))


def test_fractional_counts_are_written_briefly():
    assert {"0.667", "9", "0.333", "90"} < {x.get_text() for x in plots.matrix(FRACTIONAL).texts}
    assert "TP True positive: 0.667," in alternative_text(plots.people(FRACTIONAL))


def test_small_weights_hide_no_example():
    marks = plots.score_line(pk.sweep(Y, S, sample_weight=[0.1] * 4)).lines[:4]
    assert [line.get_xdata().tolist() for line in marks] == [[0.9], [0.4], [0.7], [0.2]]
