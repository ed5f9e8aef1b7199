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


def stop(source, **options):
    with pytest.raises(ValueError) as caught:
        summarise(source, **options)
    return str(caught.value)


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
    assert (report.matrix, report.curve.roc_auc) == (RIGHT, AUC)


def test_fractions_under_pred_are_scores():
    assert summarise(table("obs,pred", TRUTH, SCORES)).curve.roc_auc == AUC


@pytest.mark.parametrize("name", ["target", "obs", "true_label", "prob", "confidence"])
@pytest.mark.parametrize("cells", [["high", "low"] * 6, [None] * 12], ids=["words", "empty"])
@pytest.mark.parametrize("usual", ["actual,predicted", "actual,score"])
def test_a_less_usual_header_does_not_spoil_a_usual_table(name, cells, usual):
    said = SCORES if "score" in usual else PRED
    assert summarise(table(f"{name},{usual}", cells, TRUTH, said)).matrix == RIGHT


def test_a_column_of_words_is_at_fault_and_not_its_first_row():
    source = table("actual,verdict,confidence", TRUTH, PRED, ["high", "low"] * 6)
    assert "pred= or score=" in stop(source)
    assert "'confidence' holds words" in stop(source, score="confidence")
    assert summarise(source, pred="verdict").matrix == RIGHT


@pytest.mark.parametrize("name", ["true_label", "actual", "Gold", "ground truth", "正解ラベル"])
def test_the_more_specific_header_is_the_truth_and_label_the_prediction(name):
    assert summarise(table(f"label,{name}", PRED, TRUTH)).matrix == RIGHT
    squared = [score**2 for score in SCORES]
    assert summarise(table(f"{name},label,score", TRUTH, PRED, squared)).matrix == RIGHT


@pytest.mark.parametrize("copy", [TRUTH, [["ok", "ill"][x] for x in TRUTH]])
def test_label_may_be_a_second_copy_of_the_truth(copy):
    assert summarise(table("true_label,label,score", TRUTH, copy, SCORES)).matrix == RIGHT


def test_label_beside_target_is_a_question():
    source = table("target,label,score", TRUTH, PRED, SCORES)
    assert "truth=" in stop(source)
    assert summarise(source, truth="target", pred="label").matrix == RIGHT
    assert summarise(table("y,label,pred", SCORES, TRUTH, PRED)).matrix == RIGHT


@pytest.mark.parametrize("name", ["Label", "class", "ラベル"])
@pytest.mark.parametrize("scores", [SCORES, CONFIDENCES, [-x for x in SCORES]])
def test_a_truth_that_the_scores_give_exactly_may_be_the_prediction(name, scores):
    source = table(f"age,left,{name},score", range(12), TRUTH, PRED, scores)
    assert re.search("'left'.*truth=", stop(source))
    assert summarise(source, truth=name, score="score").matrix.total == 12


def test_a_yes_no_feature_beside_a_sound_label_is_no_question():
    assert summarise(table("smoker,target,score", PRED, TRUTH, SCORES)).matrix == RIGHT


@pytest.mark.parametrize("name", ["score", "confidence", "prediction_score"])
def test_a_confidence_stops_until_it_is_named(name):
    source = table(f"actual,predicted,{name}", TRUTH, PRED, [1.0000001, *CONFIDENCES[1:]])
    assert "confidence=" in stop(source)
    assert summarise(source, score=name).matrix == RIGHT
    for positive in 1, 0:
        report = summarise(source, confidence=name, positive=positive)
        assert report.curve.roc_auc == AUC and report.calibration
    assert "confidence=" in stop(table(f"actual,said,{name}", TRUTH, PRED, CONFIDENCES))


def test_high_scores_that_a_threshold_splits_are_no_confidence():
    report = summarise(table("actual,predicted,score", TRUTH, PRED, [0.5 + x / 2 for x in SCORES]))
    assert report.curve.roc_auc == AUC


@pytest.mark.parametrize("name", ["count", "n", "Freq", "件数", "Count of id", "weight", "0"])
def test_a_row_for_each_outcome_is_never_four_examples(name):
    source = pd.DataFrame(PIVOT[1:], columns=["actual", "predicted", name])
    keyword = "weight" if name == "weight" else "count"
    assert re.search(f"'{name}'.*{keyword}=", stop(source))
    assert summarise(source, **{keyword: name}).matrix == RIGHT
    assert summarise(source, count="").matrix.total == 4


def test_on_more_rows_only_the_header_tells_a_count():
    assert "count=" in stop(table("actual,score,Freq", TRUTH, SCORES, [5, 2, 9] * 4))
    assert summarise(table("actual,score,weight", TRUTH, SCORES, [5, 2, 9] * 4)).matrix == RIGHT
    numbered = table("no,actual,predicted", [1, 2, 3, 4], [1, 0, 1, 0], [1, 1, 0, 0])
    assert summarise(numbered).matrix.total == 4


@pytest.mark.parametrize("word", ["Total", "Grand total:", "mean", "AVG", "合計", "平均"])
def test_a_last_row_of_totals_stops(word):
    source = table("id,actual,score", [*range(12), word], [*TRUTH, 1], [*SCORES, 0.4])
    assert re.search("Position 12.*totals", stop(source))


def test_a_block_of_totals_among_counted_rows_stops():
    rows = [(site, *row) for site in ("North", "South", "All") for row in PIVOT[1:]]
    source = pd.DataFrame(rows, columns=["site", "actual", "predicted", "n"])
    assert "Position 8" in stop(source, count="n")


def test_average_as_a_rating_is_no_total():
    source = table("rating,actual,score", ["Good", "Poor", "Average"] * 4, TRUTH, SCORES)
    assert summarise(source).matrix == RIGHT


def test_the_first_rows_alone_do_not_decide():
    source = table("true_label,label,score", *([0] * 300 + x for x in (TRUTH, TRUTH[::-1], SCORES)))
    assert summarise(source).data.columns["pred"] == "label"
    digits = [n // 300 for n in range(3000)]
    report = summarise(table("target,pred", digits, [*range(10), *digits[10:]]))
    assert report.matrix.accuracy == 0.997


def test_repeated_examples_stop_and_repeated_sites_do_not():
    source = {"actual": [1, 0, 0] * 20, "predicted": [1, 0, 1] * 20}
    repeated = source | {"rowIndex": [*range(15)] * 4}
    assert re.search("'rowIndex'.*unit=", stop(repeated))
    assert "15 units" in str(summarise(repeated, unit="rowIndex"))
    assert summarise(repeated, unit="").matrix.total == 60
    assert summarise(source | {"site_id": [*range(20)] * 3, "id": range(60)}).matrix.total == 60


def test_units_ignore_spaces_and_width_but_not_case():
    who = ["P0", "Ｐ0", "P0 ", "P 0", "p0", "7", "7.0", "07", "a", "a", "a", "a"]
    assert "5 units" in str(summarise(table("who,actual,pred", who, TRUTH, PRED), unit="who"))


@pytest.mark.parametrize("classes", [2, 3, 30])
def test_a_failure_that_only_the_model_gives_is_never_an_answer(classes):
    truth = [f"c{n}" for n in range(classes)] * 6
    source = table("actual,predicted", truth, [*truth[:-6], *["ERROR"] * 6])
    assert re.search("'ERROR'.*classes=.*abstain=", stop(source, positive="c0"))
    assert summarise(source, positive="c0", abstain="error").matrix.total == len(truth) - 6


def test_among_very_many_classes_some_are_rare_or_only_predicted():
    truth = [f"c{n}" for n in range(40)]
    assert summarise(table("actual,pred", truth, [*truth[:-1], "c99"])).matrix.accuracy == 39 / 40
    assert "'0'" in stop(table("actual,pred", truth, range(40)))


@pytest.mark.parametrize("gap", ["NA", "N/A", "", None, "null"])
def test_a_gap_among_many_classes_is_never_agreement(gap):
    rated = ["low", "mid", "high", gap] * 6
    assert "Position 3" in stop(table("actual,predicted", rated, rated))


def test_several_labels_in_a_cell_stop_unless_they_are_named_as_classes():
    tags = ["billing", "login", "billing;login"] * 6
    assert "several labels" in stop(table("actual,predicted", tags, tags))
    assert summarise(table("actual,predicted", tags, tags), classes=tags[:3]).matrix.total == 18


def test_a_rare_class_can_be_named():
    source = {"actual": list("ab" * 10 + "c"), "predicted": list("ab" * 10 + "a")}
    assert re.search("Position 20.*classes=", stop(source))
    assert summarise(source, classes="a, B,c").matrix.accuracy == 20 / 21
    assert len(pk.read_predictions(source, classes="a,b,c").y_true) == 21
    assert re.search("Position 20.*'c' is not among", stop(source, classes=["a", "b", "d"]))


@pytest.mark.parametrize(("a", "b"), [("07", "7"), ("071.5", "71.5"), ("2.1", "2.10")])
def test_codes_that_agree_only_as_numbers_are_two_where_one_column_has_both(a, b):
    codes = table("actual,predicted", [a, b, "8", "9"] * 3, [b, a, "8", "9"] * 3)
    assert summarise(codes).matrix.accuracy == 0.5
    two = summarise(table("actual,predicted", [a, b, a, b], [a, a, b, b]), positive=b)
    assert two.matrix == pk.ConfusionMatrix(tp=1, fp=1, fn=1, tn=1)
    stripped = table("actual,predicted", [a, "8", "9"] * 3, [b, 8, 9] * 3)
    assert summarise(stripped).matrix.accuracy == 1


def test_twin_columns_are_one_unless_they_differ():
    source = pd.DataFrame(zip(SCORES, TRUTH, SCORES, strict=True), columns=["score", "y", "score"])
    assert summarise(source).matrix == RIGHT
    source.iloc[3, 2] = 0
    assert "different names" in stop(source)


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
    assert summarise(workbook(saved(lambda _formula: "0"), Test=rows)).matrix.tp == 0


def test_a_row_of_unsaved_formulas_is_not_an_empty_row(workbook):
    rows = [*ROWS, ("=A2", "=B2")]
    with pytest.raises(ValueError, match=r"Row 14, column A.*formula"):
        summarise(workbook(Test=rows))
    assert summarise(workbook(saved(lambda _formula: ""), Test=rows)).matrix == RIGHT
    assert summarise(workbook(Test=[(*row, "=1") for row in ROWS])).matrix == RIGHT


def test_columns_are_looked_for_on_every_sheet(workbook):
    path = workbook(Pivot=PIVOT, Data=[("Lab result", "Model"), *ROWS[1:]])
    assert summarise(path, truth="Lab result", pred="Model").matrix == RIGHT
    assert summarise(path, count="count of id").matrix == RIGHT
    with pytest.raises(ValueError, match=r"no column 'Lab result'.*'Data'.*sheet="):
        summarise(path, truth="Lab result", sheet="Pivot")


def test_a_sheet_can_be_chosen(workbook):
    path = workbook(Train=ROWS[:6], Test=ROWS)
    report = summarise(path, sheet="test")
    assert (report.matrix, report.data.table.sheet) == (RIGHT, "Test")
    with pytest.raises(ValueError, match=r"'Train', 'Test'"):
        summarise(path, sheet="x")
    with pytest.raises(ValueError, match="no sheets"):
        summarise(table("actual,score", TRUTH, SCORES), sheet="Test")
