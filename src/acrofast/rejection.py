"""Withholds a rejected sense also where a document defines it. The resolver knows only the senses that remain."""

import msgspec
from msgspec import structs

from acrofast.results import Mention
from acrofast.store.entries import Entry
from acrofast.store.reading import Store

_WANTED = {"key": str, "rejected": tuple[str, ...]}
# An entry of which the rest is skipped, not decoded: most dictionaries reject nothing.
_Outline = msgspec.defstruct(
    "Outline",
    [(name, _WANTED.get(name, msgspec.Raw), ()) for name in Entry.__struct_fields__],
    array_like=True,
    gc=False,
)


class Rejections:
    def __init__(self, store: Store) -> None:
        self._text = store.toolkit.text
        chunks = range(len(store.header.chunk_starts))
        outlines = (store.blocks.decode(f"entries/{chunk}", list[_Outline]) for chunk in chunks)  # type: ignore[valid-type]
        self._keys = {entry.key: entry.rejected for chunk in outlines for entry in chunk if entry.rejected}  # type: ignore[attr-defined]

    def apply(self, mentions: list[Mention]) -> list[Mention]:
        if not self._keys:
            return mentions
        stated = {(mention.acronym, mention.expansion) for mention in mentions if mention.definition_span}
        rejected = {
            (acronym, expansion)
            for acronym, expansion in stated
            if expansion and self._text.sense_key(expansion) in self._keys.get(self._text.acronym_key(acronym), ())
        }
        return [
            structs.replace(mention, expansion=None, score=0.0, source=None, definition_span=None)
            if (mention.acronym, mention.expansion) in rejected
            else mention
            for mention in mentions
        ]
