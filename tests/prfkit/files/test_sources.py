"""JSON, gzip, standard input, Parquet and DataFrames give what the same table gives as CSV."""

import gzip
import io
import json
import sys
from types import SimpleNamespace

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

import prfkit as pk
from prfkit.files import formats
from prfkit.report import summarise

TABLE = {
    "id": ["a", "b", "c", "d", "e"],
    "actual": [1, 1, 0, 0, 1],
    "predicted": [True, False, True, False, True],
    "score": [0.7, 0.3, 0.9, 1e-30, 0.7],
}
FRAME = pd.DataFrame(TABLE)
CSV = FRAME.to_csv(index=False).encode()
RECORDS = FRAME.to_dict("records")

pytestmark = pytest.mark.filterwarnings("error::UserWarning")


def assert_same(source):
    data = pk.read_predictions(source)
    arrays = [data.y_true.tolist(), data.y_pred.tolist(), data.y_score.tolist()]
    assert arrays == [TABLE["actual"], TABLE["predicted"], TABLE["score"]]


FILES = {
    "JSON Lines": "\n".join(map(json.dumps, RECORDS)).encode(),
    "JSON Lines from Windows": "\r\n\r\n".join(map(json.dumps, RECORDS)).encode("utf-8-sig"),
    "keys in any order": "\n".join(
        json.dumps(record, sort_keys=n % 2) for n, record in enumerate(RECORDS)
    ).encode(),
    "JSON array": json.dumps(RECORDS, indent=2).encode("utf-16"),
    "JSON columns": json.dumps(TABLE).encode(),
    "JSON columns with an index": json.dumps(FRAME.to_dict()).encode(),
    "settings above a CSV": b'{"model": "a"}\n' + CSV,
    "gzip": gzip.compress(CSV),
    "gzip of JSON": gzip.compress(json.dumps(RECORDS).encode()),
    "Parquet": FRAME.astype({"score": "float32", "actual": "category"}).to_parquet(),
}


@pytest.mark.parametrize("kind", FILES)
def test_a_format_is_told_by_its_content_in_a_file_or_a_pipe(kind, tmp_path, monkeypatch):
    (tmp_path / "data").write_bytes(FILES[kind])
    assert_same(tmp_path / "data")
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(FILES[kind])))
    assert_same("-")


@pytest.mark.parametrize(
    "source",
    [
        TABLE,
        {name: np.array(cells) for name, cells in TABLE.items()},
        FRAME,
        FRAME.convert_dtypes().set_index("id"),
        FRAME.astype({"score": "float32", "actual": "category"}),
        pl.DataFrame(TABLE),
        pl.DataFrame(TABLE).cast({"score": pl.Float32}).lazy(),
        pa.table(TABLE),
    ],
    ids=lambda source: type(source).__module__,
)
def test_columns_in_memory(source):
    assert_same(source)
    assert summarise(source, threshold=0.7).matrix == pk.ConfusionMatrix(tp=2, fp=1, fn=1, tn=1)


GAP = {"actual": ["a", "b", None], "predicted": ["a", "b", None]}


@pytest.mark.parametrize(
    ("source", "words"),
    [
        (GAP, "Position 2 .*'actual'.* empty"),
        (pd.DataFrame(GAP, dtype="string"), "Position 2 .* empty"),
        (pl.DataFrame(GAP), "Position 2 .* empty"),
        ({"actual": [1, 0], "score": np.ma.array([1, 2], mask=[0, 1])}, "Position 1 .* empty"),
        ({"actual": [1, 0], "score": [0.5]}, "'actual': 2, 'score': 1"),
        ({"actual": [1, 0], "score": 0.5}, "differ in length"),
        ({"actual": FRAME.actual, "score": FRAME.score[::-1]}, "different orders"),
        ({"a": [1], "b": [1]}, "The columns are 'a', 'b'"),
        (FRAME[:0], "no rows"),
        ({}, "empty"),
        ([1, 0], "Pass a path, a DataFrame"),
    ],
)
def test_faults_in_memory(source, words):
    with pytest.raises(ValueError, match=words):
        pk.read_predictions(source)


def test_a_null_category_in_parquet_is_a_gap(tmp_path):
    pd.DataFrame(GAP, dtype="category").to_parquet(tmp_path / "data")
    with pytest.raises(ValueError, match=r"Position 2 .* empty"):
        pk.read_predictions(tmp_path / "data")


def test_parquet_without_pyarrow_says_so(tmp_path, monkeypatch):
    (tmp_path / "data").write_bytes(FILES["Parquet"])
    monkeypatch.setitem(sys.modules, "pyarrow.parquet", None)
    with pytest.raises(ValueError, match="pip install pyarrow"):
        pk.read_predictions(tmp_path / "data")


def test_the_limit_holds_after_unpacking(tmp_path, monkeypatch):
    monkeypatch.setattr(formats, "MOST_BYTES", 1_000_000)
    long = pd.DataFrame({"actual": [1] * 2000, "score": 1, "text": "x" * 1000})
    for packed in gzip.compress(long.to_csv().encode()), long.to_parquet():
        (tmp_path / "data").write_bytes(packed)
        with pytest.raises(ValueError, match="limit"):
            pk.read_predictions(tmp_path / "data")
        assert len(packed) < 100_000


def test_an_endless_pipe_is_cut_off(monkeypatch):
    monkeypatch.setattr(formats, "MOST_BYTES", 1_000_000)
    endless = SimpleNamespace(read=lambda size: b"1" * size)
    monkeypatch.setattr(sys, "stdin", SimpleNamespace(buffer=endless, isatty=lambda: False))
    with pytest.raises(ValueError, match="standard input is past a limit"):
        pk.read_predictions("-")


def test_an_endless_line_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(formats, "LONGEST_LINE", 5000)
    (tmp_path / "data").write_bytes(CSV + b"x" * 12_000)
    with pytest.raises(ValueError, match="limit"):
        pk.read_predictions(tmp_path / "data")


def test_objects_inside_records_are_columns(tmp_path):
    nested = ({"gold": x["actual"], "out": {"said": x["predicted"], "ids": [1]}} for x in RECORDS)
    (tmp_path / "data").write_text("\n".join(map(json.dumps, nested)), encoding="utf-8")
    with pytest.raises(ValueError, match=r"'out\.said'.*pred="):
        pk.read_predictions(tmp_path / "data")
    data = pk.read_predictions(tmp_path / "data", pred="out.said")
    assert data.y_pred.tolist() == TABLE["predicted"]
