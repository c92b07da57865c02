"""How much memory each task and table may take at its peak, judged by the size of what it reads.

The factors are above the largest that `python -m benchmarks.scale_needs` has measured.
"""

from collections.abc import Callable, Iterable

import numpy as np
from numpy.typing import NDArray

from acrofast.building.job import MOST_FORMS, Job
from acrofast.building.memory import MB

Sizes = NDArray[np.int64]

_ANY_TASK = 12 * MB
_BYTES_PER_FORM = 45
# What the samples of a part of the acronyms take at most, and the words that a thread's matcher remembers.
_EVIDENCE_OF_A_PART, _MATCHER = 25 * MB, 45 * MB


def of_build(text_bytes: int) -> int:
    """A generous forecast for a whole build on one thread, beyond what the process held before it."""
    return int(MB * (160 + 110 * (text_bytes / MB) ** 0.3))


def of_disk(text_bytes: int) -> int:
    """A generous forecast of the scratch files at their largest: the n-grams, or else the samples of evidence."""
    return int(4 * text_bytes + MB * (10 + 100 * (text_bytes / MB) ** 0.5))


def of_reading(text_bytes: int) -> int:
    return _ANY_TASK + 9 * text_bytes


def of_packing(keys: int) -> int:
    """Of the dictionary's index."""
    return 2 * _ANY_TASK + 160 * keys


def of_tasks(job: Job, stage: str, count: int) -> list[int]:
    sizes = _TASKS[stage](job, count) if stage in _TASKS else 0
    return [_ANY_TASK + int(size) for size in np.broadcast_to(sizes, count)]


def of_table(job: Job, table: str) -> int:
    return _ANY_TASK + (int(_TABLES[table](job)) if table in _TABLES else 0)


def _shards(job: Job) -> Sizes:
    """Their tokens, which are the first blob."""
    return np.array([job.workspace.sizes(name)[0] for name in job.shards], np.int64)


def _slices(job: Job, names: Iterable[str]) -> Sizes:
    """The size of each blob, over all these files."""
    return sum(map(job.workspace.sizes, names), np.zeros(1, np.int64))


def _of_shards(job: Job, stage: str) -> Sizes:
    return _slices(job, job.files(stage, len(job.shards)))


def _vocabulary(job: Job) -> int:
    return int(_slices(job, job.files("vocabulary", job.vocabulary_parts))[0])


def _candidates(job: Job) -> int:
    return int(_slices(job, job.files("candidates", job.acronym_parts))[0])


def _name_pairs(job: Job) -> int:
    return int(_slices(job, job.files("pairs", job.pairing_tasks))[0])


def _proposals(job: Job) -> Sizes:
    matched = _slices(job, [*job.files("count", job.parts), job.file("names")])
    return matched + _of_shards(job, "phrases")[job.parts + 1 :]


def _counting(job: Job, count: int) -> Sizes:
    """A part that is larger than most has one large bucket, of a very common pair of words, which is sorted whole."""
    runs = _of_shards(job, "phrases")[:count]
    buckets = runs / 4 + np.maximum(runs - np.median(runs), 0)
    best_candidates = min(MB * job.acronym_parts * (0.5 + 4 / count), 200 * MB)
    return np.asarray(_MATCHER + best_candidates + runs + buckets, np.int64)


def _gathering(job: Job, count: int) -> Sizes:
    """A shard gives its share of every sample, and at most about one occurrence for each of its tokens."""
    shards = _shards(job)
    samples = np.minimum(shards / shards.sum() * job.acronym_parts * _EVIDENCE_OF_A_PART, 70 * shards)
    return np.asarray(12 * shards + samples + _candidates(job) // 10, np.int64)


_TASKS: dict[str, Callable[[Job, int], Sizes | int]] = {
    "copies": lambda job, count: 64 * job.documents // count,
    "words": lambda job, count: 7 * _shards(job),
    "vocabulary": lambda job, count: 5 * _of_shards(job, "words"),
    "sample": lambda job, count: 3 * _shards(job),
    "topics": lambda job, count: 40 * MB + min(150 * MB, 150 * job.words),
    "phrases": lambda job, count: 20 * _shards(job),
    "count": _counting,
    "names": lambda job, count: _MATCHER * bool(job.settings.names) + 4000 * len(job.settings.names),
    "mine": lambda job, count: 8 * _shards(job),
    "pairs": lambda job, count: _MATCHER + 4 * int(_of_shards(job, "mine").max()),
    "usage": lambda job, count: 8 * _shards(job) + _name_pairs(job),
    "ranked": lambda job, count: min(100 * MB, 60 * _name_pairs(job)) + 12 * _name_pairs(job),
    "candidates": lambda job, count: 3 * _proposals(job),
    "evidence": _gathering,
    "senses": lambda job, count: 40 * MB + 2 * _of_shards(job, "evidence"),
    "places": lambda job, count: 8 * _slices(job, job.files("senses", job.acronym_parts))[1],
    "examples": lambda job, count: 3 * np.array([job.workspace.sizes(name).sum() for name in job.shards]),
    "entries": lambda job, count: 8 * _of_shards(job, "examples") + 20 * MB,
}
_TABLES: dict[str, Callable[[Job], int]] = {
    "lexicon": lambda job: _vocabulary(job) + 10 * min(_vocabulary(job), MOST_FORMS * _BYTES_PER_FORM),
    "glossary": lambda job: 4 * _vocabulary(job),
    "proposer": lambda job: min(2 * _vocabulary(job), 100 * MB),
    "_directions": lambda job: 40 * MB + int(_of_shards(job, "phrases")[job.parts]),
    "word_frequencies": lambda job: 4 * min(_vocabulary(job), MOST_FORMS * _BYTES_PER_FORM),
    "_pairs": lambda job: 6 * _name_pairs(job),
    "plan": lambda job: 3 * _candidates(job),
}
