"""Everything worth saying about one file of predictions, as text, JSON or a page."""

from .binary import Report
from .multiclass import MulticlassReport
from .summary import summarise

__all__ = ["MulticlassReport", "Report", "summarise"]
