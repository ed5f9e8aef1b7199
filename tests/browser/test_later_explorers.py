"""The explorers of lessons 09 to 17 show prfkit's numbers at both ends and the middle."""

import numpy as np
import pytest

import prfkit as pk
from prfkit.text import _
from prfkit.text.names import number
from prfkit.widgets.experiments import right_answers
from tests.browser import test_explorers
from tests.browser.test_explorers import positions, said
from tests.prfkit.widgets.explorers import EXPLORERS, LISTS, RELEVANT

browser, opened = test_explorers.browser, test_explorers.opened


def test_the_test_sets(opened, language):
    sliders = {"size": {0: 50, 3: 500, 6: 5000}, "gap": {0: 0, 2: 2, 4: 10}}
    with opened(pk.widgets.luck_explorer()) as page:
        page.get_by_role("button", name=_("Draw another test set")).click()
        assert page.locator("circle").count() == 2
        for size, gap, draws in positions(page, **sliders, draws={0: 1, 49: 50, 99: 100}):
            a, b = np.array(right_answers(size, gap))[:, :draws]
            tally = {"a": sum(a > b), "b": sum(a < b), "ties": sum(a == b)}
            assert _("A won {a}, B won {b}, and {ties} were ties.", **tally) in said(page)
            assert page.locator("circle").count() == draws
        assert [a.mean() / size, b.mean() / size] == pytest.approx([0.9, 0.8], abs=0.002)


def test_the_bent_scores(opened, language):
    days, curves = pk.datasets.calibrated(), set()
    with opened(pk.widgets.calibration_explorer()) as page:
        for (power,) in positions(page, power={0: 0.2, 7: 1, 10: 2, 14: 5}):
            scores = days.y_score**power
            cm = pk.ConfusionMatrix.from_scores(days.y_true, scores, 1 / 6)
            values = [pk.brier_score_loss(days.y_true, scores), (cm.fp + 5 * cm.fn) / cm.total]
            assert page.locator(".card b").all_text_contents() == [*map(number, values), "0.837"]
            curves.add(page.locator("path.line").last.get_attribute("d"))
    assert len(curves) == 1  # the ROC curve stands still


def test_the_classes(opened, language):
    with opened(pk.widgets.class_explorer()) as page:
        for chosen, n in positions(page, positive={0: 0, 1: 1, 2: 2}, hard={0: 1, 19: 20, 39: 40}):
            m = pk.MulticlassMatrix([[90, 5, 5], [10, 30, 0], [3 * n, n, n]], [0, 1, 2])
            for cell in "tp", "fp", "fn", "tn":
                *boxes, folded = map(int, page.locator(f".cell.{cell} b").all_text_contents())
                assert sum(boxes) == folded == getattr(m[chosen], cell)
            averages = [number(m.average("f1", how)) for how in ("macro", "weighted", "micro")]
            assert page.locator(".card b").all_text_contents() == averages


def test_the_clinics(opened, language):
    data, stops = pk.datasets.simulated(2.12), {0: 0.05, 45: 0.5, 91: 0.95}
    with opened(pk.widgets.group_explorer()) as page:
        assert "0.774" in said(page) and "0.296" in said(page)
        for thresholds in positions(page, town=stops, village=stops):
            town, village = (
                pk.ConfusionMatrix.from_scores(data.y_true, data.y_score, x).at_prevalence(share)
                for x, share in zip(thresholds, (0.3, 0.05), strict=True)
            )
            rates = ["recall", "false_positive_rate", "precision"]
            for card, rate in zip(page.locator(".card").all(), rates, strict=True):
                a, b = getattr(town, rate), getattr(village, rate)
                shown = [float(x) for x in card.locator(".spread b").all_text_contents()]
                assert shown == pytest.approx([a, b, abs(a - b)], abs=6e-4)


def test_the_lists(opened, language):
    r = pk.rankings(LISTS.values(), [RELEVANT] * 2)
    with opened(EXPLORERS["search"]()) as page:
        for (k,) in positions(page, k={0: 1, 4: 5, 9: 10}):
            values = np.column_stack([r.precision(k), r.recall(k)]).ravel()
            assert page.locator(".spread b").all_text_contents() == [*map(number, values)]
            assert page.locator(".place.tp").count() == round(k * r.precision(k).sum())


def test_the_name(opened, language):
    with opened(pk.widgets.span_explorer()) as page:
        for first, last, expected in [
            (3, 4, "0 0 0 1 0.667 0.8"),
            (4, 3, "0 0 0 1 0.667 0.8"),
            (2, 5, "0 0 0 0.75 1 0.857"),
            (3, 5, "1 1 1 1 1 1"),
        ]:
            next(positions(page, first={first: first}, last={last: last}))
            assert page.locator(".spread b").all_text_contents() == expected.split()


def test_the_box_is_dragged_both_ways(opened, language):
    with opened(pk.widgets.box_explorer()) as page:
        photo = page.locator(".photo").bounding_box()
        unit, x, y = photo["width"] / 28, photo["x"], photo["y"]
        page.mouse.move(x + 14 * unit, y + 14 * unit)
        page.mouse.down()
        page.mouse.move(x + 16 * unit, y + 12 * unit)
        page.mouse.up()
        assert said(page) == _("No match: one FP and one FN") + "\nIoU 0.471"
        assert page.locator("rect.line").get_attribute("y") == "-2"
        next(positions(page, min_iou={7: 0.45}))
        assert said(page).startswith(_("A match: one TP"))
