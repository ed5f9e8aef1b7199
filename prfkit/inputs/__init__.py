"""Checks on what a user passes. A public function calls them once, and then only computes."""

from ..arithmetic import Array, Mask
from .classes import class_list, coded, count_pairs, in_order, square
from .columns import paired, reject_first
from .labels import Label, count_outcomes, listed, plain, positives, require_labels
from .metrics import (
    AREAS,
    METRICS,
    metric,
    metric_named,
    metric_names,
    require_beta,
    require_metric,
)
from .numbers import (
    generator,
    require_flag,
    require_level,
    require_number,
    require_price,
    require_whole,
)
from .scores import cutoff, require_numbers, scored
from .warning import warn
from .weights import refuse_interval, weigh_outcomes, weighted

__all__ = [
    "AREAS",
    "METRICS",
    "Array",
    "Label",
    "Mask",
    "class_list",
    "coded",
    "count_outcomes",
    "count_pairs",
    "cutoff",
    "generator",
    "in_order",
    "listed",
    "metric",
    "metric_named",
    "metric_names",
    "paired",
    "plain",
    "positives",
    "refuse_interval",
    "reject_first",
    "require_beta",
    "require_flag",
    "require_labels",
    "require_level",
    "require_metric",
    "require_number",
    "require_numbers",
    "require_price",
    "require_whole",
    "scored",
    "square",
    "warn",
    "weigh_outcomes",
    "weighted",
]
