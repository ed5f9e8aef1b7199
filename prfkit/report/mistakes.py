"""The rows that a model got wrong, whole, as a CSV file."""

import csv
import io
from typing import NamedTuple

import numpy as np

from ..files.body import Body
from ..inputs import Array
from ..text.writing import as_cell
from .examples import Examples, are_probabilities

ROW_COLUMN = "source_row"


class Mistakes(NamedTuple):
    text: str
    rows: int
    is_ranked: bool  # without scores, they are in the file's order


def mistakes_of(model: Examples, confidence: Array | None, body: Body) -> Mistakes:
    """The most confident first. `confidence` is by row, and serves a model without scores."""
    is_wrong = np.asarray(model.is_flagged != model.is_positive)
    wrong = model.take(is_wrong if model.weights is None else is_wrong & (model.weights > 0))
    assert wrong.places is not None
    if model.scores is not None and wrong.scores is not None:
        with np.errstate(invalid="ignore"):  # an infinite score, at an infinite threshold
            sureness = (wrong.scores - _boundary(model)) * np.where(wrong.is_positive, -1, 1)
    else:
        sureness = np.zeros(len(wrong.places)) if confidence is None else confidence[wrong.places]
    order = np.argsort(-sureness.round(14), kind="stable")
    found: dict[int, list[object]] = {place: [] for place in wrong.places[order].tolist()}
    for place, (number, row) in enumerate(body.rows()):
        if place in found:
            found[place] = [*map(as_cell, row), number]
    text = io.StringIO()
    text.write("\ufeff")  # without which Excel garbles all but ASCII
    csv.writer(text).writerows([[*map(as_cell, body.names), ROW_COLUMN], *found.values()])
    return Mistakes(text.getvalue(), len(found), model.scores is not None or confidence is not None)


def _boundary(model: Examples) -> float:
    """The score at which the model changes its answer."""
    assert model.scores is not None and model.is_flagged is not None
    if model.threshold is not None:
        return model.threshold
    if are_probabilities(model.scores):
        return 0.5
    return float(np.quantile(model.scores, 1 - model.is_flagged.mean(), method="nearest"))
