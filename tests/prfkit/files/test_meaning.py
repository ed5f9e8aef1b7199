"""Files that read cleanly and mean something else."""

import re
import zipfile

import pandas as pd
import pytest
from openpyxl import Workbook
from sklearn.metrics import roc_auc_score

import prfkit as pk
from prfkit.report import summarise

TRUTH = [1, 1, 1, 1, 0, 1, 0, 0, 1, 0, 0, 0]
SCORES = [0.97, 0.85, 0.77, 0.64, 0.61, 0.45, 0.42, 0.36, 0.33, 0.2, 0.11, 0.02]
PRED = [int(score >= 0.5) for score in SCORES]
CONFIDENCES = [round(max(score, 1 - score), 2) for score in SCORES]
RIGHT = pk.ConfusionMatrix(tp=4, fp=1, fn=2, tn=5)
AUC = pytest.approx(roc_auc_score(TRUTH, SCORES))
ROWS = [("actual", "predicted"), *zip(TRUTH, PRED, strict=True)]
PIVOT = [("actual", "predicted", "Count of id"), (1, 1, 4), (0, 1, 1), (1, 0, 2), (0, 0, 5)]


def table(headers, *columns):
    return dict(zip(headers.split(","), columns, strict=True))


def warnings_of(report):
    """The warnings that stand first."""
    return "".join(re.findall(r"(?s)^[^\n]*\n\n== Check this first ==(.*?)\n\n", str(report)))


@pytest.mark.parametrize(
    "headers",
    [
        "正解ラベル,予測ラベル,予測確率",
        "obs,pred,prob",
        "target,y_hat,proba",
        "Ground Truth,Predicted Class,Predicted Probability",
        "truth,.pred_class,y_prob",
        "labels,preds,probs",
        "Label,Scored Labels,Scored Probabilities",
    ],
)
def test_other_tools_headers_are_found(headers):
    report = summarise(table(headers, TRUTH, PRED, SCORES))
    assert (report.matrix, report.curve.roc_auc, warnings_of(report)) == (RIGHT, AUC, "")


def test_fractions_under_pred_are_scores():
    assert summarise(table("obs,pred", TRUTH, SCORES)).curve.roc_auc == AUC


@pytest.mark.parametrize("name", ["target", "obs", "true_label", "pred", "prob", "confidence"])
@pytest.mark.parametrize(
    "cells", [list(range(12)), [f"note {n}" for n in range(12)], [None] * 12], ids=repr
)
@pytest.mark.parametrize("usual", ["actual,predicted", "actual,score"])
def test_a_less_usual_header_never_spoils_a_usual_table(name, cells, usual):
    said = SCORES if "score" in usual else PRED
    assert summarise(table(f"{name},{usual}", cells, TRUTH, said)).matrix == RIGHT


def test_a_pred_column_that_does_not_follow_from_the_scores_is_doubted():
    tuned = [int(score >= 0.3) for score in SCORES]
    assert warnings_of(summarise(table("actual,pred,score", TRUTH, tuned, SCORES))) == ""
    other = table("actual,pred,score", TRUTH, [0, 1] * 6, SCORES)
    assert '--pred ""' in warnings_of(summarise(other))


def test_a_column_that_was_dropped_is_reported():
    report = summarise(table("actual,predicted,prob", TRUTH, PRED, [*SCORES[1:], "?"]))
    assert re.search("No scores were used.*'prob'.*not a score", warnings_of(report))


@pytest.mark.parametrize("name", ["true_label", "actual", "Gold", "ground truth", "正解ラベル"])
def test_the_more_specific_header_is_the_truth_and_label_the_prediction(name):
    for source in (
        table(f"label,{name}", PRED, TRUTH),
        table(f"{name},label,score", TRUTH, PRED, SCORES),
    ):
        report = summarise(source)
        assert report.matrix == RIGHT and "'label' for the predictions" in warnings_of(report)


def test_label_may_be_a_second_copy_of_the_truth():
    words, said = ([["ok", "ill"][x] for x in column] for column in (TRUTH, PRED))
    assert summarise(table("true_label,label,score", TRUTH, TRUTH, SCORES)).matrix == RIGHT
    for source in (
        table("true_label,label,score", TRUTH, words, SCORES),
        table("true_label,label,predicted", TRUTH, words, said),
    ):
        assert summarise(source, positive="ill").matrix == RIGHT


@pytest.mark.parametrize("name", ["Label", "class", "ラベル"])
@pytest.mark.parametrize(
    "scores", [SCORES, CONFIDENCES, [100 * x - 7 for x in SCORES], [-x for x in SCORES]]
)
def test_a_truth_that_the_scores_give_exactly_may_be_the_prediction(name, scores):
    source = table(f"age,left,{name},score", range(12), TRUTH, PRED, scores)
    assert "may be the prediction: 'left' has" in warnings_of(summarise(source))
    assert "may be the prediction" not in str(summarise(source, truth=name))


def test_a_yes_no_feature_beside_a_sound_label_raises_no_doubt():
    assert warnings_of(summarise(table("male,label,score", PRED, TRUTH, SCORES))) == ""


def test_a_perfect_result_on_many_rows_is_doubted():
    assert "perfect on all 36" in warnings_of(
        summarise(table("actual,score", PRED * 3, SCORES * 3))
    )
    assert warnings_of(summarise(table("actual,score", PRED, SCORES))) == ""


@pytest.mark.parametrize("name", ["score", "confidence", "prediction_score"])
def test_a_confidence_gives_no_curve_until_it_is_named(name):
    source = table(f"actual,predicted,{name}", TRUTH, PRED, CONFIDENCES)
    report = summarise(source)
    assert (report.matrix, report.curve) == (RIGHT, None) and "--confidence" in warnings_of(report)
    assert "--confidence" in warnings_of(summarise(source, score=name))
    with pytest.warns(UserWarning, match="confidence="):
        pk.read_predictions(source)
    for positive in 1, 0:
        named = summarise(source, confidence=name, positive=positive)
        assert (named.curve.roc_auc, warnings_of(named)) == (AUC, "")
    assert summarise(source, confidence=name).curve.thresholds.tolist() == SCORES


def test_high_scores_that_a_threshold_splits_are_no_confidence():
    report = summarise(table("actual,predicted,score", TRUTH, PRED, [0.5 + x / 2 for x in SCORES]))
    assert (report.curve.roc_auc, warnings_of(report)) == (AUC, "")


@pytest.mark.parametrize("name", ["count", "n", "Freq", "件数", "Count of id", "weight"])
def test_a_row_for_each_outcome_is_never_four_examples(name):
    source = pd.DataFrame(PIVOT[1:], columns=["actual", "predicted", name])
    keyword = "weight" if name == "weight" else "count"
    with pytest.raises(ValueError, match=f"'{name}'.*--{keyword}"):
        summarise(source)
    assert summarise(source, **{keyword: name}).matrix == RIGHT
    assert summarise(source, **{keyword: ""}).matrix.total == 4


def test_counts_under_another_header_or_on_more_rows_are_pointed_out():
    for source in (
        pd.DataFrame(PIVOT[1:], columns=["actual", "predicted", 0]),
        table("actual,score,n", TRUTH, SCORES, [5, 2, 9] * 4),
    ):
        assert "--count" in warnings_of(summarise(source))
    numbered = table("id,actual,predicted", [1, 2, 3, 4], [1, 0, 1, 0], [1, 1, 0, 0])
    assert warnings_of(summarise(numbered)) == ""


@pytest.mark.parametrize(
    ("row", "place"),
    [
        *((f"{word},1,0.4", 12) for word in ["Total", "Grand total:", "mean", "合計", "平均"]),
        ("North Total,1,0.4", 5),
        ("AVG,0,0.4", 0),
        (f",1,{sum(SCORES):.2f}", 12),
        (f",0,{sum(SCORES) / 12}", 12),
    ],
)
def test_a_row_of_totals_is_pointed_out(row, place, tmp_path):
    rows = [f"e{n},{truth},{SCORES[n]}" for n, truth in enumerate(TRUTH)]
    rows.insert(place, row)
    (tmp_path / "a.csv").write_text("\n".join(["id,actual,score", *rows]), encoding="utf-8")
    assert re.search(f"Row {place + 2}.*counted as an", warnings_of(summarise(tmp_path / "a.csv")))


def test_a_block_of_totals_among_counted_rows_is_pointed_out():
    rows = [(site, *row) for site in ("North", "South", "All") for row in PIVOT[1:]]
    source = pd.DataFrame(rows, columns=["site", "actual", "predicted", "n"])
    assert "Position 8" in warnings_of(summarise(source, count="n"))


def test_the_first_rows_alone_do_not_decide():
    source = table("true_label,label,score", *([0] * 300 + x for x in (TRUTH, TRUTH[::-1], SCORES)))
    assert summarise(source).data.columns["pred"] == "label"
    digits = [n // 300 for n in range(3000)]
    report = summarise(table("target,pred", digits, [*range(10), *digits[10:]]))
    assert report.matrix.accuracy == 0.997


def test_average_as_a_rating_is_no_total():
    source = table("rating,actual,score", ["Good", "Average", "Poor"] * 4, TRUTH, SCORES)
    assert warnings_of(summarise(source)) == ""


@pytest.fixture
def workbook(tmp_path):
    def workbook(edit=lambda xml: xml, **sheets):
        book = Workbook()
        for name, rows in sheets.items():
            sheet = book.create_sheet(name)
            for row in rows:
                sheet.append(row)
        book.save(tmp_path / "plain.xlsx")
        with (
            zipfile.ZipFile(tmp_path / "plain.xlsx") as plain,
            zipfile.ZipFile(tmp_path / "edited.xlsx", "w") as edited,
        ):
            for part in plain.namelist():
                edited.writestr(part, edit(plain.read(part).decode()))
        return tmp_path / "edited.xlsx"

    return workbook


def saved(value=lambda formula: formula, by_script=False):
    """Give each formula a saved value, as a spreadsheet program or a script would."""

    def edit(xml):
        xml = re.sub(
            r"><f>(.*?)</f><v ?(/>|></v>)",
            lambda f: ("" if value(f[1]) else ' t="str"') + f"><f>{f[1]}</f><v>{value(f[1])}</v>",
            xml,
        )
        return xml if by_script else xml.replace('fullCalcOnLoad="1"', "")

    return edit


def test_formulas_count_only_once_they_are_worked_out(workbook):
    rows = [ROWS[0], *((truth, f"={said}") for truth, said in ROWS[1:])]
    for edit in str, saved(lambda _formula: "0", by_script=True):
        with pytest.raises(ValueError, match=r"Row 2, column B.*formula.*save it once"):
            summarise(workbook(edit, Test=rows))
    for edit in saved(), saved(by_script=True):
        assert summarise(workbook(edit, Test=rows)).matrix == RIGHT
    assert "placeholder" in warnings_of(summarise(workbook(saved(lambda _: "0"), Test=rows)))


def test_a_row_of_unsaved_formulas_is_not_an_empty_row(workbook):
    rows = [*ROWS, ("=A2", "=B2")]
    with pytest.raises(ValueError, match=r"Row 14, column A.*formula"):
        summarise(workbook(Test=rows))
    assert summarise(workbook(saved(lambda _formula: ""), Test=rows)).matrix == RIGHT
    assert summarise(workbook(Test=[(*row, "=1") for row in ROWS])).matrix == RIGHT


@pytest.mark.parametrize("summary", [PIVOT, [("", "actual", "predicted"), ("Positives", 6, 5)]])
@pytest.mark.parametrize("header", [ROWS[0], ("target", "pred")])
def test_the_data_is_read_and_not_its_summary(workbook, summary, header):
    report = summarise(workbook(Summary=summary, Data=[header, *ROWS[1:]]))
    assert report.matrix == RIGHT
    assert re.search("'Data' was read, and not 'Summary'.*--sheet", warnings_of(report))


def test_columns_are_looked_for_on_every_sheet(workbook):
    path = workbook(Pivot=PIVOT, Data=[("Lab result", "Model"), *ROWS[1:]])
    with pytest.raises(ValueError, match=r"'Lab result', 'Model'.*--truth.*--sheet"):
        summarise(path)
    assert summarise(path, truth="Lab result", pred="Model").matrix == RIGHT
    assert summarise(path, count="count of id").matrix == RIGHT
    with pytest.raises(ValueError, match="'Lab result' is on another sheet: 'Data'"):
        summarise(path, truth="Lab result", sheet="Pivot")


def test_a_sheet_can_be_chosen(workbook):
    path = workbook(Train=ROWS[:6], Test=ROWS)
    report = summarise(path, sheet="test")
    assert (report.matrix, report.data.sheet, warnings_of(report)) == (RIGHT, "Test", "")
    with pytest.raises(ValueError, match=r"no visible sheet 'x'.*'Train', 'Test'"):
        summarise(path, sheet="x")
    with pytest.raises(ValueError, match="no sheets"):
        summarise(table("actual,score", TRUTH, SCORES), sheet="Test")
