"""Explorers. Python works out the numbers, and the modules in js/ draw them in the browser."""

from typing import Any

from .bending import calibration_explorer
from .clinics import group_explorer
from .costs import cost_explorer
from .counts import beta_explorer, matrix_explorer, prevalence_explorer
from .dealing import leakage_explorer
from .folding import class_explorer
from .game import egg_game
from .luck import luck_explorer
from .scores import curve_explorer, threshold_explorer
from .spoiling import label_explorer

__all__ = [
    "beta_explorer",
    "calibration_explorer",
    "class_explorer",
    "cost_explorer",
    "curve_explorer",
    "egg_game",
    "group_explorer",
    "label_explorer",
    "leakage_explorer",
    "luck_explorer",
    "matrix_explorer",
    "prevalence_explorer",
    "threshold_explorer",
    "upload",
]


def upload() -> Any:
    """Upload a file of predictions, and get its report."""
    from .uploads import Upload  # which loads pandas and the report, as no explorer does

    return Upload()
