"""Splitting a block of text at once must give what reading it row by row gives."""

import io
import warnings
from unittest.mock import patch

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from prfkit.files import delimited, read_predictions

PLAIN = st.lists(st.sampled_from(["1,0.9,a", "0,0.25,b", "0,2,x y"]), max_size=6)
ODD = ["", ",,", "1,0.5", "1,0.5,a,", "1,0.5,a,b", "1, 0.5,a", " 1,0.5, a", '1,"0.5",a', ",0.5,a"]
ODD += ['1,0.5,"a\n0,0.1,b"', '1,0.5,"a', "1,high,a", "1", "1,0.5,Total", "1,0.5,a\x0c\x85b"]
ODD += ["1,0.5,", "1,0.5,a\r0,0.1,b", "1,0.5\n0,0.1,a,"]
# One odd line: of two faults, the one that is named first depends on where a batch ends.
LINES = st.tuples(PLAIN, st.sampled_from(ODD), PLAIN).map(lambda x: [*x[0], x[1], *x[2]])
ENDS = st.sampled_from(["\n", "\r\n", "\r"])
TOPS = ["", "\ufeff", "A title\n\n", '"A title\nin two lines"\r\n', "sep=,\n"]


def outcome(path, **columns):
    with warnings.catch_warnings(action="ignore"):
        try:
            data = read_predictions(path, **columns)
        except ValueError as error:
            return str(error)
    groups = None if data.group is None else data.group.tolist()
    return data.y_true.tolist(), data.y_score.tolist(), groups, data.notes


@settings(max_examples=300, deadline=None)
@given(st.sampled_from(TOPS), LINES, ENDS, st.integers(1, 40), st.booleans())
def test_blocks_of_any_size_agree_with_csv(tmp_path_factory, top, lines, end, size, is_ended):
    text = top + end.join(["actual,score,note", *lines]) + end * is_ended
    path = tmp_path_factory.getbasetemp() / "blocks.csv"
    path.write_bytes(text.encode())
    for columns in {}, {"group": "note"}:
        with patch.object(delimited, "BLOCK", size):
            at_once = outcome(path, **columns)
        with patch.object(delimited, "_even_batches", return_value=[None]):
            assert at_once == outcome(path, **columns)


def split_at_once(text):
    with delimited.text_sheets(io.BytesIO(text.encode()), "plain.csv", None) as sheets:
        (sheet,) = (each for each in sheets if each.delimiter == ";")
        return list(sheet.even_batches(1, 2))


@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_plain_rows_under_a_quoted_header_are_split_at_once(end):
    ((cells, width),) = split_at_once(end.join(['"actual";"score"', "1;0,9", "0;0,2"]))
    assert (cells[0::width], cells[1::width]) == (["1", "0"], ["0,9", "0,2"])


@pytest.mark.parametrize("rows", ["1; 0", " 1;0", '1;"0"', "1\r0;1", "1\n0;1;1", "1;0\n\n0;1"])
def test_any_other_rows_are_left_to_csv(rows):
    assert split_at_once(f"actual;score\n{rows}\n") == [None]
