"""The numbers in a report on two classes."""

import math
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass
from functools import cached_property
from typing import Any

from ..calibration import Calibration, brier_score_loss, calibration_table, log_loss
from ..comparison import Difference
from ..confusion import ConfusionMatrix
from ..counts import AREAS, METRICS, value_of
from ..curves import Sweep
from ..files import FilePredictions
from ..groups import by_group
from ..inputs import Label
from ..text import _
from ..units import UnitCalibration, UnitCurve
from .examples import Examples, are_probabilities, quietly
from .rivals import LEVEL, NO_INTERVAL, Comparison

REPORTED = [metric for metric in METRICS if metric != "fbeta"]
USUAL = ("accuracy", "precision", "recall", "f1")
GOAL = 0.9  # the recall, and the precision, that a threshold is suggested for


def interval_of(cm: ConfusionMatrix, metric: str) -> tuple[float, float]:
    with quietly():
        return NO_INTERVAL if cm.is_weighted else cm.interval(metric, LEVEL)


def measured(cm: ConfusionMatrix) -> dict[str, Any]:
    return asdict(cm) | {metric: value_of(cm, metric) for metric in REPORTED}


def groups_of(examples: Examples) -> dict[Label, ConfusionMatrix]:
    if examples.groups is None or examples.is_flagged is None:
        return {}
    if examples.units is not None:
        return {name: each.matrix for name, each in examples.by_group().items()}
    found = by_group(
        examples.is_positive, examples.is_flagged, examples.groups, sample_weight=examples.weights
    )
    return {name: examples.whole(cm) for name, cm in found.items()}


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Findings:
    data: FilePredictions
    models: Sequence[Examples]  # the one that is reported on, and then its rivals
    positive: str  # as the file spells it
    costs: dict[str, float] | None = None  # fp_cost and fn_cost
    prevalence: float | None = None  # where the classifier will be used

    @property
    def examples(self) -> Examples:
        return self.models[0].answered

    @property
    def name(self) -> str:
        return self.examples.name if self.comparisons else _("This classifier")

    @property
    def matrix(self) -> ConfusionMatrix:
        return self.examples.matrix

    @property
    def curve(self) -> Sweep | None:
        return self.examples.curve

    @property
    def threshold(self) -> float | None:
        """None where the matrix comes from the predictions."""
        return self.examples.threshold

    @property
    def flip(self) -> str | None:
        return self.examples.flip

    @property
    def has_both_classes(self) -> bool:
        cm = self.matrix
        return bool(cm.tp + cm.fn and cm.fp + cm.tn)

    @cached_property
    def intervals(self) -> dict[str, tuple[float, float]]:
        return {metric: interval_of(self.matrix, metric) for metric in REPORTED}

    @cached_property
    def suggested_thresholds(self) -> dict[str, float]:
        """A threshold for each goal; nan where none meets it, or there is nothing to choose."""
        goals = ["best_f1", "best_f2", "recall_90", "precision_90"]
        found = dict.fromkeys(goals + ["lowest_cost"] * bool(self.costs), math.nan)
        if self.curve and self.has_both_classes:
            found["best_f1"] = self.curve.best_threshold()
            found["best_f2"] = self.curve.best_threshold(beta=2)
            found["recall_90"] = self.curve.threshold_for_recall(GOAL)
            with suppress(ValueError):  # these scores never reach that precision
                found["precision_90"] = self.curve.threshold_for_precision(GOAL)
            if self.costs:
                found["lowest_cost"] = self.curve.cheapest_threshold(**self.costs)
        return found

    @cached_property
    def area_intervals(self) -> dict[str, tuple[float, float]]:
        if not self.curve or self.curve.is_weighted:
            return dict.fromkeys(AREAS, NO_INTERVAL)
        x = self.examples
        assert x.scores is not None
        curve = self.curve if x.units is None else UnitCurve(x.is_positive, x.scores, x.units)
        return {area: curve.interval(area, LEVEL) for area in AREAS}

    @cached_property
    def calibration(self) -> tuple[Calibration, dict[str, float]] | None:
        """The bins, and the Brier score and log loss, where the scores could be probabilities."""
        truth, scores, weights = (
            self.examples.is_positive,
            self.examples.scores,
            self.examples.weights,
        )
        if scores is None or not are_probabilities(scores) or not self.has_both_classes:
            return None
        scores = scores.clip(0, 1)  # rounding may have taken one just past
        with quietly():
            bins = calibration_table(truth, scores, sample_weight=weights)
            if (units := self.examples.units) is not None:
                bins = UnitCalibration(**vars(bins), examples=(truth, scores, units))
            return bins, {
                "brier_score": brier_score_loss(truth, scores, sample_weight=weights),
                "log_loss": log_loss(truth, scores, sample_weight=weights),
            }

    @cached_property
    def comparisons(self) -> list[Comparison]:
        return [Comparison(self.models[0], rival, [*USUAL, *AREAS]) for rival in self.models[1:]]

    @property
    def differences(self) -> list[Difference]:
        return self.comparisons[0].differences if self.comparisons else []

    @cached_property
    def groups(self) -> dict[Label, ConfusionMatrix]:
        return groups_of(self.examples)

    @cached_property
    def expected(self) -> ConfusionMatrix | None:
        """The counts to expect at the other prevalence."""
        return None if self.prevalence is None else self.matrix.at_prevalence(self.prevalence)

    def _measures(self) -> dict[str, Any]:
        """Counts and metrics under their JSON keys, with nan for undefined."""
        return measured(self.matrix) | {
            "roc_auc": self.curve.roc_auc if self.curve else None,
            "average_precision": self.curve.average_precision if self.curve else None,
            "intervals": self.intervals | self.area_intervals,
            "baselines": {
                "always_negative": measured(self.matrix.always_negative()),
                "always_positive": measured(self.matrix.always_positive()),
            },
            "suggested_thresholds": self.suggested_thresholds if self.curve else None,
            "calibration": self._calibration(),
            "cost": self._cost(),
            "at_prevalence": measured(self.expected) if self.expected else None,
            "groups": {
                name: measured(cm)
                | {"intervals": {x: interval_of(cm, x) for x in REPORTED if METRICS[x].is_share}}
                for name, cm in self.groups.items()
            }
            or None,
        }

    def _calibration(self) -> dict[str, Any] | None:
        if not self.calibration:
            return None
        bins, losses = self.calibration
        return losses | {x: getattr(bins, x).tolist() for x in ("predicted", "observed", "counts")}

    def _cost(self) -> dict[str, float] | None:
        if not self.costs:
            return None
        threshold, lowest = self.suggested_thresholds["lowest_cost"], math.nan
        if self.curve and not math.isnan(threshold):
            lowest = self.curve.at(threshold).cost(**self.costs)
        return self.costs | {"total": self.matrix.cost(**self.costs), "lowest": lowest}
