"""From a file in any format, or from columns in memory, to a table with its header found."""

import csv
import gzip
import io
import json
import os
import re
import sys
import warnings
import zipfile
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from charset_normalizer import from_bytes

from ..text import Phrase, _
from ..text.cells import printable, quoted, trimmed
from .tables import POSITIONS, RECORDS, ROWS, Column, Table, key_of, stop, text_of

Source = Any  # a path, "-" for standard input, a DataFrame, or a dict of columns
MOST_BYTES, LONGEST_LINE, MOST_COLUMNS = 500_000_000, 40_000_000, 100_000
TOP_ROWS = 200  # among which the header is looked for
ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_32", "cp932", "cp1252"]
DELIMITERS = "\t;|,"  # the first wins a tie: in "1;0,95" the comma is a decimal mark
OTHER_FORMATS = (b"%PDF-", b"\xd0\xcf\x11\xe0", b"\x1f\x8b", b"BZh9", b"\xfd7zXZ", b"(\xb5/\xfd")
LONG_FRACTION = re.compile(r"-?\d+\.\d{5}")
UNSAVED = "#FORMULA!"  # stands for a formula that was never worked out
# Earlier versions of pandas round the last digit of a number unless they are told not to.
IS_EXACT = np.lib.NumpyVersion(pd.__version__) >= "3.1.0"


class Sought(NamedTuple):
    """What tells the header from other rows."""

    keys: Collection[str]
    enough: int = 2  # of those keys in one row
    named: Collection[str] = ()  # the keys that the user gave, which also choose the sheet


def read_table(
    source: Source, sought: Sought, encoding: str | None = None, sheet: str | None = None
) -> Table:
    if isinstance(source, Mapping) or hasattr(type(source), "columns"):
        table = _from_columns(source, type(source).__name__)
    elif isinstance(source, str | os.PathLike):
        table = _from_file(source, sought, encoding, sheet)
    else:
        raise stop("Pass a path, a DataFrame or a dict of columns.")
    if not table.names:
        raise stop("{name} is empty. Save the table in it, then try again.", name=table.name)
    if sheet is not None and table.sheet is None:
        raise stop("{name} has no sheets. Leave out --sheet.", name=table.name)
    return table


def require_small(size: int, name: str, *, is_too_wide: bool = False) -> None:
    if size > MOST_BYTES or is_too_wide:
        raise stop(
            "{name} is past a limit: 500 MB in all, or 40 MB or 100,000 cells in a line. "
            "Keep only the columns you need, or split the file.",
            name=name,
        )


def _from_file(path: Source, sought: Sought, encoding: str | None, sheet: str | None) -> Table:
    """The format is told by the first bytes, since a name may be wrong or absent."""
    name = _("standard input") if path == "-" else printable(Path(path).name)
    content = _bytes_of(path, name)
    if content.startswith(b"\x1f\x8b"):
        with _unless_damaged(name), gzip.open(io.BytesIO(content)) as unpacked:
            content = unpacked.read(MOST_BYTES + 1)
    require_small(len(content), name)
    if content.startswith(OTHER_FORMATS):
        raise stop(
            "{name} is a PDF, an archive, or a workbook that is old (.xls) or has a password. "
            "Save its table as CSV, or as xlsx without a password.",
            name=name,
        )
    if content.startswith(b"PK\x03\x04"):
        return _from_workbook(content, name, sought, sheet)
    if content.startswith(b"PAR1\x15"):
        return _from_parquet(content, name)
    # The defaults suit prose in some language, and not a table of two words repeated.
    guess = partial(from_bytes, cp_isolation=ENCODINGS, threshold=10, language_threshold=1)
    encoding = encoding or getattr(guess(content).best(), "encoding", "utf-8").replace("_", "-")
    try:
        text = content.decode(encoding).lstrip("\ufeff")
    except (UnicodeError, LookupError):
        raise stop(
            "{name} is not a text table, or cannot be read as {tried}. "
            "Save it as CSV UTF-8 or xlsx, or name its encoding with --encoding.",
            name=name,
            tried=printable(encoding),
        ) from None
    del content
    is_json = re.match(r'\s*(\[\s*)?\{\s*"', text) and not re.match(r"\{.*\}\s*\n\s*[^\s{]", text)
    table = _from_json(text, name) if is_json else _from_delimited(text, name, sought)
    return replace(table, encoding=encoding)


def _bytes_of(path: Source, name: str) -> bytes:
    """Never much more than the limit, even from an endless pipe."""
    if path == "-":
        if sys.stdin is None or sys.stdin.isatty():
            raise stop("Nothing is piped in. Name a file, or pipe one into prfkit.")
        return bytes(sys.stdin.buffer.read(MOST_BYTES + 1))
    shown, file = printable(str(path)), Path(path).expanduser()
    try:
        if file.is_dir():
            raise stop("{path} is a folder. Name a CSV or xlsx file in it.", path=shown)
        require_small(size := file.stat().st_size, name)
        with file.open("rb") as stream:
            return stream.read(size or MOST_BYTES + 1)
    except FileNotFoundError:
        raise stop("There is no file {path}. Check its name and its folder.", path=shown) from None
    except OSError as error:
        raise stop("{path} cannot be opened ({why}).", path=shown, why=error.strerror) from None


@contextmanager
def _unless_damaged(name: str) -> Iterator[None]:
    try:
        with warnings.catch_warnings(action="ignore"):  # about styles, which are not read
            yield
    except Exception as error:  # each library raises several kinds
        raise stop("{name} is damaged. Save its table again as CSV or xlsx.", name=name) from error


def _from_columns(source: Any, name: str, counting: Phrase = POSITIONS) -> Table:
    if hasattr(source, "collect_schema"):
        source = source.lazy().collect()  # Polars, whose LazyFrame has no values yet
    if not hasattr(source, "items"):
        headers = getattr(source, "column_names", None) or source.columns
        source = {header: np.asarray(source[header]) for header in headers}
    indexes = [
        pd.Series(x).index for _header, x in source.items() if isinstance(x, pd.Series | dict)
    ]
    if any(not x.equals(indexes[0]) and set(x) == set(indexes[0]) for x in indexes):
        raise stop("The columns have one index in different orders. Put them in a DataFrame first.")
    columns = []
    for header, cells in source.items():
        if isinstance(cells, np.ndarray) and cells.ndim > 1:
            cells = cells[:, 0] if cells.shape[1:] == (1,) else cells.tolist()
        series = pd.Series(cells, dtype=None if hasattr(cells, "dtype") else object)
        rows = pd.RangeIndex(len(series)) + (counting is RECORDS)
        columns.append(Column(trimmed(str(header)), series.set_axis(rows), counting))
    if len(lengths := {len(x.cells): f"{x}: {len(x.cells)}" for x in columns}) > 1:
        raise stop("The columns differ in length ({all}).", all=", ".join(lengths.values()))
    return Table(name, columns)


def _from_parquet(content: bytes, name: str) -> Table:
    try:
        from pyarrow.parquet import ParquetFile
    except ImportError:
        raise stop("A Parquet file needs pyarrow. Install it: pip install pyarrow") from None
    size, parts = 0, []
    with _unless_damaged(name):
        for batch in ParquetFile(io.BytesIO(content)).iter_batches(10_000):
            if (size := size + batch.nbytes) > MOST_BYTES:  # which only unpacking shows
                break
            parts.append(batch.to_pandas(ignore_metadata=True))
    require_small(size, name)
    return _from_columns(pd.concat(parts) if parts else {}, name)


def _from_json(text: str, name: str) -> Table:
    """Objects in an array, on lines or one after another; or one object of columns."""
    decoder = json.JSONDecoder(parse_float=str, parse_int=str)  # numbers stay as they were written
    records: list[dict[str, Any]] = []
    gaps, at, depth = re.compile(r"[\s,\[\]]*"), 0, 0
    while gap := gaps.match(text, at):
        at, depth, record = gap.end(), depth + gap[0].count("[") - gap[0].count("]"), None
        if at == len(text) and not depth:
            break
        with suppress(ValueError, RecursionError):
            record, at = decoder.raw_decode(text, at)
        if not isinstance(record, dict):
            raise stop("Record {row} is cut off, or is not a JSON object.", row=len(records) + 1)
        records.append(record)
    if len(records) == 1 and all(isinstance(x, list | dict) for x in records[0].values()):
        return _from_columns(records[0], name)
    require_small(8 * len(records) * len(set().union(*records)), name)
    return _from_columns(pd.json_normalize(records), name, RECORDS)


class Header(NamedTuple):
    """The likeliest header of one sheet, or of a text that is split at one delimiter."""

    fit: tuple[int, bool]  # how many named columns it has, and whether it has enough that we seek
    length: int  # the number of rows that look like a table
    row: int
    cells: list[str]


def _header_in(top: Iterable[Sequence[object]], sought: Sought) -> Header:
    """The widest row that names what we seek, or else the first that is as wide as the table."""
    rows = [[trimmed(text_of(cell)) for cell in row] for row in top]
    widths = [max((n for n, cell in enumerate(row, 1) if cell), default=0) for row in rows]
    usual, length = [*Counter(x for x in widths if x > 1).most_common(1), (1, 0)][0]
    found, widest = None, 0
    for number, (row, width) in enumerate(zip(rows, widths, strict=True), 1):
        if width > widest:
            keys = set(map(key_of, row)) - {""}
            if len(keys.intersection([*sought.keys, *sought.named])) >= sought.enough:
                found = Header((len(keys & {*sought.named}), True), length, number, row)
                widest = width
            elif width >= usual and not found:
                found = Header((0, False), length, number, row)
    return found or Header((0, False), 0, 0, [])


def _under(header: Header, frame: pd.DataFrame, decimal_mark: str = ".") -> list[Column]:
    """The columns under a header, without the empty rows."""
    frame.index = pd.RangeIndex(len(frame)) + header.row + 1
    empty = frame
    for index in frame:
        empty = empty[empty[index].isna() | (empty[index] == "")] if len(empty) else empty
    frame = frame.drop(empty.index) if len(empty) else frame
    return [Column(x, frame[n], ROWS, n, decimal_mark) for n, x in enumerate(header.cells)]


def _from_delimited(text: str, name: str, sought: Sought) -> Table:
    stated = re.match(r'"?sep=([^"\r\n])"?[ ,;]*(\r\n?|\n)', text, re.IGNORECASE)
    body = text[stated.end() if stated else 0 :].encode(errors="replace").rstrip(b"\x1a")
    lines = body.count(b"\n") or body.count(b"\r")
    for end in range(LONGEST_LINE, len(body), LONGEST_LINE):
        is_endless = all(body.find(mark, end - LONGEST_LINE, end) < 0 for mark in (b"\n", b"\r"))
        require_small(0, name, is_too_wide=is_endless)
    csv.field_size_limit(MOST_BYTES)  # a cell may hold the very document that was classified

    def split(delimiter: str, strict: bool = False) -> tuple[io.TextIOWrapper, Iterator[list[str]]]:
        stream = io.TextIOWrapper(io.BytesIO(body), "utf-8", newline="")
        return stream, csv.reader(stream, delimiter=delimiter, skipinitialspace=True, strict=strict)

    tops = {x: _top_of(split(x)[1], name) for x in (stated[1] if stated else DELIMITERS)}
    headers = {x: _header_in(top, sought) for x, top in tops.items()}
    delimiter = max(headers, key=lambda x: (headers[x].fit, headers[x].length))
    header, top = headers[delimiter], tops[delimiter][headers[delimiter].row :]
    width = 1 + max(map(len, [header.cells, *top]))  # the spare column shows rows that overrun
    require_small(width * lines, name)

    # Cells stay text, since 0420 may be a code. Only long fractions are left to pandas.
    kinds: dict[int, Any] = {}
    for index in range(width):
        sample = {row[index] for row in top if index < len(row)}
        if not any(map(LONG_FRACTION.match, sample)):
            kinds[index] = "category" if lines > 10_000 and len(sample) < len(top) / 2 else object
    stream, rows = split(delimiter)
    list(islice(rows, header.row))
    frame = None
    with suppress(pd.errors.ParserError), warnings.catch_warnings(action="ignore"):
        frame = pd.read_csv(
            stream,
            sep=delimiter,
            names=range(width),
            index_col=False,
            dtype=kinds,
            keep_default_na=False,
            na_values={index: [""] for index in range(width) if index not in kinds},
            skipinitialspace=True,
            skip_blank_lines=False,
            **({} if IS_EXACT else {"float_precision": "round_trip"}),
        )
    is_even = frame is not None and (frame.iloc[:, len(header.cells) :] == "").all(axis=None)
    if frame is None or not is_even or header.row + len(frame) < lines + (body[-1:] not in b"\r\n"):
        _require_whole_rows(split(delimiter, strict=True)[1], header, delimiter, frame is None)
    with _unless_damaged(name):
        return Table(name, _under(header, frame, "" if delimiter == ";" else "."))


def _top_of(rows: Iterator[list[str]], name: str) -> list[list[str]]:
    """The first rows, and fewer where they are thousands of cells wide."""
    top: list[list[str]] = []
    for row in islice(rows, TOP_ROWS):
        require_small(0, name, is_too_wide=len(row) > MOST_COLUMNS)
        top.append(row)
        if len(top) >= 10 and len(top) * len(row) > MOST_COLUMNS:
            break
    return top


def _require_whole_rows(
    rows: Iterator[list[str]], header: Header, delimiter: str, is_refused: bool
) -> None:
    """Name the row that overruns the header, or whose stray quote swallows the rows after it."""
    ditto = re.compile(rf"(?s)(?=.*[\r\n])[\r\n{re.escape(delimiter)}].*{re.escape(delimiter)}")
    number = 0
    with suppress(csv.Error):
        for row in rows:
            if any(map(ditto.fullmatch, row)):  # two quotes that each stand alone in a cell
                break
            number, beyond = number + 1, row[len(header.cells) :]
            if number > header.row and (any(map(trimmed, beyond)) or (is_refused and beyond)):
                raise stop(
                    "Row {row} has more cells than the header. "
                    "Put double quotes round any cell that holds the delimiter.",
                    row=number,
                )
        else:
            return
    raise stop('Row {row} has a stray quotation mark ("). Remove it, or close it.', row=number + 1)


def _from_workbook(content: bytes, name: str, sought: Sought, wanted: str | None) -> Table:
    with _unless_damaged(name):
        archive = zipfile.ZipFile(io.BytesIO(content))
    require_small(sum(part.file_size for part in archive.infolist()), name)
    with _unless_damaged(name):
        sheets = _sheets(content, data_only=True)
        tops = {x: list(islice(sheet.values, TOP_ROWS)) for x, sheet in sheets.items()}
    headers = {x: found for x, top in tops.items() if (found := _header_in(top, sought)).row}
    if not headers:
        return Table(name, [])
    best = max(header.fit for header in headers.values())
    fitting = [x for x, header in headers.items() if header.fit == best]
    if wanted is not None:
        alike = [x for x in headers if key_of(x) == key_of(str(wanted))]
        fitting = [wanted] if wanted in headers else alike
    if not fitting or (len(fitting) > 1 and best[1]):
        raise stop("Choose one of the sheets {all} with --sheet.", all=quoted(*headers))
    title = max(fitting, key=lambda x: headers[x].length)
    header = headers[title]
    with _unless_damaged(name):
        rows = sheets[title].iter_rows(min_row=header.row + 1, max_col=len(header.cells))
        # A formula that came to "" was saved as text with no value.
        cells = [["" if x.data_type == "str" else x.value for x in row] for row in rows]
        frame = pd.DataFrame(cells, columns=range(len(header.cells)), dtype=object)
        _mark_unsaved(frame, archive, content, title, header)
    columns = _under(header, frame.map(lambda x: trimmed(x) if isinstance(x, str) else x))
    return Table(name, columns, sheet=title, other_sheets=[x for x in headers if x != title])


def _sheets(content: bytes, data_only: bool) -> dict[str, Any]:
    """The visible sheets. pandas' own reader would turn #DIV/0! into an empty cell."""
    from openpyxl import load_workbook

    book: Any = load_workbook(io.BytesIO(content), read_only=True, data_only=data_only)
    for sheet in book.worksheets:
        sheet.reset_dimensions()  # some programs record too small a size, which would drop rows
    return {sheet.title: sheet for sheet in book.worksheets if sheet.sheet_state == "visible"}


def _mark_unsaved(
    frame: pd.DataFrame, archive: zipfile.ZipFile, content: bytes, title: str, header: Header
) -> None:
    """A script saves a formula with no value, or with a 0 and a request to work it out."""

    def mentions(pattern: bytes, part: str) -> bool:
        return any(re.search(pattern, archive.read(x)) for x in archive.namelist() if part in x)

    if frame.empty or not mentions(rb"[<:]f[\s/>]", "worksheets/"):
        return
    sheet = _sheets(content, data_only=False)[title]
    rows = sheet.iter_rows(min_row=header.row + 1, max_col=len(header.cells))
    is_formula = pd.DataFrame([[cell.data_type == "f" for cell in row] for row in rows])
    is_unsaved = frame.isna()
    if mentions(rb"""fullCalcOnLoad=["'](1|true)""", "workbook.xml"):
        is_unsaved |= ((frame == 0) | ~is_formula).all()
    frame[is_formula & is_unsaved] = UNSAVED
