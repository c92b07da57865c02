"""Keeps a cell from running as a formula, and undoes that on reading."""

import re

# Apostrophes in front count as part of the pattern, so that guarding can always be undone.
_FORMULA = re.compile(r"'*[=+\-@＝＋－＠\t\r\n\0]")


def guarded(cell: str) -> str:
    return f"'{cell}" if _FORMULA.match(cell) else cell


def unguarded(cell: str) -> str:
    return cell.removeprefix("'") if _FORMULA.match(cell) else cell
