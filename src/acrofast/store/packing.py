"""Writes entries into a dictionary file. Parts of a build pack theirs side by side; one writer joins them."""

import contextlib
import struct
import tempfile
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

import marisa_trie
import msgspec
from msgspec import Struct, structs

from acrofast.errors import ResourceError
from acrofast.results import LIKELY, Summary
from acrofast.store.container import Blocks, BlockWriter
from acrofast.store.entries import Entry, Header
from acrofast.toolkit import Toolkit

ENTRIES_PER_CHUNK = 128
# The rows of csrc/resolve/table.h.
ACRONYM_ROW = struct.Struct("<I6f")
SENSE_ROW = struct.Struct("<4f3Bx")
MODEL_SIZE = 512
_SOURCES = {"gold": 0, "definition": 1, "corpus": 2}
_FIRST_WORD_CONTEXT, _TOPICS = 32, 128
# What a key of the index starts with.
EXACT, LOOSE, EXPANSION = "a", "l", "e"
# The field of `Packed` that each block is joined from.
_JOINED_BLOCKS = {
    "models": "models",
    "acronyms": "acronym_rows",
    "senses": "sense_rows",
    "string-sizes": "string_sizes",
    "strings": "strings",
}


class Topics(Struct, frozen=True):
    """A corpus's context words, and by context id their weights and topic vectors."""

    words: Sequence[str] = ()
    weights: bytes = bytes(_FIRST_WORD_CONTEXT)
    vectors: bytes = bytes(_FIRST_WORD_CONTEXT * _TOPICS)


class Packed(Struct):
    """Consecutive entries, as pieces of the file's blocks."""

    chunks: list[tuple[int, bytes]]
    acronym_rows: bytes
    sense_rows: bytes
    models: bytes
    string_sizes: bytes
    strings: bytes
    index: list[tuple[str, int]]
    counts: dict[str, int]


def _sized(strings: Iterable[str]) -> tuple[bytes, bytes]:
    encoded = [text.encode() for text in strings]
    return struct.pack(f"<{len(encoded)}I", *map(len, encoded)), b"".join(encoded)


def pack(entries: Sequence[Entry], toolkit: Toolkit) -> Packed:
    """Takes the context models out of the entries."""
    acronym_rows, sense_rows, models = [], [], []
    strings: list[str] = []
    index: list[tuple[str, int]] = []
    counts: Counter[str] = Counter()
    for number, entry in enumerate(entries):
        counted = (entry.mentions, entry.documents, entry.defining_documents)
        shares = (entry.ordinary_share, entry.numeral_share, entry.standalone)
        acronym_rows.append(ACRONYM_ROW.pack(len(entry.senses), *counted, *shares))
        strings += (entry.key, entry.acronym)
        index += ((EXACT + entry.key, number), (LOOSE + toolkit.loose_key(entry.key), number))
        is_resolved = False
        for sense in entry.senses:
            flags = (_SOURCES[sense.source], sense.preferred, bool(sense.model))
            sense_rows.append(SENSE_ROW.pack(sense.score, sense.share, sense.definitions, sense.occurrences, *flags))
            models.append(sense.model)
            sense.model = b""
            strings += (sense.expansion, sense.id or "")
            index.append((EXPANSION + sense.key, number))
            if sense.score >= LIKELY:
                counts[sense.source] += 1
                is_resolved = True
        counts["acronyms" if is_resolved else "unresolved"] += is_resolved or is_unresolved(entry)
    groups = (entries[first : first + ENTRIES_PER_CHUNK] for first in range(0, len(entries), ENTRIES_PER_CHUNK))
    chunks = [(len(group), msgspec.msgpack.encode(group)) for group in groups]
    rows = (b"".join(acronym_rows), b"".join(sense_rows), b"".join(models))
    return Packed(chunks, *rows, *_sized(strings), index, dict(counts))


def is_unresolved(entry: Entry) -> bool:
    """Whether it seems a real acronym, not a word in capitals or a prefixed form, and has no likely sense."""
    is_acronym = entry.ordinary_share < LIKELY <= entry.standalone and entry.numeral_share < 0.1 and entry.mentions > 0
    # One in lower case is there only because some text seemed to define it.
    return is_acronym and not entry.acronym.islower() and all(sense.score < LIKELY for sense in entry.senses)


def write_dictionary(
    parts: Iterable[Packed],
    toolkit: Toolkit,
    *,
    topics: Topics,
    summary: Summary,
    method: str = "default",
    extra_blocks: Mapping[str, bytes] | None = None,
) -> Blocks:
    """A dictionary in a temporary file with no name, which lasts as long as the result."""
    try:
        with tempfile.TemporaryFile() as file:
            writer = BlockWriter(file)
            starts, counts = _write_entries(writer, parts, topics)
            summary = structs.replace(
                summary,
                acronyms=counts["acronyms"],
                unresolved=counts["unresolved"],
                gold_senses=counts["gold"],
                defined_senses=counts["definition"],
                inferred_senses=counts["corpus"],
            )
            for name, data in (extra_blocks or {}).items():
                writer.add(name, data)
            writer.add("header", msgspec.msgpack.encode(Header(toolkit.languages, method, summary, tuple(starts))))
            writer.finish()
            return Blocks.map(file, "the new dictionary")
    except OSError as error:
        raise ResourceError(f"{tempfile.gettempdir()}: cannot hold the dictionary: {error.strerror}") from error


def _write_entries(writer: BlockWriter, parts: Iterable[Packed], topics: Topics) -> tuple[list[int], Counter[str]]:
    counts: Counter[str] = Counter()
    starts: list[int] = []
    total = 0
    # Every part adds to each of these blocks, so they wait on disk until the entries are written.
    with contextlib.ExitStack() as stack:
        waiting = {name: stack.enter_context(tempfile.TemporaryFile()) for name in _JOINED_BLOCKS}
        keys = stack.enter_context(tempfile.TemporaryFile())
        key_batches = []
        for name, data in zip(("string-sizes", "strings"), _sized(topics.words), strict=True):
            waiting[name].write(data)
        for part in parts:
            numbered = [f"{key}\0{total + number}".encode() for key, number in part.index]
            key_batches.append(keys.write(msgspec.msgpack.encode(numbered)))
            for size, chunk in part.chunks:
                writer.add(f"entries/{len(starts)}", chunk)
                starts.append(total)
                total += size
            for name, field in _JOINED_BLOCKS.items():
                waiting[name].write(getattr(part, field))
            counts.update(part.counts)
        for name, file in waiting.items():
            file.seek(0)
            writer.add(name, b"")
            while piece := file.read(1 << 20):
                writer.add(name, piece)
        writer.add("topics", topics.vectors)
        writer.add("word-weights", topics.weights)
        keys.seek(0)
        index = (key for size in key_batches for key in msgspec.msgpack.decode(keys.read(size), type=list[bytes]))
        writer.add("index", marisa_trie.BinaryTrie(index, num_tries=1).tobytes())
    return starts, counts
