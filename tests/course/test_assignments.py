"""The assignments: what is handed out, and what their keys accept and refuse."""

import json
import re
import shutil

import numpy as np
import pytest
from matplotlib import pyplot
from nbgrader import utils
from sklearn import metrics

import prfkit as pk
from course.__main__ import main
from course.marking import SOURCES
from course.questions import Function

pytestmark = pytest.mark.slow

NAMES = ["hw1", "hw2", "hw3", "hw4"]
every_assignment = pytest.mark.parametrize("name", NAMES)


def run_cells(notebook, pictures=False):
    """The notebook's variables, and what its visible checks said."""
    variables, checks = {}, []
    variables["display"] = checks.append
    try:
        for cell in notebook.cells:
            if cell.cell_type == "code":
                code = re.sub(r"(?m)^(coursework\.check_[\s\S]*?\))$", r"display(\1)", cell.source)
                exec(code if pictures else re.sub(r"(?m)^ax = .*", "", code), variables)
    finally:
        pk.set_language("en")
        pyplot.close("all")
    return variables, checks


def functions_of(source):
    return [question for question in source.questions.values() if isinstance(question, Function)]


def fault(question, function):
    marks = question.mark({question.name: function}, "s1")
    return marks.points, marks.findings[0]["text"]["en"]


@every_assignment
@pytest.mark.parametrize("language", ["en", "ja"])
def test_a_release_has_no_solution_and_no_hidden_test(tmp_path, name, language):
    assert main(["release", name, "--out", str(tmp_path), "--lang", language]) == 0
    text = (tmp_path / f"{name}.ipynb").read_text(encoding="utf-8")
    notebook = json.loads(text)
    stamp = {"format": 2, "assignment": name, "language": language}
    assert notebook["metadata"]["prfkit"].items() > stamp.items()
    assert not re.search(r"HIDDEN|_mark|course\.marking|# solved|# student|\{\{", text)
    released = "\n".join("".join(cell["source"]) for cell in notebook["cells"])
    source = (SOURCES / f"{name}.md").read_text(encoding="utf-8")
    code = re.findall(r"(?m)^ *(\S.{19,}?)(?:  # \{\{\w+\}\})?  # solved$", source)
    prose = re.findall(r"solved -->\n(.{20})", source)
    assert code and len(prose) == 2
    assert not [line for line in code + prose if line in released]


@every_assignment
def test_a_blank_notebook_runs_and_earns_nothing(assignment, name):
    variables, checks = run_cells(assignment(name).released("ja"))
    assert checks and not any(checks)
    assert not any(q.mark(variables, "s1").points for q in assignment(name).questions.values())


@every_assignment
def test_model_answers_pass_every_check_and_earn_every_point(assignment, name):
    source = assignment(name)
    for number in range(2):
        solved = source.solved(["en", "ja"][number % 2], f"s{number}")
        variables, checks = run_cells(solved, pictures=True)
        assert len(checks) > len(source.questions) and all(checks)
        assert sum(q.mark(variables, f"s{number}").points for q in source.questions.values()) == 20
        assert not any("{{" in cell.source for cell in solved.cells)


@every_assignment
def test_both_languages_have_the_same_code_and_points(assignment, name):
    def code(language):
        cells = assignment(name).master(language).cells
        return [c.source.replace('"ja"', '"en"') for c in cells if c.cell_type == "code"]

    assert code("en") == code("ja")
    cells = assignment(name).released("en").cells
    stated = re.findall(r"(?m)^## Q.*\((\d) points\)", "\n".join(cell.source for cell in cells))
    assert stated == [str(cell.metadata.nbgrader.points) for cell in cells if utils.is_grade(cell)]


@every_assignment
@pytest.mark.parametrize("constant", [0, 0.38, 0.5, 0.75, 1.8, 5, np.nan])
def test_a_hard_coded_answer_earns_nothing(assignment, name, constant):
    for question in functions_of(assignment(name)):
        points, text = fault(question, lambda *_given: constant)
        assert points == 0
        assert np.isnan(constant) or "same value" in text


@every_assignment
def test_each_known_mistake_is_named(assignment, name):
    named = 0
    for question in functions_of(assignment(name)):
        for wrong, text in question.mistakes:
            allowed = Function(**vars(question) | {"may_use_libraries": True})
            elsewhere = sum(part.points for part in question.parts if part.stands_alone)
            assert fault(allowed, wrong) == (elsewhere, text["en"])
            named += 1
    assert named >= 4


def test_a_call_to_a_library_earns_nothing(assignment):
    question = assignment("hw1").questions["q3_all_clear"]
    alias = metrics.precision_score

    def by_prfkit(y_true, y_pred):
        return pk.ConfusionMatrix.from_predictions(y_true, y_pred).npv

    def by_sklearn(y_true, y_pred):
        return alias(y_true, y_pred, pos_label=0, zero_division=np.nan)

    assert fault(question, by_prfkit) == (0, "It calls prfkit. The task was to write it yourself.")
    points, text = fault(question, by_sklearn)
    assert points == 0 and "scikit-learn" in text


def test_each_of_two_faults_earns_its_own_points(assignment):
    def half_mended(tp, fp, fn, beta):
        hits = (1 + beta**2) * tp
        return hits / (hits + beta**2 * fp + fn) if tp + fp + fn else np.nan

    points, text = fault(assignment("hw2").questions["q6_bug"], half_mended)
    assert points == 1 and "wrong way" in text


def test_an_endless_function_is_stopped(assignment):
    def endless(*_given):
        while True:
            pass

    points, text = fault(assignment("hw1").questions["q6_trips"], endless)
    assert points == 0 and "never finished" in text


def test_a_guessed_letter_earns_nothing(assignment):
    question = assignment("hw3").questions["q7_recommendation"]
    assert [question.mark({"chosen_model": x}, "s1").points for x in "AB"] == [0, 0]


def test_a_percentage_is_named(assignment):
    question = assignment("hw1").questions["q2_shares"]
    percent = round(100 * question.answers("s1")["right_calls"].right, 1)
    findings = question.mark({"right_calls": percent}, "s1").findings
    assert "percentage" in next(f for f in findings if f["name"] == "right_calls")["text"]["en"]


@pytest.mark.parametrize("name", [*NAMES, "project"])
def test_the_japanese_says_to_type_half_width(assignment, name):
    assert "**半角**" in assignment(name).released("ja").cells[1].source


def test_a_guessed_threshold_earns_nothing(assignment):
    question = assignment("hw2").questions["q2_contract"]
    guess = {"contract_threshold": question.answers("s1")["contract_threshold"].right}
    assert question.mark(guess | {"contract_false_alarms": 1000}, "s1").points == 0


@every_assignment
def test_no_tick_stands_beside_a_function_that_calls_a_library(assignment, name):
    notebook = assignment(name).solved("en", "s1")
    for cell in notebook.cells:
        cell.source = re.sub(r"(?m)^(def .*:)$", r"\1\n    pk.f1_score([1], [1])", cell.source)
    variables, checks = run_cells(notebook)
    ticks = {check.exercise: bool(check) for check in checks if hasattr(check, "exercise")}
    for question in functions_of(assignment(name)):
        earns = question.mark(variables, "s1").points > 0
        assert ticks[question.name] == earns == question.may_use_libraries


def test_a_library_that_the_example_never_meets_costs_only_its_own_part(assignment):
    def all_clear(y_true, y_pred):
        silent = y_pred == 0
        return 1 - y_true[silent].mean() if silent.any() else pk.precision_score([0], [0])

    points, text = fault(assignment("hw1").questions["q3_all_clear"], all_clear)
    assert points == 2 and "calls prfkit" in text


@pytest.mark.parametrize(
    ("file", "old", "new", "message"),
    [
        ("hw1.md", '"points": 4', '"points": 7', "7 points in hw1.md and 4 in the key"),
        ("hw1.md", '"grade_id": "data"', '"grade_id": "setup"', "Duplicate grade id"),
        ("hw1_key.py", '"q5_winter"', '"q5"', "has no question 'q5_winter'"),
        ("hw1_key.py", "QUESTIONS =", "QUESTIONS", "SyntaxError"),
    ],
)
def test_a_faulty_private_source_is_explained(tmp_path, capsys, file, old, new, message):
    path = shutil.copytree(SOURCES, tmp_path / "private") / file
    path.write_text(path.read_text(encoding="utf-8").replace(old, new, 1), encoding="utf-8")
    assert main(["release", "hw1", "--out", str(tmp_path), "--sources", str(path.parent)]) == 2
    assert message in capsys.readouterr().err


def test_an_unknown_assignment_is_explained(tmp_path, capsys):
    assert main(["release", "hw9", "--out", str(tmp_path)]) == 2
    said = capsys.readouterr().err
    assert "Choose from hw1, hw2, hw3, hw4, project" in said and "--sources" in said
