"""Reads gold lists and name lists, as people type them or save them from a spreadsheet."""

import codecs
import csv
import io
import os
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, Literal, cast, get_args

import msgspec
from msgspec import Struct

from acrofast.errors import InputError
from acrofast.formats.files import InputFile
from acrofast.formats.spreadsheet import unguarded

Status = Literal["known", "preferred", "rejected"]

MAX_LIST_BYTES = 500 * 10**6
MAX_CELL_LENGTH = 1000

_SEPARATORS = "\t;,"
_HEADER_SEARCH_ROWS = 10
_HEADINGS = {
    "acronym": 'acronym|abbreviation|abbrev|abbr|initialism|short ?form|short|sf|ראשי תיבות|ר"ת|קיצור|약어|약칭|줄임말',
    "expansion": "expansion|long ?form|long|lf|full ?form|full ?name|meaning|stands for|definition|sense"
    "|פירוש|משמעות|원어|원형|본말|정식 ?명칭",
    "id": "id",
    "status": "status",
    "name": "name|full ?name|שם|이름|명칭",
}
# Right-to-left editors leave direction marks around cells, and joined files have a BOM in the middle.
_INVISIBLE = re.compile("[\ufeff\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069]")

_Row = tuple[int, list[str]]


class GoldPair(Struct, frozen=True):
    """One of the user's own pairs."""

    acronym: str
    expansion: str
    id: str | None = None
    status: Status = "known"


GoldSource = str | os.PathLike[str] | Mapping[str, str | Iterable[str]] | Iterable[Sequence[Any] | GoldPair]


def read_gold(source: GoldSource) -> list[GoldPair]:
    """The pairs of a file, a mapping, or `(acronym, expansion[, id[, status]])` tuples; in order, each once."""
    if isinstance(source, str | os.PathLike):
        name = os.fsdecode(source)
        text = _read_text(name, "gold list")
        pairs = list(_json_pairs(text, name) if text.startswith('{"') else _table_pairs(text, name))
        if not pairs:
            raise InputError(f"{name}: has no pairs: it needs two columns, separated by tabs, commas or semicolons")
    else:
        pairs = list(_object_pairs(source))
    return list(dict.fromkeys(pairs))


def read_names(source: str | os.PathLike[str] | Iterable[str]) -> list[str]:
    """The names of a file (one a line, or a table's `name` column) or an iterable; in order, without empty ones."""
    if isinstance(source, str | os.PathLike):
        name = os.fsdecode(source)
        placed = [(f"{name}, line {line}", cell) for line, cell in _name_cells(_read_text(name, "name list"), name)]
    else:
        placed = [(f"names[{position}]", item) for position, item in enumerate(source)]
    return [cleaned for place, cell in placed if (cleaned := _checked(cell, "name", place))]


def _read_text(name: str, what: str) -> str:
    if "\n" in name or "\0" in name or len(name) > 4096:
        raise InputError(f"the {what} must be a path or a list, not the text of one")
    data = InputFile(name, name, None).read(0, MAX_LIST_BYTES + 1)
    if len(data) > MAX_LIST_BYTES:
        raise InputError(f"{name}: is over the limit of 500 MB for a {what}")
    if data.startswith((b"PK\3\4", b"\xd0\xcf\x11\xe0")):
        raise InputError(f'{name}: is a workbook: save it as "CSV UTF-8"')
    # UTF-16 is what a spreadsheet calls "Unicode text".
    encoding = "utf-16" if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) else "utf-8"
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise InputError(f'{name}, line {line}: is not valid {encoding}: save it as UTF-8 ("CSV UTF-8")') from None
    if "\0" in text:
        raise InputError(f"{name}: is not a text file")
    return _INVISIBLE.sub("", text)


def _checked(value: object, what: str, place: str) -> str:
    if not isinstance(value, str):
        raise InputError(f"{place}: the {what} is of type {type(value).__name__}, not a string")
    cleaned = " ".join(value.split())
    if len(cleaned) > MAX_CELL_LENGTH:
        raise InputError(f"{place}: the {what} is over the limit of {MAX_CELL_LENGTH:,} characters")
    return cleaned


def _pair(place: str, acronym: object, expansion: object, id: object = None, status: object = None) -> GoldPair:
    short, long = _checked(acronym, "acronym", place), _checked(expansion, "expansion", place)
    if not short or not long:
        raise InputError(f"{place}: the {'expansion' if short else 'acronym'} is empty")
    state = _checked(status or "known", "status", place).lower()
    if state not in get_args(Status):
        raise InputError(f"{place}: the status must be known, preferred or rejected")
    return GoldPair(short, long, None if id is None or id == "" else str(id), cast(Status, state))


def _object_pairs(source: Any) -> Iterator[GoldPair]:
    if isinstance(source, Mapping):
        source = [
            (acronym, expansion)
            for acronym, given in source.items()
            for expansion in (given if isinstance(given, Iterable) and not isinstance(given, str) else [given])
        ]
    for position, item in enumerate(source):
        fields = msgspec.structs.astuple(item) if isinstance(item, GoldPair) else item
        if not isinstance(fields, tuple | list) or not 2 <= len(fields) <= 4:
            raise InputError(f"gold[{position}]: expected (acronym, expansion), and optionally an id and a status")
        yield _pair(f"gold[{position}]", *fields)


def _json_pairs(text: str, name: str) -> Iterator[GoldPair]:
    for number, line in enumerate(text.split("\n"), 1):
        if line.strip():
            place = f"{name}, line {number}"
            try:
                record = msgspec.json.decode(line, type=dict)
            except (msgspec.DecodeError, RecursionError):
                raise InputError(f"{place}: is not a JSON object") from None
            yield _pair(place, *(record.get(field, "") for field in GoldPair.__struct_fields__))


def _table_pairs(text: str, name: str) -> Iterator[GoldPair]:
    rows = _rows(text, _separator(text), name)
    header = _header(rows, ["acronym", "expansion"])
    if header:
        start, columns = header
        width = len(rows[start][1])
        rows = [row for row in rows[start + 1 :] if row[1] != rows[start][1]]
    else:
        rows, columns = _without_header(rows, name)
        width = columns["expansion"] + 1
    for line, cells in rows:
        place = f"{name}, line {line}"
        if any(cells[width:]):
            advice = "quote a cell that holds the separator, or name each column in a header (acronym, expansion, id)"
            raise InputError(f"{place}: has more cells than expected: {advice}")
        if len(cells) == 1:
            raise InputError(f"{place}: has no separator between an acronym and its expansion")
        cells = cells + [""] * (width - len(cells))
        values = [unguarded(cells[columns[field]]) if field in columns else "" for field in GoldPair.__struct_fields__]
        # A lone cell in a spreadsheet's row is a heading, or an acronym that is still to be filled in.
        if sum(map(bool, cells)) > 1 and values[1]:
            yield _pair(place, *values)


def _without_header(rows: list[_Row], name: str) -> tuple[list[_Row], dict[str, int]]:
    """The rows from the first pair on, and the two columns."""
    pairs = [(index, cells) for index, (_, cells) in enumerate(rows) if sum(map(bool, cells)) > 1]
    if not pairs:
        return [], {"expansion": 1}
    first = min(next(column for column, cell in enumerate(cells) if cell) for _, cells in pairs)
    if sum(len(cells[first]) > 1.5 * len(cells[first + 1]) for _, cells in pairs if cells[first + 1 :]) > 0.8 * len(
        pairs
    ):
        raise InputError(f"{name}: seems to have the expansion first: add a header that names acronym and expansion")
    return rows[pairs[0][0] :], {"acronym": first, "expansion": first + 1}


def _separator(text: str) -> str:
    """The separator under which the opening rows have a header, or else most often look like pairs."""

    def merit(separator: str) -> tuple[bool, int]:
        rows = list(enumerate(csv.reader(lines, delimiter=separator, quoting=csv.QUOTE_NONE)))
        rows = [(line, [cell.strip(' "') for cell in cells]) for line, cells in rows if any(cells)]
        filled = ([cell for cell in cells if cell] for _, cells in rows)
        pairs = sum(len(cells) > 1 and not any(other in cells[0] for other in _SEPARATORS) for cells in filled)
        return _header(rows, ["acronym", "expansion"]) is not None, pairs

    lines = text[:100_000].splitlines()
    return max(_SEPARATORS, key=merit)


def _rows(text: str, separator: str, name: str) -> list[_Row]:
    """The rows that have anything in them and are no comments, with their line numbers."""

    def parsed(**dialect: Any) -> list[_Row]:
        reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, **dialect)
        rows, line = [], 1
        try:
            for cells in reader:
                rows.append((line, [cell.strip() for cell in cells]))
                line = reader.line_num + 1
        except csv.Error:
            raise InputError(f"{name}, line {line}: has a quoted cell that is not closed properly") from None
        return [(line, cells) for line, cells in rows if any(cells) and not _is_comment(cells)]

    csv.field_size_limit(max(csv.field_size_limit(), len(text)))
    text = re.sub(f'" +(?=[{separator}\r\n]|$)', '"', text)  # Stray spaces after a closing quote.
    try:
        return parsed(strict=True)
    except InputError:
        if separator != "\t":
            raise
        # Programs that write TSV mostly leave quotes alone.
        return parsed(quoting=csv.QUOTE_NONE)


def _is_comment(cells: list[str]) -> bool:
    return cells[0].startswith("# ") or (len(cells) == 1 and cells[0].startswith("#"))


def _header(rows: list[_Row], needed: list[str]) -> tuple[int, dict[str, int]] | None:
    """The index of the header among the first rows, and the column of each field that it names."""
    for index, (_, cells) in enumerate(rows[:_HEADER_SEARCH_ROWS]):
        headings = [re.sub(r"[\s_-]+", " ", cell).strip(" :").lower() for cell in cells]
        columns: dict[str, int] = {}
        for field, spellings in _HEADINGS.items():
            # An earlier spelling wins, so that `expansion` is taken before a `definition` beside it.
            for spelling in spellings.split("|"):
                for column, heading in enumerate(headings):
                    if re.fullmatch(f"{spelling}s?", heading):
                        columns.setdefault(field, column)
        if "acronym" in columns and "name" in columns:
            columns.setdefault("expansion", columns["name"])
        if all(field in columns for field in needed):
            return index, columns
    return None


def _name_cells(text: str, name: str) -> list[tuple[int, str]]:
    """A comma is part of a name, unless a header or the file's ending says that there are columns."""
    lines = [(number, line) for number, line in enumerate(re.split(r"\r\n?|\n", text), 1) if line.strip()]
    opening = lines[:_HEADER_SEARCH_ROWS]
    for separator in _SEPARATORS:
        split = [(number, [cell.strip(' "') for cell in line.split(separator)]) for number, line in opening]
        header = _header(split, ["name"])
        if header and len(split[header[0]][1]) > 1:
            header_line, column = split[header[0]][0], header[1]["name"]
            rows = _rows(text, separator, name)
            return [(line, unguarded(cells[column])) for line, cells in rows if line > header_line and cells[column:]]
    if header := _header([(number, [line.strip('" \t')]) for number, line in opening], ["name"]):
        lines = lines[header[0] + 1 :]
    if name.lower().endswith(".csv"):
        for separator in ";,":
            if len(lines) > 1 and all(separator in line for _, line in lines):
                return [(line, cells[0]) for line, cells in _rows(text, separator, name) if line >= lines[0][0]]
    return [
        (number, _unquoted(line.strip().partition("\t")[0].rstrip(",; ")))
        for number, line in lines
        if not _is_comment([line])
    ]


def _unquoted(cell: str) -> str:
    return cell[1:-1].replace('""', '"') if re.fullmatch(r'"[^"]*(""[^"]*)*"', cell) else cell
