"""Read predictions from a file or a DataFrame, as people really hold them."""

from .encoding import encodings_of
from .numbers import number_in
from .opening import opened
from .reading import FilePredictions, column_names, read_predictions
from .sheets import printable, quoted, trimmed

__all__ = ["FilePredictions", "column_names", "read_predictions"]
__all__ += ["number_in", "opened", "printable", "quoted", "trimmed"]  # for reading a roster
__all__ += ["encodings_of"]  # for hand-ins and marks
