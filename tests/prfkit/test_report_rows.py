"""Two files, refusals, the list of mistakes, and groups."""

import csv
import re
import sys

import pytest

import prfkit as pk
from prfkit.cli import main
from prfkit.report import summarise

ONE_EACH = pk.ConfusionMatrix(tp=1, fp=1, fn=1, tn=1)
LABELS = "id,label,site\nd,0,x\nc,0,y\nb,1,x\na,1,y\n"


@pytest.fixture
def save(tmp_path):
    def save(text, name="data.csv"):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return str(tmp_path / name)

    return save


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
    assert (report.matrix, report.data.notes) == (ONE_EACH, [])
    assert report.as_dict()["groups"]["y"].items() >= {"tp": 1, "fp": 1, "fn": 0, "tn": 0}.items()


def test_labelled_examples_without_a_prediction_stop_unless_that_is_meant(save, capsys):
    said, labels = (
        save("id,predicted\n9.0,1\n２,0\n1.0,1\n"),
        save("id,ill\n1,1\n2,1\n7,0\n", "y.csv"),
    )
    command = ["report", said, "--truth-from", labels, "--id", "id"]
    assert main(command) == 2
    assert re.search(r"'7' \(1 in all\).*--subset", capsys.readouterr().err)
    assert main([*command, "--subset"]) == 0
    with pytest.raises(ValueError, match="subset=True"):
        summarise(said, truth_from=labels, id="id")
    report = summarise(said, truth_from=labels, id="id", subset=True)
    assert report.matrix == pk.ConfusionMatrix(tp=1, fp=0, fn=1, tn=0)
    assert "'9'" in str(report) and "'7'" in str(report)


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
        summarise(
            save("id,predicted\n" + said),
            truth_from=save(labels, "labels.csv"),
            id="id",
            subset=True,
        )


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
    assert "'old' is better" in found["comparisons"][0]["conclusion"][1]


def test_refusals_among_many_classes_and_counts():
    source = {"actual": list("abcabc"), "predicted": list("abca?b"), "n": [1, 1, 1, 1, 5, 1]}
    found = summarise(source, abstain="?", count="n", classes="a,b,c").as_dict()
    assert (found["labels"], found["accuracy"]) == (["a", "b", "c"], 0.8)
    assert found["abstention"]["refusals_as_wrong"] == {"accuracy": 0.4}


def test_a_refusal_that_was_not_announced_points_to_the_option():
    with pytest.raises(ValueError, match="abstain="):
        summarise(REFUSING, positive="yes", score="")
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
    for source in before:
        out = tmp_path / "data.csv"
        assert main(["report", str(source), "--mistakes", str(out)]) == 2
        assert "would overwrite" in capsys.readouterr().err
    assert before == {path: path.read_bytes() for path in before}


def test_two_columns_of_groups_blank_cells_and_versions(save):
    text = "actual,predicted,v,site\n1,1,1.1,x\n1,0,1.10,x\n0,1,1.1,X\n0,0,1.1,\n"
    report = summarise(save(text), group=["v", "site"])
    totals = {name: x.matrix.total for name, x in report.model.by_group.items()}
    assert totals == {"1.1 / x": 2, "1.10 / x": 1, "1.1 / (blank)": 1}
    assert "Row 5, column D" in str(report)
