import base64
import re
import warnings
from html.parser import HTMLParser
from pathlib import Path

import pandas as pd
import pytest
from matplotlib import pyplot
from sklearn import metrics

import prfkit as pk
from prfkit.plots.picture import IN_THE_DARK
from prfkit.report import summarise
from prfkit.text.tables import ON_A_PHONE

SAMPLE = Path(pk.__file__).with_name("sample_predictions.csv")
CLEAN = Path(__file__).parent / "files" / "samples" / "clean.csv"


@pytest.fixture
def report_on(tmp_path):
    def report_on(text, name="data.csv", **options):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return summarise(tmp_path / name, **options)

    return report_on


def counted(tp, fp, fn, tn):
    return "actual,predicted\n" + "1,1\n" * tp + "0,1\n" * fp + "1,0\n" * fn + "0,0\n" * tn


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.text, self.links = set(), "", []
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.tags.add(tag)
        self.links += [value for name, value in attrs if name in ("src", "href")]

    def handle_data(self, data):
        self.text += data


def test_the_numbers_agree_with_pandas_and_scikit_learn():
    found, table = summarise(SAMPLE, positive="defect").as_dict(), pd.read_csv(SAMPLE)
    truth, said = table.actual == "defect", table.predicted == "defect"
    expected = {
        "accuracy": metrics.accuracy_score(truth, said),
        "precision": metrics.precision_score(truth, said),
        "recall": metrics.recall_score(truth, said),
        "balanced_accuracy": metrics.balanced_accuracy_score(truth, said),
        "f1": metrics.f1_score(truth, said),
        "mcc": metrics.matthews_corrcoef(truth, said),
        "roc_auc": metrics.roc_auc_score(truth, table.score),
        "average_precision": metrics.average_precision_score(truth, table.score),
    }
    assert {name: found[name] for name in expected} == pytest.approx(expected)
    assert found["baselines"]["always_negative"]["accuracy"] == (~truth).mean()


def test_the_text_has_the_matrix_intervals_baseline_and_assumptions():
    text = re.sub(" +", " ", str(summarise(CLEAN)))
    for line in [
        "Classifier report: clean.csv",
        "Actually positive FN = 2 TP = 4",
        "Precision 0.8 0.376 to 0.964",
        " This classifier Always negative Always positive",
        "Precision 0.8 undefined 0.5",
        "Highest F1 0.25 0.75 1 0.857",
        "Encoding utf-8",
        "Column of true labels 'y_true'",
        "Positive label '1'",
    ]:
        assert line in text.splitlines()


def test_predictions_are_used_unless_a_threshold_is_given(report_on):
    text = "actual,predicted,score\n1,0,0.9\n0,0,0.5\n"
    assert report_on(text).matrix == pk.ConfusionMatrix(tp=0, fp=0, fn=1, tn=1)
    assert report_on(text, threshold=0).matrix == pk.ConfusionMatrix(tp=1, fp=1, fn=0, tn=0)
    assert report_on(text, pred="").as_dict()["assumed"]["threshold"] == 0.5
    with pytest.raises(ValueError, match="threshold needs scores"):
        report_on(text, score="", threshold=0.5)


def test_a_suggested_threshold_is_shown_in_full(report_on):
    report = report_on("actual,score\n1,0.123456789\n0,0.123456788\n")
    assert re.search(r"Highest F1 +0\.123456789 +1 +1 +1", str(report))


def test_a_goal_out_of_reach_is_said_to_be(report_on):
    report = report_on("actual,score\n0,0.9\n1,0.2\n")
    assert report.as_dict()["suggested_thresholds"]["precision_90"] is None
    assert "not reached" in str(report)


@pytest.mark.parametrize(
    ("yes", "no", "positive"),
    [
        ("1", "-1", None),
        ("TRUE", "FALSE", None),
        ("FALSE", "TRUE", "false"),
        ("0", "1", 0),
        ("2.0", "1.0", "2"),
        ("Ill", "well", " ＩＬＬ"),
        ("True", "Fake", True),
    ],
)
def test_the_positive_label_may_be_spelled_any_way(report_on, yes, no, positive):
    report = report_on(f"actual,predicted\n{no},{yes}\n{yes},{yes}\n", positive=positive)
    assert (report.matrix, report.positive) == (pk.ConfusionMatrix(tp=1, fp=1, fn=0, tn=0), yes)


@pytest.mark.parametrize(("labels", "positive"), [("1,2", None), ("a,b", None), ("a,b", "c")])
def test_the_positive_label_is_never_guessed(report_on, labels, positive):
    with pytest.raises(ValueError, match=r"The labels are '.', '.'\..*positive="):
        report_on(f"actual,predicted\n{labels}\n", positive=positive)


def test_a_file_of_negatives_is_valid(report_on):
    report = report_on("actual,score\nraw,0.2\nraw,0.3\n", positive="boiled")
    found = report.as_dict()
    assert (found["tn"], found["recall"], found["roc_auc"]) == (2, None, None)
    assert found["intervals"]["recall"] is None
    assert "because there are no actual positives" in Page(report.html()).text


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (counted(40, 10, 10, 940), "always answering negative already scores 0.95"),
        (counted(940, 10, 10, 40), "always answering positive already scores 0.95"),
        (counted(20, 30, 30, 20), "already scores 0.5"),
        (counted(5, 5, 5, 30), "too few actual positives (10)"),
        (counted(30, 5, 5, 5), "too few actual negatives (10)"),
        (counted(50, 0, 0, 50), "perfect"),
        ("actual,score\n1,1\n0,0\n", "all 0 or 1"),
        ("actual,score\n1,90\n0,20\n", "may not suit"),
        ("actual,score\n1,0.1\n0,0.9\n", "below 0.5"),
    ],
    ids=lambda value: value[-20:],
)
def test_warnings_are_plain_words_in_the_report(report_on, text, words):
    with warnings.catch_warnings(action="error"):
        assert words in str(report_on(text))


def test_a_sound_test_gets_no_warning(report_on):
    assert report_on(counted(40, 10, 10, 40)).as_dict()["warnings"] == []


def test_the_page_is_self_contained_and_leaves_pyplot_alone():
    figures = pyplot.get_fignums()
    html = summarise(CLEAN).html()
    pictures = [link.removeprefix("data:image/png;base64,") for link in Page(html).links]
    assert [base64.b64decode(picture)[1:4] for picture in pictures] == [b"PNG"] * 4
    assert "clean.csv" in html and str(CLEAN.parent) not in html
    assert pyplot.get_fignums() == figures


def test_text_from_the_file_stays_text(report_on):
    label, column = "<b>$x^$</b>", "<script>{0}"
    report = report_on(
        f"{column},predicted\n{label},a&b\n", name="$a&lt;$.csv", truth=column, positive=label
    )
    body = report.html_body()
    page = Page(body.replace(IN_THE_DARK, "").replace(ON_A_PHONE, ""))  # prfkit's own styles
    assert not page.tags & {"b", "script", "style", "html"}
    assert all(text in page.text for text in (label, column, "a&b", "$a&lt;$.csv"))
    assert body.count("$") == body.count("<span>$</span>")  # where MathJax cannot pair them
