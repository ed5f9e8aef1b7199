"""The figures of differences, areas, calibration, prevalence and many classes."""

import numpy as np
import pytest

import prfkit as pk
from prfkit import plots
from prfkit.plots.descriptions import alternative_text

TRAY = pk.datasets.eggs()
EGGS = pk.MulticlassMatrix([[90, 5, 5], [10, 30, 0], [6, 2, 2]], ["raw", "soft", "hard"])


def test_the_class_matrix_has_the_truth_in_its_rows():
    ax = plots.class_matrix(EGGS)
    assert {x.get_position(): x.get_text() for x in ax.texts}[0, 2] == "6"
    assert ax.images[0].get_array()[2].tolist() == [0.6, 0.2, 0.2]
    assert "hard: 6, 2, 2." in alternative_text(ax)


def test_the_best_of_many_counts_the_teams_that_report_each_accuracy():
    ax = plots.experiments.best_of_many(np.array([0.84, 0.85, 0.85, 0.9]), 0.8)
    bars = [(bar.get_center()[0], bar.get_height()) for bar in ax.patches]
    assert np.array(bars) == pytest.approx(np.array([(84, 1), (85, 2), (90, 1)]))
    assert "True accuracy: 80%. Average report: 86%." in alternative_text(ax)


def test_the_averages_stand_beside_the_classes():
    ax = plots.averages(EGGS, "recall")
    assert [bar.get_width() for bar in ax.patches] == [0.9, 0.75, 0.2]
    assert [x.get_xdata()[0] for x in ax.lines] == pytest.approx([1.85 / 3, 122 / 150, 122 / 150])


@pytest.mark.slow
@pytest.mark.parametrize("figure", [plots.class_matrix, plots.averages])
@pytest.mark.parametrize("counts", [[[0]], [[3, 0], [0, 0]], np.eye(1000)])
def test_empty_and_countless_classes_still_draw(figure, counts, no_missing_glyphs):
    ax = figure(pk.MulticlassMatrix(counts))
    ax.figure.canvas.draw()
    assert len(ax.get_yticks()) <= 20
    assert len(alternative_text(ax)) < 900


def test_a_difference_and_the_areas_span_their_intervals():
    d = pk.difference(TRAY.y_true, TRAY.y_pred, TRAY.y_score > 0.3)
    span, dot, zero = (list(x.get_xdata()) for x in plots.difference(d).lines)
    assert (span, dot, zero) == ([*d.interval], [d.value], [0, 0])
    curve = pk.sweep(TRAY.y_true, TRAY.y_score)
    spans = [tuple(x.get_xdata()) for x in plots.area_intervals(curve, 0.9).lines[::2]]
    assert spans == [curve.interval(area, 0.9) for area in ("roc_auc", "average_precision")]


def test_an_undefined_difference_says_so():
    ax = plots.difference(pk.difference([1, 0], [0, 0], [1, 0], "precision"))
    assert "Precision: undefined" in alternative_text(ax)


def test_the_star_is_at_the_examples_needed():
    ((size, margin),) = plots.examples_needed(0.9).lines[1].get_xydata()
    assert (size, margin) == (141, pytest.approx(0.05, abs=0.0002))


@pytest.mark.parametrize("weights", [None, np.linspace(1, 2, 100)])
def test_calibration_draws_each_bin_and_an_interval_unless_weighted(weights):
    c = pk.calibration_table(TRAY.y_true, TRAY.y_score, sample_weight=weights)
    ax = plots.calibration(c)
    assert ax.lines[0].get_xydata().T.tolist() == [c.predicted.tolist(), c.observed.tolist()]
    drawn = [segment[:, 1].tolist() for x in ax.collections for segment in x.get_segments()]
    assert drawn == (c.intervals().tolist() if weights is None else [])


def test_precision_sinks_with_the_prevalence():
    ax = plots.prevalence(pk.ConfusionMatrix(tp=90, fp=10, fn=10, tn=90), "precision", 0.01)
    rates, precisions = ax.lines[0].get_xydata().T
    assert precisions == pytest.approx(0.9 * rates / (0.9 * rates + 0.1 * (1 - rates)))
    assert "Expected at 0.01: Precision 0.083." in alternative_text(ax)
