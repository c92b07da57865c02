"""The rows of a corpus in CSV or TSV."""

import csv
import io
import itertools
from collections.abc import Iterator
from pathlib import PurePath
from typing import IO

from acrofast.errors import InputError
from acrofast.formats.batch import MAX_DOCUMENT_BYTES, TOO_LONG, ReadOptions, missing_field, undecodable
from acrofast.formats.files import InputFile
from acrofast.formats.records import Row, checked_row

_HEADER_SEARCH_LINES = 10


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
        elif tabs and separator == "\t" and _has_swallowed_rows(cells):
            yield InputError(f"{place}: has a quote that takes in the next rows: if it should, use --input-format csv")
        elif any(map(str.strip, cells[len(header) :])):
            yield InputError(f"{place}: has more fields than the header: quote any text that holds {separator!r}")
        elif any(map(str.strip, cells)):
            cells += [""] * (len(header) - len(cells))
            id = "" if id_at is None else cells[id_at].strip()
            group = None if group_at is None else cells[group_at].strip()
            yield checked_row(id or f"{name}:{number}", cells[text_at], group, place)


def _has_swallowed_rows(cells: list[str]) -> bool:
    """Whether each line of a quoted cell is a whole row too. Many programs write TSV with no regard for quotes."""
    if len(cells) < 2 or not any("\t" in cell for cell in cells):
        return False
    lines = "\t".join(cells).split("\n")
    return len(lines) > 1 and all(line.count("\t") == len(cells) - 1 for line in lines)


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
    others = f'or leave such files out with --exclude "*{"".join(PurePath(name).suffixes[-2:])}"'
    raise InputError(f"{name}: its header {missing_field(options.text_field, options)}, {others}")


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
