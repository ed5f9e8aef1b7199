"""The explorer of calibration: bend the scores, and the ranking stays as it was."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes

from .. import datasets, plots
from ..calibration import brier_score_loss, calibration_table
from ..counts import title_of
from ..curves import sweep
from ..text import _
from ..text.names import number
from .controls import Slider, written
from .explorer import Explorer, panels

POWERS = (0.2, 0.25, 0.33, 0.4, 0.5, 0.67, 0.8, 1, 1.25, 1.5, 2, 2.5, 3, 4, 5)
COSTS, THRESHOLD = {"fp_cost": 1, "fn_cost": 5}, 1 / 6


def calibration_explorer() -> Explorer:
    """Raise true probabilities to a power, and see what moves and what stands still."""
    data = datasets.calibrated()

    def state(power: float) -> dict[str, Any]:
        scores = data.y_score**power
        table, curve = calibration_table(data.y_true, scores), sweep(data.y_true, scores)
        cm = curve.at(THRESHOLD)
        measures = {
            _("Brier score"): brier_score_loss(data.y_true, scores),
            _("Cost per example"): cm.cost(**COSTS) / cm.total,
            "ROC AUC": curve.roc_auc,
        }
        return {
            "bins": np.column_stack([table.predicted, table.observed]).round(3),
            "roc": np.column_stack([curve.false_positive_rate, curve.recall]).round(3),
            "star": [cm.false_positive_rate, cm.recall],
            "measures": [[name, number(value)] for name, value in measures.items()],
        }

    def still() -> Axes:
        top, bottom = panels(6.6, 6, "A;B")
        plots.calibration(calibration_table(data.y_true, data.y_score), ax=top)
        return plots.roc_curve(sweep(data.y_true, data.y_score), THRESHOLD, ax=bottom)

    states = {power: state(power) for power in POWERS}
    return Explorer(
        "bending",
        _("Calibration explorer"),
        {"power": Slider(_("Raise each score to the power"), 1, {x: written(x) for x in POWERS})},
        data={"states": list(states.values())},
        words={
            "said": _("Mean probability"),
            "happened": _("Share that is positive"),
            "alarms": title_of("false_positive_rate"),
            "recall": title_of("recall"),
            "star": _("The star is at the threshold 1/6. A false alarm costs 1, and a miss 5."),
        },
        text=[" · ".join(map(" ".join, states[1]["measures"]))],
        still=still,
    )
