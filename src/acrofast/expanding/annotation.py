"""Writes expansions into a text."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from acrofast.expanding.replacement import replacement
from acrofast.results import Mention, Span
from acrofast.toolkit import Toolkit

# A bracket inside a marker would end it early, and what followed would read as the text's own words.
_MARKER_SAFE = str.maketrans("[]\r\n", "()  ")


class Annotator(Struct, frozen=True):
    """Puts `[=expansion]` after each acronym's first mention, unless the text defines it.

    `every` marks all mentions, and `replace` puts the expansion in the place of each that it can inflect for.
    Definitions, code and identifiers stay as they are.
    """

    toolkit: Toolkit
    every: bool
    replace: bool

    def annotate(self, text: str, mentions: Sequence[Mention]) -> str:
        return "".join(self.pieces(text, mentions))

    def pieces(self, text: str, mentions: Sequence[Mention]) -> Iterator[str]:
        """The same in pieces, which spares a writer one more copy of a huge text."""
        copied = 0
        for mention, expansion in self._wanted(text, mentions):
            if text.startswith(" [=", mention.end) or mention.start < copied:
                continue
            edit = replacement(self.toolkit, text, mention, expansion, copied) if self.replace else None
            start, end, words = edit or (mention.end, mention.end, f" [={expansion.translate(_MARKER_SAFE)}]")
            yield from (text[copied:start], words)
            copied = end
        yield text[copied:]

    def _wanted(self, text: str, mentions: Sequence[Mention]) -> Iterator[tuple[Mention, str]]:
        takes_all = self.every or self.replace
        defining = _defining_starts(text, mentions) if takes_all else set()
        marked: set[tuple[str, str]] = set()
        for mention in mentions:
            if mention.expansion is None or mention.verbatim or mention.start in defining:
                continue
            if _is_in_own_expansion(text, mention, mention.expansion):
                continue
            if not takes_all:
                pair = (mention.acronym, mention.expansion)
                if mention.definition_span or mention.source == "number" or pair in marked:
                    continue
                marked.add(pair)
            yield mention, mention.expansion


def _is_in_definition(mention: Mention) -> bool:
    span = mention.definition_span
    return span is not None and span[0] <= mention.start < span[1]


def _is_in_own_expansion(text: str, mention: Mention, expansion: str) -> bool:
    """A Korean short form may be one word of its full name."""
    if _is_in_definition(mention):
        return True
    within, start = expansion.find(mention.acronym), mention.acronym_span[0]
    return 0 <= within <= start and text.startswith(expansion, start - within)


def _defining_starts(text: str, mentions: Sequence[Mention]) -> set[int]:
    """Where the mentions start that are part of a definition: for each, the one nearest to its expansion."""
    nearest: dict[tuple[str, Span], tuple[bool, int, int]] = {}
    for mention in mentions:
        if (span := mention.definition_span) and not _is_in_definition(mention):
            start, end = (span[1], mention.start) if span[1] <= mention.start else (mention.end, span[0])
            # In "CPI (consumer price index) CPI", the second is as near, but past the definition's end.
            distance = (text.startswith((")", "]", "."), start), end - start, mention.start)
            nearest[mention.acronym, span] = min(distance, nearest.get((mention.acronym, span), distance))
    return {start for _, _, start in nearest.values()}
