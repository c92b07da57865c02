"""The rows of a list, as people type it or save it from a spreadsheet."""

import codecs
import csv
import io
import re
from typing import Any

from acrofast.errors import InputError
from acrofast.formats.files import InputFile

MAX_LIST_BYTES = 500 * 10**6
MAX_CELL_LENGTH = 1000

SEPARATORS = "\t;,"
HEADER_SEARCH_ROWS = 10
_HEADINGS = {
    "acronym": "acronym|abbreviation|abbrev|abbr|initialism|short ?form|short|sf"
    '|ראשי תיבות|ר"ת|קיצור|약어|약칭|줄임말|약자|column ?1',
    "expansion": "expansion|long ?form|long|lf|full ?form|full ?name|stands for|full ?term|expanded form|spelled out"
    "|원어|원형|본말|정식 ?명칭|column ?2",
    "term": "term|מונח|용어",
    "meaning": "meaning|definition|sense|פירוש|משמעות|뜻|의미",
    "description": "description|explanation|הסבר|תיאור|설명",
    "id": "id",
    "status": "status",
    "name": "name|full ?name|שם|이름|명칭",
}
# Right-to-left editors leave direction marks around cells, and joined files have a BOM in the middle.
_INVISIBLE = re.compile("[\ufeff\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069]")

_SURROGATE = re.compile("[\ud800-\udfff]")

Row = tuple[int, list[str]]


def read_list(name: str, what: str) -> str:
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


def checked_cell(value: object, what: str, place: str) -> str:
    if not isinstance(value, str):
        raise InputError(f"{place}: the {what} is of type {type(value).__name__}, not a string")
    cleaned = " ".join(value.split())
    if len(cleaned) > MAX_CELL_LENGTH:
        raise InputError(f"{place}: the {what} is over the limit of {MAX_CELL_LENGTH:,} characters")
    if _SURROGATE.search(cleaned):
        raise InputError(f"{place}: the {what} is not valid Unicode: it has half of a surrogate pair")
    return cleaned


def read_rows(text: str, separator: str, name: str) -> list[Row]:
    """The rows that have anything in them and are no comments, with their line numbers."""

    def parsed(**dialect: Any) -> list[Row]:
        reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, **dialect)
        rows, line = [], 1
        try:
            for cells in reader:
                rows.append((line, [cell.strip() for cell in cells]))
                line = reader.line_num + 1
        except csv.Error:
            raise InputError(f"{name}, line {line}: has a quoted cell that is not closed properly") from None
        return [(line, cells) for line, cells in rows if any(cells) and not is_comment(cells)]

    csv.field_size_limit(max(csv.field_size_limit(), len(text)))
    text = re.sub(f'" +(?=[{separator}\r\n]|$)', '"', text)  # Stray spaces after a closing quote.
    try:
        return parsed(strict=True)
    except InputError:
        if separator != "\t":
            raise
        # Programs that write TSV mostly leave quotes alone.
        return parsed(quoting=csv.QUOTE_NONE)


def is_comment(cells: list[str]) -> bool:
    return cells[0].startswith("# ") or (len(cells) == 1 and cells[0].startswith("#"))


def find_header(rows: list[Row], needed: list[str]) -> tuple[int, dict[str, int]] | None:
    """The index of the header among the first rows, and the column of each field that it names."""
    for index, (_, cells) in enumerate(rows[:HEADER_SEARCH_ROWS]):
        headings = [re.sub(r"[\s_-]+", " ", cell).strip(" :.").lower() for cell in cells]
        columns: dict[str, int] = {}
        for field, spellings in _HEADINGS.items():
            # An earlier spelling wins, so that `expansion` is taken before a `long form` beside it.
            for spelling in spellings.split("|"):
                for column, heading in enumerate(headings):
                    if re.fullmatch(f"{spelling}s?", heading):
                        columns.setdefault(field, column)
        # A vague heading names whichever column the others leave open.
        if "term" in columns and not columns.keys() & {"acronym", "name"}:
            columns["acronym"] = columns.pop("term")
        for vague in ("term", "meaning", "name", "description") if "acronym" in columns else ():
            if vague in columns:
                columns.setdefault("expansion", columns[vague])
        if all(field in columns for field in needed):
            return index, columns
    return None
