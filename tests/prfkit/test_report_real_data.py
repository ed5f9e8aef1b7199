"""Two files, refusals, the list of mistakes, and ordinary files that could mislead."""

import csv
import gzip
import io
import sys

import pytest

import prfkit as pk
from prfkit.cli import main
from prfkit.files import delimited, sheets
from prfkit.report import summarise

ONE_EACH = pk.ConfusionMatrix(tp=1, fp=1, fn=1, tn=1)
LABELS = "id,label,site\nd,0,x\nc,0,y\nb,1,x\na,1,y\n"


@pytest.fixture
def save(tmp_path):
    def save(text, name="data.csv"):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return str(tmp_path / name)

    return save


def doubts(report):
    return " ".join(report._doubts())


@pytest.mark.parametrize(
    "text",
    [
        "id,predicted\na,1\nb,0\nc,1\nd,0\n",
        "A title\n\nlabel;ID\n1;a\n\n0;b\n1;c\n0;d\n",
        "id,answer\na,0.9\nb,0.1\nc,0.8\nd,0.2\n",
        "id,label,score\na,1,0.4\nb,0,0.1\nc,1,0.3\nd,0,0.2\n",
        "id,actual,score\na,0,0.9\nb,0,0.1\nc,0,0.8\nd,0,0.2\n",
        "".join(f'{{"id": "{x}", "pred": {y}}}\n' for x, y in zip("abcd", "1010", strict=True)),
    ],
)
def test_the_truth_is_matched_by_id_and_not_by_order(save, text):
    report = summarise(save(text), truth_from=save(LABELS, "labels.csv"), id="id", group="site")
    assert (report.matrix, doubts(report)) == (ONE_EACH, "")
    assert report.groups["y"] == pk.ConfusionMatrix(tp=1, fp=1, fn=0, tn=0)


def test_unmatched_ids_of_either_side_are_named():
    said = {"id": [9.0, 2.0, 1.0], "predicted": [1, 0, 1]}
    report = summarise(said, truth_from={"id": [1, 2, 7], "ill": [1, 1, 0]}, id="id")
    assert report.matrix == pk.ConfusionMatrix(tp=1, fp=0, fn=1, tn=0)
    assert "'9'" in doubts(report) and "'7'" in doubts(report)


@pytest.mark.parametrize(
    ("said", "labels", "words"),
    [
        ("a,1\nb,0\na,0\n", LABELS, r"^Row 4, column A.*repeated.*'a'"),
        ("a,1\n", LABELS + "c,1,x\n", r"^labels.csv: Row 6, column A.*repeated.*'c'"),
        ("A,1\n", LABELS, "share no ID.*'A'"),
        (",1\n", LABELS, "Row 2, column A.*empty"),
        ("z,1\n\na,1\nb,\n", LABELS, r"^Row 5, column B.*empty"),
        ("a,1\nb,0\n", LABELS.replace("a,1", "a,"), r"^labels.csv: Row 5, column B.*empty"),
        ("a,1\n", LABELS.replace("id", "key"), "^labels.csv: There is no column 'id'"),
    ],
)
def test_a_fault_is_pointed_out_in_its_own_file(save, said, labels, words):
    with pytest.raises(ValueError, match=words):
        summarise(save("id,predicted\n" + said), truth_from=save(labels, "labels.csv"), id="id")


REFUSING = {
    "actual": ["yes", "no", "yes", "no", "yes", "no", "no"],
    "predicted": ["yes", "yes", "no", "no", "REFUSED", None, "refused "],
    "score": [0.9, 0.8, 0.3, 0.1, None, "REFUSED", 0.99],
}


@pytest.mark.parametrize("columns", [{}, {"score": ""}], ids=str)
def test_refusals_are_set_apart_and_also_counted_as_wrong(columns, language):
    report = summarise(REFUSING, positive="yes", abstain="REFUSED", **columns)
    found = report.as_dict()["abstention"]
    assert (report.matrix, found["share_answered"]) == (ONE_EACH, 4 / 7)
    assert {"tp": 1, "fp": 3, "fn": 2, "tn": 1}.items() <= found["refusals_as_wrong"].items()
    assert columns or report.curve.roc_auc == 0.75
    assert "0.571" in str(report)


def test_a_model_cannot_win_by_refusing():
    source = {"actual": [1, 0] * 20, "predicted": [1, 0] * 5 + [-1.0] * 30, "old": [1, 0] * 20}
    found = summarise(source, abstain=-1, against="old").as_dict()
    assert (found["accuracy"], found["against"]["accuracy"]["a"]) == (1, 0.25)
    assert found["comparisons"][0]["conclusion"][0].startswith("'old' is better")


def test_refusals_among_many_classes_and_counts():
    source = {"actual": list("abcabc"), "predicted": list("abca?b"), "n": [1, 1, 1, 1, 5, 1]}
    found = summarise(source, abstain="?", count="n", classes="a,b,c").as_dict()
    assert (found["labels"], found["accuracy"]) == (["a", "b", "c"], 0.8)
    assert found["abstention"]["refusals_as_wrong"] == {"accuracy": 0.4}


def test_a_refusal_that_was_not_announced_points_to_the_option():
    with pytest.raises(ValueError, match="--abstain"):
        summarise(REFUSING, positive="yes", score="")
    many = {"actual": ["yes", "no"] * 20, "predicted": ["yes", "no"] * 15 + ["REFUSED"] * 10}
    assert "--abstain" in doubts(summarise(many, positive="yes"))
    with pytest.raises(ValueError, match="nothing but refusals"):
        summarise({"actual": [1], "predicted": [None]}, abstain="")


WRONG = 'actual,score,=text\n1,0.4,"a,\nb"\n1,0.9,right\n0,0.95,=1+1\n1,0.1,-1.5\n0,0.7,@卵\n'


def mistakes(source, out, *options):
    assert main(["report", source, "--mistakes", str(out), *options]) == 0
    with out.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file))


def test_mistakes_are_whole_rows_of_text_with_the_most_confident_first(save, tmp_path, monkeypatch):
    expected = [
        ["actual", "score", "'=text", "source_row"],
        ["0", "0.95", "'=1+1", "4"],
        ["1", "0.1", "-1.5", "5"],
        ["0", "0.7", "'@卵", "6"],
        ["1", "0.4", "a,\nb", "2"],
    ]
    assert mistakes(save(WRONG), tmp_path / "out.csv") == expected
    with open(save(WRONG), encoding="utf-8") as piped:  # noqa: PTH123
        monkeypatch.setattr(sys, "stdin", piped)
        assert mistakes("-", tmp_path / "out.csv") == expected


def test_mistakes_of_many_classes_follow_the_confidence_once_for_each_row(save, tmp_path):
    text = "actual,predicted,confidence,n\na,b,0.5,3\nb,c,0.9,1\nc,a,1,0\nc,,,1\na,a,1,1\n"
    options = "--classes", "a,b,c", "--count", "n", "--abstain", ""
    assert [row[-1] for row in mistakes(save(text), tmp_path / "o.csv", *options)[1:]] == ["3", "2"]


def test_mistakes_never_overwrite_data(save, tmp_path, capsys):
    earlier = tmp_path / "earlier.csv"
    mistakes(save(WRONG), earlier)
    before = {path: path.read_bytes() for path in (earlier, tmp_path / "data.csv")}
    for source, out in (earlier, earlier), (earlier, tmp_path / "data.csv"):
        assert main(["report", str(source), "--mistakes", str(out)]) == 2
        assert "would overwrite" in capsys.readouterr().err
    assert before == {path: path.read_bytes() for path in before}


def test_two_columns_of_groups_blank_cells_and_versions(save):
    text = "actual,predicted,v,site\n1,1,1.1,x\n1,0,1.10,x\n0,1,1.1,X\n0,0,1.1,\n"
    report = summarise(save(text), group=["v", "site"])
    totals = {name: cm.total for name, cm in report.groups.items()}
    assert totals == {"1.1 / x": 2, "1.10 / x": 1, "1.1 / (blank)": 1}
    assert "Row 5, column D" in doubts(report)


def test_codes_that_agree_only_as_numbers_are_never_merged_in_silence():
    codes = {"actual": ["07", "7", "8", "9"] * 3, "predicted": ["7", "07", "8", "9"] * 3}
    assert summarise(codes).matrix.accuracy == 0.5
    stripped = summarise({"actual": ["07", "08", "09"] * 3, "predicted": [7, 8, 9] * 3})
    assert stripped.matrix.accuracy == 1 and "'07', '7' are the same number" in doubts(stripped)
    two = {"actual": ["07", "7", "07", "7"], "predicted": ["07", "07", "7", "7"]}
    assert summarise(two, classes="07,7", positive="7").matrix == ONE_EACH


def test_a_rare_class_can_be_named():
    source = {"actual": list("ab" * 10 + "c"), "predicted": list("ab" * 10 + "a")}
    with pytest.raises(ValueError, match="--classes"):
        summarise(source)
    assert summarise(source, classes="a, B,c").matrix.accuracy == 20 / 21
    with pytest.raises(ValueError, match=r"Position 20.*'c' is not among"):
        summarise(source, classes=["a", "b", "d"])


def test_a_confidence_that_rounding_took_past_1_is_still_one():
    source = {"actual": [1, 0, 1, 0] * 3, "predicted": [1, 0, 0, 1] * 3}
    source["score"] = [1.0000001, 0.9, 0.6, 0.55] * 3
    assert "--confidence" in doubts(summarise(source))
    report = summarise(source, confidence="score")
    assert report.curve.roc_auc == 0.75 and report.calibration


def test_repeated_examples_are_pointed_out_and_repeated_sites_are_not():
    source = {"actual": [1, 0, 0] * 20, "predicted": [1, 0, 1] * 20}
    repeated = doubts(summarise(source | {"rowIndex": [*range(15)] * 4}))
    assert "'rowIndex' names only 15 examples in 60 rows" in repeated and "too narrow" in repeated
    assert doubts(summarise(source | {"site_id": [*range(20)] * 3, "id": range(60)})) == ""


def test_twin_columns_are_one_unless_they_differ(save):
    assert summarise(save("score,actual,score\n0.9,1,0.9\n0.2,0,0.2\n")).curve.roc_auc == 1
    with pytest.raises(ValueError, match="Row 3: columns A, C are both named 'score'"):
        summarise(save("score,actual,score\n0.9,1,0.9\n0.2,0,0.3\n"))


@pytest.mark.parametrize("text", ["1,0.9\n0,0.2\n", "cat,dog\ncat,cat\n"])
def test_a_file_without_a_header_is_told_to_add_one(save, text):
    with pytest.raises(ValueError, match="no header: add a first row"):
        summarise(save(text))


def test_a_missing_calibration_is_explained():
    source = {"actual": [1, 0, 1], "predicted": [1, 0, 1], "score": ["inf", 0.2, 0.7]}
    assert "infinite" in doubts(summarise(source))
    assert "no calibration" in str(summarise(source | {"score": [90, 20, 70]}))


@pytest.mark.parametrize(
    ("row", "words"),
    [
        ("," * 5001, "Line 3 of data.gz is longer than the limit"),
        ('1,1,"' + "x" * 1001 + '"', "Row 3 has a cell longer than the limit of 1,000 char"),
        ("," * 500, "more than the limit of 500 cells"),
    ],
    ids=["line", "cell", "cells"],
)
def test_past_a_limit_the_limit_is_named(tmp_path, monkeypatch, row, words):
    monkeypatch.setattr(delimited, "LONGEST_LINE", 5000)
    monkeypatch.setattr(delimited, "LONGEST_CELL", 1000)
    monkeypatch.setattr(sheets, "MOST_COLUMNS", 500)
    start = "actual,predicted,note\n1,1,a\n"
    (tmp_path / "data.gz").write_bytes(gzip.compress(f"{start}{row}\n".encode()))
    with pytest.raises(ValueError, match=words):
        summarise(tmp_path / "data.gz")
    many_lines = io.BytesIO((start + "0,0,b\r" * 2000).encode())
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(many_lines))
    assert summarise("-").matrix.total == 2001
