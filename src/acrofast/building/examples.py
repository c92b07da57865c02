"""An optional last stage: cuts a line of the corpus around each place that a sense asked for."""

from collections.abc import Iterator

import msgspec
import numpy as np

from acrofast._engine.corpus import cut_lines
from acrofast.building.job import Job
from acrofast.building.reading import HASHES, TEXTS
from acrofast.building.runner import Runner
from acrofast.building.shared import shared, toolkit
from acrofast.building.workspace import Blob, as_blob
from acrofast.store.entries import Entry

Place = tuple[int, int, int]
"""A document's tag, a token position in it, and a length in tokens."""
Places = list[list[list[Place]]]
"""By entry and sense."""


def find_examples(job: Job, runner: Runner, parts: int) -> Iterator[list[Entry]]:
    """Each part's entries, with their lines."""
    job.workspace.write(job.file("places"), [as_blob(np.array(_all_places(job, parts), np.uint32))])
    runner.run(job, "examples", _cut, len(job.shards))
    lines: dict[Place, str] = {}
    for blob in job.workspace.collect(job.files("examples", len(job.shards))):
        lines.update(msgspec.msgpack.decode(blob.data, type=list[tuple[Place, str]]))
    for part in range(parts):
        entries = msgspec.msgpack.decode(job.workspace.read(job.file("senses", part)).data, type=list[Entry])
        for entry, senses in zip(entries, _places(job, part), strict=True):
            for sense, places in zip(entry.senses, senses, strict=True):
                sense.examples = tuple(dict.fromkeys(lines[place] for place in places if place in lines))
        yield entries


def _places(job: Job, part: int) -> Places:
    return msgspec.msgpack.decode(job.workspace.read(job.file("senses", part), 1).data, type=Places)


def _all_places(job: Job, parts: int) -> list[Place]:
    return sorted(
        {place for part in range(parts) for entry in _places(job, part) for sense in entry for place in sense}
    )


@shared
def _wanted(job: Job) -> dict[int, list[Place]]:
    by_document: dict[int, list[Place]] = {}
    for tag, position, length in job.workspace.read(job.file("places")).view(np.uint32).reshape(-1, 3).tolist():
        by_document.setdefault(tag, []).append((tag, position, length))
    return by_document


def _cut(job: Job, number: int) -> list[Blob]:
    name, languages = job.shards[number].name, toolkit(job.settings.languages).text
    texts = msgspec.msgpack.decode(job.workspace.read(name, TEXTS).data, type=list[bytes])
    tags = job.workspace.read(name, HASHES).view(np.uint64).astype(np.uint32).tolist()
    lines: list[tuple[Place, str]] = []
    for tag, text in zip(tags, texts, strict=True):
        if places := _wanted(job).get(tag):
            found = cut_lines(languages, text, [place[1:] for place in places])
            lines += ((place, line) for place, line in zip(places, found, strict=True) if line)
    return [as_blob(msgspec.msgpack.encode(lines))]
