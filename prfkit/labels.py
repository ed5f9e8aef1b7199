"""Answer keys import `Array` from here. The checks on labels are in inputs/."""

from .inputs import Array, Label, Mask, count_outcomes, plain, positives

__all__ = ["Array", "Label", "Mask", "count_outcomes", "plain", "positives"]
