"""Quizzes and worksheets, read back with pypdf, qti2latex and moodle-xml-parser."""

import base64
import io
import math
import re
import shlex
import shutil
import zipfile
from collections import Counter
from functools import cache
from html import unescape
from itertools import product
from pathlib import Path
from xml.etree import ElementTree

import pytest
import qti2latex
from hypothesis import given
from hypothesis import strategies as st
from moodle_xml_parser.parser import parse_file
from PIL import Image
from pypdf import PdfReader

from course.__main__ import main
from course.publishing import families
from course.publishing.quiz import choosing, paper, writing
from course.publishing.quiz.exporting import canvas_zip, moodle_xml
from course.publishing.quiz.questions import accepted, question_of
from course.publishing.syllabus import Course
from prfkit.exercises import bank, matches

pytestmark = pytest.mark.slow

every_family = cache(Course().families)
HOSTILE = 'x < y & "z" ]]> #panic() $5 or $6 \\ @b // <script>'
PLAIN = {
    "id": "01.own.1",
    "kind": "number",
    "title": {"en": f"a/b {HOSTILE}"},
    "prompt": {"en": f"Is {HOSTILE}?"},
    "reveal": {"en": HOSTILE},
    "right": 30 / 35,
    "wrong": [[30 / 45, {"en": "That is the recall."}]],
}


@pytest.fixture
def run(tmp_path, capsys, monkeypatch):
    monkeypatch.setattr(Course, "families", lambda course: every_family())
    monkeypatch.setattr(writing, "POOL", 3)

    def run(*arguments, out="out"):
        status = main([*map(str, arguments), "--out", str(tmp_path / out)])
        return status, "".join(capsys.readouterr()), tmp_path / out

    return run


def pages_of(pdf):
    reader = PdfReader(io.BytesIO(pdf) if isinstance(pdf, bytes) else pdf)
    return [page.extract_text() for page in reader.pages]


def letters(text):
    """Whatever the line breaks and the markup."""
    return re.sub(r"[\W_]", "", unescape(re.sub("<[^>]+>", "", text)))


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def ids_in(key):
    return re.findall(r"(\d\d\.\w+)\.(\d+)", "\n".join(pages_of(key)))


def moodle_marks(question, typed):
    """As Moodle does: the first answer that the number fits."""
    for answer in question.findall("answer"):
        value, tolerance = float(answer.findtext("text")), float(answer.findtext("tolerance"))
        if abs(typed - value) <= tolerance + 1e-14:
            return int(answer.get("fraction")), answer.findtext("feedback/text")
    return 0, ""


def canvas_accepts(item, typed):
    """As Canvas does: any range that is listed earns full marks."""
    ends = zip(item.iterfind(".//{*}vargte"), item.iterfind(".//{*}varlte"), strict=True)
    return any(float(low.text) <= typed <= float(high.text) for low, high in ends)


def canvas_items(content):
    archive = zipfile.ZipFile(io.BytesIO(content))
    manifest = ElementTree.fromstring(archive.read("imsmanifest.xml"))
    listed = [file.get("href") for file in manifest.iterfind(".//{*}file")]
    assert sorted([*listed, "imsmanifest.xml"]) == sorted(archive.namelist())
    quiz = ElementTree.fromstring(archive.read(listed[0]))
    groups = [*map(qti2latex.get_group, quiz.iterfind(".//{*}section/{*}section"))]
    assert {(picked, points) for picked, points, _items in groups} == {(1, 1)}
    return archive, [items for _picked, _points, items in groups]


def test_every_family_comes_through_every_outlet(language, tmp_path, no_missing_glyphs):
    items = [choosing.items_of(family, "1", 2) for family in every_family().values()]
    pools = [[*map(question_of, pool)] for pool in items]
    items, questions = ([x for pool in each for x in pool] for each in (items, pools))
    quiz, key = (
        "".join(pages_of(paper.pdf(name, questions, title="T", advice="", command="")))
        for name in ("quiz.typ", "key.typ")
    )
    assert not re.search(r"\*\*|[`{}\x00\ufffd]", quiz + key)
    quiz, key = letters(quiz), letters(key)
    (tmp_path / "moodle.xml").write_bytes(moodle_xml("T", pools))
    moodle = ElementTree.parse(tmp_path / "moodle.xml").getroot()
    assert len({x.text for x in moodle.iterfind("*/category/text")}) == len(pools)
    choices = iter(parse_file(tmp_path / "moodle.xml")["multichoice"])
    archive, groups = canvas_items(canvas_zip("T", "id", pools))
    assert [*map(len, groups)] == [*map(len, pools)]

    in_moodle = [x for x in moodle if x.get("type") != "category"]
    in_canvas = [x for group in groups for x in group]
    for item, question, xml, qti in zip(items, questions, in_moodle, in_canvas, strict=True):
        text, stem = xml.findtext("questiontext/text"), qti2latex.get_item_stem(qti)
        ending = letters(item["prompt"][language].split("\n")[-1])
        assert ending in quiz and ending in letters(text) and ending in letters(stem), item["id"]
        comments = letters("".join(x.text for x in qti.iterfind("{*}itemfeedback//{*}mattext")))
        solution = letters(question.solution)
        assert solution and solution in key and solution in comments, item["id"]
        assert solution == letters(xml.findtext("generalfeedback/text"))
        assert all(letters(x.reply) in key and letters(x.reply) in comments for x in question.wrong)

        assert ("figure" in item) == bool(question.figure)
        for name, png in question.pictures.items():
            assert f"@@PLUGINFILE@@/{name}" in text and f"/images/{name}" in stem
            assert base64.b64decode(xml.findtext(f"questiontext/file[@name='{name}']")) == png
            assert Image.open(archive.open(f"images/{name}")).width > 300

        if item["kind"] == "choice":
            right = letters(item["options"][item["right"]][language])
            marked = [letters(x.answer) for x in next(choices).options if x.score_fraction == 100]
            assert marked == [right]
            [scored] = qti.findall(".//{*}respcondition/{*}setvar/..")
            options = dict(qti2latex.get_choices(qti))
            assert letters(options[scored.findtext(".//{*}varequal")]) == right
            continue
        places = int(re.findall(r"\d+", question.form)[-1])
        for typed in item["right"], round(item["right"], places):
            assert bank.question_of(item).fault(typed) is None, item["id"]
            assert moodle_marks(xml, typed)[0] == 100 and canvas_accepts(qti, typed), item["id"]
        for (value, _reply), wrong in zip(item["wrong"], question.wrong, strict=True):
            assert moodle_marks(xml, value) == (0, wrong.reply), item["id"]
            assert not canvas_accepts(qti, value)


@given(st.integers(-50, 3000), st.integers(1, 3000), st.sampled_from([2, 3]), st.integers(-2, 2))
def test_an_lms_takes_the_roundings_that_the_lessons_take(top, bottom, places, off):
    right = top / bottom
    typed = (math.floor(right * 10**places) + off) / 10**places
    answers = accepted(right, 0)
    taken = any(abs(typed - float(x.value)) <= float(x.tolerance) + 1e-14 for x in answers)
    assert taken == matches(typed, right)


def test_moodle_replies_to_a_mistake_and_to_a_percentage():
    xml = ElementTree.fromstring(moodle_xml("T", [[question_of(PLAIN)]]))[1]
    assert [moodle_marks(xml, x)[0] for x in (0.86, 0.857, 0.8571, 0.855, 0.9)] == [100] * 3 + [
        0
    ] * 2
    assert "recall" in moodle_marks(xml, 0.67)[1]
    assert "percentage. Give a decimal" in moodle_marks(xml, 86)[1]
    assert "0.25 for 25%" in xml.findtext("questiontext/text")


def test_an_authors_text_stays_text(language):
    question = question_of(PLAIN)
    category, xml = ElementTree.fromstring(moodle_xml("T", [[question]]))
    assert "/01 a//b " in category.findtext("category/text")
    _archive, [[qti]] = canvas_items(canvas_zip("T", "id", [[question]]))
    for html in xml.findtext("questiontext/text"), qti2latex.get_item_stem(qti):
        assert "<script" not in html and HOSTILE in unescape(html)
    for name in "quiz.typ", "key.typ":
        [page] = pages_of(paper.pdf(name, [question], title="T", advice="", command=""))
        assert HOSTILE.replace(" ", "") in page.replace(" ", "")


def test_versions_ask_the_same_ideas_with_other_numbers_and_orders(run):
    status, _printed, out = run("quiz", "01-04", "--seed", 5, "--questions", 3)
    papers = {f"{kind}-{x}.pdf" for kind in ("quiz", "key") for x in "ABC"}
    assert (status, set(contents(out))) == (0, papers | {"moodle.xml", "canvas-qti.zip"})
    keys = [ids_in(out / f"key-{x}.pdf") for x in "ABC"]
    orders = {tuple(family for family, _seed in key) for key in keys}
    assert len(orders) == 3 and len({frozenset(order) for order in orders}) == 1
    assert len({x for key in keys for x in key}) == 9
    seen = "".join(pages_of(out / "quiz-A.pdf"))
    assert "Name" in seen and "seed" not in seen and not ids_in(out / "quiz-A.pdf")


def test_the_printed_seed_gives_the_same_quiz_and_no_other_replaces_it(run):
    quiz = "quiz", "01", "--questions", 1, "--versions", 1
    _status, printed, out = run(*quiz)
    seed, first = re.search(r"--seed (\d+)", printed)[1], contents(out)
    assert contents(run(*quiz, "--seed", seed, out="again")[2]) == first
    japanese = run(*quiz, "--seed", seed, "--lang", "ja", out="ja")[2]
    assert ids_in(japanese / "key-A.pdf") == ids_in(out / "key-A.pdf") != []

    status, printed, _out = run(*quiz, "--versions", 2)
    assert status == 2 and "Nothing was written" in printed and contents(out) == first
    assert run(*quiz, "--seed", seed, "--versions", 2)[0] == 0  # one more paper of the same quiz
    assert contents(out).items() > first.items()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["quiz", "99"], "'99'"),
        (["worksheet", "01-99"], "'01-99'"),
        (["quiz", "01", "--questions", 90], "not 90"),
        (["quiz", "01", "--questions", 90, "--lang", "ja"], "90問は出せません"),
        (["quiz", "01,x"], "'x'"),
        (["quiz", ""], "No family is left"),
        (["quiz", "01", "--without", "which_share"], "\n  01.which_share"),
        (["quiz", "01", "--questions", 1, "--title", "시험"], "시"),
        (["quiz", "01", "--versions", 301], "at most 300"),
    ],
)
def test_what_cannot_be_drawn_is_refused(run, arguments, message):
    status, printed, out = run(*arguments)
    assert status == 2 and message in printed and not out.exists()


@pytest.mark.parametrize("lessons", [("01", "04"), ("04", "06"), ("01", "99")], ids="-".join)
def test_ten_questions_cover_the_lessons_on_three_pages_at_most(lessons, language):
    among = [x for name, x in every_family().items() if lessons[0] <= name[:2] <= lessons[1]]
    for seed in "1234":
        chosen = choosing.spread(among, seed)[:10]
        assert len({x.id[:2] for x in chosen}) == min(10, len({x.id[:2] for x in among}))
        asked = [question_of(choosing.items_of(x, seed, 1)[0]) for x in chosen]
        assert len(pages_of(paper.pdf("quiz.typ", asked, title="T", advice="a\nb"))) <= 3


def test_a_worksheet_is_two_pages_and_only_its_key_has_the_answers(run, language):
    status, _printed, out = run("worksheet", "01", "--lang", language)
    sheet, key = pages_of(out / "worksheet.pdf"), pages_of(out / "worksheet-key.pdf")
    assert (status, len(sheet)) == (0, 2)
    on_sheet, on_key = (Counter(re.findall("[TF][PN]", x[0])) for x in (sheet, key))
    assert on_key - on_sheet == {"TP": 9, "FP": 6, "FN": 3, "TN": 22}
    for answer in "9/12", "31/40", "9/15", "A6426/106/8", "B8708/158/8", "C3053/33/8":
        assert answer in re.sub(r"\s", "", "".join(key))
        assert answer not in re.sub(r"\s", "", "".join(sheet))
    assert ids_in(out / "worksheet-key.pdf")


@pytest.mark.parametrize("lessons", ["01-02", "01-05", "06-08", "10"])
def test_any_range_fills_a_worksheet(run, lessons, language):
    out = run("worksheet", lessons, "--lang", language)[2]
    assert len(pages_of(out / "worksheet.pdf")) == 2
    asked = [family[:2] for family, _seed in ids_in(out / "worksheet-key.pdf")]
    assert len(asked) >= 2 and lessons[:2] <= min(asked) <= max(asked) <= lessons[-2:]


@pytest.fixture
def own(tmp_path):
    """The example's lesson, in a course that teaches 04 before 03."""
    folder = shutil.copytree(Path(__file__).parents[2] / "docs/example", tmp_path / "mine")
    (folder / "contents.md").write_text("# Mine\n\n{{01, 04, 03, 20}}\n", encoding="utf-8")
    return Course(folder)


@pytest.mark.parametrize(
    ("listing", "lessons"),
    [("01,04", "01 04"), ("01-04", "01 04"), ("20、３-4", "04 03 20"), ("1-20", "01 04 03 20")],
)
def test_a_list_follows_the_course_s_own_order(own, listing, lessons):
    scope = choosing.Scope(own, listing, [])
    assert scope.lessons == lessons.split()
    assert {x.id[:2] for x in scope.families} == {*scope.lessons}


def test_a_third_are_judgements_and_nothing_is_too_long_by_hand(run):
    scope = choosing.Scope(Course(), "01-14", [])
    assert {*every_family()} - {x.id for x in scope.families} >= {*choosing.NOT_BY_HAND}
    sums = [x.data["right"] + x.data["key"] for x in scope.families if x.data["kind"] == "number"]
    assert not re.search(r"mcc|comb\(|binom|mcnemar", "".join(sums), re.IGNORECASE)
    for seed, last in product("12345", ["02", "05", "14"]):
        order = choosing.spread([x for x in scope.families if x.id[:2] <= last], seed)
        is_choice = [x.data["kind"] == "choice" for x in order]
        for n in range(1, len(order) + 1):
            assert sum(is_choice[:n]) >= min(n / 3, sum(is_choice))


def test_a_paper_has_its_title_and_points_and_its_key_draws_it_again(run):
    choices = "--title", "Nurses' test #1", "--without", "01.which_share", "--versions", 1
    status, printed, out = run("quiz", "01,04", "--questions", 9, *choices)
    text = " ".join(pages_of(out / "quiz-A.pdf"))
    assert status == 0 and text.startswith("Nurses' test #1") and "which_share" not in printed
    assert text.count("1 point") == 9 and re.search(r"Points\s*/\s*9", text)
    asked = {family for family, _seed in ids_in(out / "key-A.pdf")}
    assert {x[:2] for x in asked} == {"01", "04"} and "01.which_share" not in asked
    key = re.sub(r"(?<=-)\n", "", pages_of(out / "key-A.pdf")[0])
    command = re.search(r"(?s)python -m course (.*#1')", key)[1].replace("\n", " ")
    again = run(*shlex.split(command), "--versions", 1, out="again")[2]
    assert contents(again) == contents(out)


def test_a_worksheet_has_one_s_own_lesson(own, tmp_path):
    assert main(["worksheet", "01-20", "--sources", str(own.folder), "--out", str(tmp_path)]) == 0
    pages = pages_of(tmp_path / "worksheet.pdf")
    assert len(pages) == 2 and "The camera rejected" in pages[1]


def test_a_formula_and_a_list_s_numbers_come_through():
    question = question_of(PLAIN | {"prompt": {"en": "Take $F_1 = \\frac12 x^2$.\n\n3. a\n4. b"}})
    [page] = pages_of(paper.pdf("quiz.typ", [question], title="T", advice=""))
    assert re.search(r"Take𝐹1=12𝑥2\.3\.a4\.b", re.sub(r"\s", "", page))
    html = ElementTree.fromstring(moodle_xml("T", [[question]]))[1].findtext("questiontext/text")
    assert "<mfrac>" in html and '<ol start="3">' in html and "$" not in html


@pytest.mark.parametrize(
    ("text", "fix"), [("![diagram](a.png)", "::: figure"), (r"$\frac{bad}{good}$", "are blanks")]
)
def test_what_a_family_cannot_show_is_refused_at_its_line(own, text, fix):
    path = own.folder / "practice/20_rejects.md"
    path.write_text(path.read_text("utf-8").replace("::: title", f"{text}\n::: title"), "utf-8")
    with pytest.raises(ValueError, match=rf"20_rejects\.md:3: .*{fix}"):
        families.read([path], {})


@given(st.integers(1, 30), st.integers(31, 19_000))
def test_a_right_answer_is_right_after_canvas_has_rounded_it(top, bottom):
    question = question_of(PLAIN | {"right": top / bottom, "wrong": []})
    _archive, [[qti]] = canvas_items(canvas_zip("T", "id", [[question]]))
    places = int(re.findall(r"\d+", question.form)[-1])
    for typed in top / bottom, round(top / bottom, places):
        assert canvas_accepts(qti, round(typed, 4))
    assert not canvas_accepts(qti, 0)


@pytest.mark.parametrize("answers", [(1e-6, 0.5), (1 / 2100, 1 / 1900)])
def test_what_canvas_cannot_tell_apart_is_not_written_for_it(answers):
    item = PLAIN | {"right": answers[0], "wrong": [[answers[1], {"en": "No."}]]}
    with pytest.raises(ValueError, match=r"four decimals .* 01\.own\.1"):
        canvas_zip("T", "id", [[question_of(item)]])
