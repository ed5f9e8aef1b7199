"""Explorers. Python works out the numbers, and the modules in js/ draw them in the browser."""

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
from .uploads import upload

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
