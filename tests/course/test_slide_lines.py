"""The rule that cuts a lesson's prose down to a slide's line."""

import pytest

from course.publishing import lesson
from course.publishing.items import Item
from course.publishing.slides import lecture, lines
from course.publishing.syllabus import Course
from prfkit.text import LANGUAGES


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


@pytest.mark.parametrize("source", Course().lessons, ids=lambda x: x.stem)
def test_a_slide_passage_makes_as_many_slides_in_each_language(source):
    for part in lesson.read(source).flow:
        text = part.shown if isinstance(part, Item) else part
        for block in (x for x in text.blocks if x.cell_type == "markdown"):
            for words in (x for who, x in text.passages(block.source) if who == "slide"):
                assert len({len(lines.blocks(words[x])) for x in LANGUAGES}) == 1, words
