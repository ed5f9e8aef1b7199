"""Checks on what a user passes. A public function calls them once, and then only computes."""

from ..labels import Array, Label, in_order, positives
from ..text.names import first_few, plain
from .arguments import (
    generator,
    refusal,
    require_choice,
    require_kind,
    require_level,
    require_number,
    require_whole,
    require_zero_division,
    warn,
)
from .columns import (
    checked_probabilities,
    column_of,
    cutoff,
    paired,
    require_numbers,
    scored,
    weighted,
)
