"""Reads lists of names."""

import os
import re
from collections.abc import Iterable

from acrofast.base.arguments import Path, check_column
from acrofast.formats.lists import (
    HEADER_SEARCH_ROWS,
    SEPARATORS,
    checked_cell,
    find_header,
    is_comment,
    read_list,
    read_rows,
)
from acrofast.formats.spreadsheet import unguarded


def read_names(source: Path | Iterable[str]) -> list[str]:
    """The names of a file (one a line, or a table's `name` column) or an iterable; in order, without empty ones."""
    if isinstance(source, str | os.PathLike):
        name = os.fsdecode(source)
        placed = [(f"{name}, line {line}", cell) for line, cell in _name_cells(read_list(name, "name list"), name)]
    else:
        check_column(source, "names=")
        placed = [(f"names[{position}]", item) for position, item in enumerate(source)]
    return [cleaned for place, cell in placed if (cleaned := checked_cell(cell, "name", place))]


def _name_cells(text: str, name: str) -> list[tuple[int, str]]:
    """A comma is part of a name, unless a header or the file's ending says that there are columns."""
    lines = [(number, line) for number, line in enumerate(re.split(r"\r\n?|\n", text), 1) if line.strip()]
    opening = lines[:HEADER_SEARCH_ROWS]
    for separator in SEPARATORS:
        split = [(number, [cell.strip(' "') for cell in line.split(separator)]) for number, line in opening]
        header = find_header(split, ["name"])
        if header and len(split[header[0]][1]) > 1:
            header_line, column = split[header[0]][0], header[1]["name"]
            rows = read_rows(text, separator, name)
            return [(line, unguarded(cells[column])) for line, cells in rows if line > header_line and cells[column:]]
    if header := find_header([(number, [line.strip('" \t')]) for number, line in opening], ["name"]):
        lines = lines[header[0] + 1 :]
    if name.lower().endswith(".csv"):
        for separator in ";,":
            if len(lines) > 1 and all(separator in line for _, line in lines):
                return [(line, cells[0]) for line, cells in read_rows(text, separator, name) if line >= lines[0][0]]
    return [
        (number, _unquoted(line.strip().partition("\t")[0].rstrip(",; ")))
        for number, line in lines
        if not is_comment([line])
    ]


def _unquoted(cell: str) -> str:
    return cell[1:-1].replace('""', '"') if re.fullmatch(r'"[^"]*(""[^"]*)*"', cell) else cell
