"""Finds the documents that came earlier in the corpus too. They are shuffled by hash, so no process holds them all."""

import math

import numpy as np
from numpy.typing import NDArray

from acrofast.building.job import Job
from acrofast.building.workspace import Blob, as_blob

# A shard lists its documents before anyone knows how many parts there will be, so a part is a range of buckets.
_BUCKET_BITS = 8
_BUCKETS = 1 << _BUCKET_BITS
_DOCUMENTS_PER_PART = 500_000
_ROW = np.dtype([("hash", "<u8"), ("index", "<u4"), ("words", "<u4")])


def count_parts(documents: int) -> int:
    return min(_BUCKETS, max(1, math.ceil(documents / _DOCUMENTS_PER_PART)))


def list_documents(hashes: NDArray[np.uint64], words: NDArray[np.uint64]) -> list[Blob]:
    """A shard's documents, as one blob for each bucket."""
    buckets = (hashes >> np.uint64(64 - _BUCKET_BITS)).astype(np.uint8)
    order = np.argsort(buckets, kind="stable")
    rows = np.empty(len(order), _ROW)
    rows["hash"], rows["index"], rows["words"] = hashes[order], order, words[order]
    return [as_blob(some) for some in np.split(rows, np.cumsum(np.bincount(buckets, minlength=_BUCKETS))[:-1])]


def find_copies(first_blob: int, job: Job, part: int) -> list[Blob]:
    """For each shard, the indexes of its copies in this part; then the part's documents, copies and words."""
    first, last = (_BUCKETS * edge // job.copy_parts for edge in (part, part + 1))
    lists = job.workspace.collect(job.shards, first_blob + first, last - first)
    ends = np.cumsum([blob.size // _ROW.itemsize for blob in lists], dtype=int)
    rows = np.concatenate([np.empty(0, np.uint8), *lists]).view(_ROW)
    del lists
    is_copy = np.ones(len(rows), bool)
    is_copy[np.unique(rows["hash"], return_index=True)[1]] = False
    words, copies = rows["words"][~is_copy], np.flatnonzero(is_copy)
    totals = [np.count_nonzero(words), np.count_nonzero(rows["words"][copies]), words.sum(dtype=np.uint64)]
    by_shard = np.split(rows["index"][copies], np.searchsorted(copies, ends))[:-1]
    return [*map(as_blob, by_shard), as_blob(np.array(totals, np.uint64))]


def totals(job: Job) -> list[int]:
    """The documents that have words, their copies, and their words."""
    blobs = job.workspace.collect(job.files("copies", job.copy_parts), len(job.shards))
    return [int(total) for total in np.sum([blob.view(np.uint64) for blob in blobs], axis=0)]


def copies_in(job: Job, shard: int) -> NDArray[np.uint32]:
    """Their indexes, in order."""
    return np.sort(np.concatenate(job.workspace.collect(job.files("copies", job.copy_parts), shard)).view(np.uint32))
