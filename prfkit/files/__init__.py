"""Read predictions from a file or a DataFrame, as people really hold them."""

from .encoding import encodings_of
from .numbers import number_in
from .opening import opened
from .reading import FilePredictions, column_names, read_predictions
from .sheets import printable, quoted, trimmed
from .writing import as_cell, write_whole

__all__ = ["FilePredictions", "column_names", "read_predictions"]
__all__ += ["number_in", "opened", "printable", "quoted", "trimmed"]  # for reading a roster
__all__ += ["as_cell", "encodings_of", "write_whole"]  # for hand-ins and marks
