"""Explorers of one matrix: its predictions, its prevalence and the weight β."""

from __future__ import annotations

import math
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from .. import plots
from ..confusion import ConfusionMatrix, Matrices, named_matrices
from ..inputs import Label, require_number
from ..plots.f_scores import LEVELS, equal_f_line
from ..plots.matrices import example_masks, people_caption, people_marks
from ..text import _
from ..text.names import number
from .controls import Answers, Layout, Slider, rarities
from .explorer import Explorer, panels
from .tables import USUAL, counts_line, counts_of, layout_of, metrics_line, outcomes_of

CROWD = 10_000_000
ONES_IN = [step * 10**power for power in range(6) for step in (2, 5, 10)]
BETAS = [0.1, 0.15, 0.2, 0.3, 0.4, 0.5, 0.6, 0.8, 1, 1.25, 1.5, 1.75, 2, 2.5, 3, 4, 5, 7, 10]


def matrix_explorer(y_true: ArrayLike, y_pred: ArrayLike, pos_label: Label = None) -> Explorer:
    """Flip any prediction and switch the layout."""
    truth, said = (mask.astype(int) for mask in example_masks(y_true, y_pred, pos_label))
    cm = ConfusionMatrix.from_predictions(truth, said)
    names = {"tn-first": _("TN first (scikit-learn)"), "tp-first": _("TP first")}

    def still() -> Axes:
        left, right = panels(8.4, 2.4, "AB", width_ratios=[1.8, 1])
        plots.examples(truth, said, ax=left)
        return plots.matrix(cm, ax=right)

    return Explorer(
        "matrix",
        _("Matrix explorer"),
        {
            "predictions": Answers(said.tolist(), len(said), len(said)),
            "matrix_layout": Layout("tn-first"),
        },
        data={
            "truth": truth,
            "original": said,
            "outcomes": outcomes_of(truth),
            "layouts": {each: layout_of(each) | {"name": name} for each, name in names.items()},
        },
        words={
            "hint": _("Press an example to flip its prediction."),
            "example": _("Example {n}: truth {truth}, prediction {said}, {outcome}"),
            "number": _("Example"),
            "truth": _("Truth"),
            "prediction": _("Prediction"),
            "outcome": _("Outcome"),
        },
        shares=USUAL,
        text=[f"{counts_line(cm)} → {cm.to_array().tolist()}", metrics_line(cm)],
        still=still,
    )


def prevalence_explorer(recall: float = 0.9, specificity: float = 0.9) -> Explorer:
    """One test on ten million people, as the disease goes from common to one in a million."""
    require_number(recall, "recall", 0, 1)
    require_number(specificity, "specificity", 0, 1)

    def tested(one_in: int) -> ConfusionMatrix:
        ill = CROWD // one_in
        tp, tn = round(ill * recall), round((CROWD - ill) * specificity)
        return ConfusionMatrix(tp=tp, fp=CROWD - ill - tn, fn=ill - tp, tn=tn)

    def state(cm: ConfusionMatrix) -> dict[str, Any]:
        return {
            "who": _("{ill:,} people are ill.", ill=cm.tp + cm.fn),
            "matrices": list(map(counts_of, named_matrices(cm, baselines=True).values())),
            "marks": people_marks(cm),
        }

    def still() -> Axes:
        top, bottom = panels(7.6, 5.8, "A;B", height_ratios=[1.6, 1])
        plots.people(first, ax=top)
        return plots.bars(first, baselines=True, ax=bottom)

    first = tested(5)
    rivals = named_matrices(first, baselines=True)
    return Explorer(
        "prevalence",
        _("Prevalence explorer"),
        {"one_in": Slider(_("Prevalence"), 5, rarities(ONES_IN))},
        data={
            "states": [state(tested(one_in)) for one_in in ONES_IN],
            "names": list(rivals),
            "layout": layout_of(),
        },
        words={"crowd": people_caption(CROWD)},
        shares=USUAL,
        text=[
            f"{state(first)['who']} {counts_line(first)}",
            *(f"{name}: {metrics_line(cm)}" for name, cm in rivals.items()),
        ],
        still=still,
    )


def beta_explorer(matrices: Matrices) -> Explorer:
    """β bends the lines of equal F, and changes which classifier wins."""
    found = named_matrices(matrices)

    def state(beta: float) -> dict[str, Any]:
        scores = {name: cm.fbeta(beta) for name, cm in found.items()}
        best = np.nanmax([0, *scores.values()])
        winners = [name for name, score in scores.items() if math.isclose(score, best)]
        verdict = _("{name} wins.", name=winners[0]) if len(winners) == 1 else _("It is a tie.")
        listing = " · ".join(f"{name}: Fβ = {number(score)}" for name, score in scores.items())
        lines = [equal_f_line(level, beta, points=24) for level in (*LEVELS, *scores.values())]
        return {
            "lines": [np.rint(1000 * line).astype(int) for line in lines],
            "scores": list(scores.values()),
            "wins": [name in winners for name in scores],
            "says": [f"β = {beta:g} · {listing}", verdict],
        }

    cases = [
        {
            "name": name,
            "point": [cm.recall, cm.precision],
            "rates": metrics_line(cm, ["precision", "recall"]),
        }
        for name, cm in found.items()
    ]
    return Explorer(
        "beta",
        _("β explorer"),
        {"beta": Slider("β", 1, {beta: f"{beta:g}" for beta in BETAS})},
        data={"states": list(map(state, BETAS)), "levels": LEVELS, "cases": cases},
        words={
            "recall": _("Recall"),
            "precision": _("Precision"),
            "guides": _("Lines of equal Fβ"),
        },
        text=state(1)["says"],
        still=lambda: plots.f_plane(found, 1, *panels(6.6, 3.8, "A")),
    )
