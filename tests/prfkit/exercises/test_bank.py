"""Where `check` finds its questions."""

import json

import pytest

import prfkit as pk
from prfkit.exercises import bank

OWN = {"title": {"ja": "自作"}, "kind": "number", "right": 7, "reveal": {"ja": "七です。"}}


def own_file(**changes):
    data = {"format": bank.FORMAT, "asked": ["own"], "formerly": {}, "questions": {"own": OWN}}
    return json.dumps(data | changes)


@pytest.fixture
def beside(tmp_path, monkeypatch):
    def write(text, opened_in="."):
        (tmp_path / "questions").mkdir()
        (tmp_path / "questions/01.json").write_bytes(text.encode("utf-8", "surrogateescape"))
        (tmp_path / opened_in).mkdir(parents=True, exist_ok=True)
        monkeypatch.chdir(tmp_path / opened_in)

    return write


@pytest.mark.parametrize("opened_in", [".", "ja", "solutions", "solutions/ja"])
def test_an_instructor_s_questions_come_first_and_the_course_s_still_work(beside, opened_in):
    beside(own_file(), opened_in)
    assert "七です。" in pk.check("01.own", 7)._repr_mimebundle_()[0]["text/html"]
    assert str(pk.progress("01")) == "1 of 1 right.\n✓ 自作 · right"
    assert pk.check("01.precision", 30 / 35)


def test_a_folder_that_merely_lies_above_is_not_read(beside):
    beside(own_file(), "someone")
    assert "no exercise" in str(pk.check("01.own", 7))


@pytest.mark.parametrize(
    "text",
    [
        "",
        "\udcff\udcfe{",
        "[1]",
        '{"questions": ["How old are you?"]}',
        own_file(format="prfkit-questions-99", questions={"precision": OWN}),
        own_file(questions={"precision": {"kind": "number"}}),
        own_file(questions={"precision": OWN | {"kind": "function", "right": "def f(:"}}),
    ],
)
def test_a_foreign_or_damaged_file_breaks_no_lesson(beside, text):
    beside(text)
    assert pk.check("01.precision", 30 / 35)
    assert pk.progress("01").right == 1


def test_a_picture_that_this_release_cannot_draw_is_left_out(beside):
    beside(own_file(questions={"own": OWN | {"picture": "pk.plots.no_such_figure()"}}))
    assert "七です。" in pk.check("01.own", 7)._repr_mimebundle_()[0]["text/html"]
