import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import prfkit as pk
from prfkit.cli import lab, main

SAMPLES = Path(__file__).parent / "files" / "samples"
EXPECTED = json.loads((SAMPLES / "expected.json").read_text(encoding="utf-8"))
CLEAN = SAMPLES / "clean.csv"


@pytest.fixture
def run(capsys):
    def run(*arguments):
        try:
            status = main([str(argument) for argument in arguments])
        except SystemExit as stop:
            status = stop.code
        return status, *capsys.readouterr()

    yield run
    pk.set_language("en")


@pytest.mark.parametrize("name", EXPECTED)
def test_each_sample(run, name):
    expected = EXPECTED[name]
    status, out, err = run("report", SAMPLES / name, "--json", *expected["args"])
    if "counts" in expected:
        assert (status, err) == (0, "")
        assert expected["counts"].items() <= json.loads(out).items()
    else:
        assert (status, out) == (2, "")
        assert all(word in err for word in expected["error_names"])


def test_json_is_strict_and_has_null_for_undefined(run):
    _, out, _ = run("report", CLEAN, "--json", "--threshold", "inf")
    found = json.loads(out, parse_constant=pytest.fail)
    assert (found["precision"], found["mcc"], found["f1"]) == (None, None, 0)


@pytest.mark.parametrize("threshold", ["0.3", "0,3", "30%"])
def test_a_threshold_is_written_like_a_score(run, threshold):
    assert json.loads(run("report", CLEAN, "--json", "--threshold", threshold)[1])["tp"] == 5


@pytest.mark.parametrize(
    "arguments",
    [
        [],
        ["report"],
        ["report", "missing.csv"],
        ["report", SAMPLES],
        ["report", CLEAN, "--threshold", "nan"],
        ["report", CLEAN, "--positive", "yes"],
        ["report", CLEAN, "--lang", "fr"],
        ["lab", CLEAN],
    ],
)
def test_bad_input_gives_status_2_and_only_a_message(run, arguments):
    status, out, err = run(*arguments)
    assert (status, out) == (2, "") and err.splitlines()[-1].startswith("prfkit")


def test_html_replaces_an_earlier_page_and_goes_with_json(run, tmp_path):
    page = tmp_path / "report.html"
    assert run("report", CLEAN, "--score", "", "--html", page)[0] == 0
    status, out, _ = run("report", CLEAN, "--html", page, "--json", "--lang", "ja")
    assert (status, json.loads(out)["tp"]) == (0, 4)
    html = page.read_text(encoding="utf-8")
    assert '<html lang="ja">' in html and "混同行列" in html


@pytest.mark.parametrize(("flag", "name"), [("--html", "index.html"), ("--mistakes", "wrong.csv")])
def test_only_an_unchanged_output_is_replaced(run, tmp_path, flag, name):
    path = tmp_path / name
    report = "report", CLEAN, "--score", "", flag, path
    path.write_bytes(b"<!DOCTYPE html>\nMine")
    assert run(*report)[0] == 2 and path.read_bytes() == b"<!DOCTYPE html>\nMine"
    path.unlink()
    assert run(*report)[0] == 0
    path.write_bytes(annotated := path.read_bytes() + b"my note")
    status, _, err = run(*report)
    assert status == 2 and name in err and path.read_bytes() == annotated

    (tmp_path / ".prfkit-report").unlink()  # as an earlier release left it
    status, _, err = run(*report)
    (copy,) = (tmp_path / ".prfkit-kept").iterdir()
    assert status == 0 and str(copy) in err and copy.read_bytes() == annotated != path.read_bytes()


def test_html_never_overwrites_data(run, tmp_path):
    source, other = (Path(shutil.copy(CLEAN, tmp_path / name)) for name in ("a.html", "b.csv"))
    os.link(source, tmp_path / "link.html")
    for target in (source, other, tmp_path / "link.html"):
        status, _, err = run("report", source, "--html", target)
        assert status == 2 and "would overwrite" in err
        assert target.read_bytes() == CLEAN.read_bytes()


def test_html_in_a_missing_folder(run, tmp_path):
    status, _, err = run("report", CLEAN, "--score", "", "--html", tmp_path / "no" / "a.html")
    assert status == 2 and "cannot be written" in err


def test_a_label_typed_in_an_ascii_locale(run):
    label = "ゆで卵".encode().decode("ascii", "surrogateescape")
    _, out, _ = run("report", SAMPLES / "japanese_excel_cp932.csv", "--json", "--positive", label)
    assert json.loads(out)["tp"] == 4


def test_help_and_version(run):
    assert run("--version") == (0, f"prfkit {pk.__version__}\n", "")
    assert "the column of true labels" in run("report", "--help")[1]
    assert "正解ラベルの列" in run("report", "--help", "--lang", "ja")[1]
    assert "混同行列" in run("--lang", "ja", "report", CLEAN)[1]


def test_lab_fills_its_default_folder_and_passes_arguments_on(run, tmp_path, monkeypatch):
    served = []
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(lab, "serve", lambda *arguments: served.append(arguments))
    assert run("lab", "--", "--port", "9000", "--help")[0] == 0
    assert served == [(Path("prfkit-notebooks"), ["--port", "9000", "--help"])]
    assert (tmp_path / "prfkit-notebooks" / lab.FIRST_LESSON).is_file()


def test_a_report_survives_a_terminal_without_japanese_and_loads_no_large_library():
    command = [sys.executable, "-X", "importtime", "-m", "prfkit", "report", CLEAN, "--lang", "ja"]
    environment = os.environ | {"PYTHONIOENCODING": "ascii"}
    done = subprocess.run(command, env=environment, capture_output=True, encoding="utf-8")
    assert done.returncode == 0 and "TP = 4" in done.stdout
    loaded = {line.split("|")[-1].strip() for line in done.stderr.splitlines()}
    assert "numpy" in loaded and not loaded & {
        "sklearn",
        "matplotlib",
        "openpyxl",
        "polars",
    }


@pytest.mark.parametrize("name", ["report.pdf", "report.DOCX"])
def test_html_under_another_formats_name_is_refused_with_advice(run, tmp_path, name):
    status, _, err = run("report", CLEAN, "--html", tmp_path / name)
    assert status == 2 and "report.html" in err and "print it" in err
    assert list(tmp_path.iterdir()) == []


def test_a_failed_write_leaves_the_earlier_page_whole(run, tmp_path, monkeypatch):
    def fill_the_disk(path, content):
        path.write_text("half", encoding="utf-8")
        raise OSError(28, "No space left on device")

    page = tmp_path / "report.html"
    assert run("report", CLEAN, "--score", "", "--html", page)[0] == 0
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    monkeypatch.setattr(Path, "write_bytes", fill_the_disk)
    status, _, err = run("report", CLEAN, "--score", "", "--html", page)
    assert status == 2 and "No space" in err
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_a_column_is_named_once(run):
    status, _, err = run("report", CLEAN, "--pred", "y_pred", "--pred", "y_score")
    assert status == 2 and "--against" in err.splitlines()[-1]
    assert run("report", CLEAN, "--pred", "y_pred", "--pred", "y_pred")[0] == 0


def test_a_message_names_the_flag_in_a_terminal_and_the_keyword_in_python(run, language):
    eggs = SAMPLES / "japanese_excel_cp932.csv"
    said = run("report", eggs, "--lang", language)[2]
    assert "--positive" in said and "positive=" not in said
    with pytest.raises(ValueError, match="positive=") as caught:
        pk.report.summarise(eggs)
    assert "--" not in str(caught.value)


def test_the_options_reach_the_report(run):
    options = "--flip-scores --fp-cost 1 --fn-cost 2,5 --prevalence 1% --json".split()  # noqa: SIM905
    found = json.loads(run("report", CLEAN, *options)[1])
    assert (found["cost"]["total"], found["roc_auc"]) == pytest.approx((6, 1 / 6))
    assert found["at_prevalence"]["prevalence"] == pytest.approx(0.01)


def test_lab_takes_a_port(run, tmp_path, monkeypatch):
    served = []
    monkeypatch.setattr(lab, "serve", lambda _folder, arguments: served.extend(arguments))
    assert run("lab", "--port", "9000", tmp_path, "--no-browser", "--", "--debug")[0] == 0
    assert served == ["--port=9000", "--no-browser", "--debug"]
    assert run("lab", "--port", "90000")[0] == 2


@pytest.mark.parametrize("name", ["prfkit-notebooks", "my course"])
@pytest.mark.parametrize("inside", [".", "ja", "solutions"])
def test_lab_run_inside_a_copy_serves_that_copy(run, tmp_path, monkeypatch, name, inside):
    served, copy = [], tmp_path.resolve() / name
    monkeypatch.setattr(lab, "serve", lambda folder, _arguments: served.append(folder))
    run("lab", copy)
    monkeypatch.chdir(copy / inside)
    assert "new files: 0" in run("lab")[1] and served == [copy, copy]
