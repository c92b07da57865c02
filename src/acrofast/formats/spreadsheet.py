"""Cells as spreadsheets treat them: quoting, formulas that must not run, and the errors that formulas leave."""

import re
from collections.abc import Iterable

CSV_START = "\ufeff"  # Without it, Excel does not read UTF-8.
# Apostrophes in front count as part of the pattern, so that guarding can always be undone.
_FORMULA = re.compile(r"'*[=+\-@＝＋－＠\t\r\n\0]")
_ERROR_VALUE = re.compile(r"#(N/A|NAME\?|(REF|VALUE|NULL|NUM|DIV/0|SPILL|CALC|ERROR)!)|Err:5\d\d")


def guarded(cell: str) -> str:
    return f"'{cell}" if _FORMULA.match(cell) else cell


def unguarded(cell: str) -> str:
    return cell.removeprefix("'") if _FORMULA.match(cell) else cell


def is_error_value(cell: str) -> bool:
    return _ERROR_VALUE.fullmatch(cell) is not None


def csv_line(cells: Iterable[str]) -> str:
    return ",".join(_quoted(cell) if re.search('[",;]', cell) else cell for cell in cells) + "\r\n"


def tsv_line(cells: Iterable[str]) -> str:
    """A quote inside a cell, as in a Hebrew acronym, is left alone: `cut` and CSV readers both take that."""
    return "\t".join(_quoted(cell) if cell.startswith('"') else cell for cell in cells) + "\n"


def _quoted(cell: str) -> str:
    return '"' + cell.replace('"', '""') + '"'
