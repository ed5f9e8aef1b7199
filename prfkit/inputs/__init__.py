"""Checks on what a user passes. A public function calls them once, and then only computes."""

from ..arithmetic import Array, Mask
from .classes import class_list, count_pairs, in_order, square
from .columns import paired
from .groups import group_columns, grouped
from .labels import Label, listed, plain, positives, sides_of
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
    require_count,
    require_flag,
    require_level,
    require_number,
    require_price,
    require_whole,
    require_zero_division,
)
from .outcomes import count_outcomes
from .probabilities import checked_probabilities
from .scores import cutoff, scored
from .warning import warn
from .weights import refuse_interval, weighted

__all__ = [
    "AREAS",
    "METRICS",
    "Array",
    "Label",
    "Mask",
    "checked_probabilities",
    "class_list",
    "count_outcomes",
    "count_pairs",
    "cutoff",
    "generator",
    "group_columns",
    "grouped",
    "in_order",
    "listed",
    "metric",
    "metric_named",
    "metric_names",
    "paired",
    "plain",
    "positives",
    "refuse_interval",
    "require_beta",
    "require_count",
    "require_flag",
    "require_level",
    "require_metric",
    "require_number",
    "require_price",
    "require_whole",
    "require_zero_division",
    "scored",
    "sides_of",
    "square",
    "warn",
    "weighted",
]
