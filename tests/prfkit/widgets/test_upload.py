import io
import re

import pandas as pd
import pytest

from prfkit import widgets
from prfkit.report import summarise
from prfkit.report.forms import Forms
from prfkit.widgets import picker

GOOD = b"y_true,y_pred\n1,1\n0,1\n1,1\n"


@pytest.fixture
def upload(monkeypatch):
    monkeypatch.setattr(Forms, "html_body", Forms.__str__)  # drawing takes a second each time
    monkeypatch.setattr(picker, "PIECE", 7)
    return widgets.upload()


def send(upload, name, content, size=None, pieces=10_000):
    """Do as the browser does, and give the kernel's last message."""
    asked = []
    upload.button.send = asked.append
    upload.button._receive(None, {"id": name, "name": name, "size": size or len(content)}, [])
    while "start" in asked[-1] and len(asked) <= pieces:
        upload.button._receive(
            None, {"id": name}, [content[asked[-1]["start"] : asked[-1]["stop"]]]
        )
    return asked[-1]


def test_every_control_is_an_option_of_the_report(upload):
    assert upload.controls.keys() <= summarise.__kwdefaults__.keys()


def test_an_upload_asks_for_what_it_cannot_know(language, no_missing_glyphs):
    upload = widgets.upload()
    assert "TP 13 · FP 5 · FN 11 · TN 171" in upload.text
    send(upload, "../<b>.csv", b"lab,model\n<i>,<i>\n<i>,ok\nok,ok\n")
    assert "TP" not in upload.text
    assert "'lab', 'model'" in upload.text
    assert upload.controls["truth"].description in upload.text and "--" not in upload.text
    upload.controls["truth"].value, upload.controls["pred"].value = "lab", "model"
    assert upload.report.value == "" and upload.controls["positive"].description in upload.text
    upload.controls["positive"].value = "<i>"
    assert "TP 1 · FP 0 · FN 1 · TN 1" in upload.text
    assert "&lt;i&gt;" in upload.report.value
    assert not re.search("<[bi]>", upload.report.value + upload._status.value)


@pytest.mark.parametrize(
    ("sent", "words"),
    [
        ({"content": b"%PDF-1.7\n"}, "second is a PDF"),
        ({"content": b""}, "second is empty"),
        ({"content": GOOD + b"1,\n"}, "Row 5"),
        ({"content": b"", "size": 500_000_001}, "limit of 500 MB"),
        ({"content": GOOD, "size": 99}, "could not read the whole file"),
        ({"content": GOOD, "pieces": 2}, "Working"),
    ],
)
def test_one_files_numbers_never_show_for_another(upload, sent, words):
    assert send(upload, "first", GOOD)["done"] and "TP 2 · FP 1" in upload.text
    send(upload, "second", **sent)
    upload.controls["encoding"].value = "utf-8"
    assert words in upload.text and "control" not in upload.text
    assert upload.report.value == ""
    send(upload, "third", GOOD)
    upload.button._receive(None, {"id": "second"}, [b"0,0\n"])  # a piece that came late
    upload.controls["encoding"].value = "utf-8"
    assert upload.text == "third\nTP 2 · FP 1 · FN 0 · TN 0"


def test_scores_that_are_no_probabilities_get_a_threshold(upload):
    send(upload, "a.csv", b"actual,score\n1,89\n0,1\n0,40\n1,55\n")
    assert "TP" not in upload.text and "the 'Threshold' control" in upload.report.value
    upload.controls["threshold"].value = "fifty"
    assert "not a number" in upload.text and upload.report.value == ""
    upload.controls["threshold"].value = "50"
    assert "TP 2 · FP 0 · FN 0 · TN 2" in upload.text
    send(upload, "b.csv", GOOD)
    assert "TP 2 · FP 1" in upload.text


def test_a_workbook_gets_a_sheet_menu(upload):
    with pd.ExcelWriter(file := io.BytesIO()) as book:
        for name, said in {"Train": [1, 1, 0], "Test": [0, 0, 0]}.items():
            pd.DataFrame({"actual": [1, 1, 0], "predicted": said}).to_excel(book, sheet_name=name)
    assert upload.controls["sheet"].layout.display == "none"
    send(upload, "a.xlsx", file.getvalue())
    assert "the 'Sheet' control" in upload.text and upload.controls["sheet"].layout.display is None
    upload.controls["sheet"].value = "Test"
    assert "TP 0 · FP 0 · FN 2 · TN 1" in upload.text


def test_a_message_opens_the_control_that_it_speaks_of(upload):
    assert upload._choices._more.selected_index is None
    send(upload, "a.csv", b"actual,predicted,n\n1,1,5\n0,1,1\n0,0,6\n")
    assert "the 'Count' control" in upload.text and upload._choices._more.selected_index == 0
    upload.controls["count"].value = "n"
    assert "TP 5 · FP 1 · FN 0 · TN 6" in upload.text


def test_the_stored_output_is_a_still_picture_and_always_the_same(language, monkeypatch):
    outputs = []
    monkeypatch.setattr("IPython.display.publish_display_data", outputs.append)
    widgets.upload()._ipython_display_()
    widgets.upload()._ipython_display_()
    for widget in outputs[1::2]:
        del widget["application/vnd.jupyter.widget-view+json"]
    assert outputs[:2] == outputs[2:]
    still = outputs[0]["text/html"]
    assert re.search('<img alt="[^"]*171', still)
    assert {"en": "Run this cell", "ja": "このセルを実行"}[language] in still
