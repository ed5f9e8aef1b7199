import random
import re
from collections import Counter

import pytest

import prfkit as pk
from prfkit.exercises import families

FAMILY = "01.which_share"


def answer(case, rightly, nth=0):
    """The nth question of the family's first case, or of its second, and so on."""
    items = [families.drawn(f"{FAMILY}.{seed}") for seed in range(20)]
    case = [*dict.fromkeys(x["case"] for x in items)][case]
    item = [x for x in items if x["case"] == case][nth]
    return pk.check(item["id"], item["right"] if rightly else -1)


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


@pytest.mark.slow
def test_it_leans_toward_a_mistake_and_leaves_a_held_idea(share):
    pk.check("01.precision", 0.1)
    assert share() > 0.3  # of five families
    answer(0, True), answer(1, True), answer(2, True)
    assert share() == 0
    answer(3, False)
    assert share() > 0.3


def test_an_idea_needs_three_first_tries_in_a_row_on_different_cases():
    assert "Practice" not in str(pk.progress("01"))
    answer(0, False), answer(0, True)
    assert standing("01").endswith("wrong last time")
    answer(1, True), answer(1, True), answer(1, False), answer(1, True, nth=1), answer(2, True)
    assert standing("01").endswith("2 of 3 right in a row")
    answer(3, True)
    assert standing("01") == standing() == "✓ Pick the denominator · held"
    assert "1 of 5 ideas held" in str(pk.progress()) and "Practice" not in str(pk.progress("02"))
    answer(0, False, nth=1)
    assert standing().endswith("wrong last time")


def test_the_worked_answer_waits_for_a_try():
    name = f"{FAMILY}.1"
    for no_try in ..., "0.5", 100 * families.drawn(name)["right"]:
        assert "<details" not in pk.check(name, no_try).html()
    assert "<details" in pk.check(name, -1).html()


@pytest.mark.slow
def test_an_answer_rounded_as_the_prompt_asks_is_right():
    for lesson in {name[:2] for name in families.families()}:
        for item in (pk.practice(lesson, seed) for seed in range(15)):
            if isinstance(right := families.drawn(item.id)["right"], float):
                asked = re.search(r"(whole numbers|at least (\d+) decimals)\.$", item.prompt)
                assert item.check(round(right, int(asked[2] or 0))), item.id


def test_progress_with_no_lesson_adds_up_every_lesson():
    pk.check("01.precision", 30 / 35)
    lessons = [line.split()[1] for line in str(pk.progress()).split("\n")[1:]]
    assert lessons[:3] == ["01", "02", "03"] and pk.progress().right == 1
    assert pk.progress().total == sum(pk.progress(x).total for x in lessons)


def test_with_no_question_yet_nothing_is_judged():
    assert pk.check("practice", 0.5).status == "unattempted"


@pytest.mark.parametrize("content", ["[", '{"format": "prfkit-practice-1", "families": 1}'])
def test_a_damaged_file_beside_the_notebook_gives_way(tmp_path, monkeypatch, content):
    (tmp_path / "questions").mkdir()
    (tmp_path / "questions/practice.json").write_text(content, "utf-8")
    monkeypatch.chdir(tmp_path)
    assert pk.practice("01").id.startswith("01.") and answer(1, True)
