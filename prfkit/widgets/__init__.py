"""Explorers. Python works out the numbers, and the modules in js/ draw them in the browser."""

from typing import Any

from .counts import beta_explorer, class_explorer, egg_game, matrix_explorer, prevalence_explorer
from .experiments import label_explorer, leakage_explorer, luck_explorer
from .matches import box_explorer, search_explorer, span_explorer
from .probabilities import calibration_explorer, group_explorer
from .scores import cost_explorer, curve_explorer, threshold_explorer

__all__ = [
    "beta_explorer",
    "box_explorer",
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
    "search_explorer",
    "span_explorer",
    "threshold_explorer",
    "upload",
]


def upload() -> Any:
    """Upload a file of predictions, and get its report."""
    from .uploads import Upload  # which loads pandas and the report, as no explorer does

    return Upload()
