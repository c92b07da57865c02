"""From a name to its acronyms, with no dictionary."""

import functools
from collections.abc import Iterable, Iterator

from acrofast._engine.align import Formation
from acrofast.errors import InputError
from acrofast.languages import Language, choose
from acrofast.names.batches import TOO_LONG, in_batches
from acrofast.results import Abbreviation
from acrofast.toolkit import toolkit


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
    return in_batches(functools.partial(_by_shape, toolkit(chosen).formation), names, limit)


def _by_shape(formation: Formation, names: list[str], limit: int) -> list[list[Abbreviation] | str]:
    return [TOO_LONG if found is None else found for found in formation.abbreviate_many(names, limit, Abbreviation)]
