"""What must hold of the stored notebooks. nbval shows that their outputs are what a run gives."""

import re
from textwrap import dedent

import numpy as np
import pytest

from course.publishing import build
from course.publishing.editions import (
    ANSWER_MARK,
    PRACTICE_TAG,
    Edition,
    editions,
)
from course.publishing.syllabus import NOTEBOOKS, Course
from prfkit.exercises import find, key
from prfkit.exercises.questions import Choice, Function, Value
from tests.course.reading import around_each_question, numbers_in, seen, stored

LESSONS = [edition for edition in editions(Course()) if not edition.is_contents]
SMALL = 13  # a whole number below this is on every page, so only its name can give it away


def each(chosen):
    return pytest.mark.parametrize("edition", chosen, ids=lambda e: f"{e.folder}/{e.source.stem}")


def cells(edition, kind):
    """But for that of practice, which is stored unrun."""
    found = [cell for cell in stored(edition) if cell.cell_type == kind]
    return [cell for cell in found if PRACTICE_TAG not in cell.metadata.get("tags", [])]


def checks(edition):
    return [cell for cell in cells(edition, "code") if "pk.check(" in cell.source]


def test_no_other_notebook_is_stored():
    found = {path for path in NOTEBOOKS.rglob("*.ipynb") if ".ipynb_checkpoints" not in path.parts}
    assert found == {edition.path for edition in editions(Course())}


@each(editions(Course()))
def test_it_is_stored_run_small_and_without_complaint(edition):
    assert build.is_current(edition)
    code, text = cells(edition, "code"), edition.path.read_text(encoding="utf-8")
    assert [cell.execution_count for cell in code] == list(range(1, len(code) + 1))
    outputs = [output for cell in code for output in cell.outputs]
    assert not [x for x in outputs if x.output_type == "error" or x.get("name") == "stderr"]
    assert not re.search(r"vnd\.jupyter\.widget|NBVAL|nbval-", text)
    assert len(text.encode()) < 450_000  # 300 KB, and 150 KB for its explorer


@each(LESSONS)
def test_it_has_described_pictures_and_an_explorer(edition):
    outputs = [x.data for cell in cells(edition, "code") for x in cell.outputs if "data" in x]
    assert not [data for data in outputs if "image/png" in data and "text/html" not in data]
    pictures = [
        x for data in outputs for x in re.findall("<img .*?base64", data.get("text/html", ""))
    ]
    assert len(pictures) >= 4
    assert [x for x in pictures if not re.search('alt="[^"]{15}', x)] == []
    assert any("pk.widgets." in cell.source for cell in cells(edition, "code"))


@each(LESSONS)
def test_it_asks_its_key_s_questions_in_order(edition):
    number = edition.source.name[:2]
    asked = [name for name, _text in around_each_question(edition)]
    assert asked == [f"{number}.{name}" for name in key(number)]
    assert len(asked) >= 5
    for cell, question in zip(checks(edition), key(number).values(), strict=True):
        assert bool(re.search(r"(?m)^guess = ", cell.source)) == question.is_guess
        reply = cell.outputs[-1].data
        assert reply["text/plain"][0] == ("✓" if edition.solved else "✎")
        assert ("<details" in reply["text/html"]) != edition.solved
        assert (ANSWER_MARK in cell.source) == edition.solved
        if edition.solved and isinstance(question, Function):
            assert dedent(question.code).strip() in re.sub(
                f"(?m){ANSWER_MARK}|^    ", "", cell.source
            )
    assert any(question.is_guess for question in key(number).values())
    assert number == "01" or asked[0].endswith(".warm_up")


@each([edition for edition in LESSONS if not edition.solved])
def test_no_number_that_is_asked_for_stands_within_a_screen(edition):
    spoiled = []
    for name, text in around_each_question(edition):
        if not isinstance(question := find(name), Value):
            continue
        for place, answer in enumerate(np.ravel(question.right)):
            if answer % 1 == 0 and abs(answer) < SMALL:
                label = question.names[place]
                label = label if isinstance(label, str) else label[edition.language]
                found = re.findall(
                    rf"(?i){label}(?:\W{{1,3}}| is | ?[はが] ?){answer:g}(?![\d.]\d|\d)", text
                )
            else:
                found = [
                    x for x, value, error in numbers_in(text) if abs(value - abs(answer)) <= error
                ]
            spoiled += [(name, x) for x in found]
    assert spoiled == []


@each([edition for edition in LESSONS if not edition.solved])
def test_no_function_that_is_asked_for_stands_within_a_screen(edition):
    for name, text in around_each_question(edition):
        if isinstance(question := find(name), Function):
            lines = question.code.replace("return", "").strip().splitlines()
            last_line = [x for x in lines if not x.strip().isdigit()][-1]
            assert re.sub(r"\s", "", last_line).lower() not in re.sub(r"\s", "", text).lower(), name


@each([edition for edition in LESSONS if edition.solved])
def test_a_figure_that_the_prose_quotes_is_one_that_a_cell_shows(edition):
    """For figures of three digits or more, which nobody sets as a question's round numbers."""
    shown = [
        (value, error)
        for cell in seen(edition)
        if cell.is_code
        for _written, value, error in numbers_in(cell.text)
    ]
    prose = "\n".join(cell.source for cell in cells(edition, "markdown"))
    unshown = [
        written
        for written, value, error in numbers_in(prose)
        if "." in written
        and len(re.sub(r"\D", "", written).strip("0")) >= 3
        and not any(abs(value - other) <= error + min(error, leeway) for other, leeway in shown)
    ]
    assert unshown == []


@each([edition for edition in LESSONS if not edition.solved])
def test_each_choice_offers_the_letters_of_its_key(edition):
    offered = []
    for cell in stored(edition):
        offered += re.findall(r"(?m)^- \*\*(\w)\*\*[:：]", cell.source)
        if cell in checks(edition):
            question = find(re.search(r'pk\.check\(\s*"(.+?)"', cell.source)[1])
            assert offered == (list(question.replies) if isinstance(question, Choice) else [])
            offered = []


@each(editions(Course()))
def test_its_prose_renders_and_its_links_lead_somewhere(edition):
    prose = "\n".join(cell.source for cell in cells(edition, "markdown"))
    # Bold with punctuation just inside it and a letter just outside shows its asterisks.
    for before, inside, after in re.findall(r"(?=(.?)\*\*(.+?)\*\*(.?))(?:.?\*\*.+?\*\*)", prose):
        assert inside[0].isalnum() or not before.isalnum(), inside
        assert inside[-1].isalnum() or not after.isalnum(), inside
    assert prose.count("$") % 2 == 0
    links = re.findall(r"\]\((?!https:)(.+?)\)", prose)
    assert len(links) >= 3
    assert [link for link in links if not (edition.path.parent / link).is_file()] == []
    assert ("`# ✓`" in stored(edition)[0].source) == edition.solved


@each([edition for edition in LESSONS if edition.language != "en"])
def test_the_languages_code_differs_by_set_language_alone(edition):
    def code(edition):
        return "\n".join(cell.source for cell in cells(edition, "code"))

    ours, theirs = code(edition), code(Edition(edition.source, "en", edition.solved))
    assert ours != theirs == ours.replace(f'language("{edition.language}")', 'language("en")')
    assert "#" not in ours.replace(ANSWER_MARK, "")  # a comment would be in one language


@each(LESSONS)
def test_its_first_cell_is_two_imports_and_the_language(edition):
    imports = "import numpy as np\nimport prfkit as pk"
    assert cells(edition, "code")[0].source == f'{imports}\n\npk.set_language("{edition.language}")'


@each(LESSONS)
def test_it_ends_with_practice_that_each_reader_draws_afresh(edition):
    found = [x for x in stored(edition) if PRACTICE_TAG in x.metadata.get("tags", [])]
    call = f'pk.practice("{edition.source.name[:2]}")'
    assert [(x.source.splitlines()[-1], x.outputs) for x in found] == [(call, [])] * (
        not edition.solved  # which keeps no record
    )
