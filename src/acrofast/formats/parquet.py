"""The rows of a corpus in Parquet."""

import contextlib
import itertools
from collections.abc import Iterator, Sequence
from typing import Any

from acrofast.base.extras import require
from acrofast.errors import InputError
from acrofast.formats.batch import ReadOptions, missing_field
from acrofast.formats.files import InputFile, refuse_bomb
from acrofast.formats.records import Row, checked_row

_REMEDY = "convert it to JSON Lines"


@contextlib.contextmanager
def open_parquet(file: InputFile) -> Iterator[Any]:
    """The file as a `pyarrow.parquet.ParquetFile`."""
    arrow = require("pyarrow", extra="parquet", purpose=f"reading {file.name}")
    parquet = require("pyarrow.parquet", extra="parquet", purpose=f"reading {file.name}")
    if not file.seekable:
        raise InputError(f"{file.name}: Parquet cannot be read from a pipe or a compressed file")
    with file.open() as stream:
        try:
            yield parquet.ParquetFile(stream, buffer_size=1 << 20, pre_buffer=False)
        except (arrow.ArrowException, OSError, UnicodeError):
            raise InputError(f"{file.name}: is damaged, cut short or not a Parquet file") from None


def parquet_columns(table: Any, name: str, options: ReadOptions) -> list[str]:
    present = table.schema_arrow.names
    if missing := [field for field in options.required_fields if field not in present]:
        raise InputError(f"{name}: {missing_field(missing[0], options)}")
    return [field for field in dict.fromkeys([*options.required_fields, options.id_field]) if field in present]


def parquet_rows(
    table: Any, file: InputFile, row_groups: Sequence[int], first_row: int, options: ReadOptions
) -> Iterator[Row]:
    """The rows of some row groups, the first of which has the number `first_row`."""
    name, produced = file.name, 0
    columns = parquet_columns(table, name, options)
    claimed = sum(table.metadata.row_group(index).total_byte_size for index in row_groups)
    refuse_bomb(name, claimed, file.size or 0, _REMEDY)
    row_numbers = itertools.count(first_row)
    for chunk in table.iter_batches(256, list(row_groups), columns, use_threads=False):
        # A value that repeats is stored once, so the sizes in the footer do not show all that a file expands to.
        produced += chunk.nbytes
        refuse_bomb(name, produced, file.size or 0, _REMEDY)
        values = chunk.to_pydict()
        ids, groups = (values.get(field, itertools.repeat(None)) for field in (options.id_field, options.group_field))
        for text, id, group, number in zip(values[options.text_field], ids, groups, row_numbers, strict=False):
            yield checked_row(f"{name}:{number}" if id is None else id, text, group, f"{name}, row {number}")
