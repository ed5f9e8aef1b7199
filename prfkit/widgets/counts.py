"""Explorers of a matrix: its predictions, its prevalence, the weight β, and a third class."""

from __future__ import annotations

import math
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from .. import datasets, plots
from ..confusion import ConfusionMatrix, Matrices, named_matrices
from ..counts import outcome_of
from ..inputs import Label, require_number
from ..multiclass import MulticlassMatrix
from ..plots.eggs import captions, egg_headings, feel
from ..plots.f_scores import LEVELS, equal_f_line
from ..plots.matrices import example_masks, people_caption, people_marks
from ..text import _
from ..text.names import number
from .controls import Answers, Layout, Slider, rarities
from .explorer import (
    USUAL,
    Explorer,
    counts_line,
    counts_of,
    layout_of,
    metrics_line,
    outcomes_of,
    panels,
)

CROWD = 10_000_000
ONES_IN = [step * 10**power for power in range(6) for step in (2, 5, 10)]
BETAS = [0.1, 0.15, 0.2, 0.3, 0.4, 0.5, 0.6, 0.8, 1, 1.25, 1.5, 1.75, 2, 2.5, 3, 4, 5, 7, 10]
HARD_EGGS = range(5, 205, 5)


def egg_game() -> Explorer:
    """Feel an egg, say boiled or raw, see it cracked, and watch your own tally grow.

    It shows no metric, because the lesson goes on to ask the reader for their formulas.
    """
    eggs = datasets.eggs()
    down, across = egg_headings()
    words = {
        "egg": _("Egg {n} of 100 has a firmness of {x}. Boiled or raw?"),
        "empty": _("The tray is empty. Start again to try another way of guessing."),
        "waiting": _("No egg is cracked yet."),
        "feel": _("How the egg in your hand feels"),
        "wobbly": _("0: wobbly"),
        "firm": _("1: firm"),
        "boiled": _("Say boiled"),
        "raw": _("Say raw"),
        "again": _("Start again"),
        "tally": _("Your counts"),
    }
    stories = {
        outcome_of(was, said): {"captions": captions(said, was), "isBoiled": was}
        for was in (False, True)
        for said in (False, True)
    }

    return Explorer(
        "game",
        _("The egg game"),
        {"guesses": Answers([], 0, len(eggs.y_true))},
        data={
            "firmness": eggs.y_score,
            "outcomes": outcomes_of(eggs.y_true),
            "stories": stories,
            "layout": layout_of("tp-first") | {"down": down, "across": across},
        },
        words=words,
        text=[
            words["egg"].format(n=1, x=eggs.y_score[0]),
            words["waiting"],
            counts_line(ConfusionMatrix(tp=0, fp=0, fn=0, tn=0)),
        ],
        still=lambda: feel(eggs.y_score[0], *panels(6, 1.7)),
    )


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
            "hint": _("Press an example to change its prediction."),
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
        still=lambda: plots.f_plane(found, 1, *panels(6.6, 3.8)),
    )


def class_explorer() -> Explorer:
    """Raw, soft-boiled and hard-boiled eggs. Each kind is found as well, however many there are."""
    names = [_("raw"), _("soft"), _("hard")]
    averages = {"macro": _("Macro F1"), "weighted": _("Weighted F1"), "micro": _("Micro F1")}

    def eggs(hard: int) -> MulticlassMatrix:
        fifth = hard // 5
        return MulticlassMatrix([[90, 5, 5], [10, 30, 0], [3 * fifth, fifth, fifth]], names)

    def state(m: MulticlassMatrix) -> dict[str, Any]:
        return {
            "counts": m.to_array(),
            "folded": [counts_of(m[name]) for name in names],
            "averages": [m.average("f1", how) for how in averages],
        }

    first = eggs(10)
    said = (f"{title} {number(first.average('f1', how))}" for how, title in averages.items())
    return Explorer(
        "folding",
        _("Class explorer"),
        {
            "positive": Slider(_("Positive class"), 0, dict(enumerate(names))),
            "hard": Slider(_("Hard-boiled eggs"), 10, {n: str(n) for n in HARD_EGGS}),
        },
        data={
            "states": [state(eggs(hard)) for hard in HARD_EGGS],
            "names": names,
            "titles": list(averages.values()),
            "outcomes": outcomes_of([False, True]),
            "layout": layout_of(),
        },
        words={"corner": _("Truth ↓ Predicted →")},
        text=[f"{names[0]}: {counts_line(first[names[0]])}", " · ".join(said)],
        still=lambda: plots.averages(first, ax=panels(7.2, 3.2)[0]),
    )
