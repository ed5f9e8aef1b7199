"""Answer keys import `Array` from here. The checks on labels are in inputs/."""

from .inputs import Array, count_outcomes, plain

__all__ = ["Array", "count_outcomes", "plain"]
