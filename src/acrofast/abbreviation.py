"""From a name to its acronyms, by shape alone."""

from collections.abc import Iterable, Iterator
from itertools import islice

from acrofast._engine.align import MAX_UNITS, Formation
from acrofast._engine.text import Languages
from acrofast.errors import InputError
from acrofast.formation import built_in_formation, load_formation
from acrofast.languages import Language, choose
from acrofast.results import Abbreviation

_BATCH = 512


def abbreviate(name: str, *, language: str | Language | None = None, limit: int = 10) -> list[Abbreviation]:
    """The acronyms that people are likeliest to form from a name, best first.

    A score is the probability that the acronym is the one in use. The language is by default that of the name's
    script. At most `limit` acronyms are returned, out of the 64 or so that are weighed; a name too short to shorten
    has none. A name of more than 512 letters raises InputError.

    >>> abbreviate("공정거래위원회")[0].acronym
    '공정위'
    """
    return next(abbreviate_many([name], language=language, limit=limit))


def abbreviate_many(
    names: Iterable[str], *, language: str | Language | None = None, limit: int = 10
) -> Iterator[list[Abbreviation]]:
    """What `abbreviate` gives for each name, lazily and in order. Other threads run while it works."""
    if isinstance(names, str):
        raise TypeError("names must be an iterable of names, not one str: for one name, call abbreviate")
    if limit < 1:
        raise InputError(f"limit must be 1 or more, not {limit}")
    if language is None:
        return _abbreviations(built_in_formation(), iter(names), limit)
    chosen = choose(language)
    return _abbreviations(load_formation(chosen, Languages(chosen)), iter(names), limit)


def _abbreviations(formation: Formation, names: Iterator[str], limit: int) -> Iterator[list[Abbreviation]]:
    number = 0
    while batch := list(islice(names, _BATCH)):
        for acronyms in formation.abbreviate_many(batch, min(limit, MAX_UNITS), Abbreviation):
            number += 1
            if acronyms is None:
                raise InputError(f"name {number} is too long to abbreviate: the limit is {MAX_UNITS} letters")
            yield acronyms
