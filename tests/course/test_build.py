import nbformat
import pytest

from course.__main__ import main
from course.publishing import build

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
    monkeypatch.setattr(build, "LESSONS", tmp_path)
    monkeypatch.setattr(build, "NOTEBOOKS", tmp_path / "notebooks")
    (tmp_path / "01_test.md").write_text(SOURCE, encoding="utf-8")
    return build.Edition(tmp_path / "01_test.md", "ja", solved=False)


def test_a_rebuild_changes_no_byte_and_an_edit_is_noticed(lesson, capsys):
    assert lesson.build().read_bytes() == lesson.build().read_bytes()
    assert lesson.is_current()
    lesson.source.write_text(SOURCE.replace("本文", "別の文"), encoding="utf-8")
    assert main(["build", "--check"]) == 1
    assert "ja/01_test.ipynb is out of date" in capsys.readouterr().out.replace("\\", "/")


def test_a_figure_is_stored_once_with_its_alternative_text(lesson):
    data = nbformat.read(lesson.build(), as_version=4).cells[1].outputs[-1].data
    assert set(data) == {"text/html", "text/plain"}
    assert f'<img alt="{data["text/plain"]}"' in data["text/html"]
    assert "予想：生卵" in data["text/plain"]


def test_a_warning_stops_the_build(lesson):
    prose = SOURCE.split("```")[0]
    lesson.source.write_text(
        prose + "```python\nimport warnings; warnings.warn('odd')\n```\n", encoding="utf-8"
    )
    with pytest.raises(ValueError, match="gives a warning"):
        lesson.build()
    assert not lesson.path.exists()


def test_an_unknown_lesson_is_refused(capsys):
    assert main(["build", "99"]) == 2
    assert "No lesson" in capsys.readouterr().err
