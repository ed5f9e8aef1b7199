"""On hundreds of IDs, right work earns its marks and wrong work does not. No kernel is started."""

import re
import shutil
from dataclasses import replace
from functools import cache, lru_cache
from pathlib import Path

import numpy as np
import pytest

from course.marking import SOURCES, read_key
from course.questions import Numbers
from prfkit import coursework, difference, sweep
from tests.course import methods
from tests.releases.upgrade import upgrade_keys

pytestmark = pytest.mark.slow
UNNEEDED = r"(?m)^((ax =|pk.set_language|student_id =|display).*|coursework.check[\s\S]*?\))$"
IDS = [f"s{number:04}" for number in range(200)]
NEWEST = {"hw1": 2, "hw2": 2, "hw3": 2, "hw4": 1}
RELEASED = ["hw1", "hw2", "hw3"]
STEPS = {"exact": float, "on paper": lambda x: round(float(x), 3), "float32": np.float32}


@cache
def key(name, version=0, folder=SOURCES):
    """Its personal questions, each of which works out a student's answers only once."""
    questions = read_key(folder / f"{name}_key.py", version or NEWEST[name])
    return {x: Numbers(cache(q.answers)) for x, q in questions.items() if isinstance(q, Numbers)}


def answers(questions, student_id):
    return {name: x for q in questions.values() for name, x in q.answers(student_id).items()}


def lost(questions, variables, student_id):
    marks = [question.mark(variables, student_id) for question in questions.values()]
    names = {finding["name"] for each in marks for finding in each.findings}
    assert sum(q.points for q in questions.values()) - sum(x.points for x in marks) == len(names)
    return names


def right(name, student_id, version=0):
    return {x: answer.right for x, answer in answers(key(name, version), student_id).items()}


@pytest.fixture(scope="module", autouse=True)
def _draw_the_slow_data_once():
    with pytest.MonkeyPatch.context() as patch:
        for name in "apples", "pipes":
            patch.setattr(coursework, name, lru_cache(8)(getattr(coursework, name)))
        yield


@pytest.fixture(scope="module")
def solve(assignment):
    """Run a model answer for an ID. `edits` rewrite its code first."""

    @cache
    def code(name, version, edits):
        cells = assignment(name).at(version or NEWEST[name]).solved("en", "nobody").cells
        text = "\n".join(cell.source for cell in cells if cell.cell_type == "code")
        text = re.sub(UNNEEDED, "", text)
        for old, new in edits:
            assert old in text
            text = text.replace(old, new)
        return compile(text, name, "exec")

    def run(name, student_id, *edits, version=0):
        variables = {"student_id": student_id, "print": lambda *_values: None}
        exec(code(name, version, edits), variables)
        return variables

    return run


@pytest.fixture(scope="module")
def private(tmp_path_factory):
    folder = tmp_path_factory.mktemp("released")
    shutil.unpack_archive(Path(__file__).parents[1] / "releases/20a315a.zip", folder)
    return upgrade_keys(folder / "assignments")


@pytest.mark.parametrize(("name", "version"), [*NEWEST.items(), *((x, 1) for x in RELEASED)])
def test_every_right_method_earns_every_point(solve, private, name, version):
    for student_id in IDS:
        model = solve(name, student_id, version=version)
        ways = {way: getattr(methods, name)(model, step) for way, step in STEPS.items()}
        for way, variables in (ways | {"model answer": model}).items():
            assert not lost(key(name, version), variables, student_id), (student_id, way)
            if version < NEWEST[name]:
                # The released key states no room for the four rounded steps of Wilson's formula.
                unstated = {"city_recall_low"} if way == "on paper" else set()
                assert lost(key(name, 1, private), variables, student_id) <= unstated, student_id


@pytest.mark.parametrize("name", NEWEST)
def test_no_named_mistake_is_paid_and_nearly_all_are_named(name):
    tried, named = 0, 0
    for student_id in IDS:
        earlier = right(name, student_id)
        for variable, answer in answers(key(name), student_id).items():
            for value, why in answer.mistakes:
                for given in {value, value if isinstance(value, str) else round(value, 3)}:
                    fault = answer.judge(given, earlier)
                    assert fault, (student_id, variable, why)
                    tried, named = tried + 1, named + (fault.cause == why)
    assert named > 0.9 * tried > 10 * len(IDS)  # two mistakes that give one value get no name


def test_on_released_data_the_digits_tell_a_strict_threshold_from_rounded_steps(solve, private):
    strict, close = ("threshold=0.3)", "threshold=0.301)"), 0
    for student_id in IDS:
        variables, wanted = solve("hw2", student_id, strict, version=1), right("hw2", student_id, 1)
        close += abs(variables["f_even"] - wanted["f_even"]) < 0.002
        for questions in key("hw2", 1), key("hw2", 1, private):
            for name in {"f_even", "f_security", "f_sales"} - lost(
                questions, variables, student_id
            ):
                value = variables[name]  # then it is the right one, or has no digits to tell by
                assert value in (wanted[name], round(value, 4)), student_id
    assert close > len(IDS) / 30


def test_precisions_rounded_to_two_decimals_give_the_average_precision(solve):
    for student_id in IDS[:100]:
        variables = methods.hw3(solve("hw3", student_id), lambda x: round(x, 2))
        variables["street_ap"] = round(variables["street_ap"], 2)
        assert key("hw3")["q1_areas"].mark(variables, student_id).points == 2, student_id


Q2 = "alarms_with_bear = camera_tp"
SLIPS = {
    "FP and FN swapped": (
        "hw1",
        [(Q2, f"camera_fp, camera_fn = camera_fn, camera_fp\n{Q2}")],
        {"camera_fp", "camera_fn"},
    ),
    "a miscount": ("hw1", [(Q2, f"camera_fn += 1\n{Q2}")], {"camera_fn"}),
    "precision for recall": (
        "hw1",
        [("camera_tp / (camera_tp + camera_fn)", "alarms_with_bear")],
        {"bears_with_alarm"},
    ),
    "false alarms from every photo": ("hw1", [("(2000 - 40)", "2000")], {"winter_false_alarms"}),
    "> at the low threshold": (
        "hw2",
        [(">= 0.3", "> 0.3"), ("threshold=0.3)", "threshold=0.301)")],
        {"low_precision", "low_recall"},
    ),
    "the lowest setting": ("hw2", [("max(t for", "min(t for")], {"contract_threshold"}),
    "the best F1": (
        "hw3",
        [("cheapest_threshold(fp_cost=2, fn_cost=17)", "best_threshold()")],
        {"threshold_a", "threshold_b"},
    ),
    "costs in yen": (
        "hw3",
        [
            (".cost(fp_cost=2, fn_cost=17)", ".cost(fp_cost=2, fn_cost=17) * 10_000"),
            ("test_cost = ", "test_cost = 1 / 10_000 * "),
        ],
        {"cost_a", "cost_b"},
    ),
    "the dearer model": ("hw3", [("cost_a <= cost_b", "cost_a > cost_b")], {"chosen_model"}),
    "one way only": ("hw4", [(".p_value", ".p_value / 2")], {"trial_p_value"}),
}


@pytest.mark.parametrize("slip", SLIPS)
def test_a_slip_costs_once(solve, slip):
    name, edits, costs = SLIPS[slip]
    for student_id in IDS[:20]:
        assert lost(key(name), solve(name, student_id, *edits), student_id) == costs, student_id


COUNTS = "camera_tp, camera_fp, camera_fn, camera_tn"
MADE_UP = {
    "equal counts": ("hw1", (Q2, f"{COUNTS} = 1, 1, 1, 1\n{Q2}"), "alarms_with_bear"),
    "one wild count": ("hw1", (Q2, f"camera_tp = 0\n{Q2}"), "alarms_with_bear"),
    "every bear missed": ("hw1", ("40 * (1 - bears_with_alarm)", "40"), "winter_precision"),
    "the top setting": ("hw2", ("max(t for", "1 + 0 * max(t for"), "contract_false_alarms"),
    "nothing flagged": (
        "hw3",
        ('curves["A"].cheapest_threshold(fp_cost=2, fn_cost=17)', "2"),
        "cost_a",
    ),
}


@pytest.mark.parametrize("values", MADE_UP)
def test_nothing_follows_from_a_made_up_value(solve, values):
    name, edit, later = MADE_UP[values]
    for student_id in IDS[:20]:
        assert later in lost(key(name), solve(name, student_id, edit), student_id), student_id


@pytest.mark.parametrize("name", NEWEST)
def test_one_value_for_every_answer_earns_next_to_nothing(name):
    earned = []
    for student_id in IDS[:10]:
        for value in 0, 0.05, 0.5, 1, 40, np.nan, np.inf, "A", None, [1, 2]:
            variables = dict.fromkeys(right(name, student_id), value)
            earned.append(len(variables) - len(lost(key(name), variables, student_id)))
    assert max(earned) <= 1 and np.mean(earned) < 0.05


def test_a_mistake_is_not_excused_by_right_earlier_answers():
    answer = key("hw2", 1)["q4_f_scores"].answers("s1")["f_even"]
    near = answer.right + 0.00123456
    answer = replace(answer, mistakes=[(near, answer.mistakes[0][1])])
    assert answer.judge(near, right("hw2", "s1", 1)).kind == "mistake"


def test_the_visible_check_is_told_every_share(assignment):
    rights = {x: value for name in NEWEST for x, value in right(name, "s1").items()}
    fractions = {x for x, value in rights.items() if isinstance(value, float) and value <= 1}
    code = "\n".join(
        cell.source for name in NEWEST for cell in assignment(name).released("en").cells
    )
    told = re.findall(r"\w+", " ".join(re.findall(r"shares=\[(.*?)\]", code)))
    assert set(told) == {x for x in fractions if "threshold" not in x}


def test_what_the_prose_says_holds_for_every_student():
    for student_id in IDS:
        bears, apples = right("hw1", student_id), right("hw4", student_id)
        assert bears["right_calls_if_silent"] > bears["right_calls"]
        assert apples["only_new_right"] > apples["only_old_right"]
        assert apples["trial_p_value"] > 0.05 and apples["belt_precision"] < 0.5
        assert apples["sure_promised"] > apples["sure_bad"] + 0.03
        assert apples["red_recall"] > apples["green_recall"] + 0.2
        trial = coursework.apples(student_id)
        assert trial.y_true.mean() == 0.5 and (trial.new_pred == (trial.new_prob >= 0.5)).all()
        a, b = (
            sweep(model.y_true, model.y_score, "leak")
            for model in coursework.pipes(student_id, "validation", version=2).values()
        )
        leads = [
            a.at(a.threshold_for_recall(x)).precision - b.at(b.threshold_for_recall(x)).precision
            for x in np.arange(1, 20) / 20
        ]
        assert min(leads) < 0 < max(leads), student_id  # the curves cross


@pytest.mark.parametrize("order", [("new_pred", "old_pred"), ("old_pred", "new_pred")])
def test_comparing_f1_in_place_of_accuracy_is_named(order):
    named = 0
    for student_id in IDS:
        trial = coursework.apples(student_id)
        natural = difference(trial.y_true, *(getattr(trial, x) for x in order)).p_value
        fault = key("hw4")["q1_better"].answers(student_id)["trial_p_value"].judge(natural)
        named += bool(fault and 'metric="accuracy"' in str(fault.cause))
    assert named > 0.9 * len(IDS)
