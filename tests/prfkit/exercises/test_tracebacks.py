import pytest
from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.capture import capture_output

import prfkit as pk
from prfkit.exercises import record


@pytest.fixture
def notes():
    """Run a cell as a notebook would, and give what was shown under its error."""
    shell = InteractiveShell.instance()
    shell.run_line_magic("load_ext", "prfkit.exercises.tracebacks")

    def run(cell):
        with capture_output() as captured:
            shell.run_cell(cell)
        return [output.data["text/plain"] for output in captured.outputs]

    yield run
    InteractiveShell.clear_instance()


@pytest.mark.parametrize(
    ("typed", "character", "corrected"),
    [
        ("precision = ０．８６", "全角の数字「０」", "precision = 0.86"),
        ("x = 1\nprecision = 30/（30+5）", "全角の記号「（」", "precision = 30/(30+5)"),
        ("guess = ”ｂ”", "全角の引用符 ”", 'guess = "b"'),
        ("guess = ｂ", "全角の英字「ｂ」", 'guess = "b"'),
        ("precision =\u30000.86", "全角のスペース", "precision = 0.86"),
        ("def f():\n\u3000\u3000return 1", "全角のスペース", "  return 1"),
        ('データ = "あ、い" ＋ "う"  # 、', "全角の記号「＋」", 'データ = "あ、い" + "う"  # 、'),
        ("fp = 60ー４２", "全角の記号「ー」", "fp = 60-42"),
    ],
)
def test_a_full_width_character_is_named_and_the_line_corrected(notes, typed, character, corrected):
    pk.set_language("ja")
    (note,) = notes(typed)
    assert character in note and note.splitlines()[1:] == [corrected]


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("guess = b", 'guess = "b"'),
        ("guess = “b”", 'guess = "b"'),
        ("guess = あ", 'guess = "a"'),
        ("guess = う", 'a letter in quotes, such as "a"'),
        ("answer = 八", "in digits"),
        ("tp = 八 + 1", "in digits"),
        ("answer = eggs", "does not know the name eggs"),
        ("x = 1 ≧ 0", "x = 1 >= 0"),
        ("x = 1 ≠ 0", "x = 1 != 0"),
        ("x = √2", "the sign √"),
        ("brier = 0.1^2", "a power is written **"),
        ("import numpy\nx = numpy.arange(3)\n(x > 1 or x < 1).mean()", "Join masks with & or |"),
        ("import numpy\nx = numpy.arange(3)\nx[0 < x <= 2]", "(a < x) & (x < b)"),
        ("import numpy\nx = numpy.arange(3)\nx[x > 0 & x <= 2]", "brackets around each"),
        ("share = max(86%, 1)", "0.25 for 25%"),
        ("people = 12,05", "comma splits"),
        ('guess = "b"\npk.check("01.cautious", guess)', "Run All Above"),
    ],
)
def test_a_beginner_s_error_gets_a_note(notes, typed, words):
    (note,) = notes(typed)
    assert words in note


def test_a_reopened_lesson_s_folder_gives_the_language(notes, tmp_path, monkeypatch):
    (tmp_path / "ja").mkdir()
    monkeypatch.chdir(tmp_path / "ja")
    assert "pk という名前が見つかりません" in notes("pk.plots.tray()")[0]


@pytest.mark.parametrize("cell", ["x = 1", "1 / 0", "x = (", 'x = "０" +'])
def test_other_cells_get_none(notes, cell):
    assert notes(cell) == []


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("beta²", 9),
        ("0.1²", 0.01),
        ("(0.1²+0.7²)/2", 0.25),
        ("８６％", 0.86),
        ("86%", 0.86),
        ("30% × 60", 18),
        ("0、86", 0.86),
        ("0,04", 0.04),
        ("1,050", 1050),
        ("１９，９４０ ／ ２０，０００", 0.997),
        ("42個", 42),
        ("約0.86", 0.86),
        ("約42", 42),
        ("10分の1", 0.1),
        ("1½", 1.5),
        ("2（3＋4）", 14),
        ("0.8x200", 160),
        ("max（30，100）", 100),
    ],
)
def test_a_suggested_line_runs_and_means_what_was_typed(notes, language, typed, meant):
    (note,) = notes(f"beta = 3\nanswer = {typed}")
    (line,) = note.splitlines()[1:]
    assert eval(line.removeprefix("answer ="), {"beta": 3}) == pytest.approx(meant)


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("answer = 2万", "数だけ"),
        ("answer = 3割", "数だけ"),
        ("answer = １２、５", "カンマ"),
        ("answer = ８６ ＋", "全角の数字"),
        ("def f(x)\n    return x", "コロン"),
        ("def f(x):\nreturn x", "字下げ"),
        ("def f(x):\n    y = x\n      return y", "字下げ"),
        ("x = (", "かっこ"),
    ],
)
def test_what_cannot_be_mended_gets_japanese_advice_and_no_line(notes, typed, words):
    pk.set_language("ja")
    (note,) = notes(typed)
    assert words in note and "\n" not in note


@pytest.mark.parametrize(
    ("line", "words"),
    [("answer = my_fbeta(90, 6, 30, 0.5)", "not filled in"), ("answer = ...", "Replace the ...")],
)
def test_an_answer_that_calls_an_unfinished_function_is_told_so(monkeypatch, line, words):
    monkeypatch.setattr(record, "FOLDERS", [])
    monkeypatch.setattr(record, "request", lambda: {"code": line})
    assert words in str(pk.check("05.photos", ...))
