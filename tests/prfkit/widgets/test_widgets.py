import base64
import re

import ipywidgets as ipw
import pytest

import prfkit as pk
from prfkit import ConfusionMatrix, widgets

TRAY = pk.datasets.eggs()
CASES = [ConfusionMatrix(tp=5, fp=0, fn=5, tn=990), ConfusionMatrix(tp=10, fp=40, fn=0, tn=950)]
EXPLORERS = {
    "matrix": lambda: widgets.matrix_explorer([1, 0, 1, 1, 0, 1, 1, 0], [0, 0, 1, 1, 0, 0, 1, 1]),
    "prevalence": widgets.prevalence_explorer,
    "threshold": widgets.threshold_explorer,
    "beta": lambda: widgets.beta_explorer(CASES),
    "curve": widgets.curve_explorer,
    "cost": lambda: widgets.cost_explorer(pk.sweep(TRAY.y_true, TRAY.y_score)),
}


def ends(control):
    if isinstance(control, ipw.FloatSlider):
        return control.min, control.max
    if isinstance(control, ipw.Checkbox):
        return False, True
    return control.options[0][1], control.options[-1][1]


@pytest.mark.parametrize("name", EXPLORERS)
def test_each_control_changes_picture_and_text_at_both_ends(name, language, no_missing_glyphs):
    explorer = EXPLORERS[name]()
    first_picture = explorer.picture.value
    for control in explorer.controls.values():
        start, seen = control.value, []
        for end in ends(control):
            control.value = end
            seen.append((explorer.picture.value, explorer.text))
        assert seen[0][0] != seen[1][0]
        assert seen[0][1] != seen[1][1]
        assert getattr(control, "continuous_update", True)
        control.value = start
    assert explorer.picture.value == first_picture  # no frame leaves a trace in the next
    if language == "ja":
        assert re.findall("[a-z]{3,}", explorer.text) == []


def test_a_stored_explorer_has_a_picture_and_its_numbers():
    bundle = widgets.threshold_explorer()._repr_mimebundle_()
    assert base64.b64decode(bundle["image/png"]).startswith(b"\x89PNG")
    assert "TP 30 · FP 5 · FN 15 · TN 50" in bundle["text/plain"]


@pytest.mark.parametrize(
    ("name", "control", "value", "words"),
    [
        ("matrix", "flip_8", True, "Precision 1 "),
        ("matrix", "layout", "tp-first", "[[3, 1], [2, 2]]"),
        ("prevalence", "one_in", 10, "Accuracy 0.9 · Precision 0.5 "),
        ("prevalence", "one_in", 1_000_000, "TP 9 · FP 999,999 · FN 1"),
        ("threshold", "threshold", 0.1 + 0.2, "TP 42 · FP 26"),
        ("threshold", "threshold", 0.2, "FN 0 "),
        ("threshold", "threshold", 0.21, "FN 1 "),
        ("threshold", "threshold", 1, "Precision undefined"),
        ("beta", "beta", 1.75, "Case 1 wins"),
        ("beta", "beta", 2, "tie"),
        ("beta", "beta", 2.5, "Case 2 wins"),
        ("curve", "one_in", 2, "AUC 0.856 · AP 0.855"),
        ("curve", "one_in", 100, "AUC 0.856 · AP 0.169"),
        ("cost", "fn_cost", 5, "Threshold 0.32 · Cost 40 (no skill: 55)"),
    ],
)
def test_the_numbers_are_right(name, control, value, words):
    explorer = EXPLORERS[name]()
    explorer.controls[control].value = value
    assert words in explorer.text


def test_the_threshold_slider_spans_scores_that_are_not_probabilities():
    explorer = widgets.threshold_explorer(pk.sweep([0, 1, 0, 1], [-12.34, 3.0, 5.5, 41.07]))
    slider = explorer.controls["threshold"]
    assert (slider.min, slider.max, slider.step) == (-13, 42, 1)


def test_playing_the_whole_tray_as_the_cautious_friend(language, no_missing_glyphs):
    game = widgets.egg_game()
    start = game.picture.value, game.text
    for said_boiled in [*TRAY.y_pred, 1]:  # one press too many
        game.controls["boiled" if said_boiled else "raw"].click()
    assert "TP 30 · FP 5 · FN 15 · TN 50" in game.text
    assert game.picture.value != start[0]
    game.controls["again"].click()
    assert (game.picture.value, game.text) == start
