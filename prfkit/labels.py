"""Answer keys import `Array` from here. The checks on labels are in inputs/."""

from .arithmetic import Array

__all__ = ["Array"]
