"""The course's families of questions, and how an instructor adds one."""

import hashlib
import inspect
import json
import re
from collections import Counter
from functools import cache
from pathlib import Path
from textwrap import dedent

import pytest

import prfkit as pk
from course.publishing import build
from course.publishing import families as sources
from course.publishing.syllabus import Course
from prfkit.exercises import as_shown, bank, families
from prfkit.text import LANGUAGES, width
from tests.course import second_opinions

FAMILIES = families.families()
PINNED = Path(__file__).with_name("drawn.json")
each = pytest.mark.parametrize("name", FAMILIES)
each_choice = pytest.mark.parametrize(
    "name", [name for name, x in FAMILIES.items() if x.data["kind"] == "choice"]
)
COUNTS = "tp fp fn tn tp2 fp2 fn2 real rest total flagged both only_a only_b neither found hits"


@cache
def thousand(name):
    return [FAMILIES[name].draw(seed) for seed in range(1000)]


def passages(item):
    replies = [words for _value, words in item.get("wrong", [])]
    replies += [words for words in item.get("replies", {}).values() if words]
    fixed = [item["title"], item["prompt"], item["reveal"], *item["hints"]]
    return [*fixed, *item.get("options", {}).values(), *replies]


def test_what_is_stored_is_what_the_sources_give():
    ((name, content),) = build.files_of(Course(), []).items()
    assert (Course().notebooks / name).read_bytes() == content


def test_every_lesson_has_enough_and_they_follow_questions_that_exist():
    sizes = Counter(name[:2] for name in FAMILIES)
    for number in (path.name[:2] for path in Course().lessons):
        assert sizes[number] >= (5 if number <= "05" else 2 if number <= "14" else 3)
    follows = [f"{x[:2]}.{y}" for x, family in FAMILIES.items() for y in family.data["follows"]]
    assert [name for name in follows if not bank.find(name)] == []


@each
@pytest.mark.parametrize("seeds", [4, pytest.param(1000, marks=pytest.mark.slow)])
def test_its_answer_is_right_its_mistakes_are_apart_and_its_words_are_whole(name, seeds):
    second_opinion = getattr(second_opinions, name[3:])
    wanted = inspect.signature(second_opinion).parameters
    for seed in range(seeds):
        item, drawn = FAMILIES[name].worked(seed)
        values = drawn | {"prompt": item["prompt"]["en"]}
        answer, question = second_opinion(*map(values.get, wanted)), bank.question_of(item)
        if item["kind"] == "choice":
            assert [x for x, y in item["options"].items() if answer in y["en"]] == [item["right"]]
            assert all(item["replies"][x] for x in item["options"] if x != item["right"])
        else:
            assert item["right"] == pytest.approx(answer, rel=1e-9)
            assert item["wrong"] and question.fault(round(item["right"], 4)) is None
            for value, words in item["wrong"]:
                for typed in value, round(value, 4):
                    assert [x["en"] for x in question.fault(typed).named] == [words["en"]]
        for count in (drawn[x] for x in COUNTS.split() if x in drawn):
            assert all(
                type(n) is int and n >= 0 for n in (count if type(count) is list else [count])
            )
        for words in passages(item):
            assert list(words) == list(LANGUAGES)
            assert not re.search(
                r"[{}]|\bnan\b|\d{6}|\d\.\d+[人個件枚本通]", " ".join(words.values())
            )
            assert not re.search(r"(?<![\d.,])1 (\w+ )?(are|were|people|children)\b", words["en"])
            assert not re.search(
                rf"(?<![\d.,])1 (\w+ )?{drawn.get('things', {}).get('en')}", words["en"]
            )
            assert not re.search(r"(\ba|^A|\. A) [aeio]|[ぁ-ん]", words["en"])


@pytest.mark.slow
@each_choice
def test_no_letter_or_length_gives_a_choice_away(name):
    items = thousand(name)
    most = 1000 / len(items[0]["options"]) + 55  # three and a half standard deviations
    assert max(Counter(item["right"] for item in items).values()) < most
    for language in LANGUAGES:
        for extreme in min, max:
            wins = 0
            for item in items:
                widths = {x: width(words[language]) for x, words in item["options"].items()}
                tied = [x for x in widths if widths[x] == extreme(widths.values())]
                wins += (item["right"] in tied) / len(tied)
            assert wins < most
    # Nor does always giving one answer, such as the most extreme.
    worded = Counter(item["options"][item["right"]]["en"] for item in items)
    assert max(worded.values()) < most


@pytest.mark.slow
@each
def test_it_varies_and_its_picture_draws(name, language, no_missing_glyphs):
    asked = {
        (x["prompt"][language], x.get("figure"), *sorted(map(str, x.get("options", {}).values())))
        for x in thousand(name)
    }
    assert len(asked) >= 40
    for item in (x for x in thousand(name)[:3] if "figure" in x):
        assert 'alt="' in as_shown(eval(item["figure"], bank.names_after(item["key"])))


def fingerprint(family):
    """Of the answers, and of the setting and numbers in the prompt. Its words may be mended."""
    seen = []
    for item, drawn in map(family.worked, range(20)):
        numbers = sorted(set(re.findall(r"\d+(?:[.,]\d+)*", item["prompt"]["en"])))
        right = item["right"] if item["kind"] == "choice" else round(item["right"], 9)
        seen.append([right, numbers, drawn.get("thing", {}).get("en")])
    return hashlib.sha256(json.dumps(seen).encode()).hexdigest()[:12]


def test_no_id_changes_its_question_unnoticed():
    """Add a line to drawn.json for a new family. If you change one, say so in the changelog."""
    pinned = json.loads(PINNED.read_text(encoding="utf-8"))
    assert {name: fingerprint(family) for name, family in FAMILIES.items()} == pinned
    item = families.drawn("01.which_share.3")
    assert item["right"] == 30 / 44
    assert "30 blurred photos were flagged, and 17" in item["prompt"]["en"]
    assert "陽性の判定が30枚、陰性の判定が17枚" in item["prompt"]["ja"]


@pytest.fixture
def example():
    guide = (Path(__file__).parents[2] / "docs/editing.md").read_text(encoding="utf-8")
    return dedent(re.search(r"(?s)## Add a family.*?````markdown\n(.*?)````", guide)[1])


@pytest.fixture
def course(tmp_path):
    """A course of one lesson, with no family yet."""
    (tmp_path / "01_own.md").write_text("# Cats", encoding="utf-8")
    (tmp_path / "practice").mkdir()
    return Course(tmp_path)


def save(course, text, name="01_own.md", encoding="utf-8", **how):
    (course.folder / "practice" / name).write_text(text, encoding=encoding, **how)


def test_the_guide_s_family_works_beside_a_notebook_in_any_language(
    example, course, monkeypatch, language
):
    save(course, example, encoding="utf-8-sig", newline="\r\n")
    build.write(build.files_of(course, []), course.folder)
    monkeypatch.chdir(course.folder)
    item = pk.practice("01")
    rings, cats = map(int, re.findall(r"\d+", item.prompt)[:2])
    assert item.id.startswith("01.cats.") and item.check(1 - cats / rings)
    assert "were false" in str(item.check(cats / rings))
    assert pk.practice("02").id.startswith("02.") and pk.check("01.which_share.3", 0.68)


@pytest.mark.parametrize(
    ("old", "new", "line", "words"),
    [
        ("{cats} of", "{cat} of", "{cat} of", "NameError"),
        ("{cats} of", "{cats +} of", "{cats +} of", "SyntaxError"),
        ("right real / rings", "right real / ring", "::: right", "NameError"),
        ("wrong cats / rings", "wrong real / rings", "def draw", "too close"),
        ("return locals()", "pass", "def draw", "return locals()"),
        ("def draw(", "def numbers(", "::: key", "Define draw"),
        ("::: key", "::: settings farms\n::: key", "::: settings", "no setting farms"),
        ("::: key", "::: inputs\n::: key", "::: inputs", "not known"),
    ],
)
def test_a_mistake_is_told_with_its_line(example, course, old, new, line, words):
    assert old in example
    text = example.replace(old, new, 1)
    save(course, text)
    number = text.count("\n", 0, text.index(line)) + 1
    with pytest.raises(ValueError, match=rf"01_own.md:{number}: .*{re.escape(words)}"):
        course.families()


def test_a_file_with_no_lesson_in_its_name_is_not_passed_over(example, course):
    save(course, example, "cats.md")
    with pytest.raises(ValueError, match=r"cats\.md: Begin its name"):
        course.families()


def test_a_setting_may_be_in_one_language(example, course):
    save(course, '[own.farm]\nwho = "farmer"', "settings.toml")
    text = example.replace("guard", "{who}").replace("::: key", "::: settings own\n::: key")
    save(course, text)
    assert course.families()["01.cats"].draw(0)["prompt"]["en"].startswith("A farmer's")


def test_stray_and_japanese_spaces_change_nothing(course):
    text = (sources.PRACTICE / "01_name_the_outcome.md").read_text(encoding="utf-8")
    text = re.sub(r"(?m)^(::: \w+) ", "\\1\u3000", text).replace("\n", " \n")
    save(course, text)
    (family,) = course.families().values()
    assert family.draw(1) == FAMILIES["01.name_the_outcome"].draw(1)
