"""Read predictions from a file or a DataFrame: there is one reading, or a stop that says why."""

from .formats import Sought, read_table
from .reading import FilePredictions, column_names, read_predictions

__all__ = ["FilePredictions", "Sought", "column_names", "read_predictions", "read_table"]
