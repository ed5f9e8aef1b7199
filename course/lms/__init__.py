"""Canvas, Moodle and manaba: the names in their downloads, and the files that they take back."""

from . import canvas, manaba, moodle
from .common import Export, Label
from .tables import Row, Table, header_key, read_table

__all__ = ["Export", "Label", "Row", "Table", "export_in", "header_key", "labels_in", "read_table"]


def labels_in(name: str) -> list[Label]:
    """Every way to read this file's or folder's name as one that a system gave it."""
    return moodle.labels_in(name) or manaba.labels_in(name) or canvas.labels_in(name)


def export_in(table: Table) -> Export | None:
    """The system's own export, if that is what the table is."""
    return next((kind(table) for kind in (canvas.Grades, moodle.Sheet) if kind.fits(table)), None)
