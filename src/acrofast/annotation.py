"""Writes expansions into a text."""

from collections.abc import Iterable

from acrofast.results import Mention

# A bracket inside a marker would end it early, and what followed would read as the text's own words.
_MARKER_SAFE = str.maketrans("[]\r\n", "()  ")


def annotate(text: str, mentions: Iterable[Mention], *, every: bool = False, replace: bool = False) -> str:
    """`text` with `[=expansion]` after each acronym's first mention, unless the text defines it.

    `every` marks all mentions. `replace` puts the expansion in the place of each, but for those in a definition.
    """
    pieces, copied = [], 0
    marked: set[object] = set()
    for mention in mentions:
        if mention.expansion is None or (mention.source == "number" and not (every or replace)):
            continue
        if mention.definition_span and (not (every or replace) or _is_in_definition(text, mention)):
            continue
        if replace:
            pieces += (text[copied : mention.start], _in_place(mention, mention.expansion))
        else:
            is_first = (mention.acronym, mention.expansion) not in marked
            marked.add((mention.acronym, mention.expansion))
            if not (every or is_first) or text.startswith(" [=", mention.end):
                continue
            pieces += (text[copied : mention.end], f" [={mention.expansion.translate(_MARKER_SAFE)}]")
        copied = mention.end
    return "".join(pieces) + text[copied:]


def _is_in_definition(text: str, mention: Mention) -> bool:
    """Whether no other word of any length stands between the mention and the expansion that the text gives it."""
    start, end = mention.definition_span or (0, 0)
    gap_start, gap_end = (end, mention.start) if end <= mention.start else (mention.end, start)
    if gap_end - gap_start > 40:
        return False
    between = text[gap_start:gap_end]
    is_apart = any(sign in between for sign in ")].") and "(" not in between
    return not is_apart and (len(between.split()) <= 2 or "(" in between)


def _in_place(mention: Mention, expansion: str) -> str:
    """A plural that the text's own definition already has is not added again."""
    suffix = "" if mention.suffix.isalpha() and expansion.endswith(mention.suffix) else mention.suffix
    return mention.prefix + expansion + suffix
