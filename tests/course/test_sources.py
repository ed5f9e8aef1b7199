import re

import pytest

import prfkit as pk
from course.publishing import lesson
from course.publishing.site.markup import prose
from course.publishing.sources import notebook_of
from prfkit.exercises import bank
from prfkit.text import language as languages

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
NUMBER = """# Title

::: question lunch
<!-- en --> What share?
<!-- ja --> 割合は？
::: right 30 / 35
::: wrong 30 / 45
<!-- en --> That is
the recall.
<!-- ja --> 再現率です。
::: hint Frame the row.
::: reveal
One.

Two.
:::
"""
CHOICE = """::: guess which
Which?

- **a**: this
- **b**: that
::: right b
:::
"""
FUNCTION = """::: question half
Halve it.
```python
def half(x):
    return ...  # student
    return x / 2  # solved

pk.check("01.half", half)
```
::: inputs
4
5
::: wrong lambda x: x // 2
That rounds down.
:::
"""


@pytest.fixture
def read(tmp_path):
    def read(text, encoding="utf-8"):
        path = tmp_path / "01_lesson.md"
        path.write_bytes(text.encode(encoding))
        return lesson.read(path)

    return read


def cells(source, language="en", solved=False):
    return [cell.source for cell in source.cells(language, solved=solved)]


def question(source):
    (data,) = source.data()["questions"].values()
    return bank.question_of(data)


def test_an_edition_has_its_own_prose_and_lines(read):
    assert cells(read(SOURCE)) == ["Question", 'pk.set_language("en")\nx = ...']
    assert cells(read(SOURCE), "ja", True) == [
        "問題です。続きです。",
        "理由",
        'pk.set_language("ja")\nx = 1',
    ]


@pytest.mark.parametrize(
    ("text", "english", "japanese"),
    [
        ("A", ["A"], ["A"]),
        ("<!-- ja -->\nあ", ["あ"], ["あ"]),
        ("<!-- en -->\nA\n<!-- en -->\nB\n<!-- ja -->\nい", ["A", "B"], ["A", "い"]),
        ("<!-- ja -->\nあ\n<!-- en -->\nB\n<!-- ja -->\nい", ["あ", "B"], ["あ", "い"]),
        ("A\n<!-- ja --> あ\n<!-- ja --> い", ["A", "い"], ["あ", "い"]),
        ("A\n<!-- ja -->\nあ\n\n\n\nい", ["A"], ["あ\n\nい"]),
    ],
)
def test_one_language_is_enough(read, text, english, japanese):
    def squeezed(language):
        return [re.sub("\n{3,}", "\n\n", x) for x in cells(read(text), language)]

    assert (squeezed("en"), squeezed("ja")) == (english, japanese)


def test_a_third_language_may_be_partial(read, monkeypatch):
    monkeypatch.setitem(languages.LANGUAGES, "eo", languages.Language("Esperanto", "eo"))
    source = read(SOURCE.replace("<!-- en solved", "<!-- eo -->\nDemando\n<!-- en solved"))
    assert cells(source, "en", True)[:2] == ["Question", "Why"]
    assert cells(source, "eo", True)[:2] == ["Demando", "Why"]


def test_a_question_with_no_cell_is_given_one(read):
    assert cells(read(NUMBER), "ja")[1:] == [
        "割合は？",
        'answer = ...\npk.check("01.lunch", answer)',
    ]
    assert cells(read(CHOICE), solved=True)[1] == 'guess = "b"\npk.check("01.which", guess)'


def test_a_question_replies_in_the_reader_s_language_where_it_can(read):
    lunch = question(read(NUMBER))
    assert lunch.reply(0.667, 0)[1] == "You gave 0.667. That is the recall. Hint: Frame the row."
    assert str(lunch.reveal) == "One.\nTwo."
    pk.set_language("ja")
    assert lunch.reply(0.667, 0)[1].endswith("再現率です。ヒント：Frame the row.")


def test_a_letter_needs_no_reply_of_its_own(read):
    which = question(read(CHOICE))
    assert [which.reply(x, 0) for x in "ab"] == [("wrong", "Not that one."), ("right", "Right.")]


def test_the_solved_function_is_the_key(read):
    half = question(read(FUNCTION))
    assert half.reply(lambda x: 0.5 * x, 0)[0] == "right"
    assert "rounds down" in half.reply(lambda x: int(x / 2), 0)[1]


def test_a_file_saved_on_windows_is_the_same(read):
    assert read(NUMBER.replace("\n", "\r\n"), "utf-8-sig").data() == read(NUMBER).data()
    with pytest.raises(ValueError, match=r"01_lesson\.md:5: .*Save the file as UTF-8"):
        read(NUMBER, "cp932")


@pytest.mark.parametrize(
    ("text", "old", "new", "line", "fix"),
    [
        (NUMBER, "::: hint", "::: hnit", 11, "Write one of: .*hint"),
        (NUMBER, "Two.\n:::\n", "Two.\n", 3, "never closed"),
        (NUMBER + CHOICE, "Two.\n:::\n", "Two.\n", 3, "never closed"),
        (NUMBER, "::: question lunch\n", "\n", 6, "belongs to a question"),
        (NUMBER, "lunch", "Lunch box", 3, "small letters"),
        (NUMBER + CHOICE, "which", "lunch", 17, "Another question is called lunch"),
        (NUMBER, "::: right 30 / 35\n", "", 3, "no ::: right"),
        (NUMBER, "30 / 35", "86%", 6, "SyntaxError"),
        (NUMBER, "30 / 35", "'most'", 6, "Give a number"),
        (NUMBER, "wrong 30 / 45", "wrong 0.86", 7, "would be judged right"),
        (NUMBER, "::: wrong", "::: right", 7, "has a ::: right already"),
        (NUMBER, "::: hint Frame the row.", "::: wrong 3", 11, "what to reply"),
        (NUMBER, "<!-- ja --> 再", "<!-- jp --> 再", 10, "names a language"),
        (NUMBER, "<!-- ja --> 再", "<!-- en --> 再", 7, "repeated or out of order"),
        (CHOICE, "right b", "right c", 6, r"letters once \(a, b\)"),
        (CHOICE, "- **a**: this\n- **b**: that", "a) this\nb) that", 6, r"written - \*\*a"),
        (CHOICE, "::: right", "<!-- ja -->\n- **a**：これ\n::: right", 1, "same letters"),
        (FUNCTION, "01.half", "01.halve", 3, r'pk.check\("01.half"'),
        (FUNCTION, "```\n::: inputs", "::: inputs", 3, "code is never closed"),
        (FUNCTION, "\n5\n", "\n5, 6\n", 10, "a value for each of x"),
        (FUNCTION, "lambda x: x // 2", "2", 13, "a function is needed"),
    ],
)
def test_a_mistake_gets_its_file_its_line_and_the_fix(read, text, old, new, line, fix):
    with pytest.raises(ValueError, match=rf"01_lesson\.md:{line}: .*{fix}"):
        source = read(text.replace(old, new))
        cells(source), source.data()


KEYED = """::: question found
Of {cm.tp + cm.fn} eggs, in {a, b}, with `{cm}` and $x^{cm}$?
::: key
```python
cm, a = matrix(30, 5, 15), {1: 2}
```
::: right cm.recall
::: wrong cm.precision
Not {cm.precision}.
::: hint Near {cm.recall%}, or pass {0: 1} or {other}.
::: reveal
It is {cm.recall}.
:::
"""


def test_a_lesson_s_blanks_are_filled_as_a_family_s_are(read):
    source = read(KEYED)
    assert cells(source)[0] == "Of 45 eggs, in {a, b}, with `{cm}` and $x^{cm}$?"
    found = question(source)
    assert found.reply(6 / 7, 0)[1].endswith(
        "Not 0.857. Hint: Near 66.667%, or pass {0: 1} or {other}."
    )
    assert str(found.reveal) == "It is 0.667."


@pytest.mark.parametrize("blank", ["{cm.recal}", "{cm.recall:.2f}", "{table.recall}"])
def test_a_blank_that_cannot_be_filled_stops_the_build(read, blank):
    with pytest.raises(ValueError, match=r"01_lesson\.md:11: Python said"):
        read(KEYED.replace("{cm.recall}", blank))


@pytest.mark.parametrize("mark", ["py", "Python", "python3", " py", "ipython3"])
def test_any_name_of_python_makes_a_cell(read, mark):
    assert read(FUNCTION.replace("```python", f"```{mark}")).data() == read(FUNCTION).data()


@pytest.mark.parametrize(
    ("text", "signs", "formulas"),
    [
        ("A miss costs $40 and a crash $900.", 2, 0),
        ("From $5-$10.", 2, 0),
        ("From 40$ to 900$.", 2, 0),
        (r"It costs \$40 or \$900.", 2, 0),
        ("誤報は$40で、見逃しは$900です。", 2, 0),
        ("At $40, $F_1$ and $2 P R$ matter, as do `$a` and $900.", 3, 2),
        ("$$\nP = 1\n$$", 0, 1),
    ],
)
def test_money_is_no_formula_in_a_notebook_or_on_the_web(read, text, signs, formulas):
    (cell,) = notebook_of([*read(text).cells("en", solved=False)]).cells
    assert re.sub("`.*?`", "", cell.source).replace("$$", "$").count("$") == 2 * formulas
    for html in prose(text), prose(cell.source):
        assert (html.striptags().count("$"), html.count("<math")) == (signs, formulas)
