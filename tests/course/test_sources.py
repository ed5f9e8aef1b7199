import pytest

from course.publishing.sources import edition

SOURCE = """<!-- en -->
Question
<!-- ja -->
問題です。
続きです。
<!-- en solved -->
Why
<!-- ja solved -->
理由

```python
pk.set_language("en")
x = ...  # student
x = 1  # solved
```
"""


def cells(tmp_path, text, language, solved):
    path = tmp_path / "01_lesson.md"
    path.write_text(text, encoding="utf-8")
    return edition(path, language, solved=solved).cells


def test_an_edition_has_its_own_prose_and_lines(tmp_path):
    student, solved = cells(tmp_path, SOURCE, "en", False), cells(tmp_path, SOURCE, "ja", True)
    assert [cell.source for cell in student] == ["Question", 'pk.set_language("en")\nx = ...']
    assert [cell.source for cell in solved] == [
        "問題です。続きです。",
        "理由",
        'pk.set_language("ja")\nx = 1',
    ]


def test_an_edit_changes_only_its_own_cells_id(tmp_path):
    before, after = (
        cells(tmp_path, text, "en", True) for text in (SOURCE, SOURCE.replace("Why", "So"))
    )
    assert [a.id == b.id for a, b in zip(before, after, strict=True)] == [True, False, True]


@pytest.mark.parametrize("marker", ["<!-- en -->\n", "<!-- ja -->\n", "<!-- ja solved -->\n"])
def test_prose_without_its_translation_is_refused(tmp_path, marker):
    with pytest.raises(ValueError, match=r"01_lesson\.md.*not in pairs"):
        cells(tmp_path, SOURCE.replace(marker, ""), "en", False)
