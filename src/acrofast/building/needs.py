"""How much memory each task and table may take at its peak, judged by the size of what it reads.

The factors are above the largest that `python -m benchmarks.scale_needs` has measured.
"""

import math
from collections.abc import Callable, Iterable

import numpy as np
from numpy.typing import NDArray

from acrofast.building.job import MOST_FORMS, Job
from acrofast.building.memory import MB

Sizes = NDArray[np.int64]

SCRATCH_PER_TEXT_BYTE = 5
_ANY_TASK = 12 * MB
_BYTES_PER_FORM = 40


def of_build(text_bytes: int) -> int:
    """A forecast for a whole build on one thread, beyond what the process held before it."""
    return int(MB * (150 + 14 * math.sqrt(min(text_bytes / MB, 20_000))) + text_bytes / 100)


def of_reading(text_bytes: int) -> int:
    return _ANY_TASK + 7 * text_bytes


def of_packing(keys: int) -> int:
    """Of the dictionary's index."""
    return _ANY_TASK + 160 * keys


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


def _proposals(job: Job) -> Sizes:
    matched = _slices(job, [*job.files("count", job.parts), job.file("names")])
    return matched + _of_shards(job, "phrases")[job.parts + 1 :]


_TASKS: dict[str, Callable[[Job, int], Sizes | int]] = {
    "copies": lambda job, count: 64 * job.documents // count,
    "words": lambda job, count: 4 * _shards(job),
    "vocabulary": lambda job, count: 4 * _of_shards(job, "words"),
    "sample": lambda job, count: 3 * _shards(job),
    "topics": lambda job, count: 40 * MB + min(150 * MB, 150 * job.words),
    "phrases": lambda job, count: 16 * _shards(job),
    "count": lambda job, count: 2 * _of_shards(job, "phrases")[:count],
    "names": lambda job, count: 4000 * len(job.settings.names),
    "candidates": lambda job, count: 3 * _proposals(job),
    "evidence": lambda job, count: 12 * _shards(job) + _candidates(job) // 10,
    "senses": lambda job, count: 40 * MB + 2 * _of_shards(job, "evidence"),
    "places": lambda job, count: 8 * _slices(job, job.files("senses", job.acronym_parts))[1],
    "examples": lambda job, count: 3 * np.array([job.workspace.sizes(name).sum() for name in job.shards]),
    "entries": lambda job, count: 8 * _of_shards(job, "examples") + 20 * MB,
}
_TABLES: dict[str, Callable[[Job], int]] = {
    "lexicon": lambda job: _vocabulary(job) + 8 * min(_vocabulary(job), 2 * MOST_FORMS * _BYTES_PER_FORM),
    "glossary": lambda job: 4 * _vocabulary(job),
    "proposer": lambda job: min(_vocabulary(job), 100 * MB),
    "_directions": lambda job: 20 * MB + int(_of_shards(job, "phrases")[job.parts]),
    "plan": lambda job: 3 * _candidates(job),
}
