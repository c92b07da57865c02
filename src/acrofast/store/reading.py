"""Reads entries from a dictionary file, touching only the blocks that are needed."""

import bisect
import contextlib
import functools
import itertools
import struct
from collections.abc import Iterator
from typing import Any

import marisa_trie
import msgspec

from acrofast.errors import DictionaryError
from acrofast.store.container import Blocks
from acrofast.store.entries import Entry, Header, StoredSense
from acrofast.store.packing import EXACT, EXPANSION, MODEL_SIZE, SENSE_ROW, Topics
from acrofast.toolkit import Toolkit, toolkit

RESOLVER_BLOCKS = ("acronyms", "senses", "models", "string-sizes", "strings", "topics", "word-weights")
_CACHED_CHUNKS = 256

_REJECTION_FIELDS = {"key": str, "rejected": tuple[str, ...]}
# An entry of which the rest is skipped, not decoded: most dictionaries reject nothing.
_Rejections: Any = msgspec.defstruct(
    "Rejections",
    [(name, _REJECTION_FIELDS.get(name, msgspec.Raw), ()) for name in Entry.__struct_fields__],
    array_like=True,
    gc=False,
)


class Store:
    """An open dictionary file. Its entries are shared between calls: do not change them."""

    def __init__(self, blocks: Blocks) -> None:
        self.blocks = blocks
        self.header = blocks.decode("header", Header)
        self._chunk = functools.lru_cache(_CACHED_CHUNKS)(functools.partial(_decode_chunk, blocks))

    @functools.cached_property
    def toolkit(self) -> Toolkit:
        with self._as_damage("its languages"):
            return toolkit(self.header.languages)

    def find(self, key: str) -> list[Entry]:
        """The entries under a key of the index, in the file's order."""
        prefix = f"{key}\0".encode(errors="replace")
        numbers = (found.removeprefix(prefix) for found in self._index.iterkeys(prefix))
        return [self._entry(number) for number in sorted(int(number) for number in numbers if number.isdigit())]

    def entries_of(self, acronym: str) -> list[Entry]:
        """Its entry, if it has one."""
        return self.find(EXACT + self.toolkit.text.acronym_key(acronym))

    def senses_with(self, key: str) -> list[tuple[Entry, StoredSense]]:
        """Those whose expansion has this sense key."""
        return [(entry, sense) for entry in self.find(EXPANSION + key) for sense in entry.senses if sense.key == key]

    def keys_starting_with(self, start: str) -> Iterator[str]:
        return (found.rpartition(b"\0")[0].decode() for found in self._index.iterkeys(start.encode(errors="replace")))

    def entries(self) -> Iterator[Entry]:
        """Fresh copies of them all."""
        for chunk in range(len(self.header.chunk_starts)):
            yield from _decode_chunk(self.blocks, chunk)

    def entries_with_models(self) -> Iterator[Entry]:
        models, offset = self.blocks["models"], 0
        with self._as_damage("its senses"):
            has_model = (row[-1] for row in SENSE_ROW.iter_unpack(self.blocks["senses"]))
        for entry in self.entries():
            for sense in entry.senses:
                size = MODEL_SIZE * next(has_model, 0)
                sense.model = bytes(models[offset : offset + size])
                offset += size
            yield entry

    def rejected_pairs(self) -> list[tuple[str, str]]:
        """The keys of each acronym and sense that the user rules out."""
        blocks = (f"entries/{chunk}" for chunk in range(len(self.header.chunk_starts)))
        entries = (entry for block in blocks for entry in self.blocks.decode(block, list[_Rejections]))
        return [(entry.key, sense) for entry in entries for sense in entry.rejected]

    def topics(self) -> Topics:
        weights, strings = bytes(self.blocks["word-weights"]), self.blocks["strings"]
        sizes, vectors = self.blocks["string-sizes"], bytes(self.blocks["topics"])
        with self._as_damage("its context words"):
            sizes_of_words = struct.unpack_from(f"<{len(weights) - len(Topics().weights)}I", sizes)
            spans = itertools.pairwise(itertools.accumulate(sizes_of_words, initial=0))
            return Topics([str(strings[start:end], "utf-8") for start, end in spans], weights, vectors)

    @functools.cached_property
    def _index(self) -> marisa_trie.BinaryTrie:
        with self._as_damage("its index"):
            return marisa_trie.BinaryTrie().frombytes(bytes(self.blocks["index"]))

    @contextlib.contextmanager
    def _as_damage(self, what: str) -> Iterator[None]:
        """For a block that passes its checksum, and yet is not what its name says."""
        try:
            yield
        except DictionaryError:
            raise
        except (ValueError, IndexError, RuntimeError, struct.error):
            raise self.blocks.damaged(f"{what} cannot be read") from None

    def _entry(self, number: int) -> Entry:
        starts = self.header.chunk_starts
        chunk = bisect.bisect_right(starts, number) - 1
        try:
            return self._chunk(chunk)[number - starts[chunk]]
        except IndexError:
            raise self.blocks.damaged("its index does not fit its entries") from None


def _decode_chunk(blocks: Blocks, chunk: int) -> list[Entry]:
    return blocks.decode(f"entries/{chunk}", list[Entry])
