"""Personal data, and the checks that a student sees."""

import hashlib

import numpy as np
import pytest

from prfkit import coursework, f1_score

DRAWS = {
    "camera_photos": coursework.camera_photos,
    "emails": coursework.emails,
    "ten_pipes": coursework.ten_pipes,
    "district_counts": coursework.district_counts,
    "validation_pipes": lambda student_id: coursework.pipes(student_id, "validation"),
    "test_pipes": lambda student_id: coursework.pipes(student_id, "test"),
    "camera_photos_2": lambda student_id: coursework.camera_photos(student_id, version=2),
    "emails_2": lambda student_id: coursework.emails(student_id, version=2),
    "ten_pipes_2": lambda student_id: coursework.ten_pipes(student_id, version=2),
    "district_counts_2": lambda student_id: coursework.district_counts(student_id, version=2),
    "validation_pipes_2": lambda student_id: coursework.pipes(student_id, "validation", version=2),
    "test_pipes_2": lambda student_id: coursework.pipes(student_id, "test", version=2),
    "apples": lambda student_id: vars(coursework.apples(student_id)),
    "apple_faults": coursework.apple_faults,
}
# Handed-out notebooks depend on these. A change here would mark correct students wrong.
PINNED = {
    "camera_photos": "88ee060d53a83819",
    "emails": "fc1d4a709b05ceda",
    "ten_pipes": "89d633331a4ee6ce",
    "district_counts": "a44b0eaf8d9bde61",
    "validation_pipes": "2907e96abba45a7d",
    "test_pipes": "abfa133551889fb0",
    "camera_photos_2": "98aa4a3d6facdf39",
    "emails_2": "171466bbdf55b6dc",
    "ten_pipes_2": "bebaf3c5bc49c6b1",
    "district_counts_2": "5d282ec9dde2750f",
    "validation_pipes_2": "bd1219fb727a6701",
    "test_pipes_2": "bc26ee5e2c92e87e",
    "apples": "95f0b1f974b68a3b",
    "apple_faults": "2fefb3b4f113866b",
}


def plain_values(drawn):
    if isinstance(drawn, dict):
        return {name: plain_values(value) for name, value in drawn.items()}
    if hasattr(drawn, "y_true"):
        return [np.asarray(getattr(drawn, x)).tolist() for x in ("y_true", "y_pred", "y_score")]
    return drawn.tolist() if isinstance(drawn, np.ndarray) else drawn


def digest(drawn):
    return hashlib.sha256(repr(plain_values(drawn)).encode()).hexdigest()[:16]


def in_notebook(check, **variables):
    return eval(f"coursework.{check}", {"coursework": coursework, "student_id": "s1"} | variables)


@pytest.mark.parametrize("name", DRAWS)
def test_the_drawn_data_never_changes(name):
    assert digest(DRAWS[name]("s001")) == PINNED[name]


@pytest.mark.parametrize("name", DRAWS)
def test_students_get_different_data(name):
    assert len({digest(DRAWS[name](f"s{number}")) for number in range(10)}) == 10


@pytest.mark.parametrize("spelling", ["AB-012", " ab - 0 12\t", "ａｂ－０１２", "ＡＢー　０１２"])
def test_case_spaces_and_width_make_no_difference(spelling):
    assert digest(coursework.emails(spelling)) == digest(coursework.emails("ab-012"))


def test_an_id_may_be_typed_without_quotes():
    assert digest(coursework.emails(12345)) == digest(coursework.emails("12345"))


@pytest.mark.parametrize(
    ("variables", "status"),
    [
        ({}, "unattempted"),
        ({"a": ...}, "unattempted"),
        ({"a": 0.5, "student_id": ""}, "unattempted"),
        ({"a": "0.5"}, "wrong"),
        ({"a": [0.5]}, "wrong"),
        ({"a": np.nan}, "wrong"),
        ({"a": np.int64(3)}, "right"),
    ],
)
def test_check_numbers_looks_at_the_form(variables, status):
    assert in_notebook("check_numbers('a')", **variables).status == status


@pytest.mark.parametrize(("x", "status"), [(..., "unattempted"), ("AB", "wrong"), ("ｂ", "right")])
def test_check_letter(x, status):
    assert in_notebook("check_letter('x', 'AB')", x=x).status == status


def test_no_tick_stands_beside_a_percentage_or_practice_data():
    assert in_notebook("check_numbers('n', shares=['x'])", n=85, x=0.85)
    assert "0.25 for 25%" in str(in_notebook("check_numbers('n', shares=['x'])", n=85, x=85))
    assert not in_notebook("check_letter('x', 'AB')", x="A", student_id="")


def test_a_version_that_does_not_exist_is_refused():
    with pytest.raises(ValueError, match="no version 3"):
        coursework.emails("s1", version=3)


def test_a_library_gets_a_tick_only_where_it_is_allowed():
    check, f = "check_function('f', y=[1], gives=1{})", lambda y: f1_score(y, y)
    assert "calls prfkit" in str(refused := in_notebook(check.format(""), f=f)) and not refused
    assert in_notebook(check.format(", may_use_libraries=True"), f=f)


def test_check_function_tries_one_example():
    check = "check_function('f', values=[1, 2], gives=1.5)"
    assert in_notebook(check).status == "unattempted"
    assert in_notebook(check, f=lambda values: values.mean()).status == "right"
    assert "It should return 1.5" in str(in_notebook(check, f=sum))
