"""A file that cannot be read for certain gets one line that names the cause."""

import bz2
import gzip
import zipfile

import pytest

import prfkit as pk
from prfkit.files import formats

GOOD = "label,predicted,score\n1,1,0.9\n0,0,0.2\n1,0,0.4\n"
LONG = "label,predicted,score\n" + "1,1,0.9\n0,0,0.2\n" * 1000
FAULTS = {
    "empty label": (GOOD + ",1,0.5\n", "Row 5, column A", "empty"),
    "empty score": (GOOD + "1,1, \n", "Row 5, column C", "empty"),
    "short row": (GOOD + "1,1\n", "Row 5, column C", "empty"),
    "long row": (GOOD + "1,1,0,5\n", "Row 5", "more cells"),
    "late long row": (LONG + "1,1,0,5,5,5\n", "Row 2002", "more cells"),
    "ditto marks": ('label,score,note\n1,0.9,a\n0,0.2,"\n1,0.4,"\n', "Row 3", "quotation mark"),
    "inches": ('label,score,note\n1,0.9,"5 in\n0,0.2,a "big" one\n', "Row 2", "quotation mark"),
    "endless line": ("," * 100_001, "limit"),
    "list": ('{"label": ["a"], "pred": "a"}\n' * 2, "Record 1", "is a list"),
    "error as a label": ("label,predicted\nok,#N/A\n", "Row 2, column B", "#N/A"),
    "nan": (GOOD + "1,1,NaN\n", "Row 5, column C", "'NaN'"),
    "underscore": (GOOD + "1,1,1_0\n", "'1_0'"),
    "power": (GOOD + "1,1,10²\n", "'10²'"),
    "third label first": (GOOD.replace("1,1,", "1,l,"), "Row 2, column B", "'l'", "classes="),
    "NA as third label": (GOOD + "NA,1,0.5\n", "Row 5, column A", "'NA'"),
    "other labels": ("label,predicted\n0,-1\n1,1\n", "'label': '0', '1'", "'-1'"),
    "second header": (GOOD + GOOD, "Row 5"),
    "total": (GOOD + "Total,1,1.5\n", "Row 5, column A", "'Total'"),
    "late fault": (LONG + "\n1,1,x\n", "Row 2003, column C"),
    "rows above count": ("Title\n\n" + GOOD + "\n1,1,x\n", "Row 8, column C"),
    "sep line does not count": ("sep=,\n" + GOOD + "1,1,x\n", "Row 5, column C"),
    "two lines are one row": ('label,score,note\n1,0.5,"a\nb"\n1,x,c\n', "Row 3, column B"),
    "open quote": ('label,score,note\n1,0.5,"a\n0,0.2,b\n', "Row 2", "quotation mark"),
    "scores as predictions": ("label,prediction\n1,1\n0,0\n0,0.5\n", "'0.5'", "score="),
    "thousands or decimals": ('label,score\n1,987\n0,"1,234"\n', "Row 3", "thousands"),
    "German thousands": ("label;score\n1;987\n0;1.234\n", "Row 3", "thousands"),
    "point among commas": ("label\tscore\n1\t1.234\n0\t0,5\n", "Row 2", "thousands"),
    "no truth": ("ill,score\n1,0.9\n", "'ill', 'score'", "truth="),
    "only truth": ("label,p\n1,0.9\n", "'label', 'p'", "pred= or score="),
    "only an index beside it": (",score\n0,0.9\n1,0.2\n", "are 'score'", "truth="),
    "no header": ("1,0.9\n0,0.2\n", "no header", "truth="),
    "several fit": ("truth,actual,score\n1,1,0.9\n", "A ('truth'), B ('actual')", "truth="),
    "one name twice": ("label,score,score\n1,1,0.9\n", "different names"),
    "header alone": ("label,score\n,\n", "no rows"),
    "empty": ("", "empty"),
    "blank": ("\ufeff\n \n", "empty"),
    "control codes": (GOOD + "1,1,\x1b[2J\n", r"\x1b[2J"),
    "pdf": (b"%PDF-1.7\n", "PDF", "CSV"),
    "xls": (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", ".xls", "xlsx"),
    "cut-off gzip": (gzip.compress(LONG.encode())[:-20], "damaged"),
    "gzip twice": (gzip.compress(gzip.compress(GOOD.encode())), "archive"),
    "bzip2": (bz2.compress(GOOD.encode()), "archive"),
    "cut-off JSON array": ('[{"label": 1, "score": 0.5},', "Record 2", "cut off"),
    "cut-off JSON line": ('{"label": 1, "score": 0.5}\n{"label": 1, "sc', "Record 2"),
    "null in JSON": ('{"label": 1, "score": 1}\n{"label": null}', "Record 2, column 'label'"),
    "cut-off Parquet": (b"PAR1\x15\x04abc", "damaged"),
    "words and codes": ("label,predicted\n" + "yes,1\nno,0\n" * 20, "'no'"),
    "two codings": ("label,predicted\n" + "1,1\n0,-1\n" * 20, "'-1'"),
    "many gaps": (LONG + "NA,NA,0.5\n" * 300, "Row 2002", "'NA'"),
    "whole scores as predictions": (
        "label,predicted\n" + "".join(f"{n % 2},{n % 50}\n" for n in range(999)),
        "score=",
    ),
    "IDs as labels": ("label,score\n" + "".join(f"e{n},1\n" for n in range(1001)), "an ID"),
    "picture": (b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "not a text table"),
    "cut-off workbook": (b"PK\x03\x04abc", "damaged"),
}


def refusal(path, **options):
    with pytest.raises(ValueError) as caught:
        pk.read_predictions(path, **options)
    assert "\n" not in str(caught.value)
    return str(caught.value)


@pytest.fixture
def path(tmp_path):
    return tmp_path / "data.csv"


@pytest.mark.parametrize("fault", FAULTS)
def test_the_cause_is_named(path, fault):
    content, *words = FAULTS[fault]
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    message = refusal(path)
    assert [word for word in words if word not in message] == [], message


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"truth": "ill"}, "no column 'ill'"),
        ({"truth": "label", "pred": "label"}, "against itself"),
        ({"encoding": "klingon"}, "as klingon"),
        ({"encoding": "hex"}, "as hex"),
        ({"encoding": "utf-32"}, "cannot be read as utf-32"),
    ],
)
def test_a_wrong_option_is_named(path, options, words):
    path.write_text(GOOD, encoding="utf-8")
    assert words in refusal(path, **options)


def test_a_missing_file_and_a_folder(path):
    assert "no file" in refusal(path)
    assert "is a folder" in refusal(path.parent)


def test_an_archive_that_is_no_workbook(path):
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("data.csv", GOOD)
    assert "CSV or xlsx" in refusal(path)


def test_too_large_on_disk(path):
    with path.open("wb") as file:
        file.truncate(500_000_001)
    assert "500 MB" in refusal(path)


def test_too_large_unpacked(path, monkeypatch):
    monkeypatch.setattr(formats, "MOST_BYTES", 1_000_000)
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", b" " * 1_000_001)
    assert path.stat().st_size < 10_000 and "limit" in refusal(path)


def test_the_message_is_in_the_readers_language(path):
    path.write_text(GOOD + "1,1,\n", encoding="utf-8")
    pk.set_language("ja")
    try:
        assert refusal(path).startswith("5 行目、C ('score') 列: セルが空です。")
    finally:
        pk.set_language("en")
