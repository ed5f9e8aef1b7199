"""Each way of judging a file, against scikit-learn or the library's own functions."""

import json
import re

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import metrics

import prfkit as pk
from prfkit.report import summarise
from prfkit.report.binary import shortest

RANDOM = np.random.RandomState(0)
TRUTH = RANDOM.randint(0, 2, 300)
SCORES, OLD = (1 / (1 + np.exp(RANDOM.randn(300) - skill * (TRUTH - 0.5))) for skill in (2, 1))
TABLE = pd.DataFrame(
    {
        "actual": TRUTH,
        "score": SCORES,
        "old": OLD,
        "old said": OLD >= 0.5,
        "times": RANDOM.randint(0, 5, 300),
        "share": RANDOM.rand(300),
        "site": RANDOM.choice(["north", "<b>south\x1b"], 300),
    }
)
ANIMALS = np.array(["cat", "dog", "fox"])[RANDOM.randint(0, 3, (3, 300))]
ANIMALS[1:] = np.where(RANDOM.rand(2, 300) < 0.7, ANIMALS[0], ANIMALS[1:])
ZOO = TABLE.assign(actual=ANIMALS[0], predicted=ANIMALS[1], old=ANIMALS[2])


def numbers(source, **options):
    found = summarise(source, **options).as_dict()
    del found["assumed"]
    return found


@given(st.lists(st.floats(allow_nan=False), min_size=1, max_size=5))
def test_a_shortened_threshold_flags_the_same_scores(values):
    scores = np.array(values)
    for threshold in values:
        assert ((scores >= shortest(threshold, scores)) == (scores >= threshold)).all()


def test_a_threshold_is_shown_short_and_kept_exact_in_json():
    report = summarise({"actual": [1, 0], "score": [0.28655998533028526, 0.2791]})
    assert re.search(r"Highest F1 +0\.28 ", str(report))
    assert report.as_dict()["suggested_thresholds"]["best_f1"] == 0.28655998533028526


@pytest.mark.parametrize("source", [TABLE, ZOO], ids=["two classes", "three"])
def test_a_count_equals_repeating_the_row(source):
    options = {"group": "site", "against": "old"}
    repeated = source.loc[source.index.repeat(source.times)]
    assert numbers(source, count="times", **options) == numbers(repeated, **options)


def test_counts_in_the_billions_stay_exact_and_have_intervals():
    source = {"actual": [1, 1, 0], "score": [0.9, 0.1, 0.2], "n": [3 * 10**9 + 1, 10**9, 7]}
    report = summarise(source, count="n")
    assert report.matrix == pk.ConfusionMatrix(tp=3 * 10**9 + 1, fp=0, fn=10**9, tn=7)
    assert report.as_dict()["intervals"]["recall"] == list(report.matrix.interval("recall"))


def test_weights_agree_with_scikit_learn_and_give_no_interval():
    found, weights = numbers(TABLE, weight="share", against="old"), {"sample_weight": TABLE.share}
    assert [
        found["precision"],
        found["roc_auc"],
        found["against"]["roc_auc"]["b"],
    ] == pytest.approx(
        [
            metrics.precision_score(TRUTH, SCORES >= 0.5, **weights),
            metrics.roc_auc_score(TRUTH, SCORES, **weights),
            metrics.roc_auc_score(TRUTH, OLD, **weights),
        ]
    )
    assert set(found["intervals"].values()) == {None} and "no intervals" in found["warnings"][0]


@pytest.mark.parametrize(
    ("scores", "flip"),
    [(1 - SCORES, "1 − s"), (5 - 9 * SCORES, "−s"), (10 ** (-100 * SCORES), "−s")],
)
def test_flipped_scores_rank_the_other_way(scores, flip):
    source = {"actual": TRUTH, "score": scores}
    assert "flip_scores=True" in str(summarise(source))
    report = summarise(source, flip_scores=True)
    assert report.curve.roc_auc == pytest.approx(metrics.roc_auc_score(TRUTH, SCORES))
    assert report.matrix == pk.ConfusionMatrix.from_predictions(TRUTH, scores <= 0.5)
    assert f"read as {flip}." in str(report)


def test_costs_give_the_cheapest_threshold_and_say_that_it_flatters():
    def cost(threshold):
        return (SCORES[TRUTH == 0] >= threshold).sum() + 5 * (SCORES[TRUTH == 1] < threshold).sum()

    report = summarise(TABLE, fp_cost=1, fn_cost=5)
    found, lowest = report.as_dict()["cost"], min(map(cost, SCORES))
    assert (found["total"], found["lowest"]) == (cost(0.5), lowest)
    shown = re.search(r"Lowest cost +(\S+).*\nThese were chosen on this file", str(report))
    assert cost(float(shown[1])) == lowest


def test_another_prevalence():
    source = {"actual": [1, 1, 0, 0], "predicted": [1, 0, 1, 0], "n": [90, 10, 10, 90]}
    found = numbers(source, count="n", prevalence=0.01)
    assert (found["precision"], found["at_prevalence"]["precision"]) == pytest.approx((0.9, 1 / 12))


def test_groups_follow_the_threshold():
    north = TABLE[TABLE.site == "north"]
    recall = numbers(TABLE, group="site", threshold=0.3)["groups"]["north"]["recall"]
    assert recall == pytest.approx(metrics.recall_score(north.actual, north.score >= 0.3))


def test_a_second_model_is_compared_by_its_labels_or_its_scores():
    by_labels, by_scores = (numbers(TABLE, against=x)["against"] for x in ("old said", "old"))
    assert by_labels.items() < by_scores.items()
    for metric, a, b in ("f1", SCORES >= 0.5, OLD >= 0.5), ("roc_auc", SCORES, OLD):
        expected, found = pk.difference(TRUTH, a, b, metric), by_scores[metric]
        assert (found["value"], found["p_value"]) == (expected.value, expected.p_value)


def test_areas_have_intervals_and_only_probabilities_a_calibration():
    found = numbers(TABLE)
    assert found["intervals"]["roc_auc"] == list(pk.sweep(TRUTH, SCORES).interval("roc_auc"))
    brier = metrics.brier_score_loss(TRUTH, SCORES)
    assert found["calibration"]["brier_score"] == pytest.approx(brier)
    assert numbers(TABLE.assign(score=SCORES * 100))["calibration"] is None


def test_three_classes_get_each_class_and_the_averages():
    found = numbers(ZOO)
    assert found["matrix"] == metrics.confusion_matrix(*ANIMALS[:2]).tolist()
    for how, average in found["averages"].items():
        assert average["f1"] == pytest.approx(metrics.f1_score(*ANIMALS[:2], average=how))
    assert found["kappa"] == pytest.approx(metrics.cohen_kappa_score(*ANIMALS[:2]))
    assert re.search(f"(?i)kappa +{found['kappa']:.3g}", str(summarise(ZOO)))
    assert found.keys() >= numbers(TABLE).keys() and not found["doubtful"]
    fox = numbers(ZOO, positive="Fox")
    assert found["classes"]["fox"].items() <= fox.items() and fox["roc_auc"] is None


@pytest.mark.parametrize(
    ("source", "options", "words"),
    [
        (TABLE, {"subset": True}, "truth_from="),
        (TABLE, {"fp_cost": 1}, "fn_cost="),
        (TABLE, {"fp_cost": -1, "fn_cost": 1}, "fp_cost="),
        (TABLE, {"prevalence": 5}, "prevalence="),
        (TABLE[TRUTH == 1], {"prevalence": 0.1}, "both classes"),
        (TABLE, {"count": "share"}, "Position 0.*not a count"),
        (TABLE.assign(share=-1), {"weight": "share"}, "not a weight"),
        (TABLE.assign(times=0), {"count": "times"}, "Every value is 0"),
        (TABLE, {"count": "times", "weight": "share"}, "not both"),
        (TABLE, {"confidence": "score"}, "pred="),
        (TABLE, {"confidence": "times", "pred": "old said"}, "not a probability"),
        (TABLE, {"score": "", "pred": "old said", "flip_scores": True}, "score="),
        (TABLE, {"truth": "actual", "against": "actual"}, "against itself"),
        (ZOO, {"threshold": 0.5}, "positive="),
        (ZOO, {"confidence": "score", "positive": "cat"}, "more than two classes"),
    ],
)
def test_options_that_cannot_be_met_say_why(source, options, words):
    with pytest.raises(ValueError, match=words):
        summarise(source, **options)


@pytest.mark.slow
@pytest.mark.parametrize("amount", [{"count": "times"}, {"weight": "share"}], ids=str)
def test_everything_at_once_in_every_form(amount, language, no_missing_glyphs):
    options = {"group": "site", "against": "old", **amount}
    more = {"fp_cost": 1, "fn_cost": 2.5, "prevalence": 0.01}
    for report in summarise(TABLE, **options, **more), summarise(ZOO, **options):
        json.dumps(report.as_dict(), allow_nan=False)
        page = report.html()
        assert "&lt;b&gt;south" in page and "\x1b" not in page + str(report)
        assert page.count("<img") == len(re.findall('<img alt="[^"]{30}', page)) > 0
