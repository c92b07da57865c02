"""Reads the user's own pairs."""

import csv
import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, Literal, cast, get_args

import msgspec
from msgspec import Struct

from acrofast.base.arguments import Path, is_missing
from acrofast.errors import InputError
from acrofast.formats.lists import SEPARATORS, Row, checked_cell, find_header, read_list, read_rows
from acrofast.formats.spreadsheet import is_error_value, unguarded

Status = Literal["known", "preferred", "rejected"]


class GoldPair(Struct, frozen=True):
    """One of the user's own pairs."""

    acronym: str
    expansion: str
    id: str | None = None
    status: Status = "known"


GoldSource = Path | Mapping[str, str | Iterable[str]] | Iterable[Sequence[Any] | GoldPair]


def read_gold(source: GoldSource) -> list[GoldPair]:
    """The pairs of a file, a mapping, or `(acronym, expansion[, id[, status]])` tuples; in order, each once."""
    if isinstance(source, str | os.PathLike):
        name = os.fsdecode(source)
        text = read_list(name, "gold list")
        pairs = list(_json_pairs(text, name) if text.startswith('{"') else _table_pairs(text, name))
        if not pairs:
            raise InputError(f"{name}: has no pairs: it needs two columns, separated by tabs, commas or semicolons")
    else:
        pairs = list(_object_pairs(source))
    return list(dict.fromkeys(pairs))


def _pair(place: str, acronym: object, expansion: object, id: object = None, status: object = None) -> GoldPair:
    short, long = checked_cell(acronym, "acronym", place), checked_cell(expansion, "expansion", place)
    if not short or not long:
        raise InputError(f"{place}: the {'expansion' if short else 'acronym'} is empty")
    state = ("" if is_missing(status) else checked_cell(status, "status", place).lower()) or "known"
    if state not in get_args(Status):
        raise InputError(f"{place}: the status must be known, preferred or rejected")
    # pandas turns a column of numbers into floats once it has a gap.
    id = int(id) if isinstance(id, float) and id.is_integer() else id
    own_id = None if is_missing(id) or id == "" else str(id).encode(errors="backslashreplace").decode()
    return GoldPair(short, long, own_id, cast(Status, state))


def _object_pairs(source: Any) -> Iterator[GoldPair]:
    if isinstance(source, Mapping):
        if {"acronym", "expansion"} <= source.keys() or any(isinstance(given, Mapping) for given in source.values()):
            raise InputError("a gold mapping goes from acronyms to expansions: pass columns or records as tuples")
        source = [
            (acronym, expansion)
            for acronym, given in source.items()
            for expansion in (given if isinstance(given, Iterable) and not isinstance(given, str) else [given])
        ]
    for position, item in enumerate(source):
        fields = msgspec.structs.astuple(item) if isinstance(item, GoldPair) else item
        if not isinstance(fields, tuple | list) or not 2 <= len(fields) <= 4:
            raise InputError(f"gold[{position}]: expected (acronym, expansion), and optionally an id and a status")
        if position or [str(field).lower() for field in fields[:2]] != ["acronym", "expansion"]:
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
    rows = read_rows(text, _separator(text), name)
    header = find_header(rows, ["acronym", "expansion"])
    if header:
        start, columns = header
        width = len(rows[start][1])
        rows = [row for row in rows[start + 1 :] if row[1] != rows[start][1]]
    elif find_header(rows, ["acronym", "id"]) or find_header(rows, ["acronym", "status"]):
        raise InputError(f"{name}: its header names no column `expansion`")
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
        # A row with no expansion is a heading, or an acronym that is still to be filled in.
        if values[1] and not is_error_value(values[1]):
            yield _pair(place, *values)


def _without_header(rows: list[Row], name: str) -> tuple[list[Row], dict[str, int]]:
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
        pairs = sum(len(cells) > 1 and not any(other in cells[0] for other in SEPARATORS) for cells in filled)
        return find_header(rows, ["acronym", "expansion"]) is not None, pairs

    lines = text[:100_000].splitlines()
    return max(SEPARATORS, key=merit)
