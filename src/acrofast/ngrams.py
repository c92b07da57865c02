"""Exact n-gram counts, from the kernels that a build uses."""

import math
from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from acrofast._engine import corpus as corpus_engine
from acrofast._engine import count as engine
from acrofast.base.arguments import Path, check_count
from acrofast.base.parallel import threaded_map
from acrofast.formats.corpus import Corpus, Piece, ReadOptions
from acrofast.toolkit import built_in

# A part's buckets then hold some 20,000 runs each, which a core's own cache can take.
_WORDS_PER_PART = 400_000
_MOST_PARTS, _VOCABULARY_PARTS = 512, 8
_NO_DUPLICATES = np.empty(0, np.uint32)


class Ngrams(Struct, frozen=True, eq=False):
    """The frequent n-grams of a corpus. `ids[n]` has a row of n indexes into `words` for each of `counts[n]`."""

    words: list[str]
    ids: dict[int, NDArray[np.uint32]]
    counts: dict[int, NDArray[np.uint64]]
    notes: tuple[str, ...] = ()
    """The files and documents that were skipped."""

    def most_common(self, n: int, limit: int | None = None) -> Iterator[tuple[tuple[str, ...], int]]:
        """The n-grams of one length with their counts, commonest first, then in the order of their words."""
        ids, counts = self.ids[n], self.counts[n].astype(np.int64)
        for row in np.lexsort((*ids.T[::-1], -counts))[:limit]:
            yield tuple(self.words[word] for word in ids[row]), int(counts[row])


def count_ngrams(
    inputs: Path | Iterable[Path] | None = None,
    *,
    texts: Iterable[Any] | None = None,
    n: int | tuple[int, int] | range = (2, 4),
    min_count: int = 5,
    lowercase: bool = True,
    within_phrases: bool = False,
    threads: int | None = None,
    **reading: Any,
) -> Ngrams:
    """Count the word n-grams of files, or of `texts`, exactly. No n-gram spans two documents.

    n: a length, a range, or the shortest and the longest, from 1 to 8.
    min_count: rarer n-grams are left out.
    lowercase: fold case, and in Hebrew vowel points and final letters.
    within_phrases: no n-gram crosses the end of a sentence, a bracket or other strong punctuation.

    It works in memory, and needs 4 bytes a word for each word of the longest n-gram, and 4 more.
    """
    ends = (n[0], n[-1]) if isinstance(n, range) and n and n.step == 1 else n
    pair = ends if isinstance(ends, tuple | list) and len(ends) == 2 else (ends, ends)
    shortest = check_count(pair[0], "n", 1, engine.LONGEST)
    longest, min_count = check_count(pair[1], "n", shortest, engine.LONGEST), check_count(min_count, "min_count")
    corpus = Corpus.of(inputs, texts, ReadOptions(line_ids=False, **reading))
    shards = list(threaded_map(_tokenize, corpus.pieces(), threads))
    notes = (*corpus.notes(), *(f"skipped {problem}" for *_, problems in shards for problem in problems))
    vocabulary = threaded_map(
        lambda part: corpus_engine.merge_vocabulary(
            [forms[part] for _, forms, _ in shards], 1 if lowercase else min_count
        ),
        range(_VOCABULARY_PARTS),
        threads,
    )
    words = engine.WordList(built_in().text, list(vocabulary), lowercase, min_count)
    result, word_counts = Ngrams(words.words(), {}, {}, notes), words.counts()
    if shortest == 1:
        result.ids[1], result.counts[1] = np.arange(1, len(word_counts), dtype=np.uint32)[:, None], word_counts[1:]
    if longest == 1:
        return result

    lengths = engine.NgramRange(max(shortest, 2), longest, within_phrases)
    parts = max(1, min(_MOST_PARTS, math.ceil(int(word_counts.sum()) / _WORDS_PER_PART)))
    unsorted = (shards.pop()[0] for _ in range(len(shards)))
    runs = list(threaded_map(lambda shard: words.write_runs(shard, lengths, parts), unsorted, threads))
    by_part = ([blobs.pop() for blobs in runs] for _ in range(parts))
    tables = list(threaded_map(lambda blobs: engine.count_runs(blobs, lengths, min_count), by_part, threads))
    for length in range(max(shortest, 2), longest + 1):
        ids, counts = zip(*(table[length] for table in tables), strict=True)
        result.ids[length], result.counts[length] = np.concatenate(ids).reshape(-1, length), np.concatenate(counts)
    return result


def _tokenize(piece: Piece) -> tuple[corpus_engine.Shard, list[NDArray[np.uint8]], list[str]]:
    batch = piece.read()
    tokens, _, _ = corpus_engine.tokenize(built_in().text, None, batch.texts)
    shard = corpus_engine.Shard(tokens, _NO_DUPLICATES)
    return shard, shard.count_vocabulary(_VOCABULARY_PARTS), batch.problems
