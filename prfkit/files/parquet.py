"""The rows of a Parquet file, where pyarrow is installed."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import BinaryIO

from ..text import _
from .frames import rows_of
from .limit import damaged, require_small
from .sheets import POSITIONS, Row, Sheet, batch_size, top_of


def parquet_sheet(file: BinaryIO, name: str) -> Sheet:
    with _explained(name):
        from pyarrow.parquet import ParquetFile

        table = ParquetFile(file)
    about, names = table.metadata, table.schema_arrow.names
    stored = sum(about.row_group(n).total_byte_size for n in range(about.num_row_groups))
    require_small(max(stored, about.num_rows * len(names)), name)

    def rows() -> Iterator[Row]:
        yield names
        batches, unpacked = table.iter_batches(batch_size(len(names))), 0
        while True:
            with _explained(name):
                if (batch := next(batches, None)) is None:
                    return
                # A column of categories is unpacked first, or its nulls would turn into a value.
                columns = [getattr(c, "dictionary_decode", lambda c=c: c)() for c in batch.columns]
                arrays = [column.to_numpy(zero_copy_only=False) for column in columns]
            unpacked += sum(column.nbytes for column in columns)
            require_small(unpacked, name)
            yield from rows_of(arrays)

    return Sheet(rows=rows, top=top_of(rows()), counting=POSITIONS)


@contextmanager
def _explained(name: str) -> Iterator[None]:
    try:
        yield
    except ImportError:
        raise ValueError(
            _(
                "{name} is a Parquet file, which needs pyarrow. "
                "Install that (pip install pyarrow), or save the table as CSV.",
                name=name,
            )
        ) from None
    except Exception as error:  # pyarrow raises several kinds
        raise damaged(name) from error
