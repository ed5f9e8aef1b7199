"""An ordinary file gives the same result as a clean one."""

import csv
import io
import re
import zipfile
from pathlib import Path

import numpy as np
import pytest
from openpyxl import Workbook

import prfkit as pk
from prfkit.files import column_names

SAMPLES = Path(__file__).parent / "samples"
CLEAN = (SAMPLES / "clean.csv").read_text(encoding="utf-8")
ROWS = [line.split(",") for line in CLEAN.splitlines()]
TRUTH = [1, 1, 0, 1, 1, 0, 1, 1, 0, 0, 0, 0]
PRED = [1, 1, 1, 1, 1, 0, 0, 0, 0, 0, 0, 0]
SCORES = [0.95, 0.9, 0.8, 0.7, 0.5, 0.45, 0.3, 0.25, 0.2, 0.1, 0.05, 0.001]
FULL_WIDTH = str.maketrans("0123456789.", "０１２３４５６７８９．")

pytestmark = pytest.mark.filterwarnings("error::UserWarning")


@pytest.fixture
def read(tmp_path):
    def read(text, saved_as="utf-8", **options):
        (tmp_path / "data.csv").write_bytes(text.encode(saved_as))
        return pk.read_predictions(tmp_path / "data.csv", **options)

    return read


def assert_clean(data):
    assert data.y_true.tolist() == TRUTH
    assert data.y_pred.tolist() == PRED
    assert data.y_score.tolist() == SCORES


def table(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


SAVED = {
    "semicolons": CLEAN.replace(",", ";"),
    "tabs": CLEAN.replace(",", "\t"),
    "bars": CLEAN.replace(",", "|"),
    "sep line": "sep=;\r\n" + CLEAN.replace(",", ";"),
    "sep line after a BOM": "\ufeffsep=:\n" + CLEAN.replace(",", ":"),
    "quotes after a BOM": "\ufeff" + table(ROWS, quoting=csv.QUOTE_ALL),
    "old Mac line ends": CLEAN.replace("\n", "\r"),
    "doubled line ends": CLEAN.replace("\n", "\r\r\n"),
    "no last line end": CLEAN.rstrip(),
    "DOS end mark": CLEAN + "\x1a",
    "spaces": CLEAN.replace(",", " , "),
    "decimal commas": CLEAN.replace(",", ";").replace(".", ","),
    "quoted decimal commas": table([cell.replace(".", ",") for cell in row] for row in ROWS),
    "titles with commas": "a, b\nc, d\n" + CLEAN.replace(",", ";").replace(".", ","),
    "title that is a column name": "Score\nLabel,eggs,\n\n" + CLEAN,
    "full width": CLEAN.translate(FULL_WIDTH),
    "empty rows": CLEAN.replace("\n", "\n,,\n\n , ,\n"),
    "empty columns": table(["", row[0], "", *row[1:], ""] for row in ROWS),
    "index column": table([n or "", *row] for n, row in enumerate(ROWS)),
    "other column": table([*row, 'a; "b"\nc; d, e'] for row in ROWS),
    "long documents": table([*row, "word " * 30_000] for row in ROWS),
    "headers in any case": CLEAN.replace(
        "y_true,y_pred,y_score", "Y True, ＰＲＥＤＩＣＴＥＤ,確率"
    ),
    "typed labels": CLEAN.replace("1,1,", "TRUE,1.0,").replace("0,0,", "false\u200b,０,"),
}


@pytest.mark.parametrize("way", SAVED)
def test_a_way_of_saving_changes_nothing(read, way):
    assert_clean(read(SAVED[way]))


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-32", "cp932"]
)
def test_an_encoding_changes_nothing(read, encoding):
    assert_clean(read(CLEAN.replace("y_true,y_pred,y_score", "実際,予測,スコア"), encoding))


@pytest.mark.parametrize(
    ("yes", "no", "encoding"),
    [
        ("détecté!x", "négatif", "cp1252"),
        ("gefährlich", "Übel", "cp1252"),
        ("won’t", "will", "cp1252"),
        ("陽性", "陰性", "cp932"),
        ("ﾖｳｾｲ", "ｲﾝｾｲ", "cp932"),
        ("A判定", "B判定", "cp932"),
    ],
)
def test_legacy_encodings_are_told_apart(read, yes, no, encoding):
    data = read(f"actual,predicted\n{yes},{no}\n{no},{no}\n", encoding)
    assert (data.y_true.tolist(), data.table.encoding) == ([yes, no], encoding)


@pytest.mark.parametrize(("yes", "no"), [("+", "-"), ("£5", "€5"), ("✓", "✗"), ("良", "悪")])
@pytest.mark.parametrize("rows", [1, 30])
def test_a_wrong_guess_of_the_encoding_would_garble_both_columns_alike(read, yes, no, rows):
    data = read("actual,predicted\n" + f"{yes},{no}\n{no},{no}\n" * rows)
    assert (data.y_true == data.y_pred).tolist() == [False, True] * rows


def test_a_choice_of_encoding_is_stated_and_can_be_overruled(read):
    assert "read as cp1252" in repr(read("actual,predicted\nnégatif,positif\n", "cp1252"))
    assert read("正解,予測\n良,悪\n", "euc_jp", encoding="euc_jp").y_true.tolist() == ["良"]


def test_the_encoding_fits_the_end_of_a_long_file_too(read):
    data = read("actual,predicted\n" + "ok,ok\n" * 200_000 + "不良,ok\n", "cp932")
    assert (len(data.y_true), data.y_true[-1]) == (200_001, "不良")


@pytest.mark.parametrize(
    ("cells", "scores"),
    [
        (["90%", "0,7 %", "５７％", "0.5"], [0.9, 0.007, 0.57, 0.5]),
        (["1E-3", "1,5e2", "−2", "-inf"], [0.001, 150, -2, float("-inf")]),
        (["1,234", "0,5"], [1.234, 0.5]),
        (["1.234", "7"], [1.234, 7]),
        (["0.1", "0.10000000000000002"], [0.1, 0.10000000000000002]),
    ],
)
def test_scores_are_exact(read, cells, scores):
    text = "label\tscore\n" + "".join(f"1\t{cell}\n" for cell in cells)
    assert read(text, "utf-8-sig").y_score.tolist() == scores


def test_text_labels_keep_their_first_spelling():
    data = pk.read_predictions(SAMPLES / "typed_labels_bom.csv")
    assert data.y_true.tolist() == ["yes" if label else "NO" for label in TRUTH]
    assert data.y_score is None
    cm = pk.ConfusionMatrix.from_predictions(data.y_true, data.y_pred, pos_label="yes")
    assert cm == pk.ConfusionMatrix(tp=4, fp=1, fn=2, tn=5)


@pytest.mark.parametrize("word", ["None", "NA", "nan", "null", "True", "0"])
def test_any_word_can_be_one_of_two_labels(read, word):
    assert read(f"truth,prediction\n{word},fake\nfake,fake\n").y_true.tolist() == [word, "fake"]


def test_a_named_column_is_not_also_found_for_another_role(read):
    data = read("label,prediction\n1,0.9\n0,0.2\n", score="Prediction")
    assert data.y_pred is None and data.y_score.tolist() == [0.9, 0.2]


def test_a_column_can_be_left_out():
    data = pk.read_predictions(SAMPLES / "clean.csv", score="")
    assert data.y_score is None


def test_column_names_need_not_be_recognised(tmp_path):
    assert column_names(SAMPLES / "french_excel_cp1252.csv") == ["Réel", "Prédit"]
    path = tmp_path / "data.csv"
    path.write_text("My test\nModel;A\n\n;ill;p\n0;1;0,5\n1;0;0,2\n", encoding="utf-8")
    assert column_names(path) == ["ill", "p"]


def test_a_row_may_lack_unused_cells_or_have_spare_empty_ones(read):
    assert read("label,score,note\n1,0.9,a\n0,0.2\n1,0.4,b,\n").y_true.tolist() == [1, 0, 1]


def test_a_long_file_is_as_exact_as_a_short_one(read):
    scores = np.random.RandomState(0).rand(12_000).tolist()
    rows = [f"{['07', '7', 'x'][n % 3]},{score!r}" for n, score in enumerate(scores)]
    rows[5000:5000] = ["", ","]
    data = read("\n".join(["actual,score", *rows]))
    assert (data.y_score.tolist(), data.y_true.tolist()) == (scores, ["07", "7", "x"] * 4000)
    assert read("\n".join(["actual,score", *rows, "x,90%"])).y_score.tolist() == [*scores, 0.9]


def workbook(path, **sheets):
    book = Workbook()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name == "hidden" else "visible"
        for row in rows:
            sheet.append(row)
    book.save(path)
    return path


def test_the_sheet_with_the_table_is_found_whatever_the_file_is_called(tmp_path):
    typed = [ROWS[0], *zip(map(bool, TRUTH), map(str, PRED), SCORES, strict=True)]
    typed[3] = [*typed[3], None, "a note in the margin"]
    path = workbook(tmp_path / "data.csv", notes=[["a", "b"]] * 30, hidden=ROWS[:3], test=typed)
    data = pk.read_predictions(path)
    assert_clean(data)
    assert (data.table.sheet, data.table.encoding) == ("test", None)


def test_two_sheets_of_predictions_are_ambiguous(tmp_path):
    with pytest.raises(ValueError, match="'train', 'test' with sheet="):
        pk.read_predictions(workbook(tmp_path / "data.xlsx", train=ROWS, test=ROWS))


def test_a_workbook_names_the_faulty_cell(tmp_path):
    rows = [[], [], [None, "label", "score"], [None, 1, 0.5], [], [None, 0, "#N/A"]]
    with pytest.raises(ValueError, match="Row 6, column C"):
        pk.read_predictions(workbook(tmp_path / "data.xlsx", test=rows))


def test_a_wrong_recorded_size_drops_no_rows(tmp_path):
    with (
        zipfile.ZipFile(SAMPLES / "workbook_with_title.xlsx") as source,
        zipfile.ZipFile(tmp_path / "data.xlsx", "w") as copy,
    ):
        for name in source.namelist():
            copy.writestr(name, re.sub(rb'ref="A1:D15"', b'ref="A1:D6"', source.read(name)))
        assert b"A1:D6" in copy.read("xl/worksheets/sheet1.xml")
    assert_clean(pk.read_predictions(tmp_path / "data.xlsx"))
