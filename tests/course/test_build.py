from dataclasses import replace

import nbformat
import pytest

import prfkit as pk
from course.__main__ import main
from course.publishing import build, editions
from course.publishing.syllabus import Course
from prfkit.text import language

SOURCE = """<!-- en -->
# Title
Text
<!-- ja -->
# 題
本文

```python
import prfkit as pk
pk.set_language("en")
print(1, flush=True)
print(2)
ax = pk.plots.cracked_egg("raw", "raw")
```

```python
pk.widgets.egg_game()
```

::: question sum
<!-- ja --> 1 + 1 は？
::: right 2
::: wrong 1
<!-- ja --> それは積です。
::: reveal
<!-- ja --> 2です。
:::
"""


@pytest.fixture
def lesson(tmp_path):
    (tmp_path / "01_test.md").write_text(SOURCE, encoding="utf-8")
    course = Course(tmp_path, tmp_path / "notebooks")
    return editions.Edition(tmp_path / "01_test.md", "ja", False, course)


def edit(lesson, old, new):
    assert old in SOURCE
    lesson.source.write_text(SOURCE.replace(old, new), encoding="utf-8")


@pytest.mark.slow
def test_check_notices_whatever_a_rebuild_would_change(lesson, capsys):
    def check():
        return build.build(lesson.course, check=True), capsys.readouterr().out.replace("\\", "/")

    assert build.build(lesson.course) == 0 and "Wrote" in capsys.readouterr().out
    assert check() == (0, "")
    for words in "本文", "2です。", "それは積です。":  # prose, a reveal and a reply
        edit(lesson, words, "別の文")
        status, said = check()
        assert status == 1 and "ja/01_test.ipynb is out of date" in said
    edit(lesson, "", "")
    stored = lesson.path.read_text(encoding="utf-8")  # as if prfkit had worded it otherwise
    lesson.path.write_text(stored.replace("まだ解答", "未解答"), encoding="utf-8")
    status, said = check()
    assert status == 1 and said.count("out of date") == 1


def test_an_edit_changes_only_its_own_cell_s_id(lesson):
    before = [cell.id for cell in lesson.unrun().cells]
    edit(lesson, "1 + 1", "2 + 0")
    assert len({cell.id for cell in lesson.unrun().cells} - set(before)) == 1


@pytest.mark.slow
def test_a_figure_is_stored_once_and_a_question_in_one_language_works(lesson):
    cells = nbformat.reads(build.built(replace(lesson, solved=True)), as_version=4).cells
    data = cells[1].outputs[-1].data
    assert set(data) == {"text/html", "text/plain"}
    assert f'<img alt="{data["text/plain"]}"' in data["text/html"]
    assert "予想：生卵" in data["text/plain"]
    assert "2です。" in cells[4].outputs[0].data["text/html"]
    assert cells[6].outputs[0].data["text/plain"].startswith("1問中1問")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("pk.widgets.egg_game()", "import warnings; warnings.warn('odd')", ":17: .*a warning"),
        ("pk.widgets.egg_game()", "open('cats' + '.csv')", ":17: .*beside the lesson's source"),
        ("egg_game()", "egg_gmae()", ":17: .*AttributeError"),
        ("::: reveal", "::: reveal pk.plots.trya()", ":25: .*AttributeError"),
        ("::: right", '```python\npk.check("01.sum", 3)\n```\n::: right', ":20: .*agree with"),
    ],
)
def test_a_fault_that_only_a_run_shows_gets_its_line(lesson, old, new, words):
    edit(lesson, old, new)
    with pytest.raises(ValueError, match=rf"01_test\.md{words}"):
        build.built(replace(lesson, solved=True))


def test_an_unknown_lesson_is_refused(capsys):
    assert main(["build", "99"]) == 2
    assert "No lesson" in capsys.readouterr().err


def test_a_third_language_needs_its_words_and_one_line(lesson, tmp_path, monkeypatch):
    monkeypatch.setitem(language.LANGUAGES, "eo", language.Language("Esperanto", "eo"))
    monkeypatch.setattr(language, "CATALOGUES", tmp_path)
    (tmp_path / "eo").mkdir()
    words = 'Contents = "Enhavo"\nPrecision = "Precizeco"'
    (tmp_path / "eo" / "all.toml").write_text(words, encoding="utf-8")
    lesson.source.write_text(
        SOURCE.replace("本文\n", "本文\n<!-- eo -->\n# Titolo\nTeksto\n"), "utf-8"
    )
    monkeypatch.setattr(language, "catalogue", language.catalogue.__wrapped__)

    assert len({edition.path for edition in editions.editions(lesson.course, "01")}) == 6
    made = replace(lesson, language="eo", solved=True)
    assert made.path == lesson.course.notebooks / "solutions/eo/01_test.ipynb"
    top, code = (cell.source for cell in made.unrun().cells[:2])
    assert top.startswith("# Titolo") and "[Enhavo](contents.ipynb)" in top
    assert "[日本語](../ja/01_test.ipynb)" in top and 'set_language("eo")' in code
    assert "[Esperanto](../eo/01_test.ipynb)" in lesson.unrun().cells[0].source

    pk.set_language("eo")
    assert "Precizeco  Recall" in str(pk.compare(pk.ConfusionMatrix(tp=1, fp=1, fn=1, tn=1)))
    assert "Right" in str(pk.check("01.precision", 30 / 35))  # what has no words stays English
    assert main(["release", "hw1", "--lang", "eo", "--out", str(tmp_path)]) == 0


def test_a_new_source_joins_the_links_and_the_contents(lesson):
    lesson.source.with_name("02_more.md").write_text(SOURCE.replace("題", "続き"), "utf-8")
    assert "[次へ：続き](02_more.ipynb)" in lesson.unrun().cells[-1].source
    contents = build.built(replace(lesson, source=lesson.course.contents))
    (page,) = nbformat.reads(contents, as_version=4).cells
    assert "- [題](01_test.ipynb)\n- [続き](02_more.ipynb)" in page.source
