"""Explorers of what a score means: bent probabilities, and one test at two prevalences."""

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
from .explorer import Explorer, columns_of, metrics_line, panels

POWERS = (0.2, 0.25, 0.33, 0.4, 0.5, 0.67, 0.8, 1, 1.25, 1.5, 2, 2.5, 3, 4, 5)
COSTS, THRESHOLD = {"fp_cost": 1, "fn_cost": 5}, 1 / 6
RATES = ("recall", "false_positive_rate", "precision")
THRESHOLDS = [step / 100 for step in range(5, 96)]
SEPARATION, OPENING = 2.12, 0.555  # at which recall is 0.8, and the false positive rate 0.1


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


def group_explorer() -> Explorer:
    """One simulated test at two clinics, where 30% and 5% of the patients are ill."""
    data = datasets.simulated(SEPARATION)
    curve = sweep(data.y_true, data.y_score)
    prevalences = {_("Town (30% ill)"): 0.3, _("Village (5% ill)"): 0.05}
    steps = {x: written(x) for x in sorted([*THRESHOLDS, OPENING])}
    first = {name: curve.at(OPENING).at_prevalence(x) for name, x in prevalences.items()}
    return Explorer(
        "clinics",
        _("Group explorer"),
        {
            "town": Slider(_("The town's threshold"), OPENING, steps),
            "village": Slider(_("The village's threshold"), OPENING, steps),
        },
        data={
            "names": list(prevalences),
            "counts": [
                columns_of(curve.at(step).at_prevalence(share) for step in steps)
                for share in prevalences.values()
            ],
        },
        words={"gap": _("Gap")},
        shares=RATES,
        text=[f"{name}: {metrics_line(cm, RATES)}" for name, cm in first.items()],
        still=lambda: plots.bars(first, RATES, ax=panels(7.6, 3.2)[0]),
    )
