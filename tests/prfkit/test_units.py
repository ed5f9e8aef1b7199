"""Intervals and comparisons where rows come in units, in the library and in the report."""

import math

import numpy as np
import pandas as pd
import pytest

import prfkit as pk
from prfkit.cli import main


def parts(size=150, seed=0):
    random = np.random.default_rng(seed)
    truth = random.random(size) < 0.4
    a, b = (1 / (1 + np.exp(-gap * (truth - 0.5) - random.normal(size=size))) for gap in (1.6, 1))
    site = random.choice(["north", "south"], size)
    return pd.DataFrame({"part": range(size), "truth": truth, "score": a, "old": b, "site": site})


def six_times(rows):
    return rows.loc[rows.index.repeat(6)].sample(frac=1, random_state=0)


@pytest.mark.parametrize("metric", ["recall", "precision", "accuracy", "f1", "mcc", "kappa"])
def test_six_copies_of_each_are_worth_one(metric):
    once, six = parts(), six_times(parts())
    wanted = pk.ConfusionMatrix.from_scores(once.truth, once.score).interval(metric)
    found = pk.interval_by_unit(six.truth, six.score >= 0.5, six.part.map("p{}".format), metric)
    assert found == pytest.approx(wanted, abs=0.02)


def test_rows_that_share_no_luck_keep_their_narrow_interval():
    rows = parts(900)
    wanted = pk.ConfusionMatrix.from_scores(rows.truth, rows.score).interval("recall")
    found = pk.interval_by_unit(rows.truth, rows.score >= 0.5, rows.part // 6)
    assert found == pytest.approx(wanted, abs=0.01)


@pytest.mark.slow
def test_it_holds_the_truth_where_counting_photos_does_not():
    random, part, held = np.random.default_rng(0), np.arange(50).repeat(6), []
    for _test in range(400):
        found = (random.random(50) < 0.8)[part]
        by_photo = pk.ConfusionMatrix.from_predictions(np.ones(300), found).interval("recall")
        both = by_photo, pk.interval_by_unit(np.ones(300), found, part)
        held.append([low <= 0.8 <= high for low, high in both])
    assert np.mean(held, axis=0) == pytest.approx([0.62, 0.95], abs=0.04)


def test_a_perfect_result_on_few_units_is_no_certainty():
    assert pk.interval_by_unit([1] * 30, [1] * 30, np.arange(5).repeat(6)) == pytest.approx(
        pk.ConfusionMatrix(tp=5, fp=0, fn=0, tn=0).interval("recall")
    )
    low, high = pk.interval_by_unit([1, 1, 1, 1], [1, 1, 0, 0], ["one"] * 4)
    assert low < 0.06 and high > 0.94
    assert all(map(math.isnan, pk.interval_by_unit([0, 0], [0, 1], [1, 2])))


def test_the_report_says_when_a_few_units_hold_most_of_the_rows():
    rows = parts(317).assign(part=np.repeat(range(40), [200] + [3] * 39))
    said = [
        " ".join(str(pk.report.summarise(x, score="score", unit="part")).split())
        for x in (rows, parts())
    ]
    assert ["A few units hold most of the rows" in x for x in said] == [True, False]


@pytest.mark.parametrize(
    ("given", "words"),
    [
        (([1, 0], [1, 0], [1]), "units"),
        (([1, 0], [1, 0], ["a", None]), "units"),
        (([1, 0], [1, 0], [1, 2], "auc"), "auc"),
        ((["a", "b"], ["a", "b"], [1, 2]), "pos_label"),
    ],
)
def test_bad_input_is_named(given, words):
    with pytest.raises(ValueError, match=words):
        pk.interval_by_unit(*given)


def test_every_interval_and_comparison_in_the_report_counts_units():
    asked = {"score": "score", "against": "old", "group": "site"}
    once = pk.report.summarise(parts(), **asked)
    six = pk.report.summarise(six_times(parts()), unit="part", **asked)
    assert six.matrix.total == 900 and "150 units" in str(six)

    def spans(report):
        (rival,) = report.comparisons
        gaps = [
            d for found in (rival.differences, *rival.by_group.values()) for d in found.values()
        ]
        return [
            *report.intervals.values(),
            *(x.matrix.interval("recall") for x in report.model.by_group.values()),
            *report.calibration[0].intervals(),
            *(d.interval for d in gaps),
        ]

    assert len(spans(six)) == len(spans(once)) > 30
    assert np.ptp(spans(six), axis=1) == pytest.approx(np.ptp(spans(once), axis=1), rel=0.2)


def test_many_classes_count_units_too():
    truth = np.arange(90) % 3
    rows = pd.DataFrame({"who": range(90), "truth": truth, "pred": np.append(truth[:60], [0] * 30)})
    once, six = pk.report.summarise(rows), pk.report.summarise(six_times(rows), unit="who")
    assert six.model.matrix.interval("accuracy") == pytest.approx(
        once.model.matrix.interval("accuracy"), abs=0.01
    )
    assert "90 units" in str(six)


def test_the_command_names_what_it_cannot_do(tmp_path, capsys):
    path = tmp_path / "photos.csv"
    path.write_text("part,truth,pred\n A,1,1\nA ,1,0\nB,0,0\n", encoding="utf-8")
    assert main(["report", str(path), "--unit", "part"]) == 0
    assert "2 units" in " ".join(capsys.readouterr().out.split())
    for other in "--weight", "--count":
        assert main(["report", str(path), "--unit", "part", other, "w"]) == 2
        assert f"{other} or --unit" in capsys.readouterr().err
    path.write_text("part,truth,pred\nA,1,1\n,1,0\n", encoding="utf-8")
    assert main(["report", str(path), "--unit", "part"]) == 2
    assert "Row 3, column A" in capsys.readouterr().err
