import re

import matplotlib as mpl
import numpy as np
import pytest
from matplotlib import pyplot
from matplotlib.colors import to_rgb
from matplotlib.text import Text

import prfkit as pk
from prfkit import ConfusionMatrix, plots
from prfkit.plots.style import COLOURS, SHAPES

TRAY = pk.datasets.eggs()
CURVE = pk.sweep(TRAY.y_true, TRAY.y_score)
EGGS = CURVE.at(0.5)
TINY = pk.sweep([1, 1, 0], [0.1, 0.2, 0.3])


def texts(ax):
    return [text.get_text() for text in ax.findobj(Text) if text.get_visible()]


def mark_counts(ax):
    return {
        cell: sum(
            len(line.get_xdata())
            for line in ax.lines
            if (line.get_color(), str(line.get_marker())) == (COLOURS[cell], SHAPES[cell])
        )
        for cell in COLOURS
    }


def line(ax, label):
    (found,) = (line for line in ax.lines if line.get_label().startswith(label))
    return found


@pytest.mark.slow
def test_each_figure_draws_in_the_readers_language(draw, language, no_missing_glyphs):
    before = dict(mpl.rcParams)
    ax = draw()
    ax.figure.canvas.draw()
    assert dict(mpl.rcParams) == before
    if language == "ja":
        assert re.findall("[a-z]{3,}", " ".join(texts(ax))) == []


@pytest.mark.slow
def test_each_figure_takes_the_users_axes(draw, no_missing_glyphs):
    pk.set_language("ja")
    figure, ax = pyplot.subplots()
    assert draw(ax=ax) is ax
    figure.canvas.draw()
    assert pyplot.get_fignums() == [figure.number]


def test_outcomes_differ_in_shape_and_in_grey():
    greys = sorted(np.dot(to_rgb(colour), [0.299, 0.587, 0.114]) for colour in COLOURS.values())
    assert len(set(SHAPES.values())) == 4
    assert np.diff(greys).min() > 0.08


def test_there_is_one_mark_for_each_example():
    for ax in (plots.tray(EGGS), plots.people(EGGS), plots.score_line(CURVE, 0.5, eggs=True)):
        assert mark_counts(ax) == vars(EGGS)
    assert mark_counts(plots.examples([1, 0, 1], [1, 1, 0])) == {"tp": 1, "fp": 1, "fn": 1, "tn": 0}


@pytest.mark.parametrize(
    ("metric", "lit", "framed"),
    [("precision", "tp", "tp fp"), ("recall", "tp", "tp fn"), ("accuracy", "tp tn", "tp fp fn tn")],
)
def test_the_tray_lights_the_numerator_and_frames_the_denominator(metric, lit, framed):
    ax = plots.tray(EGGS, metric)
    boxes = ax.patches
    yellow = [x.get_paths()[0].vertices[0] for x in ax.collections if x.get_facecolor()[0][2] < 0.6]
    holding = [box for box in boxes if any(box.get_bbox().contains(*x) for x in yellow)]
    assert [box.get_label() for box in holding] == lit.split()
    assert [box.get_label() for box in boxes if box.get_edgecolor()[3]] == framed.split()


@pytest.mark.parametrize("layout", ["tn-first", "tp-first"])
def test_the_matrix_is_drawn_as_its_array(layout):
    counts = [text for text in plots.matrix(EGGS, layout).texts if text.get_text().isdigit()]
    in_reading_order = sorted(counts, key=lambda text: text.get_position()[::-1])
    assert [int(text.get_text()) for text in in_reading_order] == EGGS.to_array(
        layout
    ).ravel().tolist()


def test_bars_and_intervals_show_the_values():
    ax = plots.bars(EGGS, ["accuracy", "precision"], baselines=True)
    assert [bar.get_height() for bar in ax.patches] == [0.8, 30 / 35, 0.55, 0, 0.45, 0.45]
    assert "undefined" in texts(ax)
    assert tuple(plots.intervals(EGGS, ["recall"]).lines[0].get_xdata()) == EGGS.interval("recall")


def test_the_area_under_each_drawn_curve_is_its_metric():
    x, y = line(plots.roc_curve(CURVE), "AUC").get_path().vertices.T
    assert np.trapezoid(y, x) == pytest.approx(CURVE.roc_auc)
    x, y = line(plots.pr_curve(CURVE), "AP").get_path().vertices.T
    assert np.trapezoid(y, x) == pytest.approx(CURVE.average_precision)


def test_curves_mark_the_baseline_and_the_chosen_point():
    roc, pr, cost = (
        plots.roc_curve(CURVE, 0.5),
        plots.pr_curve(CURVE, 0.5),
        plots.cost_curve(CURVE, 1, 5),
    )
    assert line(roc, "Threshold").get_xydata().tolist() == [[5 / 55, 30 / 45]]
    assert line(pr, "Threshold").get_xydata().tolist() == [[30 / 45, 30 / 35]]
    assert line(cost, "Threshold").get_xydata().tolist() == [[0.32, 40]]
    baselines = [list(line(ax, "No skill").get_ydata()) for ax in (roc, pr, cost)]
    assert baselines == [[0, 1], [0.45, 0.45], [55, 55]]


@pytest.mark.parametrize("threshold", [0.11, 0.33, 0.75, 0.95])
def test_the_steps_between_two_scores_have_the_true_height(threshold):
    def height(drawn):
        x, y = drawn.get_path().vertices[::-1].T
        return np.interp(threshold, x, y)

    cm = CURVE.at(threshold)
    assert height(line(plots.tradeoff(CURVE), "Recall")) == cm.recall
    assert height(line(plots.cost_curve(CURVE, 1, 5), "This")) == cm.cost(fp_cost=1, fn_cost=5)


@pytest.mark.parametrize("beta", [0.1, 1, 2, 10])
def test_a_line_of_equal_f_has_one_f(beta):
    r, p = plots.f_plane(EGGS, beta).lines[4].get_xydata().T
    assert (1 + beta**2) * p * r / (beta**2 * p + r) == pytest.approx(EGGS.fbeta(beta))


def test_a_million_scores_are_drawn_with_few_points_and_keep_their_shape():
    random = np.random.default_rng(0)
    truth = random.random(1_000_000) < 0.01
    curve = pk.sweep(truth, random.normal(size=len(truth)) + 2 * truth)
    for draw, label, area in [
        (plots.roc_curve, "AUC", curve.roc_auc),
        (plots.pr_curve, "AP", curve.average_precision),
    ]:
        x, y = line(draw(curve), label).get_path().vertices.T
        assert len(x) < 1100
        assert np.trapezoid(y, x) == pytest.approx(area, abs=0.005)
    costs = line(plots.cost_curve(curve, 1, 5), "This").get_ydata()
    assert len(costs) < 600
    assert costs.min() == curve.cost(fp_cost=1, fn_cost=5).min()


@pytest.mark.slow
@pytest.mark.parametrize(
    "draw", [plots.roc_curve, plots.pr_curve, plots.cost_curve, plots.tradeoff, plots.score_line]
)
@pytest.mark.parametrize(
    "sample",
    [
        ([1, 1], [0.2, 0.4]),
        ([0, 0], [3, 3]),
        ([1, 0, 1], [np.inf, -np.inf, 40.0]),
        ([1, 0], [1e308, -1e308]),
    ],
)
def test_odd_sweeps_still_draw(draw, sample, no_missing_glyphs):
    ax = draw(pk.sweep(*sample))
    ax.figure.canvas.draw()
    assert np.isfinite([*ax.get_xlim(), *ax.get_ylim()]).all()


def test_a_users_name_stays_text(no_missing_glyphs):
    name = r"_モデル $\nonsense$"
    cm = ConfusionMatrix(tp=1, fp=1, fn=1, tn=1)
    for ax in (plots.roc_curve({name: CURVE, "b": TINY}), plots.intervals({name: cm, "b": cm})):
        ax.figure.canvas.draw()
        assert any(name in text for text in texts(ax))


def test_the_pairs_make_the_shape_under_the_roc_curve():
    truth, scores = [1, 1, 0, 1, 0, 1, 0, 0], np.arange(9, 1, -1) / 10
    column_heights = plots.pairs(truth, scores).collections[0].get_array().sum(axis=0)
    curve = pk.sweep(truth, scores)
    assert column_heights.tolist() == curve.tp[np.equal(truth, 0)].tolist()


def test_six_groups_can_be_told_apart():
    bars = plots.bars([EGGS] * 6, "recall").patches
    lines = [line(plots.roc_curve([TINY] * 6), f"Model {n}") for n in range(1, 7)]
    assert len({bar.get_hatch() for bar in bars}) == len({x.get_color() for x in lines}) == 6


def test_a_result_on_the_floor_keeps_the_promise():
    ax = plots.floor_trials({0.9: [0.8, 0.9, 0.85], 0.95: [0.9, 1]}, 0.9)
    failed = [list(x.get_xdata()) for x in ax.lines if x.get_marker() == "x"]
    assert failed == [[0.8, 0.85], []]
    assert "Aim: 0.9\n2 of 3 below the minimum" in texts(ax)


@pytest.mark.slow
def test_each_figure_is_narrow_enough_to_read_on_a_phone(draw, language):
    assert draw().figure.get_figwidth() <= 5.2
