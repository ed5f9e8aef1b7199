from functools import partial
from inspect import isfunction

import numpy as np
import pytest
from matplotlib import pyplot

import prfkit as pk

TRAY = pk.datasets.eggs()
CURVE = pk.sweep(TRAY.y_true, TRAY.y_score)
EGGS = CURVE.at(0.5)
TINY = pk.sweep([1, 1, 0], [0.1, 0.2, 0.3])
CLASSES = pk.MulticlassMatrix([[90, 5, 5], [10, 30, 0], [6, 2, 2]])
PHOTOS = pk.datasets.egg_photos()
CALLS = {
    "area_intervals": [[CURVE, TINY]],
    "averages": [CLASSES],
    "bars": [EGGS, ["accuracy", "precision", "mcc"], True],
    "box_curve": [{"IoU 0.5": pk.match_boxes(*PHOTOS)}],
    "boxes": [each[1] for each in PHOTOS],
    "by_query": [{x: pk.rankings([list(x), list(x)], [{"A"}, {"C"}]) for x in ("ABC", "CAB")}],
    "calibration": [pk.calibration_table(TRAY.y_true, TRAY.y_score)],
    "class_matrix": [CLASSES],
    "cost_curve": [[CURVE, TINY], 1, 5],
    "cracked_egg": ["boiled", "raw"],
    "difference": [pk.difference(TRAY.y_true, TRAY.y_pred, TRAY.y_true)],
    "digits": [np.ones((100, 64)), TRAY.y_true, TRAY.y_pred],
    "examples": [[1, 0, 1], [1, 1, 0], [0.9, 0.7, 0.2]],
    "examples_needed": [0.9],
    "f_by_beta": [EGGS],
    "f_plane": [[EGGS, EGGS.always_positive()], 2],
    "flattery": [[0.8, 0.9], [0.7, 0.9]],
    "floor_trials": [{0.9: [0.8, 0.9], 0.95: [0.9, 1]}, 0.9],
    "intervals": [[EGGS, EGGS.always_negative()]],
    "matrix": [EGGS, "tp-first", ["precision", "recall"]],
    "means": [],
    "pairs": [[1, 0, 1], [0.9, 0.7, 0.7]],
    "people": [EGGS],
    "pr_curve": [[CURVE, TINY], 0.5],
    "prevalence": [EGGS, "precision", 0.01],
    "ranked": [{"A": list("abcdef"), "B": []}, set("acfz"), 5],
    "roc_curve": [[CURVE, TINY], [0.5, 0.2]],
    "score_line": [CURVE, 0.5, True],
    "sets": [{"A", "B"}, {"A", "C"}],
    "tradeoff": [CURVE, 0.5],
    "trapezoid": [TINY],
    "tray": [EGGS, "recall"],
}


@pytest.fixture(autouse=True)
def _close_figures():
    yield
    pyplot.close("all")


@pytest.fixture(params=sorted({x.__name__ for x in vars(pk.plots).values() if isfunction(x)}))
def draw(request):
    """Each public figure, with arguments that it accepts."""
    return partial(getattr(pk.plots, request.param), *CALLS[request.param])
