"""Judge a yes/no classifier: the math behind the prfkit course."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from . import counts
from .calibration import brier_score_loss, calibration_table, log_loss
from .comparison import difference
from .confusion import ConfusionMatrix, compare
from .curves import sweep
from .groups import by_group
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
from .text import set_language

if TYPE_CHECKING:
    from . import coursework, datasets, files, plots, report, widgets
    from .exercises import check
    from .files import read_predictions

__version__ = "0.1.0"
__all__ = [
    "ConfusionMatrix",
    "MulticlassMatrix",
    "accuracy_score",
    "average_precision_score",
    "brier_score_loss",
    "by_group",
    "calibration_table",
    "check",
    "compare",
    "confusion_matrix",
    "counts",
    "coursework",
    "datasets",
    "difference",
    "examples_needed",
    "f1_score",
    "fbeta_score",
    "files",
    "log_loss",
    "matthews_corrcoef",
    "plots",
    "precision_score",
    "read_predictions",
    "recall_score",
    "report",
    "roc_auc_score",
    "set_language",
    "sweep",
    "widgets",
]


def __getattr__(name: str) -> Any:
    """Load the larger parts on first use, so that `import prfkit` needs NumPy alone."""
    if name in ("coursework", "datasets", "files", "plots", "report", "widgets"):
        return import_module(f".{name}", __name__)
    homes = {"check": ".exercises", "read_predictions": ".files"}
    if name in homes:
        return getattr(import_module(homes[name], __name__), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
