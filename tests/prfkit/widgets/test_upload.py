import datetime
import re

from prfkit import widgets


def send(upload, name, content):
    file = {"name": name, "type": "", "size": len(content), "content": memoryview(content)}
    upload.button.value = ({**file, "last_modified": datetime.datetime(2026, 1, 1)},)


def test_an_upload_asks_for_what_it_cannot_know(language, no_missing_glyphs):
    upload = widgets.upload()
    assert "TP 13 · FP 5 · FN 11 · TN 171" in upload.text
    send(upload, "<b>.csv", b"lab,model\n<i>,<i>\n<i>,ok\nok,ok\n")
    assert "TP" not in upload.text
    assert "'lab', 'model'" in upload.text
    upload.controls["truth"].value, upload.controls["pred"].value = "lab", "model"
    assert upload.report.value == ""
    upload.controls["positive"].value = "<i>"
    assert "TP 1 · FP 0 · FN 1 · TN 1" in upload.text
    assert "&lt;i&gt;" in upload.report.value
    assert not re.search("<[bi]>", upload.report.value + upload._status.value)


def test_a_second_upload_forgets_the_first():
    upload = widgets.upload()
    send(upload, "first.csv", b"y_true,y_pred\n1,1\n0,1\n")
    assert "TP 1 · FP 1" in upload.text
    send(upload, "paper.pdf", b"%PDF-1.7\n")
    assert "PDF" in upload.text
    assert upload.report.value == ""


def test_the_stored_output_is_a_still_picture_and_always_the_same(language, monkeypatch):
    outputs = []
    monkeypatch.setattr("IPython.display.publish_display_data", outputs.append)
    widgets.upload()._ipython_display_()
    widgets.upload()._ipython_display_()
    for widget in outputs[1::2]:
        del widget["application/vnd.jupyter.widget-view+json"]
    assert outputs[:2] == outputs[2:]
    still = outputs[0]["text/html"]
    assert re.search('<img src="data:image/png[^>]* alt="[^"]*TP 13', still)
    assert {"en": "Run this cell", "ja": "このセルを実行"}[language] in still
