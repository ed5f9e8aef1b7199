"""Explorers of one matrix: its predictions, its prevalence and the weight β."""

import math

import ipywidgets as ipw
import numpy as np
from numpy.typing import ArrayLike

from ..confusion import ConfusionMatrix, Matrices, named_matrices
from ..labels import Label
from ..plots.comparisons import Bars
from ..plots.f_scores import FPlane
from ..plots.matrices import Examples, Matrix, People, example_masks, people_caption
from ..plots.style import legend, settings
from ..scores import require_number
from ..text import _
from ..text.names import LAYOUTS, number
from .canvas import Canvas
from .explorer import Explorer, View, counts_line, metrics_line, stepped_slider


def matrix_explorer(y_true: ArrayLike, y_pred: ArrayLike, pos_label: Label = None) -> Explorer:
    """Flip any prediction and switch the layout."""
    is_positive, said = example_masks(y_true, y_pred, pos_label)
    scenes = {}
    for layout in LAYOUTS:
        with settings():
            canvas = Canvas(8.4, 2.4, "AB", width_ratios=[1.8, 1])
            row, boxes = Examples(canvas.axes[0], is_positive), Matrix(canvas.axes[1], layout)
        canvas.let_move(row.moving, boxes.moving)
        scenes[layout] = canvas, row, boxes

    def update(layout: str, **flips: bool) -> View:
        canvas, row, boxes = scenes[layout]
        now = said ^ np.array(list(flips.values()))
        cm = ConfusionMatrix.from_predictions(is_positive, now)
        row.show(now)
        boxes.show(cm)
        return canvas, [f"{counts_line(cm)} → {cm.to_array(layout).tolist()}", metrics_line(cm)]

    flips = {
        f"flip_{n}": ipw.Checkbox(description=str(n), indent=False, layout={"width": "48px"})
        for n in range(1, len(said) + 1)
    }
    layouts = [(_("TN first (scikit-learn)"), "tn-first"), (_("TP first"), "tp-first")]
    switch = ipw.ToggleButtons(options=layouts, style={"button_width": "200px"})
    label = ipw.Label(_("Flip the prediction for example"), layout={"margin": "2px 14px 2px 2px"})
    top = ipw.HBox([label, *flips.values()], layout={"flex_flow": "row wrap"})
    return Explorer({"layout": switch, **flips}, update, rows=[top, switch])


def prevalence_explorer(recall: float = 0.9, specificity: float = 0.9) -> Explorer:
    """One test on ten million people, as the disease goes from common to one in a million."""
    require_number(recall, "recall", 0, 1)
    require_number(specificity, "specificity", 0, 1)
    total = 10_000_000
    with settings():
        canvas = Canvas(8.4, 4.5, "A;B", height_ratios=[1.15, 1])
        crowd = People(canvas.axes[0], size=5)
        canvas.axes[0].set_title(people_caption(total))
        legend(canvas.axes[0], crowd.moving)
        names = list(named_matrices(ConfusionMatrix(tp=0, fp=0, fn=0, tn=0), baselines=True))
        bars = Bars(canvas.axes[1], names, ("accuracy", "precision", "recall"))
        legend(canvas.axes[1], bars.samples, columns=3, below=22)
    canvas.let_move(crowd.moving, bars.moving)

    def update(one_in: int) -> View:
        ill = total // one_in
        tp, tn = round(ill * recall), round((total - ill) * specificity)
        cm = ConfusionMatrix(tp=tp, fp=total - ill - tn, fn=ill - tp, tn=tn)
        matrices = named_matrices(cm, baselines=True)
        crowd.show(cm)
        bars.show(list(matrices.values()))
        who = _("{ill:,} people are ill.", ill=ill) + " " + counts_line(cm)
        return canvas, [who, *(f"{name}: {metrics_line(one)}" for name, one in matrices.items())]

    rarities = [step * 10**power for power in range(6) for step in (2, 5, 10)]
    options = {_("1 in {n:,}", n=n): n for n in rarities}
    return Explorer({"one_in": stepped_slider(_("Prevalence"), 5, options)}, update)


def beta_explorer(matrices: Matrices) -> Explorer:
    """β bends the lines of equal F, and changes which classifier wins."""
    found = named_matrices(matrices)
    with settings():
        canvas = Canvas(6.4, 3.9)
        plane = FPlane(canvas.axes[0], found)
        legend(canvas.axes[0], plane.samples)
    canvas.let_move(plane.moving)

    def update(beta: float) -> View:
        plane.show(beta)
        scores = {name: cm.fbeta(beta) for name, cm in found.items()}
        best = np.nanmax([0, *scores.values()])
        winners = [name for name, score in scores.items() if math.isclose(score, best)]
        verdict = _("{name} wins.", name=winners[0]) if len(winners) == 1 else _("It is a tie.")
        listing = " · ".join(f"{name}: Fβ = {number(score)}" for name, score in scores.items())
        return canvas, [f"β = {beta:g} · {listing}", verdict]

    betas = [0.1, 0.15, 0.2, 0.3, 0.4, 0.5, 0.6, 0.8, 1, 1.25, 1.5, 1.75, 2, 2.5, 3, 4, 5, 7, 10]
    return Explorer({"beta": stepped_slider("β", 1, {f"{b:g}": b for b in betas})}, update)
