"""A comparison names the right winner, or says why it cannot."""

import json
import re

import numpy as np
import pandas as pd
import pytest
from scipy.stats import fisher_exact

import prfkit as pk
from prfkit.cli import main
from prfkit.report import summarise

RANDOM = np.random.RandomState(3)
TRUTH = (RANDOM.rand(600) < 0.3).astype(int)
WEAK, STRONG = (1 / (1 + np.exp(RANDOM.randn(600) - skill * (TRUTH - 0.5))) for skill in (1.5, 3))
TABLE = pd.DataFrame(
    {
        "id": RANDOM.permutation(600),
        "actual": TRUTH,
        "score": WEAK,
        "strong": STRONG,
        "percent": 100 * STRONG,
        "logit": np.log(STRONG / (1 - STRONG)),
        "backwards": 1 - STRONG,
        "said": (STRONG >= 0.5).astype(int),
        "unsaid": (STRONG < 0.5).astype(int),
    }
)
STRONG_ACCURACY = ((STRONG >= 0.5) == TRUTH).mean()


def compared(source=TABLE, **options):
    found = summarise(source, **options).as_dict()
    return found, " ".join(found["comparisons"][0]["conclusion"])


def test_the_report_opens_with_counts_and_then_says_whether_luck_could_explain_them():
    a, b = (pk.ConfusionMatrix.from_scores(TRUTH, x, threshold=0.5) for x in (WEAK, STRONG))
    _title, first, table, *_rest = str(summarise(TABLE, against="strong")).split("\n\n")
    _heading, counts, verdict, *_more = first.splitlines()
    assert re.findall(r"(?<!')\d+", counts) == [
        str(x) for x in (a.tp, TRUTH.sum(), b.tp, a.fp, b.fp)
    ]
    assert f"{b.f1:.3g}" in verdict and "unlikely" in verdict and "'strong' is better" in verdict
    assert "threshold" not in first and "B = 'strong'" in table


def test_with_costs_the_cheaper_model_wins_although_its_f1_is_lower():
    asked = {"score": "strong", "against": "strong", "against_threshold": 0.3}
    assert "'strong' is better" in compared(**asked)[1]
    found, conclusion = compared(**asked, fp_cost=1, fn_cost=100)
    cost = found["against"]["cost"]
    for side, threshold in ("a", 0.5), ("b", 0.3):
        cm = pk.ConfusionMatrix.from_scores(TRUTH, STRONG, threshold=threshold)
        assert cost[side] == cm.fp + 100 * cm.fn
    assert "'strong (2)' is better" in conclusion and "'strong' is better" not in conclusion
    assert "only from the thresholds" in conclusion


def test_at_equal_prices_the_test_of_costs_is_mcnemars_and_units_count_once():
    asked = {"score": "strong", "against": "strong", "against_threshold": 0.55}
    found = compared(**asked, fp_cost=2, fn_cost=2)[0]["against"]
    assert found["cost"]["p_value"] == pytest.approx(found["accuracy"]["p_value"], abs=0.01)
    thrice = compared(pd.concat([TABLE] * 3), **asked, fp_cost=2, fn_cost=2, unit="id")[0]
    assert thrice["against"]["cost"]["p_value"] == found["cost"]["p_value"]


def test_a_threshold_makes_a_column_of_0s_and_1s_a_score():
    source = TABLE.assign(vendor=np.where(np.arange(600) == 599, 85, TABLE.said))
    found = compared(source, against="vendor", against_threshold=50)[0]
    assert found["against"]["accuracy"]["b"] == ((source.vendor >= 50) == TRUTH).mean()


@pytest.mark.parametrize(
    ("options", "advice"),
    [
        ({"against": "percent"}, "against_threshold="),
        ({"against": "logit"}, "against_threshold="),
        ({"against": "logit", "threshold": 0.4}, "against_threshold="),
        ({"against": "percent", "threshold": 50}, "'score': The threshold"),
        ({"against": "percent", "score": "logit", "threshold": 2}, "against_threshold="),
        ({"against": "backwards"}, "against_flip=True"),
        ({"against": "strong", "score": "backwards", "flip_scores": True}, "against_flip=False"),
        ({"against": "unsaid"}, "swapped"),
    ],
    ids=str,
)
def test_no_difference_is_claimed_from_a_column_that_is_misread(options, advice):
    found, conclusion = compared(**options)
    assert found["doubtful"] and advice in " ".join(found["warnings"])
    assert "'score' is better" not in conclusion and "F1" not in conclusion
    assert found["against"].get("accuracy", {}).get("p_value") is None


@pytest.mark.parametrize(
    "options",
    [
        {"against": "percent", "against_threshold": 50},
        {"against": "logit", "against_threshold": 0},
        {"against": "backwards", "against_flip": True},
        {"against": "percent", "against_threshold": 50, "score": "", "pred": "said"},
        {"against": "strong", "against_flip": False, "score": "backwards", "flip_scores": True},
    ],
    ids=str,
)
def test_a_rivals_own_threshold_and_flip_apply_to_it_alone(options):
    found = compared(**options)[0]
    assert found["against"]["accuracy"]["b"] == STRONG_ACCURACY and not found["doubtful"]
    alone = {key: value for key, value in options.items() if not key.startswith("against")}
    assert found["accuracy"] == summarise(TABLE, **alone).matrix.accuracy


def test_equal_models_are_not_told_apart():
    assert "better" not in compared(score="strong", against="said")[1]
    assert (
        "Luck could explain"
        in compared(score="strong", against="strong", against_threshold=0.51)[1]
    )


def test_weights_give_no_winner():
    assert "Weighted examples cannot tell" in compared(against="strong", weight="percent")[1]


def test_each_row_that_is_left_out_has_its_reason():
    text = str(summarise(TABLE, pred="said", against="strong"))
    assert "To compare counts, set against_threshold=" in text
    assert "'said' does not have a score" in str(summarise(TABLE, against="said"))


def test_a_group_that_loses_while_the_total_gains_is_named():
    region = np.where(np.arange(600) < 90, "isles", "mainland")
    source = TABLE.assign(region=region, strong=np.where(region == "isles", 0, STRONG))
    found, conclusion = compared(source, score="strong", against="score", group="region")
    assert "'strong' is better" in conclusion
    assert re.search("In the group 'isles': Recall.*'score' is better", conclusion)
    recall = found["comparisons"][0]["groups"]["isles"]["recall"]
    assert (recall["a"], recall["b"]) == (0, (WEAK[:90][TRUTH[:90] == 1] >= 0.5).mean())


@pytest.mark.slow
def test_further_models_go_under_their_own_key_and_onto_the_curves(language, no_missing_glyphs):
    report = summarise(TABLE, against=["strong", "percent"], against_threshold=[None, 70])
    found = report.as_dict()
    assert found["against"] == compared(against="strong")[0]["against"]
    assert [(x["column"], x["threshold"]) for x in found["comparisons"]] == [
        ("strong", 0.5),
        ("percent", 70),
    ]
    assert {"en": "best of many", "ja": "運にも恵まれて"}[language] in str(report)
    assert all(f"{name}: AUC" in report.html() for name in ("score", "strong", "percent"))


def test_on_the_command_line_an_override_belongs_to_the_against_before_it(tmp_path, capsys):
    TABLE.to_csv(tmp_path / "a.csv", index=False)
    command = ["report", str(tmp_path / "a.csv"), "--json"]
    rivals = "--against percent --against-threshold 50 --against strong --against backwards"
    assert main([*command, *rivals.split(), "--against-flip"]) == 0
    found = json.loads(capsys.readouterr().out)["comparisons"]
    assert [x["metrics"]["accuracy"]["b"] for x in found] == [STRONG_ACCURACY] * 3
    with pytest.raises(SystemExit):
        main([*command, "--against-flip", "--against", "backwards"])
    assert "after the --against" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"against_threshold": 1}, "one for each"),
        ({"against": "said", "against_flip": True}, "holds labels"),
        ({"against": "strong", "against_threshold": [1, 2]}, "one for each"),
    ],
)
def test_an_override_that_fits_no_model_is_refused(options, words):
    with pytest.raises(ValueError, match=words):
        summarise(TABLE, **options)


def test_overlapping_intervals_are_not_passed_off_as_luck():
    source = {"actual": [1] * 4, "predicted": [1, 0, 1, 0], "n": [950, 50, 925, 75]}
    report = summarise(source | {"site": list("aabb")}, count="n", group="site")
    a, b = (x["intervals"]["recall"] for x in report.as_dict()["groups"].values())
    assert a[0] < b[1] and fisher_exact([[950, 50], [925, 75]]).pvalue < 0.03
    assert "may really differ although their intervals overlap" in str(report)


@pytest.mark.slow
@pytest.mark.filterwarnings("error:constrained_layout")
def test_a_long_name_leaves_room_for_every_figure():
    curve, cm = pk.sweep(TRUTH, WEAK), pk.ConfusionMatrix(tp=3, fp=1, fn=2, tn=4)
    figures = dict.fromkeys(["roc_curve", "pr_curve", "cost_curve", "area_intervals"], curve)
    figures |= dict.fromkeys(["bars", "intervals", "f_plane"], cm)
    figures["calibration"] = pk.calibration_table(TRUTH, WEAK)
    figures["difference"] = pk.difference(TRUTH, WEAK > 0.5, STRONG > 0.5)
    for name, result in figures.items():
        ax = getattr(pk.plots, name)({f"{'long ' * 30}{n}{' name' * 30}": result for n in "12"})
        ax.figure.draw_without_rendering()
        assert ax.get_position().width > 0.3, name
        pk.plots.picture.as_html(ax)
