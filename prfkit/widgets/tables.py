"""Matrices in the forms that views read, and as lines of text."""

from collections.abc import Iterable
from typing import Any

from ..confusion import ConfusionMatrix, cells_of, headings_of
from ..counts import CELLS, outcome_of, title_of
from ..text.names import count, number

USUAL = ("accuracy", "precision", "recall")


def counts_of(cm: ConfusionMatrix) -> dict[str, float]:
    return {cell: getattr(cm, cell) for cell in CELLS}


def columns_of(matrices: Iterable[ConfusionMatrix]) -> dict[str, list[float]]:
    rows = list(map(counts_of, matrices))
    return {cell: [row[cell] for row in rows] for cell in CELLS}


def layout_of(layout: str = "tn-first") -> dict[str, Any]:
    down, across = headings_of(layout)
    return {"cells": cells_of(layout), "down": down, "across": across}


def outcomes_of(truth: Iterable[Any]) -> list[list[str]]:
    """For each example, its outcome if it is called negative, and if it is called positive."""
    return [[outcome_of(bool(actual), said) for said in (False, True)] for actual in truth]


def counts_line(cm: ConfusionMatrix) -> str:
    return " · ".join(f"{cell.upper()} {count(n)}" for cell, n in counts_of(cm).items())


def metrics_line(cm: ConfusionMatrix, metrics: Iterable[str] = USUAL) -> str:
    return " · ".join(f"{title_of(metric)} {number(getattr(cm, metric))}" for metric in metrics)
