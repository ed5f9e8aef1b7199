"""An instructor's own choice of lessons. tests/hosts/test_own_course.py follows the recipe."""

import re
import shutil

import pytest

import prfkit as pk
from course.__main__ import main
from course.publishing import build, output
from course.publishing.editions import Edition, editions
from course.publishing.remarks import remarks
from course.publishing.slides.deck import slides_of
from course.publishing.syllabus import LESSONS, Course
from prfkit.cli import lab
from prfkit.exercises import bank

pytestmark = pytest.mark.slow

READING = "# 20 · Reading\n\nNo code here.\n"
QUESTION = "\n::: question extra\nWhat is 1 + 1?\n::: right 2\n:::\n"


@pytest.fixture
def mine(tmp_path):
    def make(listing, **files):
        folder = tmp_path / "mine"
        folder.mkdir(exist_ok=True)
        for name, text in {"contents.md": f"# Mine\n\n{listing}\n", **files}.items():
            (folder / name).write_text(text, encoding="utf-8")
        return Course(folder, tmp_path / "out")

    return make


def text_of(course, number, language="en"):
    (source,) = (x for x in course.lessons if x.name[:2] == number)
    return "\n".join(x.source for x in Edition(source, language, False, course).unrun().cells)


@pytest.mark.parametrize(
    "listing",
    [
        "{{04, 01-02}}",
        "{{ 4 1 2 }}",
        "｛｛０４、０１〜０２｝｝",
        "{{04_tradeoff.md}}\n\n{{01 – 02}}",
    ],
)
def test_the_contents_choose_and_order_however_they_are_typed(mine, listing):
    assert mine(listing).numbers == ["04", "01", "02"]


@pytest.mark.parametrize(
    ("listing", "files", "words"),
    [
        ("{{01, 30}}", {}, "contents.md:3: There is no lesson 30"),
        ("{{01, 01-02}}", {}, "01 is listed twice"),
        ("- 01_eggs", {}, "List the lessons"),
        ("{{01}}", {"01_a.md": "", "01_b.md": ""}, "has the same number"),
        ("{{02}}", {"02_tradeoff.md": ""}, "Name it 04_tradeoff.md"),
    ],
)
def test_a_mistake_in_the_choice_is_named(mine, listing, files, words):
    with pytest.raises(ValueError, match=re.escape(words)):
        mine(listing, **files).lessons  # noqa: B018


@pytest.mark.parametrize("lesson", Course().numbers)
def test_a_lesson_alone_has_no_warm_up_no_next_lesson_and_no_dead_link(mine, lesson):
    course = mine(f"{{{{{lesson}}}}}")
    written = {x.path.resolve() for x in editions(course)}
    for edition in editions(course):
        text = "\n".join(cell.source for cell in edition.unrun().cells)
        assert not re.search(r"warm_up|[Ww]arm-up|next lesson|次のレッスン|復習", text)
        links = re.findall(r"\]\(([^)#]+\.ipynb)", text)
        assert links and {(edition.path.parent / x).resolve() for x in links} <= written


def test_a_warm_up_stays_only_after_its_lesson(mine):
    course = mine("{{01, 02, 04, 03}}")
    assert ["warm_up" in text_of(course, x) for x in course.numbers] == [False, True, False, True]
    assert "next lesson" in text_of(course, "01") and "next lesson" not in text_of(course, "02")
    assert "](03_accuracy_pitfall.ipynb)**" in text_of(course, "04")


def test_progress_and_practice_follow_the_course(mine, monkeypatch):
    course = mine("{{04, 01}}")
    build.write(build.files_of(course, []), course.notebooks)
    monkeypatch.chdir(course.notebooks)
    assert bank.chosen_lessons() == ["04", "01"]
    assert re.findall(r"(\d\d) ·", str(pk.progress())) == ["04", "01"]
    assert {pk.practice("01-04", seed=n).id[:2] for n in range(30)} == {"01", "04"}


def test_the_instructor_is_told_what_will_not_be_as_they_think(mine):
    eggs = (LESSONS / "01_eggs.md").read_text(encoding="utf-8")
    course = mine("{{01, 04}}", **{"01_eggs.md": eggs + QUESTION, "20_more.md": READING})
    said = "\n".join(remarks(course))
    assert "01_eggs: yours; extra is NOT asked: move it above" in said
    assert "warm_up is left out, since it needs 03_accuracy_pitfall" in said
    assert "20_more.md is not used" in said
    assert re.search(r"04_tradeoff\.md:[\d,]+: lesson 02", said)


def test_only_a_file_that_a_lesson_names_goes_to_students(mine, tmp_path):
    files = {
        "20_more.md": READING + '![A map](the%20map.png "Our town")',
        "the map.png": "",
        "marks.csv": "",
    }
    assert [*mine("{{20}}", **files).all_files] == ["the map.png"]
    (tmp_path / "far.csv").touch()
    with pytest.raises(ValueError, match=r"20_more\.md:4: Students will not have \.\./far\.csv"):
        mine("{{20}}", **{"20_more.md": READING + "[Data](../far.csv)"}).all_files  # noqa: B018


@pytest.mark.parametrize(
    ("text", "is_used"),
    [
        ('<!-- Keep "marks.csv" private -->', False),
        ("<!--\n[Marks](marks.csv)\n![Old](gone.png)\n-->", False),
        ('<!--\n```python\nopen("marks.csv")\n```\n-->', False),
        ('Save yours as "marks.csv", or type `open("marks.csv")`.', False),
        ('```python\nx = 1  # from "marks.csv"\n```', False),
        (QUESTION.replace("2\n", '2\n::: hint See "marks.csv"\n'), False),
        ('```python\nopen("prfkit-answers.json")\n```', False),
        ("```python\nprint('#', f\"{open('marks.csv')}\")  # it's here\n```", True),
        (
            QUESTION.replace(
                "right 2", 'key\n```python\nopen("marks.csv").close()\n```\n::: right 2'
            ),
            True,
        ),
        (QUESTION.replace("right 2", 'right len(open("marks.csv").read())'), True),
        ("<!-- en -->\n[`marks.csv`](marks.csv)\n<!-- ja -->\n点数", True),
        ('<a href="marks.csv">Marks</a>', True),
        ("<a href='marks.csv' download>Marks</a>", True),
        ("See [the marks][1].\n\n[1]: marks.csv", True),
    ],
)
def test_a_file_goes_out_only_if_it_is_used_and_then_it_is_listed(mine, text, is_used):
    files = {"20_more.md": f"{READING}\n{text}\n", "marks.csv": "", "prfkit-answers.json": "{}"}
    course = mine("{{20}}", **files)
    assert [*course.all_files] == ["marks.csv"] * is_used
    assert ("marks.csv goes out" in "\n".join(remarks(course))) == is_used


def test_a_dropped_lesson_leaves_nothing_and_other_files_stay(mine, capsys):
    def built(listing):
        course = mine(listing, **{"20_more.md": READING})
        assert main(["build", "--sources", str(course.folder), "--out", str(course.notebooks)]) == 0
        return {x.name for x in course.notebooks.rglob("*") if x.is_file()}

    assert {"01_eggs.ipynb", "01.json"} <= built("{{01, 20}}")
    (mine("").notebooks / "notes.txt").touch()
    assert built("{{20}}") == {
        *("20_more.ipynb", "contents.ipynb", "20.json", "course.json", "practice.json"),
        *("notes.txt", ".prfkit-build", f"prfkit-{pk.__version__}-py3-none-any.whl"),
    }
    assert "not in this course: 01_eggs.ipynb\n" in capsys.readouterr().out


@pytest.mark.parametrize("place", [".", "out", "out/questions"])
def test_prfkit_lab_finds_the_course_that_was_unzipped(mine, tmp_path, monkeypatch, place):
    course = mine("{{01}}")
    build.write(build.files_of(course, []), course.notebooks)
    monkeypatch.chdir(tmp_path / place)
    assert lab.own_folder().resolve() == course.notebooks.resolve()


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("What is", "![A map](mpa.png) What is", ":6: There is no picture mpa.png"),
        ("right 2", "right 75%", ":7: .*not 75%"),
        ("right 2", "right cm.recall", ":7: .*under ::: key"),
    ],
)
def test_a_common_slip_is_told_with_its_cause(mine, old, new, words):
    course = mine("{{20}}", **{"20_more.md": READING + QUESTION.replace(old, new)})
    with pytest.raises(ValueError, match=words):
        build.beside(Edition(course.lessons[0], "en", False, course))


@pytest.mark.parametrize("colons", ["::", "：：：", "::::"])
def test_a_slip_in_the_colons_loses_no_reply(mine, colons):
    question = QUESTION.replace("2\n", f"2\n{colons} wrong 1\nA product.\n")
    course = mine("{{20}}", **{"20_more.md": READING + question})
    (item,) = course.lesson(course.lessons[0]).asked
    assert item.data["wrong"] == [[1, {"en": "A product."}]]


def test_words_that_would_be_lost_are_pointed_at_and_the_stock_has_none(mine):
    stock = {x.name: x.read_text(encoding="utf-8") for x in Course().lessons}
    more = "# 20\n<!-- ja -->\n本文\n\nHere is one more.\n" + QUESTION.replace("2\n", "2\nGood.\n")
    said = "\n".join(remarks(mine("{{01-20}}", **stock, **{"20_more.md": more})))
    assert re.findall(r"(\w+\.md:\d+): (This stands|The words)", said) == [
        ("20_more.md:5", "This stands"),
        ("20_more.md:9", "The words"),
    ]


def test_a_bare_figure_and_a_question_with_no_reveal_make_sound_slides(mine):
    code = 'import prfkit as pk\npk.set_language("en")\npk.plots.tray()'
    source = f"# 20\n\n```python\n{code}\n```\n\n## Ask\n\nThink of pairs.\n{QUESTION}"
    with build.freshly_built(mine("{{20}}", **{"20_more.md": source})) as course:
        slides = slides_of(Edition(course.lessons[0], "en", False, course))
    assert [(x.kind, x.line) for x in slides[-3:]] == [
        ("words", "Think of pairs."),
        ("question", "What is 1 + 1?"),
        ("answer", ""),
    ]
    assert slides[1].kind == "picture" and "Axes" not in slides[1].exhibit


def test_someone_else_s_file_is_never_replaced(tmp_path):
    (tmp_path / "01_eggs.ipynb").write_text("my answers", encoding="utf-8")
    with (
        pytest.raises(ValueError, match="prfkit did not write this"),
        output.replacing(tmp_path, "x") as new,
    ):
        build.write({"01_eggs.ipynb": b"", "other": b""}, new)
    assert [x.read_text(encoding="utf-8") for x in tmp_path.iterdir()] == ["my answers"]


def test_own_sources_never_replace_the_course_s_notebooks(mine, capsys):
    assert main(["build", "--sources", str(mine("{{01}}").folder)]) == 2
    assert "give --out" in capsys.readouterr().err


def test_a_lesson_is_run_again_only_if_its_code_or_data_changed(mine, monkeypatch):
    runs, run = [], build.run
    monkeypatch.setattr(build, "run", lambda *given: [runs.append(1), run(*given)])

    def built(prose, code, data):
        source = f'# 20\n\n{prose}\n\n```python\nprint({code}, open("n.txt").read())\n```\n'
        course = mine("{{20}}", **{"20_more.md": source, "n.txt": data})
        text = build.built(Edition(course.lessons[0], "en", False, course))
        assert prose in text and f"{code} {data}" in text
        return len(runs)

    steps = ("One", 1, "a"), ("Two", 1, "a"), ("Two", 2, "a"), ("Two", 2, "b")
    assert [built(*step) for step in steps] == [1, 1, 2, 3]
    shutil.rmtree(mine("").folder / ".built")
    assert built(*steps[-1]) == 4


def test_a_column_that_was_not_found_says_how_to_name_it():
    data = pk.read_predictions({"actual": [0, 1], "score": [0.2, 0.7], "rapid test": [0, 1]})
    with pytest.raises(ValueError, match=r"y_pred is None.*pred="):
        pk.ConfusionMatrix.from_predictions(data.y_true, data.y_pred)


@pytest.mark.parametrize(("language", "other"), [("en", "日本語"), ("ja", "English")])
def test_one_language_is_written_alone(mine, language, other):
    course = mine("{{01}}")
    options = "--sources", course.folder, "--out", course.notebooks, "--lang", language
    assert main(["build", *map(str, options)]) == 0
    paths = {
        x.relative_to(course.notebooks).as_posix(): x for x in course.notebooks.rglob("*.ipynb")
    }
    assert {*paths} == {
        f"{x}{y}.ipynb" for x in ("", "solutions/") for y in ("01_eggs", "contents")
    }
    for path in paths.values():
        text = path.read_text(encoding="utf-8")
        assert f"[{other}]" not in text
        assert all((path.parent / x).exists() for x in re.findall(r"\]\(([^)#]+\.ipynb)", text))
    assert f'set_language(\\"{language}' in paths["01_eggs.ipynb"].read_text(encoding="utf-8")


def test_one_language_never_replaces_the_course_s_notebooks(capsys):
    assert main(["build", "--lang", "en"]) == 2
    assert "give --out" in capsys.readouterr().err


def test_a_list_in_a_reveal_keeps_a_line_for_each_step(mine):
    steps = "Add them:\n1. Alarms cost\n   $400.\n2. Misses cost\n0.5 of that.\n- Done"
    question = QUESTION.replace("2\n:::", f"2\n::: reveal\n{steps}\n:::")
    code = '```python\nimport prfkit as pk\npk.set_language("en")\n```'
    course = mine("{{20}}", **{"20_more.md": f"# 20\n\n{code}\n{question}"})
    (item,) = course.lesson(course.lessons[0]).asked
    assert [" ".join(x.split()) for x in item.data["reveal"]["en"].splitlines()] == [
        "Add them:",
        "1. Alarms cost $400.",
        "2. Misses cost 0.5 of that.",
        "- Done",
    ]
