import nbformat
import pytest

import prfkit as pk
from course.__main__ import main
from course.publishing import build, editions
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
"""


@pytest.fixture
def lesson(tmp_path, monkeypatch):
    monkeypatch.setattr(editions, "LESSONS", tmp_path)
    monkeypatch.setattr(editions, "NOTEBOOKS", tmp_path / "notebooks")
    (tmp_path / "01_test.md").write_text(SOURCE, encoding="utf-8")
    return editions.Edition(tmp_path / "01_test.md", "ja", solved=False)


def test_a_rebuild_changes_no_byte_and_an_edit_is_noticed(lesson, capsys):
    assert build.store(lesson).read_bytes() == build.store(lesson).read_bytes()
    assert build.is_current(lesson)
    lesson.source.write_text(SOURCE.replace("本文", "別の文"), encoding="utf-8")
    assert main(["build", "--check"]) == 1
    assert "ja/01_test.ipynb is out of date" in capsys.readouterr().out.replace("\\", "/")


def test_a_figure_is_stored_once_with_its_alternative_text(lesson):
    data = nbformat.read(build.store(lesson), as_version=4).cells[1].outputs[-1].data
    assert set(data) == {"text/html", "text/plain"}
    assert f'<img alt="{data["text/plain"]}"' in data["text/html"]
    assert "予想：生卵" in data["text/plain"]


def test_a_warning_stops_the_build(lesson):
    prose = SOURCE.split("```")[0]
    lesson.source.write_text(
        prose + "```python\nimport prfkit as pk, warnings; warnings.warn('odd')\n```\n",
        encoding="utf-8",
    )
    with pytest.raises(ValueError, match="gives a warning"):
        build.store(lesson)
    assert not lesson.path.exists()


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

    paths = [edition.path.relative_to(editions.NOTEBOOKS) for edition in editions.editions("01")]
    assert len(set(paths)) == 6
    made = editions.Edition(lesson.source, "eo", solved=True)
    assert made.path == editions.NOTEBOOKS / "solutions/eo/01_test.ipynb"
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
    contents = build.store(editions.Edition(editions.CONTENTS, "ja", solved=False))
    (page,) = nbformat.read(contents, as_version=4).cells
    assert "- [題](01_test.ipynb)\n- [続き](02_more.ipynb)" in page.source
