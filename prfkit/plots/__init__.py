"""matplotlib figures. Each takes `ax=None`, returns its Axes, and leaves rcParams alone."""

from .comparisons import area_intervals, bars, difference, examples_needed, intervals
from .eggs import cracked_egg, tray
from .experiments import digits, flattery, floor_trials
from .f_scores import f_by_beta, f_plane, means
from .matches import box_curve, boxes, by_query, ranked, sets
from .matrices import averages, class_matrix, examples, matrix, people
from .probabilities import calibration, prevalence
from .sweeps import cost_curve, pairs, pr_curve, roc_curve, score_line, tradeoff, trapezoid

paired_gaps = flattery  # under a name that does not give away lesson 07's guess
