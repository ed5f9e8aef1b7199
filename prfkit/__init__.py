"""Judge a yes/no classifier: the math behind the prfkit course."""

import sys
from importlib import import_module
from typing import TYPE_CHECKING, Any

from . import counts, text
from .confusion import ConfusionMatrix, compare
from .curves import sweep
from .intervals import examples_needed
from .metrics import (
    accuracy_score,
    average_precision_score,
    confusion_matrix,
    f1_score,
    fbeta_score,
    matthews_corrcoef,
    precision_score,
    recall_score,
    roc_auc_score,
)
from .multiclass import MulticlassMatrix

if TYPE_CHECKING:
    from . import coursework, datasets, files, plots, report, widgets
    from .boxes import iou, match_boxes
    from .calibration import brier_score_loss, calibration_table, log_loss
    from .comparison import difference
    from .exercises import check, practice, progress
    from .files import read_predictions
    from .groups import by_group
    from .judges import true_prevalence
    from .search import rankings
    from .sets import match_sets
    from .units import interval_by_unit

__version__ = "0.4.0"
_PARTS = ("coursework", "datasets", "files", "plots", "report", "widgets")
_HOMES = {
    ".boxes": ("iou", "match_boxes"),
    ".calibration": ("brier_score_loss", "calibration_table", "log_loss"),
    ".comparison": ("difference",),
    ".exercises": ("check", "practice", "progress"),
    ".files": ("read_predictions",),
    ".groups": ("by_group",),
    ".judges": ("true_prevalence",),
    ".search": ("rankings",),
    ".sets": ("match_sets",),
    ".units": ("interval_by_unit",),
}


def set_language(language: str) -> None:
    """Choose the language of messages, tables and figures: "en" or "ja".

    In a notebook, a beginner's commonest errors get a note in that language too.
    """
    text.set_language(language)
    if (ipython := sys.modules.get("IPython")) and (shell := ipython.get_ipython()):
        import_module(".exercises.tracebacks", __name__).load_ipython_extension(shell)


def __getattr__(name: str) -> Any:
    """Load the rest on first use, so that `import prfkit` is quick and needs only NumPy."""
    if name in _PARTS:
        return import_module(f".{name}", __name__)
    for home, names in _HOMES.items():
        if name in names:
            return getattr(import_module(home, __name__), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__


_LOADED = [x for x, value in globals().items() if "prfkit" in getattr(value, "__module__", "")]
__all__ = sorted(x for x in ["counts", *_LOADED, *_PARTS, *sum(_HOMES.values(), ())] if x[0] != "_")
