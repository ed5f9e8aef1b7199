"""The hardest cases of tests/benchmarks/coverage.py, and an ordinary one, with fixed seeds."""

import pytest

from prfkit.counts import AREAS
from tests.benchmarks import coverage
from tests.benchmarks.coverage import ORDINARY, OTHERS
from tests.benchmarks.populations import Model, Population

FLOOR, CEILING, MOST_FALSE_ALARMS = 0.92, 0.98, 0.065
USUAL = Population(300, 0.3, Model(0.8))
HARD_SCORES = [
    Population(20, 0.5, Model(0.8, "two humps")),
    Population(100, 0.5, Model(0.97, "narrow")),
    Population(300, 0.3, Model(0.97, "two humps")),
    Population(500, 0.02, Model(0.8)),
]
UNEQUAL = [Population(sizes, 0.5, Model(0.8)) for sizes in ("40 log-normal", "200 and 39 of 3")]


@pytest.mark.parametrize(
    ("table", "size", "metric"),
    [(ORDINARY, 20, "balanced_accuracy"), ((1, 3, 2, 94), 100, "kappa")],
)
def test_a_matrix_with_empty_cells(table, size, metric):
    assert coverage.of_matrix(table, size, metric, 300) >= FLOOR


@pytest.mark.slow
@pytest.mark.parametrize("metric", OTHERS)
def test_an_ordinary_matrix_is_not_too_wide(metric):
    assert FLOOR <= coverage.of_matrix(ORDINARY, 300, metric, 500) <= CEILING


@pytest.mark.slow
@pytest.mark.parametrize("area", AREAS)
@pytest.mark.parametrize("population", HARD_SCORES)
def test_areas_of_few_or_odd_scores(population, area):
    assert coverage.of_model(population, area, 400) >= FLOOR
    assert coverage.of_gap(population, area, 400) >= FLOOR
    assert coverage.cried_wolf(population, area, 400) <= MOST_FALSE_ALARMS


@pytest.mark.slow
@pytest.mark.parametrize("metric", ["accuracy", "f1", *AREAS])
def test_an_ordinary_difference_is_not_too_wide(metric):
    assert FLOOR <= coverage.of_gap(USUAL, metric, 500) <= CEILING


@pytest.mark.slow
@pytest.mark.parametrize("metric", ["recall", "f1", "average_precision"])
@pytest.mark.parametrize("population", UNEQUAL)
def test_units_of_unequal_size(population, metric):
    assert coverage.of_model(population, metric, 300) >= FLOOR
    assert coverage.cried_wolf(population, metric, 300) <= MOST_FALSE_ALARMS
