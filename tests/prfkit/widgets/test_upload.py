import html
import re
import subprocess
import sys

import pytest

import prfkit as pk
from prfkit import widgets
from prfkit.report import summarise
from prfkit.report.forms import Forms
from prfkit.widgets import picker

GOOD = b"y_true,y_pred\n1,1\n0,1\n1,1\n"


@pytest.fixture
def upload(monkeypatch):
    monkeypatch.setattr(
        Forms, "html_body", lambda report: html.escape(str(report))
    )  # drawing takes a second each time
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


def test_an_upload_asks_for_what_it_cannot_know(language, upload):
    assert "TP 13 · FP 5 · FN 11 · TN 171" in upload.text
    send(upload, "../<b>.csv", b"lab,model\n<i>,<i>\n<i>,ok\nok,ok\n")
    assert "TP" not in upload.text
    assert "'lab', 'model'" in upload.text
    assert "truth=" in upload.text and "--" not in upload.text
    upload.controls["truth"].value, upload.controls["pred"].value = "lab", "model"
    assert "Save" not in upload.report.value and "positive=" in upload.text
    upload.controls["positive"].value = "<i>"
    assert "TP 1 · FP 0 · FN 1 · TN 1" in upload.text
    assert "positive=&#x27;&lt;i&gt;&#x27;" in upload.report.value
    assert not re.search("<[bi]>", upload.report.value + upload._status.value)


@pytest.mark.parametrize(
    ("sent", "words"),
    [
        ({"content": b"%PDF-1.7\n"}, "second is a PDF"),
        ({"content": b""}, "second is empty"),
        ({"content": GOOD + b"1,\n"}, "Row 5"),
        ({"content": b"", "size": 500_000_001}, "500 MB"),
        ({"content": GOOD, "size": 99}, "could not read the whole file"),
        ({"content": GOOD, "pieces": 2}, "Working"),
    ],
)
def test_one_files_numbers_never_show_for_another(upload, sent, words):
    assert send(upload, "first", GOOD)["done"] and "TP 2 · FP 1" in upload.text
    send(upload, "second", **sent)
    upload.controls["fp_cost"].value = " "
    assert words in upload.text and "TP" not in upload.text + upload.report.value
    send(upload, "third", GOOD)
    upload.button._receive(None, {"id": "second"}, [b"0,0\n"])  # a piece that came late
    upload.controls["fp_cost"].value = " "
    assert upload.text == "third\nTP 2 · FP 1 · FN 0 · TN 0"


def test_scores_that_are_no_probabilities_get_a_threshold(upload):
    send(upload, "a.csv", b"actual,score\n1,89\n0,1\n0,40\n1,55\n")
    assert "TP" not in upload.text and "threshold=" in upload.report.value
    upload.controls["threshold"].value = "fifty"
    assert "fifty" in upload.text and "TP" not in upload.report.value
    upload.controls["threshold"].value = "50"
    assert "TP 2 · FP 0 · FN 0 · TN 2" in upload.text
    send(upload, "b.csv", GOOD)
    assert "TP 2 · FP 1" in upload.text


def test_the_call_that_is_shown_makes_the_same_report(upload, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "it's 卵.csv").write_bytes(content := b"lab,risk,pred\nill,0.4,ok\nok,0.2,ok\n")
    send(upload, "it's 卵.csv", content)
    chosen = {"truth": "lab", "pred": "", "score": "risk", "positive": "ill", "threshold": "0,3"}
    for keyword, value in (chosen | {"fp_cost": "1", "fn_cost": "5"}).items():
        upload.controls[keyword].value = value
    call = html.unescape(re.search("<pre.*?>(.*?)</pre>", upload.report.value)[1])
    report = eval(call, {"pk": pk})
    assert (report.matrix.tp, report.as_dict()["cost"]["fn_cost"]) == (1, 5)
    assert str(report).partition("\n")[2] in html.unescape(upload.report.value)


def test_an_option_without_a_control_comes_with_the_call_to_add_it_to(upload):
    send(upload, "a.csv", b"actual,predicted,n\n1,1,5\n0,1,1\n0,0,6\n")
    assert "count=" in upload.text and "summarise('a.csv')" in html.unescape(upload.report.value)


def test_an_explorer_loads_neither_the_reader_nor_the_report_nor_pandas():
    code = "import sys, prfkit as pk; pk.widgets.egg_game(); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True, timeout=120).split()
    assert "prfkit.widgets" in loaded
    assert not {"pandas", "prfkit.files", "prfkit.report"} & set(loaded)


@pytest.mark.slow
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


def test_a_menu_that_is_left_alone_says_so():
    menu = pk.widgets.upload().controls["truth"]
    assert menu.label == "(automatic)"
    menu.index, menu.index = 1, 0
    assert menu.label == "(automatic)"
