"""Fits an expansion into the place of its mention."""

import functools
import re

from acrofast.languages import JOINERS, Language
from acrofast.results import Mention
from acrofast.toolkit import Toolkit

_REACH = 16
# A capital A is an article only at the start of a sentence.
_WORD_BEFORE = re.compile(r"(?:(?<![^\s(\"“‘])(?:[a-z]|[A-Za-z][a-z])|(?:\A|(?<=[.!?\n]\s))[A-Z])\s\Z")
_VERSION = re.compile(r"(?<=[A-Z])[/v]\d+(\.\d+)*$")
_GLUED_WORD = re.compile(r"\w*")
_NEXT_SENTENCE = re.compile(r"[ \t\r]*(?:\Z|\n\s*(?:\Z|\n))|\s+([A-Z][a-z]*)\b")


def replacement(
    toolkit: Toolkit, text: str, mention: Mention, expansion: str, floor: int
) -> tuple[int, int, str] | None:
    """The span to replace, from `floor` on, and its new text; None if the expansion cannot stand there."""
    # HTTP/1.1 is often defined as the protocol alone.
    if (version := _VERSION.search(mention.acronym)) and version[0][1:] not in expansion:
        return None
    start, end, prefix, suffix = mention.start, mention.end, mention.prefix, mention.suffix
    # A particle in another script than the acronym's is a word of its own: AI는.
    if glued := text[end : end + 1].isalpha() and _GLUED_WORD.match(text, end, end + _REACH):
        other = _language_of(toolkit, glued[0])
        if other and other.unit == "syllable" and glued[0] in other.suffixes and not suffix:
            end, suffix = glued.end(), glued[0]
    language = _language_of(toolkit, prefix or suffix or mention.acronym)
    if language is None or language.code not in JOINERS:
        return start, end, prefix + expansion + suffix
    before = _WORD_BEFORE.search(text, max(floor, start - 3), start)
    if before and before[0].strip().lower() in language.articles:
        start, prefix = before.start(), before[0] + prefix
    words = _joined(language.code, mention.acronym, prefix, expansion, suffix)
    if words is None:
        return None
    keeps_stop = mention.text.endswith(".") and not words.endswith(".") and _ends_sentence(text, end, language)
    return start, end, words + "." * keeps_stop


def _ends_sentence(text: str, end: int, language: Language) -> bool:
    """Whether an acronym's last dot is a full stop too: "the U.S. She", but not "the U.S. Army"."""
    following = _NEXT_SENTENCE.match(text, end)
    opening_words = language.articles + language.linking_words + language.function_words
    return following is not None and (following[1] is None or following[1].lower() in opening_words)


@functools.lru_cache(maxsize=4096)
def _language_of(toolkit: Toolkit, word: str) -> Language | None:
    return toolkit.language_of(word)


@functools.lru_cache(maxsize=4096)
def _joined(code: str, acronym: str, prefix: str, expansion: str, suffix: str) -> str | None:
    return JOINERS[code](acronym, prefix, expansion, suffix) if prefix or suffix else expansion
