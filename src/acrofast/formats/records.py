"""From rows with named fields to documents: CSV, TSV, Parquet and Python objects."""

import contextlib
import csv
import io
import itertools
import numbers
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import IO, Any

from acrofast.errors import InputError
from acrofast.extras import require
from acrofast.formats.batch import MAX_DOCUMENT_BYTES, TOO_LONG, Batch, ReadOptions, missing_field, undecodable
from acrofast.formats.files import InputFile

# (id, text, group), or the error that stands in a bad row's place.
Row = tuple[object, str, object] | InputError

_HEADER_SEARCH_LINES = 10


def collect(rows: Iterable[Row], options: ReadOptions, size_limit: float) -> Iterator[tuple[Batch, int]]:
    """Batches of about `size_limit` characters, each with its size."""
    batch, size = Batch.empty(options), 0
    for row in rows:
        if isinstance(row, InputError):
            batch.refuse(str(row), options)
        else:
            batch.add(*row)
            size += len(row[1])
        size += 1
        if size >= size_limit:
            yield batch, size
            batch, size = Batch.empty(options), 0
    if size:
        yield batch, size


def object_rows(items: Iterable[object], options: ReadOptions) -> Iterator[Row]:
    """Strings or mappings. A document without an id has its position."""
    for position, item in enumerate(items):
        id, text, group = None, item, None
        if isinstance(item, Mapping):
            if missing := [name for name in options.required_fields if name not in item]:
                yield InputError(f"texts[{position}] has no key {missing[0]!r}")
                continue
            id, text, group = item.get(options.id_field), item[options.text_field], item.get(options.group_field)
        id = int(id) if isinstance(id, numbers.Integral) else id
        yield _row(position if id is None else id, text, group, f"texts[{position}]")


def _row(id: object, text: object, group: object, place: str) -> Row:
    if not isinstance(text, str):
        # An empty cell is an empty document, which keeps results in step with the rows.
        if text is None or (isinstance(text, float) and text != text) or type(text).__name__ == "NAType":
            return id, "", group
        return InputError(f"{place}: the text is of type {type(text).__name__}, not a string")
    if len(text) * 4 > MAX_DOCUMENT_BYTES and len(text.encode(errors="surrogatepass")) > MAX_DOCUMENT_BYTES:
        return InputError(f"{place}: {TOO_LONG}")
    return id, text, group


def table_rows(file: InputFile, options: ReadOptions, *, tabs: bool) -> Iterator[Row]:
    """A CSV or TSV file. Its header is the first line that names the text field, under one of the separators."""
    csv.field_size_limit(max(csv.field_size_limit(), MAX_DOCUMENT_BYTES))
    with file.open() as stream, io.TextIOWrapper(stream, options.codec, "surrogateescape", newline="") as text:
        yield from _table_rows(_Lines(text, file.name, options), file.name, options, tabs=tabs)


def _table_rows(lines: "_Lines", name: str, options: ReadOptions, *, tabs: bool) -> Iterator[Row]:
    if (found := _find_header(lines, name, "\t,;" if tabs else ",;\t", options)) is None:
        return
    header, separator, spaced = found
    text_at, id_at, group_at = (
        header.index(field.casefold()) if field and field.casefold() in header else None
        for field in (options.text_field, options.id_field, options.group_field)
    )
    assert text_at is not None
    for number, cells in _split_rows(lines, separator, spaced=spaced):
        place = f"{name}, line {number}"
        if lines.undecodable_line >= number:
            yield InputError(f"{name}, line {lines.undecodable_line}: {undecodable(options)}")
        elif cells is None:
            yield InputError(f"{place}: has a quoted field that is not closed properly")
        elif any(map(str.strip, cells[len(header) :])):
            yield InputError(f"{place}: has more fields than the header: quote any text that holds {separator!r}")
        elif any(map(str.strip, cells)):
            cells += [""] * (len(header) - len(cells))
            id = "" if id_at is None else cells[id_at].strip()
            group = None if group_at is None else cells[group_at].strip()
            yield _row(id or f"{name}:{number}", cells[text_at], group, place)


class _Lines:
    """The decoded lines of a table, counted. Lines can be put back, to be read again."""

    def __init__(self, text: IO[str], name: str, options: ReadOptions) -> None:
        self._text = text
        self._name = name
        self._options = options
        self._put_back: list[str] = []
        self.number = 0
        self.undecodable_line = 0

    def __iter__(self) -> "_Lines":
        return self

    def __next__(self) -> str:
        try:
            line = self._put_back.pop() if self._put_back else self._text.readline(MAX_DOCUMENT_BYTES + 1)
        except UnicodeError:
            raise InputError(f"{self._name}: {undecodable(self._options)}") from None
        if not line:
            raise StopIteration
        self.number += 1
        if len(line) > MAX_DOCUMENT_BYTES:
            raise InputError(f"{self._name}, line {self.number}: {TOO_LONG}")
        if not line.isascii():
            try:
                line.encode()
            except UnicodeError:
                self.undecodable_line = self.number
        return line

    def put_back(self, lines: list[str]) -> None:
        self._put_back += reversed(lines)
        self.number -= len(lines)
        if self.undecodable_line > self.number:
            self.undecodable_line = 0


def _find_header(lines: _Lines, name: str, separators: str, options: ReadOptions) -> tuple[list[str], str, bool] | None:
    """The header's fields, its separator, and whether a space follows each separator; None for an empty file."""
    is_empty = True
    for line in itertools.islice(filter(str.strip, lines), _HEADER_SEARCH_LINES):
        is_empty = False
        if lines.undecodable_line:
            head = line[:2].encode(errors="surrogateescape")
            raise InputError(f"{name}, line {lines.number}: {undecodable(options, head)}")
        for separator in separators:
            cells = next(csv.reader([line.removeprefix("\ufeff")], delimiter=separator, skipinitialspace=True), [])
            header = [cell.strip().casefold() for cell in cells]
            if options.text_field.casefold() in header:
                if missing := [field for field in options.required_fields if field.casefold() not in header]:
                    raise InputError(f"{name}, line {lines.number}: {missing_field(missing[0], options)}")
                return header, separator, line.count(f"{separator} ") == len(header) - 1 > 0
    if is_empty:
        return None
    raise InputError(f"{name}: its header {missing_field(options.text_field, options)}, or --exclude the file")


def _split_rows(lines: _Lines, separator: str, *, spaced: bool) -> Iterator[tuple[int, list[str] | None]]:
    """Each row with its first line's number; None for one whose quotes are broken."""
    taken: list[str] = []

    def recorded() -> Iterator[str]:
        for line in lines:
            taken.append(line)
            yield line

    reader = csv.reader(recorded(), delimiter=separator, skipinitialspace=spaced, strict=True)
    while True:
        number = lines.number + 1
        taken.clear()
        try:
            yield number, next(reader)
        except StopIteration:
            return
        except csv.Error:
            # An open quote must not swallow the rows after it. In most TSV files it is only a character of the text.
            lines.put_back(taken[1:])
            yield number, taken[0].rstrip("\r\n").split(separator) if separator == "\t" else None
            reader = csv.reader(recorded(), delimiter=separator, skipinitialspace=spaced, strict=True)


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
    table: Any, name: str, row_groups: Sequence[int], first_row: int, options: ReadOptions
) -> Iterator[Row]:
    """The rows of some row groups, the first of which has the number `first_row`."""
    columns = parquet_columns(table, name, options)
    row_numbers = itertools.count(first_row)
    for chunk in table.iter_batches(256, list(row_groups), columns, use_threads=False):
        values = chunk.to_pydict()
        ids, groups = (values.get(field, itertools.repeat(None)) for field in (options.id_field, options.group_field))
        for text, id, group, number in zip(values[options.text_field], ids, groups, row_numbers, strict=False):
            yield _row(f"{name}:{number}" if id is None else id, text, group, f"{name}, row {number}")
