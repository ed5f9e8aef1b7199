"""The numbers in a report."""

import math
import warnings
from contextlib import AbstractContextManager, suppress
from dataclasses import asdict, dataclass
from functools import cached_property
from typing import Any

from ..confusion import ConfusionMatrix
from ..counts import METRICS, value_of
from ..curves import Sweep
from ..files import FilePredictions

REPORTED = [metric for metric in METRICS if metric != "fbeta"]
LEVEL = 0.95
GOAL = 0.9  # the recall, and the precision, that a threshold is suggested for


def quietly() -> AbstractContextManager[object]:
    """Hold back prfkit's warnings, which `cautions` gives in the report's own words."""
    return warnings.catch_warnings(action="ignore", category=UserWarning)


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Findings:
    data: FilePredictions
    positive: str  # as the file spells it
    threshold: float | None  # None where the matrix comes from the predictions
    matrix: ConfusionMatrix
    curve: Sweep | None

    @cached_property
    def intervals(self) -> dict[str, tuple[float, float]]:
        with quietly():
            return {metric: self.matrix.interval(metric, LEVEL) for metric in REPORTED}

    @cached_property
    def suggested_thresholds(self) -> dict[str, float]:
        """A threshold for each goal; nan where none meets it, or there is nothing to choose."""
        found = dict.fromkeys(["best_f1", "best_f2", "recall_90", "precision_90"], math.nan)
        if self.curve and 0 < self.matrix.prevalence < 1:
            found["best_f1"] = self.curve.best_threshold()
            found["best_f2"] = self.curve.best_threshold(beta=2)
            found["recall_90"] = self.curve.threshold_for_recall(GOAL)
            with suppress(ValueError):  # these scores never reach that precision
                found["precision_90"] = self.curve.threshold_for_precision(GOAL)
        return found

    def numbers(self) -> dict[str, Any]:
        """Counts and metrics under their JSON keys, with nan for undefined."""

        def measured(cm: ConfusionMatrix) -> dict[str, Any]:
            return asdict(cm) | {metric: value_of(cm, metric) for metric in REPORTED}

        return measured(self.matrix) | {
            "roc_auc": self.curve.roc_auc if self.curve else None,
            "average_precision": self.curve.average_precision if self.curve else None,
            "intervals": {
                metric: None if math.isnan(low) else [low, high]
                for metric, (low, high) in self.intervals.items()
            },
            "baselines": {
                "always_negative": measured(self.matrix.always_negative()),
                "always_positive": measured(self.matrix.always_positive()),
            },
            "suggested_thresholds": self.suggested_thresholds if self.curve else None,
        }
