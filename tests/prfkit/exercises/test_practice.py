import json
import random
from collections import Counter

import pytest

import prfkit as pk
from prfkit.exercises import families, shown

FAMILY = "01.which_share"


def answer(seed, rightly):
    name = f"{FAMILY}.{seed}"
    return pk.check(name, families.drawn(name)["right"] if rightly else -1)


def standing(*lesson):
    return next(x for x in str(pk.progress(*lesson)).split("\n") if "Pick the denominator" in x)


@pytest.fixture
def share(monkeypatch):
    dice = random.Random(0)
    monkeypatch.setattr(random, "SystemRandom", lambda: dice)
    return lambda: Counter(FAMILY in pk.practice("01").id for _ in range(100))[True] / 100


def test_an_item_is_judged_alike_by_itself_by_its_id_and_as_the_last_one(language):
    item = pk.practice("01-05", seed=7)
    assert item == pk.practice("０１－５", seed=7) != pk.practice("01-05", seed=8)
    assert pk.practice("01-05", seed=7).id in str(item) and item.prompt in str(item)
    right = families.drawn(item.id)["right"]
    assert item.check(right) == pk.check(item.id, right) == pk.check("practice", right)
    assert item.check(right) and not item.check(-1)


def test_seeding_random_in_a_notebook_does_not_freeze_the_question():
    ids = set()
    for _ in range(5):
        random.seed(0)
        ids.add(pk.practice(3).id)
    assert len(ids) > 1 and {name[:2] for name in ids} == {"03"}


@pytest.mark.parametrize("lessons", ["99", "eggs", "01-99", "1-2-3", "", None])
def test_an_unknown_lesson_is_told_with_those_that_there_are(lessons, language):
    with pytest.raises(ValueError, match="01, 02, 03"):
        pk.practice(lessons)


@pytest.mark.parametrize("seed", [-1, 0.5, "7"])
def test_a_seed_is_a_whole_number(seed):
    with pytest.raises(ValueError, match="whole number"):
        pk.practice("01", seed)


def test_it_leans_toward_a_mistake_until_the_idea_is_learnt(share):
    pk.check("01.precision", 0.1)
    assert share() > 0.35  # of five families
    answer(1, True), answer(2, True)
    assert share() < 0.14
    answer(3, False)
    assert share() > 0.35


def test_an_idea_needs_two_questions_running_right_at_the_first_try():
    assert "Practice" not in str(pk.progress("01"))
    answer(1, False), answer(1, True)
    assert standing("01").endswith("wrong last time")
    pk.check(f"{FAMILY}.2", ...), answer(2, True), answer(2, True)
    assert standing("01").endswith("one more to go")
    answer(3, True)
    assert standing("01") == standing() == "✓ 01 Pick the denominator · right twice running"
    assert "Practice" not in str(pk.progress("02"))
    answer(4, False)
    assert standing().endswith("wrong last time")


def test_progress_with_no_lesson_adds_up_every_lesson():
    pk.check("01.precision", 30 / 35)
    lessons = [line.split()[1] for line in str(pk.progress()).split("\n")[1:-1]]
    assert lessons[:3] == ["01", "02", "03"] and pk.progress().right == 1
    assert pk.progress().total == sum(pk.progress(x).total for x in lessons)


def test_a_new_kernel_takes_up_the_saved_question_once(tmp_path, monkeypatch):
    item = pk.practice("01")
    output = {"metadata": item._repr_mimebundle_()[1]}
    (tmp_path / "a.ipynb").write_text(json.dumps({"cells": [{}, {"outputs": [output]}]}), "utf-8")
    monkeypatch.setenv("JPY_SESSION_NAME", str(tmp_path / "a.ipynb"))
    shown.ids.clear()
    assert item.id in str(pk.check("practice", families.drawn(item.id)["right"]))
    assert pk.practice("01") == item != pk.practice("01")
    shown.ids.clear()
    assert pk.practice("02").id.startswith("02.")


@pytest.mark.parametrize("content", [None, "", "[]", '{"cells": [1]}', '{"cells": []}'])
def test_with_no_question_to_find_the_reply_says_how_to_name_one(tmp_path, monkeypatch, content):
    if content is not None:
        (tmp_path / "a.ipynb").write_text(content, "utf-8")
    monkeypatch.setenv("JPY_SESSION_NAME", str(tmp_path / "a.ipynb"))
    assert 'in place of "practice"' in str(pk.check("practice", 0.5))


@pytest.mark.parametrize("content", ["[", '{"format": "prfkit-practice-1", "families": 1}'])
def test_a_damaged_file_beside_the_notebook_gives_way(tmp_path, monkeypatch, content):
    (tmp_path / "questions").mkdir()
    (tmp_path / "questions/practice.json").write_text(content, "utf-8")
    monkeypatch.chdir(tmp_path)
    assert pk.practice("01").id.startswith("01.") and answer(1, True)
