"""Judge a file, and give the result in each form."""

import math
import os
from typing import Any

import numpy as np

from ..confusion import ConfusionMatrix
from ..curves import sweep
from ..files import FilePredictions, read_predictions
from ..files.classes import Meaning, meaning_of
from ..files.sheets import quoted, trimmed
from ..labels import positives
from ..scores import require_number
from ..text import _
from .cautions import cautions
from .findings import Findings, quietly
from .tables import tables


class Report(Findings):
    """The findings on one file. Print it, or take `html()` or `as_dict()`."""

    def __str__(self) -> str:
        sections = {heading: str(table) for heading, table in tables(self).items()}
        if warnings := cautions(self):
            sections[_("Read with care")] = "\n".join(f"! {warning}" for warning in warnings)
        return "\n\n".join([self._title(), *(f"== {h} ==\n{text}" for h, text in sections.items())])

    def __repr__(self) -> str:
        return f"<Report on {self.data.name}: {self.matrix!r}>"

    def html_body(self) -> str:
        """The tables, warnings and figures, to go inside a notebook or another page."""
        from . import page  # matplotlib is slow to import

        return page.body(self, self._title(), cautions(self), tables(self))

    def html(self) -> str:
        """One self-contained page."""
        from . import page

        return page.whole(self._title(), self.html_body())

    def as_dict(self) -> dict[str, Any]:
        """What `--json` prints. None stands for undefined."""
        assumed = {
            "file": self.data.name,
            "encoding": self.data.encoding,
            "sheet": self.data.sheet,
            **{role: self.data.columns.get(role) for role in ("truth", "pred", "score")},
            "positive": self.positive,
            "threshold": self.threshold,
        }
        return _finite(self.numbers() | {"assumed": assumed, "warnings": cautions(self)})

    def _repr_html_(self) -> str:
        return self.html_body()

    def _title(self) -> str:
        return _("Classifier report: {name}", name=self.data.name)


def summarise(
    path: str | os.PathLike[str],
    *,
    truth: str | None = None,
    pred: str | None = None,
    score: str | None = None,
    encoding: str | None = None,
    threshold: float | None = None,
    positive: object = None,
) -> Report:
    """Report on a file. The matrix comes from its predictions, unless `threshold` is given."""
    if threshold is not None:
        require_number(threshold, "threshold")
    with quietly():
        data = read_predictions(path, truth, pred, score, encoding)
        label = _positive_label(data, positive)
        curve = None if data.y_score is None else sweep(data.y_true, data.y_score, label)
    if threshold is None and data.y_pred is not None:
        matrix = ConfusionMatrix.from_predictions(data.y_true, data.y_pred, label)
    elif curve is not None:
        threshold = 0.5 if threshold is None else float(threshold)
        matrix = curve.at(threshold)
    else:
        raise ValueError(
            _(
                "A threshold needs scores, and no column of scores was recognised. "
                "Name one with --score (in Python, score=), or leave the threshold out."
            )
        )
    spelling = data.labels.get(label, str(label))
    return Report(data=data, positive=spelling, threshold=threshold, matrix=matrix, curve=curve)


def _positive_label(data: FilePredictions, positive: object) -> Meaning:
    """The value in the arrays that `positive` is a spelling of."""
    label: Meaning | None = None
    if positive is not None:
        meaning = meaning_of(str(positive))
        label = trimmed(str(positive)) if isinstance(meaning, str) else meaning
        label = next((x for x, text in data.labels.items() if meaning_of(text) == meaning), label)
    try:
        positives({"y_true": np.array(list(data.labels), dtype=object)}, label)
    except ValueError:  # its message speaks of pos_label, which the command does not have
        problem = _(
            "The labels are {labels}. Which one are you looking for? "
            "Name it with --positive (in Python, positive=).",
            labels=quoted(*data.labels.values()),
        )
        if positive is not None:
            problem = _("There is no label {label}.", label=quoted(str(positive))) + " " + problem
        raise ValueError(problem) from None
    return 1 if label is None else label


def _finite(values: dict[str, Any]) -> dict[str, Any]:
    """JSON has no nan and no infinity."""
    cleaned = dict(values)
    for key, value in values.items():
        if isinstance(value, dict):
            cleaned[key] = _finite(value)
        elif isinstance(value, float) and not math.isfinite(value):
            cleaned[key] = None
    return cleaned
