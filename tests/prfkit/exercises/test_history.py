"""What a reply leaves in a saved notebook."""

import json

import pytest

import prfkit as pk
from prfkit.exercises import checking, shown


def kept(answer, name="01.precision"):
    return pk.check(name, answer)._repr_mimebundle_()[1]["prfkit_reply"]


@pytest.fixture
def reopen(tmp_path, monkeypatch):
    def with_reply(reply):
        cells = [{}, {"outputs": [{"metadata": {"prfkit_reply": reply}}]}]
        (tmp_path / "a.ipynb").write_text(json.dumps({"cells": cells}), "utf-8")
        monkeypatch.setenv("JPY_SESSION_NAME", str(tmp_path / "a.ipynb"))
        shown.mistakes.cache_clear()
        checking.wrong_tries.clear()

    return with_reply


def test_a_right_reply_keeps_the_mistakes_before_it():
    blank, wrong, right = kept(...), kept(0.123), kept(30 / 35)
    assert blank == {"id": "01.precision", "status": "unattempted", "mistakes": []}
    assert wrong == {"id": "01.precision", "status": "wrong", "mistakes": ["You gave 0.123."]}
    assert right == wrong | {"status": "right"}


def test_one_answer_is_one_mistake_however_often_it_is_run(language, reopen):
    replies = [kept(30 / 45) for _try in range(5)]
    reopen(replies[-1])
    assert replies == [kept(30 / 45)] * 5 and len(replies[0]["mistakes"]) == 1


def test_a_new_kernel_goes_on_from_the_saved_mistakes(reopen):
    reopen(kept(0.123))
    assert kept(0.456)["mistakes"] == ["You gave 0.123.", "You gave 0.456."]


@pytest.mark.parametrize("reply", [None, [], {"id": []}, {"id": "01.precision", "mistakes": "ab"}])
def test_damaged_metadata_is_passed_over(reopen, reply):
    reopen(reply)
    assert kept(30 / 35)["mistakes"] == []


def test_the_history_is_bounded(reopen):
    reopen({"id": "01.precision", "mistakes": ["x" * 5000]})
    mistakes = [kept(n)["mistakes"] for n in range(100, 130)][-1]
    assert (len(mistakes), len(mistakes[0])) == (20, 600)


def test_an_answer_to_an_unknown_question_is_not_kept_as_wrong():
    assert kept(1, "20.own") == {"id": "20.own", "status": "unattempted", "mistakes": []}
    assert "beside questions/" in str(pk.check("20.own", 1))
