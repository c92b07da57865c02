"""From a name to its acronyms, with no dictionary."""

import functools
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice

from acrofast._engine.align import MAX_UNITS, Formation
from acrofast._engine.text import Languages
from acrofast.errors import InputError
from acrofast.formation import built_in_formation, load_formation
from acrofast.languages import Language, choose
from acrofast.results import Abbreviation

Method = Callable[[list[str], int], Sequence[list[Abbreviation] | str]]
"""Takes names and a limit. Gives each name's acronyms, or why it is refused."""

TOO_LONG = f"is too long to abbreviate: the limit is {MAX_UNITS} letters"
_BATCH = 512


def abbreviate(
    name: str, *, language: str | Language | None = None, method: str = "default", limit: int = 10
) -> list[Abbreviation]:
    """The acronyms that people are likeliest to form from a name, best first.

    A score is the probability that the acronym is the one in use. The language is by default that of the name's
    script. At most `limit` acronyms are returned, out of the 64 or so that are weighed; a name too short to shorten
    has none. A name of more than 512 letters raises InputError. The method "yoon" is that of Yoon et al., for Korean.

    >>> abbreviate("공정거래위원회")[0].acronym
    '공정위'
    """
    return next(abbreviate_many([name], language=language, method=method, limit=limit))


def abbreviate_many(
    names: Iterable[str], *, language: str | Language | None = None, method: str = "default", limit: int = 10
) -> Iterator[list[Abbreviation]]:
    """What `abbreviate` gives for each name, lazily and in order. Other threads run while it works."""
    chosen = choose(language)
    if method == "yoon":
        from acrofast.papers.yoon.abbreviation import PaperAbbreviator, check_languages

        check_languages(chosen)
        return in_batches(PaperAbbreviator(), names, limit)
    if method != "default":
        raise InputError(f"method {method!r} does not abbreviate: choose from default, yoon")
    formation = built_in_formation() if language is None else load_formation(chosen, Languages(chosen))
    return in_batches(functools.partial(_by_shape, formation), names, limit)


def in_batches(method: Method, names: Iterable[str], limit: int) -> Iterator[list[Abbreviation]]:
    if isinstance(names, str):
        raise TypeError("names must be an iterable of names, not one str: for one name, call abbreviate")
    if limit < 1:
        raise InputError(f"limit must be 1 or more, not {limit}")
    return _abbreviations(method, iter(names), min(limit, MAX_UNITS))


def _by_shape(formation: Formation, names: list[str], limit: int) -> list[list[Abbreviation] | str]:
    return [TOO_LONG if found is None else found for found in formation.abbreviate_many(names, limit, Abbreviation)]


def _abbreviations(method: Method, names: Iterator[str], limit: int) -> Iterator[list[Abbreviation]]:
    number = 0
    while batch := list(islice(names, _BATCH)):
        for acronyms in method(batch, limit):
            number += 1
            if isinstance(acronyms, str):
                raise InputError(f"name {number} {acronyms}")
            yield acronyms
