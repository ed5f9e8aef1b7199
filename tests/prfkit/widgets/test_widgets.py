"""The explorers' Python side. tests/browser/test_explorers.py checks what they then show."""

import json
import math
import re

import ipywidgets as ipw
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import prfkit as pk
from prfkit import ConfusionMatrix, widgets
from prfkit.plots.f_scores import equal_f_line
from tests.prfkit.widgets.explorers import EXPLORERS, output


@pytest.mark.slow  # the stored lessons hold each explorer's English output too
@pytest.mark.parametrize("name", EXPLORERS)
def test_the_output_needs_no_kernel_and_is_always_the_same(name, language, no_missing_glyphs):
    bundle = output(EXPLORERS[name]())
    assert bundle == output(EXPLORERS[name]())
    assert set(bundle) == {"text/html", "text/plain"}
    still, script = bundle["text/html"].split("<script>")
    assert re.search('<img alt="[^"]{20,}"[^>]* src="data:image/png;base64,iVBOR', still)
    assert {"en": "Run this cell", "ja": "このセルを実行"}[language] in still
    assert re.findall(r"https?://[^\s\"]*", script) == ["http://www.w3.org/2000/svg"]
    assert len(json.dumps(bundle, ensure_ascii=False).encode()) < 150_000
    if language == "ja":
        assert re.findall("[a-z]{3,}", bundle["text/plain"]) == []


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("game", "Egg 1 of 100"),
        ("matrix", "TP 3 · FP 1 · FN 2 · TN 2 → [[2, 1], [2, 3]]"),
        ("prevalence", "2,000,000 people are ill"),
        ("threshold", "Threshold 0.5 · TP 30 · FP 5 · FN 15 · TN 50"),
        ("beta", "Case 1 wins"),
        ("curve", "AUC 0.856 · AP 0.855"),
        ("cost", "Threshold 0.32 · Cost 40 (no skill: 55)"),
    ],
)
def test_the_opening_state(name, words):
    assert words in output(EXPLORERS[name]())["text/plain"]


@pytest.mark.slow
@pytest.mark.parametrize("make", [widgets.threshold_explorer, widgets.cost_explorer])
def test_a_million_scores_stay_small(make):
    random = np.random.RandomState(0)
    truth = random.random_sample(1_000_000) < 0.4
    logits = (random.normal(size=len(truth)) + truth) * 4.5  # nearly the most steps a slider has
    assert len(json.dumps(output(make(pk.sweep(truth, logits))))) < 150_000


def test_values_are_traits_that_python_reads_sets_and_observes():
    explorer, other, seen = widgets.threshold_explorer(), widgets.threshold_explorer(), []
    assert ipw.HBox([explorer]).children == (explorer,)
    explorer.observe(lambda change: seen.append(change.new), "threshold")
    explorer.threshold = 0.1 + 0.2
    assert (seen, explorer.values, other.threshold) == ([0.3], {"threshold": 0.3}, 0.5)
    assert explorer.get_state()["threshold"] == 0.3


@pytest.mark.parametrize(
    ("name", "control", "value", "words"),
    [
        ("threshold", "threshold", 1.5, "from 0 to 1"),
        ("threshold", "threshold", "high", "a number"),
        ("matrix", "predictions", [1, 0], "for 8 examples"),
        ("matrix", "matrix_layout", "sideways", "tn-first"),
        ("game", "guesses", ["boiled"], "0s and 1s"),
        ("game", "guesses", 1, "0s and 1s"),
    ],
)
def test_a_value_that_no_control_has_is_refused(name, control, value, words):
    explorer = EXPLORERS[name]()
    before = explorer.values
    with pytest.raises(ValueError, match=words):
        setattr(explorer, control, value)
    assert explorer.values == before


@pytest.mark.parametrize("make", [widgets.threshold_explorer, widgets.cost_explorer])
def test_a_matrix_in_place_of_a_sweep_is_refused(make):
    with pytest.raises(ValueError, match=r"pk\.sweep"):
        make(ConfusionMatrix(tp=1, fp=1, fn=1, tn=1))


SCORES = st.sampled_from([-math.inf, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, math.inf])


@settings(max_examples=15)
@given(st.lists(st.tuples(st.booleans(), SCORES), min_size=1, max_size=30))
def test_the_cost_explorer_marks_the_sweeps_own_cheapest_threshold(examples):
    curve = pk.sweep(*zip(*examples, strict=True))
    data = widgets.cost_explorer(curve).get_state()["_given"]["data"]
    for fp, fn in [(1, 1), (1, 5), (3, 2), (20, 1), (1, 20)]:
        cm, shown = curve.at(curve.cheapest_threshold(fp, fn)), data["cheapest"][fp - 1][fn - 1]
        assert (data["best"]["tp"][shown], data["best"]["fp"][shown]) == (cm.tp, cm.fp)


@pytest.mark.parametrize("beta", [0.1, 1, 2, 10])
def test_a_line_of_equal_f_keeps_its_f_from_edge_to_edge(beta):
    recall, precision = equal_f_line(0.4, beta).T
    weighted_mean = (1 + beta**2) * precision * recall / (beta**2 * precision + recall)
    assert weighted_mean == pytest.approx(0.4)
    assert (recall[0], precision[-1]) == pytest.approx((1, 1))
