import itertools
import math
import re

import pytest

import prfkit as pk
from prfkit import ConfusionMatrix
from prfkit.counts import METRICS, value_of
from prfkit.text.names import OUTCOMES

EGGS = ConfusionMatrix(tp=30, fp=5, fn=15, tn=50)
BLAMED = {
    "no examples": "tp+fp+fn+tn",
    "no actual positives": "tp+fn",
    "no actual negatives": "tn+fp",
    "nothing was predicted positive": "tp+fp",
    "nothing was predicted negative": "tn+fn",
}


@pytest.mark.parametrize("metric", METRICS)
def test_the_worked_formula_comes_to_the_computed_value(metric):
    beta = 2 if metric == "fbeta" else None
    filled = re.split(" [=≈] ", repr(EGGS.explain(metric, beta=beta)))[2]
    for sign, python in {"×": "*", "−": "-", "²": "**2", ")(": ")*(", "√": "sqrt"}.items():
        filled = filled.replace(sign, python)
    assert eval(filled, {"sqrt": math.sqrt}) == pytest.approx(value_of(EGGS, metric, beta))


@pytest.mark.parametrize("metric", METRICS)
def test_an_undefined_value_gives_a_reason_that_is_true(metric):
    for counts in itertools.product([0, 2], repeat=4):
        cm = ConfusionMatrix(**dict(zip(OUTCOMES, counts, strict=True)))
        claims = {
            "no examples": cm.total,
            "no actual positives": cm.tp + cm.fn,
            "no actual negatives": cm.tn + cm.fp,
            "nothing was predicted positive": cm.tp + cm.fp,
            "nothing was predicted negative": cm.tn + cm.fn,
        }
        for beta in [0, 2, math.inf] if metric == "fbeta" else [None]:
            text = str(cm.explain(metric, beta=beta))
            claimed = {count for claim, count in claims.items() if claim in text}
            assert claimed == ({0} if math.isnan(value_of(cm, metric, beta)) else set())
            # The reason must be enough: with every other cell filled, it is still undefined.
            blamed = "+".join(cells for claim, cells in BLAMED.items() if claim in text)
            fullest = ConfusionMatrix(**{cell: 2 * (cell not in blamed) for cell in OUTCOMES})
            assert math.isnan(value_of(fullest, metric, beta)) == bool(blamed)


def test_the_table_is_labelled_in_either_language():
    assert re.search(r"Actually positive\s+FN = 15\s+TP = 30", str(EGGS))
    pk.set_language("ja")
    assert "実際は陽性</th><td>FN = 15</td><td>TP = 30" in EGGS._repr_html_()
    assert r"\text{適合率}" in EGGS.explain("precision")._repr_latex_()


def test_a_repr_is_the_same_in_either_language():
    def reprs():
        things = [EGGS, EGGS.always_negative().explain("precision"), pk.compare(EGGS)]
        return repr([*things, pk.sweep([0, 1], [0.1, 0.2]), pk.check("01.recall", 0.1)])

    english = reprs()
    pk.set_language("ja")
    assert reprs() == english


def test_a_users_name_stays_text_in_a_table():
    html = pk.compare({"<b>$x$": EGGS}).html()
    assert "&lt;b&gt;<span>$</span>x<span>$</span>" in html


def test_an_unknown_metric_lists_the_known_ones():
    with pytest.raises(ValueError, match="'precision', 'recall'"):
        EGGS.explain("precison")
