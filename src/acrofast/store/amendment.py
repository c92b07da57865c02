"""Applies a gold list to a finished dictionary."""

import itertools
from collections.abc import Iterator

from msgspec import structs

from acrofast.formats.gold import GoldSource, read_gold
from acrofast.store.container import Blocks
from acrofast.store.gold import GoldList
from acrofast.store.packing import ENTRIES_PER_CHUNK, Packed, pack, write_dictionary
from acrofast.store.reading import RESOLVER_BLOCKS, Store

_ENTRIES_AT_ONCE = 32 * ENTRIES_PER_CHUNK


def amend(store: Store, gold: GoldSource) -> Blocks:
    """Entries keep their places and their context models, and new ones come last."""
    toolkit, header, blocks = store.toolkit, store.header, store.blocks
    pairs = GoldList(read_gold(gold), toolkit)
    added = pairs.new_entries(entry.key for entry in store.entries())

    def parts() -> Iterator[Packed]:
        entries = store.entries_with_models()
        while some := list(itertools.islice(entries, _ENTRIES_AT_ONCE)):
            for entry in some:
                pairs.apply(entry)
            yield pack(some, toolkit)
        yield pack(added, toolkit)

    languages = dict.fromkeys([*header.summary.languages, *(entry.language for entry in added if entry.language)])
    rewritten = (*RESOLVER_BLOCKS, "index", "header", "entries")
    return write_dictionary(
        parts(),
        toolkit,
        topics=store.topics(),
        summary=structs.replace(header.summary, languages=tuple(languages)),
        method=header.method,
        extra_blocks={name: bytes(blocks[name]) for name in blocks.names() if name.partition("/")[0] not in rewritten},
    )
