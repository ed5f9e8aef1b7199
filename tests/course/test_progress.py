"""`python -m course progress`, on stock lessons with replies put in as a kernel would."""

import csv
import html
import io
import json
import re
import shutil
import zipfile
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

import pytest

import prfkit as pk
from course.__main__ import main
from course.grading.progress.questions import questions_of
from course.publishing.syllabus import NOTEBOOKS, Course
from prfkit.exercises import SLIPS, Choice, bank, record

pytestmark = pytest.mark.slow

RIGHT, RECALL, ACCURACY = 30 / 35, 30 / 45, 0.8  # as answers to 01.precision
DIVIDED = "You divided by the eggs that really were boiled"
STOCK = (NOTEBOOKS / "01_eggs.ipynb").read_bytes()


def cell(source, data=None, metadata=None):
    output = {"output_type": "execute_result", "data": data, "metadata": metadata or {}}
    return {"cell_type": "code", "source": source, "outputs": [output] if data else []}


def notebook(*cells):
    return json.dumps({"cells": cells}).encode()


def saved(tries, language="en"):
    """A lesson in which each question got these answers, one after another."""
    record.unsaved.clear()
    pk.set_language(language)
    cells = []
    for name, answers in tries.items():
        *_earlier, last = (pk.check(name, x) for x in answers)
        data, metadata = replace(last, reveal=None)._repr_mimebundle_()  # which is slow to draw
        source = f'answer = {answers[-1]!r}\npk.check("{name}", answer)'
        cells.append(cell(source, {"text/plain": data["text/plain"]}, metadata))
    pk.set_language("en")
    return notebook(*cells)


def older(name, reply):
    return cell(["x = 1\n", f'pk.check("{name}", x)'], {"text/plain": [reply]})


def from_the_web(answers, format="prfkit-answers-1"):
    return json.dumps({"format": format, "answers": answers}).encode()


def zipped(files):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return content.getvalue()


ONE, OTHER = saved({"01.precision": [RIGHT]}), saved({"01.recall": [RECALL]})


@pytest.fixture
def progress(tmp_path, capsys):
    def run(files, *options, roster=None, as_zip=False):
        source, out = tmp_path / ("in.zip" if as_zip else "in"), tmp_path / "out"
        for name, content in ({"in.zip": zipped(files)} if as_zip else files).items():
            path = (tmp_path if as_zip else source) / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)
        if roster:
            (tmp_path / "class.csv").write_text(roster, "utf-8")
            options += "--roster", tmp_path / "class.csv"
        assert main(["progress", *map(str, [source, *options, "--out", out])]) == 0
        with (out / "progress.csv").open(encoding="utf-8-sig", newline="") as table:
            rows = {row["student_id"]: row for row in csv.DictReader(table)}
        page = (out / "summary.html").read_text("utf-8")
        tried = {name: int(row["tried"]) for name, row in rows.items()}
        return SimpleNamespace(rows=rows, tried=tried, page=page, said=capsys.readouterr().out)

    return run


def line(page, name):
    """The words in a question's row."""
    row = re.search(rf'(?s)<tr id="{name}">.*?</td>(.*?)</tr>', page)[1]
    return " ".join(html.unescape(re.sub("<.*?>", " ", row)).split())


def begun_with(found):
    return re.findall(r"(?m)^  (\d\d\.\w+)  ", found.said)


def test_the_shares_and_the_commonest_mistakes_of_a_class_in_two_languages(progress):
    found = progress(
        {
            "a/01_eggs.ipynb": saved({"01.precision": [RECALL, RECALL, RIGHT]}),
            "b/01_eggs.ipynb": saved({"01.precision": [ACCURACY, RECALL]}, "ja"),
            "c/01_eggs.ipynb": saved({"01.precision": [0.4321, RIGHT]}),
            "d/01_eggs.ipynb": ONE,
            "e/01_eggs.ipynb": STOCK,
        }
    )
    assert [x["01.precision"] for x in found.rows.values()] == [
        *("right", "wrong", "right", "right", "")
    ]
    assert re.fullmatch(
        f"4 75% 3/4 25% 1/4 2 0.6667 · {DIVIDED}.* 1 0.8 · That is the accuracy.* 1 Other.*",
        line(found.page, "01.precision"),
    )
    assert "0.4321" not in found.page and "You want a boiled egg for your lunch box" in found.page
    for text in found.page, found.said:
        assert "3 of 4 erred" in text and "a participation mark, and no more" in text


def test_every_named_mistake_of_every_question_is_recognised(language):
    course = Course()
    for name, question in questions_of([*map(course.lesson, course.lessons)]).items():
        asked = bank.find(name)
        for answer, reply in asked.replies.items() if type(asked) is Choice else asked.mistakes:
            record.unsaved.clear()
            if reply and asked.reply(answer, 0)[0] == "wrong":
                pk.check(name, answer)
                (message,) = record.answers()[name]["mistakes"]
                assert reply in [x.reply for x in question.named_in(message)], name


def test_a_slip_of_form_is_no_mistake_but_one_that_was_stored_as_such_is_named(progress):
    kept = {"id": "01.precision", "status": "wrong", "mistakes": [str(SLIPS[0])]}
    stored = notebook(cell("", {"text/plain": "✗"}, {"prfkit_reply": kept}))
    found = progress({"a.ipynb": saved({"01.precision": [85.7, RIGHT]}), "b.ipynb": stored})
    assert re.search("1/2 50% 1/2 1 That is a percentage.", line(found.page, "01.precision"))


def test_begin_with_the_furthest_lesson_that_half_reached_and_with_no_guess(progress):
    first = {"01.cautious": ["a"], "01.precision": [RECALL, RIGHT]}
    tries = {
        "a": first | {"01.recall": [RIGHT], "02.warm_up": [99], "03.gate": [99]},
        "b": first | {"01.recall": [RIGHT], "02.counts": [[99] * 4]},
        "c": first | {"02.counts": [[99] * 4]},
        "d": first,
    }
    found = progress({f"{x}.ipynb": saved(each) for x, each in tries.items()})
    assert begun_with(found) == ["02.counts", "02.warm_up", "01.precision", "01.recall", "03.gate"]
    assert found.rows["a"]["01.cautious"] == "guessed"


def test_a_prompt_s_formula_is_typeset(progress):
    page = progress({"a/02.ipynb": saved({"02.read_matrix": [16 / 26]})}).page
    assert "<mtable" in page and "bmatrix" not in page


def test_the_whole_stock_course_is_nothing_answered(progress):
    files = [x for x in NOTEBOOKS.rglob("*") if x.is_file()]
    found = progress({f"a/{x.relative_to(NOTEBOOKS)}": x.read_bytes() for x in files})
    solved = len([*NOTEBOOKS.glob("solutions/**/[0-9]*.ipynb")])
    assert found.tried == {"a": 0} and "of which 0 could not" in found.said
    assert found.rows["a"]["notes"] == f"Nothing answered. Solved editions, not counted: {solved}."
    assert "a/solutions/ja/01_eggs.ipynb" in found.page


def test_a_solved_edition_is_known_by_its_link_or_by_its_marks(progress):
    title = {"cell_type": "markdown", "source": "# 01\n\n[Without solutions](../01_eggs.ipynb)"}
    cells = json.loads((NOTEBOOKS / "solutions/01_eggs.ipynb").read_bytes())["cells"]
    first_release = notebook(title, older("01.precision", "✓ Right."))
    found = progress({"a.ipynb": first_release, "b.ipynb": notebook(*cells[1:])})
    assert found.tried == {"a": 0, "b": 0}


def test_an_older_notebook_gives_its_last_replies(progress):
    wrong = "✗ " + pk.check("01.precision", RECALL).message
    cells = [
        older("01.precision", wrong),
        older("01.recall", "✓ Right."),
        older("06.hard_labels", "✓ Right."),  # since renamed
        older("02.flip", "✗ In words that have changed."),  # since retired
        cell('x = ...\npk.check("01.shop", x)', {"text/plain": "✎ Not attempted yet."}),
        cell('pk.progress("01")', {"text/plain": "1 of 9 right.\n✓ The shop · right"}),
    ]
    found = progress({"a.ipynb": notebook(*cells)})
    assert (found.rows["a"]["tried"], found.rows["a"]["right"]) == ("4", "2")
    assert line(found.page, "01.recall") == "1 100% 1/1 –"
    assert line(found.page, "01.precision").startswith(f"1 0% 0/1 – 1 0.6667 · {DIVIDED}")
    assert line(found.page, "02.flip") == "1 0% 0/1 – 1 Other, with no name"
    assert "02.top_left" not in found.rows["a"] and not found.rows["a"]["notes"]


def test_practice_is_passed_over_and_an_answer_that_was_not_run_is_noted(progress):
    cells = json.loads(saved({pk.practice("01", seed=1).id: [99]}))["cells"]
    found = progress({"a.ipynb": notebook(*cells, cell('x = 0.5\npk.check("01.shop", x)'))})
    assert found.rows["a"]["notes"] == "Nothing answered. Typed, but saved with no reply: 01.shop."


def test_a_student_s_files_are_merged(progress):
    web = {"01.shop": {"typed": ["1"], "status": "wrong", "tries": 1}}
    folder = {
        "work/ja/01_eggs.ipynb": saved({"01.precision": [RECALL]}, "ja"),
        "work/02_confusion_matrix.ipynb": saved({"02.counts": [[99] * 4]}),
        "work/.ipynb_checkpoints/01_eggs-checkpoint.ipynb": OTHER,
        "__MACOSX/work/._01_eggs.ipynb": b"\0",
        "work/questions/01.json": (NOTEBOOKS / "questions/01.json").read_bytes(),
    }
    files = {"a/01_eggs.ipynb": ONE, "a/prfkit-answers.json": from_the_web(web), "b/x.ipynb": ONE}
    files["a/.prfkit-answers.lock"] = b""
    found = progress(files | {"a/work.zip": zipped(folder)}, as_zip=True)
    assert found.tried == {"a": 3, "b": 1} and "of which 0 could not" in found.said
    assert line(found.page, "01.precision").startswith(f"2 100% 2/2 50% 1/2 1 0.6667 · {DIVIDED}")


ROSTER = "student_id,name\n001,Ann Lee\n002,山田 花子\n003,Cy Absent\n"
CANVAS = 'Student,ID,SIS User ID,Section\n"Lee, Ann",501,001,A\n山田 花子,502,002,A\nCy,503,003,A\n'
MOODLE = "{}_assignsubmission_file/01_eggs.ipynb"
LAYOUTS = {  # two files of the first student and one of the second; their IDs with no roster
    "001/01_eggs.ipynb|001/ja/01_eggs.ipynb|002/01_eggs.ipynb": "001|002",
    "week/001/01_eggs.ipynb|week/001/mine.ipynb|week/002/01_eggs.ipynb": "001|002",
    "001_01_eggs.ipynb|02_confusion_matrix-001.ipynb|002.ipynb": "001|002",
    "Ann Lee/01_eggs.ipynb|Ann Lee/01_eggs (1).ipynb|山田花子/01_eggs.ipynb": "Ann Lee|山田花子",
    "001@u1@01_eggs.ipynb|001@u1@mine.ipynb|002@u2/01_eggs.ipynb": "001|002",
    "leeann_501_9001_01_eggs.ipynb|leeann_LATE_501_9002_01_eggs-1.ipynb|"
    "山田花子_502_9003_prfkit-answers.json": "501|502",
    f"{MOODLE.format('Ann Lee_31')}|Ann Lee_31_assignsubmission_file/2.ipynb|"
    f"{MOODLE.format('山田 花子_32')}": "Ann Lee|山田 花子",
}


@pytest.mark.parametrize("roster", [None, ROSTER, CANVAS], ids=["none", "own", "Canvas"])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_layout_gives_a_row_a_student(progress, layout, roster):
    files = dict(zip(layout.split("|"), [ONE, OTHER, ONE], strict=True))
    found = progress(files, roster=roster, as_zip=True)
    first, second = ("001", "002") if roster else LAYOUTS[layout].split("|")
    assert found.tried == {first: 2, second: 1} | ({"003": 0} if roster else {})


def test_moodle_s_weeks_are_joined_and_its_namesakes_kept_apart(progress, tmp_path):
    (tmp_path / "2.zip").write_bytes(zipped({MOODLE.format("Ann Lee_77"): OTHER}))
    files = {MOODLE.format(name): ONE for name in ("Ann Lee_31", "Bo Ito_32", "Bo Ito_33")}
    found = progress(files, tmp_path / "2.zip", as_zip=True)
    assert found.tried == {"Ann Lee": 2, "Bo Ito_32": 1, "Bo Ito_33": 1}


def test_who_is_absent_and_who_is_not_on_the_roster_are_named(progress):
    found = progress({"001/01_eggs.ipynb": ONE, "guest/01_eggs.ipynb": ONE}, roster=ROSTER)
    assert found.rows["003"]["notes"] == "Nothing handed in."
    assert found.rows["guest"]["notes"] == "Not on the roster."


UNREADABLE = {
    "cut.ipynb": (ONE[:50], "It is cut off or damaged."),
    "empty.ipynb": (b"", "It is cut off or damaged."),
    "printed.pdf": (b"%PDF-1.7", "It is a PDF, not a notebook."),
    "page.html": (b"<html>", "It is not a notebook (.ipynb)."),
    "cut.zip": (zipped({"a.ipynb": ONE})[:60], "It is a zip that is damaged"),
    "newer.json": (from_the_web({}, "prfkit-answers-2"), "It was saved by a newer prfkit."),
    "edited.json": (from_the_web({"01.shop": {"status": "Right"}}), "It is cut off or damaged."),
    "odd.json": (from_the_web({"01.shop": 3}), "It is cut off or damaged."),
}


def test_each_file_that_cannot_be_read_is_listed_with_its_cause(progress):
    files = {f"a/{x}": content for x, (content, _why) in UNREADABLE.items()}
    found = progress(files | {"b/01_eggs.ipynb": ONE})
    assert found.rows["a"]["notes"] == "Files that could not be read: 8."
    for name, (_content, why) in UNREADABLE.items():
        assert f"a/{name}: {why}" in found.said
        assert re.search(f"(?s){re.escape(why)}((?!</details>).)*a/{name}", found.page)


@pytest.mark.parametrize("odd", [None, 3, "x", [3], [[]], {"id": []}, [{"metadata": 3, "data": 3}]])
def test_odd_parts_of_a_file_cost_no_other_answer(progress, odd):
    kept = {"id": "01.shop", "status": odd, "mistakes": odd}
    cells = [
        {"cell_type": "code", "source": odd, "outputs": odd},
        cell("", {"text/plain": odd}, {"prfkit_reply": odd}),
        cell("", {"text/plain": odd}, {"prfkit_reply": kept}),
    ]
    web = {"01.shop": dict.fromkeys(["typed", "status", "said"], odd)}
    files = {"a/1.ipynb": notebook(*cells, *json.loads(ONE)["cells"]), "a/2": from_the_web(web)}
    assert progress(files | {"b/1.ipynb": ONE}).tried == {"a": 1, "b": 1}


def test_no_code_is_run_and_a_student_s_text_stays_text(progress, tmp_path):
    kept = {"id": "01.shop", "status": "wrong", "mistakes": ["my own words"]}
    code = f"open({str(tmp_path / 'ran')!r}, 'w')"
    work = notebook(cell(code, {"text/plain": "✗"}, {"prfkit_reply": kept}))
    found = progress({"=1+1/a.ipynb": work, "<img src=x>/a.pdf": b"%PDF"}, as_zip=True)
    assert found.tried == {"'=1+1": 1, "<img src=x>": 0} and not (tmp_path / "ran").exists()
    assert "<img" not in found.page and "my own words" not in found.page


def test_an_instructor_s_own_course(progress, tmp_path):
    own = tmp_path / "own"
    own.mkdir()
    (own / "contents.md").write_text("# Ours\n\n{{20, 03}}\n", "utf-8")
    (own / "20_clinic.md").write_text(
        "# 20 · Clinic\n\n::: question beds\nHow many?\n::: right 7\n"
        "::: wrong 8\nYou counted the cot.\n:::\n",
        "utf-8",
    )
    kept = {"id": "20.beds", "status": "right", "mistakes": ["You gave 8. You counted the cot."]}
    files = {"a.ipynb": notebook(cell("", {"text/plain": "✓"}, {"prfkit_reply": kept}))}
    stock = progress(files)
    assert stock.tried == {"a": 0} and re.search("20.beds.*--sources", stock.page)
    found = progress(files, "--sources", own)
    assert line(found.page, "20.beds") == "1 100% 1/1 0% 0/1 1 8 · You counted the cot."
    assert [*found.rows["a"]][5:9] == ["tried_20", "tried_03", "20.beds", "03.always_negative"]


def test_an_own_course_comes_back_whole_and_an_option_with_no_reply_is_named(progress, tmp_path):
    (own := tmp_path / "own").mkdir()
    (own / "beds.csv").touch()
    source = "# 20\n[](beds.csv)\n::: question q\n- **a**: x\n- **b**: y\n::: right a\n:::\n"
    (own / "20_clinic.md").write_text(source, "utf-8")
    kept = {"id": "20.q", "status": "wrong", "mistakes": ['You gave "b". Not that one.']}
    files = {
        "s1/20_clinic.ipynb": notebook(cell("", {"text/plain": "✗"}, {"prfkit_reply": kept})),
        "s1/questions/course.json": b'{"format": "prfkit-course-1"}',
        "s1/ja/beds.csv": b"",
        "s1/.prfkit-build": b"",
    }
    found = progress(files, "--sources", own)
    assert found.rows["s1"]["notes"] == "" and "b: y" in line(found.page, "20.q")


def test_the_page_and_the_notes_in_japanese(progress):
    files = {"001/a.ipynb": saved({"01.precision": [RECALL]}), "002/a.pdf": b"%PDF"}
    found = progress(files, "--lang", "ja", roster=ROSTER)
    assert "実際のゆで卵の数で割っています" in line(found.page, "01.precision")
    assert found.rows["003"]["notes"] == "未提出です。" and "参加点" in found.said


def test_a_second_run_replaces_only_what_the_first_wrote(progress, tmp_path, capsys):
    progress({"a.ipynb": ONE})
    assert progress({"b.ipynb": ONE}).tried == {"a": 1, "b": 1}
    table = tmp_path / "out/progress.csv"
    table.write_bytes(marked := table.read_bytes() + b"my marks")
    assert main(["progress", str(tmp_path / "in"), "--out", str(table.parent)]) == 2
    assert "was changed since" in capsys.readouterr().err and table.read_bytes() == marked


def test_its_own_files_are_no_hand_ins(tmp_path, capsys):
    (tmp_path / "a.ipynb").write_bytes(ONE)
    for _run in range(2):
        assert main(["progress", str(tmp_path), "--out", str(tmp_path / "out")]) == 0
        assert "Files: 1, of which 0" in capsys.readouterr().out


def test_a_graded_folder_keeps_its_summary(tmp_path, capsys):
    shutil.unpack_archive(Path(__file__).parents[1] / "releases/16953dc.zip", tmp_path)
    page = tmp_path / "graded/summary.html"
    before = page.read_bytes()
    assert main(["progress", str(NOTEBOOKS / "01_eggs.ipynb"), "--out", str(page.parent)]) == 2
    assert str(page) in capsys.readouterr().err and page.read_bytes() == before
