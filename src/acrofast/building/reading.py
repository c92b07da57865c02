"""Stage 1: reads the input once, into shards of tokens with their definitions."""

import functools
import hashlib
from collections.abc import Iterator

import msgspec
import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from acrofast import __version__
from acrofast._engine import corpus as engine
from acrofast.building.job import Job, Settings, Shard
from acrofast.building.runner import Runner
from acrofast.building.shared import toolkit
from acrofast.building.workspace import Workspace, as_blob
from acrofast.errors import InputError
from acrofast.formats.corpus import Corpus, Piece
from acrofast.languages import Language

# The blobs of a shard's file.
TOKENS, HASHES, SIZES, PROBLEMS, TEXTS, GROUPS = range(6)
_MOST_PROBLEMS_NOTED = 100


class Read(Struct, frozen=True):
    job: Job
    duplicates: int
    notes: list[str]


def read_corpus(corpus: Corpus, settings: Settings, workspace: Workspace, runner: Runner, *, resumable: bool) -> Read:
    total = corpus.total_bytes
    task = functools.partial(_tokenize, workspace, settings.languages, bool(settings.examples))
    names, done = [], 0
    runner.progress("read", 0, total)
    for name, size in runner.map(task, _numbered(corpus, resumable)):
        names.append(name)
        done += size
        runner.progress("read", done, total and max(total, done))
    runner.progress("read", done, done)

    hashes = [blob.view(np.uint64) for blob in workspace.collect(names, HASHES)]
    shards, documents, duplicates, words = [], 0, 0, 0
    for name, is_first in zip(names, _first_copies(hashes), strict=True):
        sizes = workspace.read(name, SIZES).view(np.uint64)
        shards.append(Shard(name, tuple(np.flatnonzero(~is_first).tolist())))
        documents += int(np.count_nonzero(sizes[is_first]))
        duplicates += int(np.count_nonzero(sizes[~is_first]))
        words += int(sizes[is_first].sum())
    key = _digest(shards, settings)
    job = Job(key=key, workspace=workspace, settings=settings, shards=tuple(shards), documents=documents, words=words)
    return Read(job, duplicates, corpus.notes() + _problems(workspace, names))


def open_shard(job: Job, number: int) -> engine.Shard:
    shard = job.shards[number]
    return engine.Shard(job.workspace.read(shard.name, TOKENS), np.array(shard.duplicates, np.uint32))


def read_groups(job: Job, number: int) -> list[str]:
    """The sub-corpus of each document of `open_shard(job, number)`; empty without a group field."""
    shard = job.shards[number]
    groups = msgspec.msgpack.decode(job.workspace.read(shard.name, GROUPS).data, type=list[bytes])
    duplicates = set(shard.duplicates)
    return [group.decode() for index, group in enumerate(groups) if index not in duplicates]


def _numbered(corpus: Corpus, resumable: bool) -> Iterator[tuple[Piece, int | None]]:
    """Only work that may be taken up again is worth naming by its content."""
    return ((piece, None if resumable else number) for number, piece in enumerate(corpus.pieces()))


def _tokenize(
    workspace: Workspace, languages: tuple[Language, ...], keep_texts: bool, numbered: tuple[Piece, int | None]
) -> tuple[str, int]:
    piece, number = numbered
    name = f"shard-{_digest(piece.fingerprint(), languages, keep_texts) if number is None else number}"
    if not workspace.exists(name):
        batch, tools = piece.read(), toolkit(languages)
        try:
            tokens, hashes, sizes = engine.tokenize(tools.text, tools.definitions, batch.texts)
        except ValueError as error:
            raise InputError(str(error)) from None
        texts = [text.encode(errors="surrogatepass") for text in batch.texts] if keep_texts else []
        problems = [problem.encode(errors="backslashreplace") for problem in batch.problems]
        groups = [group.encode(errors="backslashreplace") for group in batch.groups or [""] * len(batch.texts)]
        arrays = (hashes, sizes, *map(msgspec.msgpack.encode, (problems, texts, groups)))
        workspace.write(name, [tokens, *map(as_blob, arrays)])
    return name, piece.size


def _first_copies(hashes: list[NDArray[np.uint64]]) -> list[NDArray[np.bool_]]:
    if not hashes:
        return []
    is_first = np.zeros(sum(map(len, hashes)), bool)
    is_first[np.unique(np.concatenate(hashes), return_index=True)[1]] = True
    return np.split(is_first, np.cumsum([len(shard) for shard in hashes[:-1]], dtype=int))


def _problems(workspace: Workspace, names: list[str]) -> list[str]:
    noted: list[str] = []
    count = 0
    for name in names:
        problems = msgspec.msgpack.decode(workspace.read(name, PROBLEMS).data, type=list[bytes])
        noted += (f"skipped {problem.decode()}" for problem in problems[: _MOST_PROBLEMS_NOTED - len(noted)])
        count += len(problems)
    return noted + [f"skipped {count - len(noted):,} more bad documents"] * (count > len(noted))


def _digest(*values: object) -> str:
    return hashlib.sha256(msgspec.msgpack.encode([__version__, *values])).hexdigest()[:24]
