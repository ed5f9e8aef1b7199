"""Each explorer as its lesson calls it."""

import prfkit as pk

TRAY = pk.datasets.eggs()
CURVE = pk.sweep(TRAY.y_true, TRAY.y_score)
TRUTH, SAID = [1, 0, 1, 1, 0, 1, 1, 0], [0, 0, 1, 1, 0, 0, 1, 1]
CASES = [
    pk.ConfusionMatrix(tp=5, fp=0, fn=5, tn=990),
    pk.ConfusionMatrix(tp=10, fp=40, fn=0, tn=950),
]
LISTS, RELEVANT = {"A": list("abcdef"), "B": list("bdeacaghijkf")}, set("acfz")
EXPLORERS = {
    "game": pk.widgets.egg_game,
    "matrix": lambda: pk.widgets.matrix_explorer(TRUTH, SAID),
    "prevalence": pk.widgets.prevalence_explorer,
    "threshold": pk.widgets.threshold_explorer,
    "beta": lambda: pk.widgets.beta_explorer(CASES),
    "curve": pk.widgets.curve_explorer,
    "cost": lambda: pk.widgets.cost_explorer(CURVE),
    "luck": pk.widgets.luck_explorer,
    "calibration": pk.widgets.calibration_explorer,
    "class": pk.widgets.class_explorer,
    "group": pk.widgets.group_explorer,
    "leakage": pk.widgets.leakage_explorer,
    "label": pk.widgets.label_explorer,
    "search": lambda: pk.widgets.search_explorer(LISTS, RELEVANT),
    "span": pk.widgets.span_explorer,
    "box": pk.widgets.box_explorer,
}


def output(explorer):
    """What a notebook stores."""
    return explorer._repr_mimebundle_()[0]
