"""Writes expansions into a text."""

import functools
from collections.abc import Iterator, Sequence

from acrofast.languages import JOINERS
from acrofast.results import Mention, Span
from acrofast.toolkit import built_in

# A bracket inside a marker would end it early, and what followed would read as the text's own words.
_MARKER_SAFE = str.maketrans("[]\r\n", "()  ")


def annotate(text: str, mentions: Sequence[Mention], *, every: bool = False, replace: bool = False) -> str:
    """`text` with `[=expansion]` after each acronym's first mention, unless the text defines it.

    `every` marks all mentions, and `replace` puts the expansion in the place of each that it can inflect for.
    Definitions stay as they are.
    """
    return "".join(annotated_pieces(text, mentions, every=every, replace=replace))


def annotated_pieces(text: str, mentions: Sequence[Mention], *, every: bool, replace: bool) -> Iterator[str]:
    """The same in pieces, which spares a writer one more copy of a huge text."""
    takes_all = every or replace
    defining = _defining_starts(text, mentions) if takes_all else set()
    copied = 0
    marked: set[tuple[str, str]] = set()
    for mention in mentions:
        if mention.expansion is None or mention.start in defining:
            continue
        if not takes_all:
            pair = (mention.acronym, mention.expansion)
            if mention.definition_span or mention.source == "number" or pair in marked:
                continue
            marked.add(pair)
        if replace and (words := _spelled_out(mention.acronym, mention.prefix, mention.expansion, mention.suffix)):
            yield from (text[copied : mention.start], words)
        elif text.startswith(" [=", mention.end):
            continue
        else:
            yield from (text[copied : mention.end], f" [={mention.expansion.translate(_MARKER_SAFE)}]")
        copied = mention.end
    yield text[copied:]


def _defining_starts(text: str, mentions: Sequence[Mention]) -> set[int]:
    """Where the mentions start that are part of a definition: for each, the one nearest to its expansion."""
    nearest: dict[tuple[str, Span], tuple[bool, int, int]] = {}
    for mention in mentions:
        if span := mention.definition_span:
            start, end = (span[1], mention.start) if span[1] <= mention.start else (mention.end, span[0])
            # In "CPI (consumer price index) CPI", the second is as near, but past the definition's end.
            distance = (text.startswith((")", "]", "."), start), end - start, mention.start)
            nearest[mention.acronym, span] = min(distance, nearest.get((mention.acronym, span), distance))
    return {start for _, _, start in nearest.values()}


@functools.lru_cache(maxsize=4096)
def _spelled_out(acronym: str, prefix: str, expansion: str, suffix: str) -> str | None:
    """The expansion with the mention's affixes; None if the language cannot write them onto it."""
    language = built_in().language_of(prefix or suffix or acronym)
    if language is None or not (prefix or suffix):
        return prefix + expansion + suffix
    return JOINERS[language.code](acronym, prefix, expansion, suffix)
