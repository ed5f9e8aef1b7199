"""A slide's line: the rule that cuts it from the prose, and the passages that give it outright."""

import re

import pytest

from course.publishing.editions import Edition
from course.publishing.items import Item
from course.publishing.slides import lecture, lines
from course.publishing.slides.deck import slides_of
from course.publishing.syllabus import Course
from prfkit.text import LANGUAGES, set_language
from tests.course.reading import numbers_in, seen

pytestmark = pytest.mark.slow

NEARBY = 3  # cells, above and below
SPELLED = ["two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]


@pytest.mark.parametrize(
    "sentences",
    [
        ["It is 0.5. ", "Why? ", "**Stop. Look.** ", "See `a. B` (or not. Maybe)."],
        ['He asks: "Is it? Really?" ', "No."],
        ["「はい。いいえ」です。", "**適合率**は0.5です。"],
    ],
)
def test_a_sentence_is_never_cut_inside_bold_code_or_quotes(sentences):
    assert lines.sentences("".join(sentences)) == sentences


def test_the_line_is_the_bold_sentence_and_what_fits_beside_it():
    long = "Many words" + " and more" * 20 + ". "
    assert lines.gist(f"{long}So. It is **this**. {long}") == "So. It is **this**."


def test_a_long_list_loses_no_point():
    listing = "".join(f"- point {n}{' and more' * 10}\n" for n in range(7))
    assert len(lines.pages(listing)) > 1
    assert "".join(lines.pages(listing)) == listing


def test_the_lecture_is_left_out_without_its_lessons():
    assert lecture.slides_from({}, "en") == []


def test_the_steps_to_try_in_an_explorer_are_its_notes():
    deck = slides_of(Edition(Course().lessons[5], "en", solved=False))
    step = "Make positives rarer with"
    assert [x.kind for x in deck if step in x.line + "".join(x.notes)] == ["explorer"]


def test_a_passage_may_give_a_picture_its_heading():
    deck = slides_of(Edition(Course().lessons[5], "en", solved=False))
    assert [x.heading for x in deck if "trapezoid(" in x.origin] == ["Why the curve has steps"]


def test_code_too_wide_to_read_leaves_the_slide_to_its_result():
    deck = slides_of(Edition(Course().lessons[9], "en", solved=False))
    [slide] = [x for x in deck if "constant = np.full" in x.origin]
    assert "Brier 0.05" in slide.exhibit
    assert "is_eight" not in slide.exhibit
    assert slide.origin in "".join(slide.notes)


@pytest.mark.parametrize("source", Course().lessons, ids=lambda x: x.stem)
def test_both_languages_have_the_same_slides_and_no_reading_time_on_the_first(source):
    outlines = []
    for language in LANGUAGES:
        set_language(language)
        deck = slides_of(Edition(source, language, solved=False))
        assert not re.search(r"\d+( minutes|分)", deck[0].line)
        outlines.append([(x.kind, x.origin) for x in deck])
    assert outlines[0] == outlines[1]


def slide_passages(edition):
    """Each in every language, and how many cells of the solved notebook stand above it."""
    above = 0
    for part in edition.lesson.flow:
        text = part.shown if isinstance(part, Item) else part
        for block in text.blocks:
            is_code = block.cell_type == "code"
            for who, words in [(None, {})] if is_code else text.passages(block.source):
                above += who in (None, "notebook", "solved")
                if who == "slide":
                    yield words, above


def values_in(text):
    """Six is 6, and 90% is 0.9. "One" and 1つ are more often grammar than a count."""
    spelled = {n for n, word in enumerate(SPELLED, 2) if re.search(rf"(?i)\b{word}\b", text)}
    text = re.sub(r"(?m)^\d\. |(?<!\d)1つ", "", text)
    return spelled | {round(value, 9) for _written, value, _error in numbers_in(text)}


def stale_numbers(edition, cells):
    found = []
    for words, above in slide_passages(edition):
        line, near = words[edition.language], cells[max(0, above - NEARBY) : above + NEARBY]
        found += [(x, line) for x in values_in(line) - values_in("\n".join(near))]
    return found


@pytest.mark.parametrize("source", Course().lessons, ids=lambda x: x.stem)
def test_a_slide_passage_makes_as_many_slides_in_each_language(source):
    for words, _above in slide_passages(Edition(source, "en", solved=True)):
        assert len({len(lines.blocks(words[x])) for x in LANGUAGES}) == 1, words


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("source", Course().lessons, ids=lambda x: x.stem)
def test_a_slide_passage_has_only_numbers_that_the_lesson_has_nearby(source, language):
    edition = Edition(source, language, solved=True)
    assert stale_numbers(edition, [x.text for x in seen(edition)]) == []


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_number_that_changes_in_the_lesson_alone_is_caught(language):
    edition = Edition(Course().lessons[8], language, solved=True)
    changed = [x.text.replace("371", "372") for x in seen(edition)]
    assert [number for number, _line in stale_numbers(edition, changed)] == [371]


def test_a_question_that_needs_a_computer_is_a_worked_example_and_no_poll():
    deck = slides_of(Edition(Course().lessons[8], "en", solved=False))
    kinds = {x.origin: x.kind for x in deck if x.kind in ("task", "question")}
    assert [kinds[f"09.{x}"] for x in ("warm_up", "coins", "redraw")] == [
        "question",
        "task",
        "task",
    ]
    assert all(x.heading.startswith("Worked example") for x in deck if x.origin == "09.coins")


def test_code_that_uses_an_unseen_function_leaves_the_slide_to_its_result():
    deck = slides_of(Edition(Course().lessons[14], "en", solved=False))
    [slide] = [x for x in deck if "minilm(queries[n])" in x.origin]
    assert "learning Japanese" in slide.exhibit and "minilm" not in slide.exhibit
    [slide] = [x for x in deck if "def precision_at" in x.origin]
    assert "precision_at" in slide.exhibit
