"""Checks on what a user passes. A public function calls them once, and then only computes."""

from ..arithmetic import Array, Mask
from .arguments import (
    generator,
    require_choice,
    require_count,
    require_flag,
    require_level,
    require_number,
    require_price,
    require_whole,
    require_zero_division,
)
from .classes import class_list, count_pairs, in_order, square
from .columns import paired
from .groups import group_columns, grouped, unit_codes
from .labels import Label, first_few, listed, plain, positives, sides_of
from .metrics import (
    AREAS,
    METRICS,
    metric,
    metric_named,
    metric_names,
    require_beta,
    require_metric,
)
from .outcomes import count_outcomes
from .scores import checked_probabilities, cutoff, scored
from .warning import warn
from .weights import refuse_interval, weighted
