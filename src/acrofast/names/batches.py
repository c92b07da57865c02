"""What every way to abbreviate shares: it takes names in batches, and may refuse some."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice

from acrofast._engine.align import MAX_UNITS
from acrofast.base.arguments import check_column, check_count, check_type
from acrofast.errors import InputError
from acrofast.results import Abbreviation

Method = Callable[[list[str], int], Sequence[list[Abbreviation] | str]]
"""Takes names and a limit. Gives each name's acronyms, or why it is refused."""

TOO_LONG = f"is too long to abbreviate: the limit is {MAX_UNITS} letters"
_BATCH = 512


def in_batches(method: Method, names: Iterable[str], limit: int) -> Iterator[list[Abbreviation]]:
    if isinstance(names, str):
        raise TypeError("names must be an iterable of names, not one str: for one name, call abbreviate")
    check_column(names, "abbreviate_many")
    checked = (check_type(name, str, f"name {number}") for number, name in enumerate(names, 1))
    return _abbreviations(method, checked, min(check_count(limit, "limit"), MAX_UNITS))


def _abbreviations(method: Method, names: Iterator[str], limit: int) -> Iterator[list[Abbreviation]]:
    number = 0
    while batch := list(islice(names, _BATCH)):
        for acronyms in method(batch, limit):
            number += 1
            if isinstance(acronyms, str):
                raise InputError(f"name {number} {acronyms}")
            yield acronyms
