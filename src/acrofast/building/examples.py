"""An optional last stage: cuts a line of the corpus around each place that a sense asked for."""

import functools

import msgspec
import numpy as np
from numpy.typing import NDArray

from acrofast._engine.corpus import cut_lines
from acrofast.building.job import Job
from acrofast.building.reading import HASHES, TEXTS
from acrofast.building.runner import Runner
from acrofast.building.shared import shared
from acrofast.building.workspace import Blob, as_blob
from acrofast.store.entries import Entry
from acrofast.store.packing import pack
from acrofast.toolkit import toolkit

Place = tuple[int, int, int]
"""A document's tag, a token position in it, and a length in tokens."""
Places = list[list[list[Place]]]
"""By entry and sense."""


def add_examples(job: Job, runner: Runner, parts: int) -> None:
    """Makes the stage "entries": each part's packed entries, with their lines."""
    if not runner.has_run(job, "entries", parts):
        runner.run(job, "places", functools.partial(_list_places, parts), 1)
        runner.run(job, "examples", functools.partial(_cut, parts), len(job.shards), [_wanted])
        runner.run(job, "entries", _illustrate, parts)
    job.discard("places", 1)
    job.discard("examples", len(job.shards))


def _places(job: Job, part: int) -> Places:
    return msgspec.msgpack.decode(job.workspace.read(job.file("senses", part), 1).data, type=Places)


def _list_places(parts: int, job: Job, _: int) -> list[Blob]:
    """Four arrays, sorted by place: the places' three numbers, and the part that wants each."""

    def rows_of(part: int) -> NDArray[np.uint32]:
        rows = {(*place, part) for entry in _places(job, part) for sense in entry for place in sense}
        return np.array(list(rows), np.uint32).reshape(-1, 4)

    columns = np.concatenate([rows_of(part) for part in range(parts)]).T
    return [as_blob(np.ascontiguousarray(columns[:, np.lexsort(columns[::-1])]))]


@shared
def _wanted(job: Job) -> NDArray[np.uint32]:
    return job.workspace.read(job.file("places")).view(np.uint32).reshape(4, -1)


def _cut(parts: int, job: Job, number: int) -> list[Blob]:
    name, languages, wanted = job.shards[number], toolkit(job.settings.languages).text, _wanted(job)
    texts = msgspec.msgpack.decode(job.workspace.read(name, TEXTS).data, type=list[bytes])
    tags = job.workspace.read(name, HASHES).view(np.uint64).astype(np.uint32)
    firsts, lasts = np.searchsorted(wanted[0], tags), np.searchsorted(wanted[0], tags, "right")
    lines: list[list[tuple[Place, str]]] = [[] for _ in range(parts)]
    for document in np.flatnonzero(firsts < lasts).tolist():
        rows = wanted[:, firsts[document] : lasts[document]].T.tolist()
        found = cut_lines(languages, texts[document], [(position, length) for _, position, length, _ in rows])
        for (tag, position, length, part), line in zip(rows, found, strict=True):
            if line:
                lines[part].append(((tag, position, length), line))
    return [as_blob(msgspec.msgpack.encode(some)) for some in lines]


def _illustrate(job: Job, part: int) -> list[Blob]:
    blobs = job.workspace.collect(job.files("examples", len(job.shards)), part)
    # Sorted, since two documents may share a tag, and the choice must not depend on their order.
    lines = dict(
        sorted(cut for blob in blobs for cut in msgspec.msgpack.decode(blob.data, type=list[tuple[Place, str]]))
    )
    entries = msgspec.msgpack.decode(job.workspace.read(job.file("senses", part)).data, type=list[Entry])
    for entry, senses in zip(entries, _places(job, part), strict=True):
        for sense, places in zip(entry.senses, senses, strict=True):
            sense.examples = tuple(dict.fromkeys(lines[place] for place in places if place in lines))
    return [as_blob(msgspec.msgpack.encode(pack(entries, toolkit(job.settings.languages))))]
