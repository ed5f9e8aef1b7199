"""A comparison names the right winner, or says why it cannot."""

import json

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


def test_the_report_opens_with_the_winner_its_lead_and_how_sure_that_is():
    d = pk.difference(TRUTH, STRONG >= 0.5, WEAK >= 0.5)
    _title, first, table, *_rest = str(summarise(TABLE, against="strong")).split("\n\n")
    assert f"'strong' is better than 'score' in F1: {d.a:.3g} against {d.b:.3g}" in first
    assert f"a lead of {d.value:.3g} (95% interval" in first and "p = 0.001" in first
    assert table.splitlines()[1].split()[:2] == ["score", "strong"]


@pytest.mark.parametrize(
    ("options", "advice"),
    [
        ({"against": "percent"}, "--against-threshold"),
        ({"against": "logit"}, "--against-threshold"),
        ({"against": "logit", "threshold": 0.4}, "--against-threshold"),
        ({"against": "percent", "threshold": 50}, "'score': The scores run"),
        ({"against": "percent", "score": "logit", "threshold": 2}, "unlike the first"),
        ({"against": "backwards"}, "--against-flip"),
        ({"against": "strong", "score": "backwards", "flip_scores": True}, "--no-against-flip"),
        ({"against": "unsaid"}, "swapped"),
        ({"against": "id"}, "look like IDs"),
        ({"against": "id", "pred": "said"}, "look like IDs"),
    ],
    ids=str,
)
def test_no_difference_is_claimed_from_a_column_that_is_misread(options, advice):
    found, conclusion = compared(**options)
    assert found["doubtful"] and advice in " ".join(found["warnings"])
    assert "'score' is better" not in conclusion and "F1:" not in conclusion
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


def test_equal_models_are_not_told_apart_and_a_trade_off_names_both_sides():
    assert "cannot tell" in compared(score="strong", against="said")[1]
    conclusion = compared(score="strong", against="strong", against_threshold=0.1)[1]
    assert "'strong (2)' is better than 'strong' in Recall" in conclusion
    assert "'strong' is better than 'strong (2)' in F1" in conclusion


def test_weights_give_no_winner():
    assert "Weighted examples cannot tell" in compared(against="strong", weight="percent")[1]


def test_each_row_that_is_left_out_has_its_reason():
    text = str(summarise(TABLE, pred="said", against="strong"))
    assert "Left out: Accuracy, Precision, Recall, F1. 'strong' has scores but no thresh" in text
    text = str(summarise(TABLE, against="said"))
    assert "Left out: ROC AUC, Average precision. 'said' has no scores." in text


def test_a_group_that_loses_while_the_total_gains_is_named():
    region = np.where(np.arange(600) < 90, "isles", "mainland")
    source = TABLE.assign(region=region, strong=np.where(region == "isles", 0, STRONG))
    found, conclusion = compared(source, score="strong", against="score", group="region")
    assert "'strong' is better" in conclusion
    assert "In the group 'isles', 'strong' is worse than 'score' in Recall" in conclusion
    recall = found["comparisons"][0]["groups"]["isles"]["recall"]
    assert (recall["a"], recall["b"]) == (0, (WEAK[:90][TRUTH[:90] == 1] >= 0.5).mean())


def test_further_models_go_under_their_own_key_and_onto_the_curves(language, no_missing_glyphs):
    report = summarise(TABLE, against=["strong", "percent"], against_threshold=[None, 70])
    found = report.as_dict()
    assert found["against"] == compared(against="strong")[0]["against"]
    assert [(x["column"], x["threshold"]) for x in found["comparisons"]] == [
        ("strong", 0.5),
        ("percent", 70),
    ]
    assert {"en": "best of many flatters", "ja": "実力より良く見えます。3"}[language] in str(report)
    assert all(f"{name}: AUC" in report.html() for name in ("score", "strong", "percent"))


def test_on_the_command_line_an_override_belongs_to_the_against_before_it(tmp_path, capsys):
    TABLE.to_csv(tmp_path / "a.csv", index=False)
    command = ["report", str(tmp_path / "a.csv"), "--json"]
    rivals = "--against percent --against-threshold 50 --again strong --against backwards"
    assert main([*command, *rivals.split(), "--against-flip"]) == 0
    found = json.loads(capsys.readouterr().out)["comparisons"]
    assert [x["metrics"]["accuracy"]["b"] for x in found] == [STRONG_ACCURACY] * 3
    with pytest.raises(SystemExit):
        main([*command, "--against-flip", "--against", "backwards"])
    assert "after the --against" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"against_threshold": 1}, "belongs to another model"),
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
