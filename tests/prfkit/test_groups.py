import numpy as np
import pandas as pd
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

import prfkit as pk
from prfkit import ConfusionMatrix

rows = st.lists(st.tuples(*(st.integers(0, top) for top in (1, 1, 3))), min_size=1, max_size=30)


@given(
    rows, st.sampled_from([[0, 1, 5, 9], ["n", "s", "東", "e"], [0.5, -1, 2, 1e9]]), st.booleans()
)
def test_each_group_has_the_matrix_of_its_own_rows(rows, names, is_weighted):
    truth, said, places = np.array(rows).T
    groups, weights = np.array(names)[places], 0.5 + np.arange(len(rows))
    found = pk.by_group(truth, said, groups, sample_weight=weights if is_weighted else None)
    assert list(found) == sorted(set(groups))
    for name, cm in found.items():
        own = groups == name
        options = {"sample_weight": weights[own]} if is_weighted else {}
        assert cm == ConfusionMatrix.from_predictions(truth[own], said[own], **options)


def test_two_clinics_with_equal_rates_differ_in_precision():
    sizes = [240, 60, 70, 630, 40, 10, 95, 855]
    columns = [[1, 1, 0, 0] * 2, [1, 0, 1, 0] * 2, [0] * 4 + [1] * 4]
    clinics = pk.by_group(*np.repeat(columns, sizes, axis=1))
    assert [(cm.recall, cm.false_positive_rate) for cm in clinics.values()] == [(0.8, 0.1)] * 2
    assert [cm.prevalence for cm in clinics.values()] == [0.3, 0.05]
    assert [round(cm.precision, 3) for cm in clinics.values()] == [0.774, 0.296]
    assert "0.296 (0.226 to 0.378)" in str(clinics)
    assert "0.296" in str(pk.compare(clinics))


def test_a_group_without_the_positive_label_is_all_negative():
    found = pk.by_group(["ill", "well"], ["ill", "well"], ["<a>", "b"], pos_label="ill")
    assert found["b"] == ConfusionMatrix(tp=0, fp=0, fn=0, tn=1)
    assert "b: Recall is undefined" in str(found)
    assert "<a>" not in found._repr_html_()


def test_weighted_groups_show_without_intervals():
    found = pk.by_group([1, 0, 1], [1, 0, 0], ["a", "a", "b"], sample_weight=[0.5, 1, 0])
    assert list(found) == ["a"]
    assert "no interval" in str(found)


@pytest.mark.parametrize(
    ("groups", "words"),
    [
        (["a"] * 1000 + [None], "groups has a missing value at position 1000"),
        ([1.0] * 1000 + [np.nan], "position 1000"),
        (np.array(["2020-01-01"] * 1000 + ["NaT"], dtype="datetime64[D]"), "position 1000"),
        (["a"] * 1000 + ["A "], "look alike"),
        (range(1001), "ID or a score"),
        (["a"], "groups has 1"),
    ],
)
def test_bad_groups_are_named(groups, words):
    with pytest.raises(ValueError, match=words):
        pk.by_group([1] * 1001, [1] * 1001, groups)


REGION, AGE = ["n", "n", "s", "n", "s"], [20, 60, 20, 20, 20]
TRUTH, SAID = [1, 0, 1, 1, 0], [1, 1, 0, 0, 0]


@pytest.mark.parametrize(
    "groups",
    [
        pd.DataFrame({"region": REGION, "age": AGE}),
        pl.DataFrame({"region": REGION, "age": AGE}),
        list(zip(REGION, AGE, strict=True)),
        np.array([REGION, AGE], dtype=object).T,
        [pd.Series(REGION), np.array(AGE, dtype=np.uint8)],
        (REGION, AGE),
    ],
)
def test_two_columns_give_a_group_for_each_pair_that_occurs(groups):
    found = pk.by_group(TRUTH, SAID, groups)
    assert list(found.items()) == [
        (("n", 20), ConfusionMatrix(tp=1, fp=0, fn=1, tn=0)),
        (("n", 60), ConfusionMatrix(tp=0, fp=1, fn=0, tn=0)),
        (("s", 20), ConfusionMatrix(tp=0, fp=0, fn=1, tn=1)),
    ]
    assert "n / 60" in str(found) and "n / 60" in str(pk.compare(found))
    weighted = pk.by_group(TRUTH, SAID, groups, sample_weight=[2, 0, 1, 1, 1])
    assert list(weighted) == [("n", 20), ("s", 20)] and weighted["n", 20].tp == 2


def test_a_table_of_one_column_is_that_column():
    assert list(pk.by_group(TRUTH, SAID, pd.DataFrame({"region": REGION}))) == ["n", "s"]


@pytest.mark.parametrize(
    ("groups", "words"),
    [
        (pd.DataFrame({"a": REGION, "b": [1, 2, None, 1, 1]}), r"groups\['b'\] has a missing"),
        ([REGION, ["x", "X", "x", "x", "x"]], "look alike"),
        ([REGION, AGE[:4]], r"groups\[1\] has 4"),
        (pd.DataFrame({"a": REGION, "b": AGE})[::-1], "different order"),
    ],
)
def test_each_column_of_groups_is_checked(groups, words):
    with pytest.raises(ValueError, match=words):
        pk.by_group(pd.Series(TRUTH), SAID, groups)


def test_the_limit_is_on_the_pairs():
    with pytest.raises(ValueError, match="1,600 different values"):
        pk.by_group([1] * 1600, [1] * 1600, np.divmod(np.arange(1600), 40))
