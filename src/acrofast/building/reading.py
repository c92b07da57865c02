"""Stage 1: reads the input once, into shards of tokens with their definitions."""

import functools
from collections.abc import Iterator

import msgspec
from msgspec import Struct, structs

from acrofast._engine import corpus as engine
from acrofast.building import copies, needs
from acrofast.building.job import Job, Settings
from acrofast.building.runner import Runner
from acrofast.building.versions import digest, release_digest, tokenizer_digest
from acrofast.building.workspace import Workspace, as_blob
from acrofast.formats.corpus import Corpus, Piece
from acrofast.languages import Language
from acrofast.toolkit import toolkit

# The blobs of a shard's file. The last is the first of those that list its documents by hash.
TOKENS, HASHES, PROBLEMS, TEXTS, GROUPS, _LISTS = range(6)
_MOST_PROBLEMS_NOTED = 100


class Read(Struct, frozen=True):
    job: Job
    duplicates: int
    notes: list[str]


class _Reader(Struct, frozen=True):
    workspace: Workspace
    languages: tuple[Language, ...]
    keeps_texts: bool
    version: str | None
    """Only work that may be taken up again is worth naming by its content, and by this."""


class _Numbered(Struct, frozen=True):
    number: int
    piece: Piece


class _Shard(Struct, frozen=True):
    name: str
    text_bytes: int
    documents: int
    has_problems: bool


def read_corpus(corpus: Corpus, settings: Settings, workspace: Workspace, runner: Runner, *, resumable: bool) -> Read:
    reader = _Reader(workspace, settings.languages, bool(settings.examples), tokenizer_digest() if resumable else None)
    shards = list(_read_shards(corpus, reader, runner))
    names, listed = tuple(shard.name for shard in shards), sum(shard.documents for shard in shards)
    corpus_key = digest(names)
    job = Job(
        corpus_key=corpus_key,
        key=digest(corpus_key, settings, release_digest()),
        workspace=workspace,
        settings=settings,
        shards=names,
        copy_parts=copies.count_parts(listed),
        documents=listed,
        words=0,
    )
    # An input with no text is a slip, and no reason to throw away what the last build left.
    if resumable and listed:
        current = set(names)
        workspace.sweep(lambda name: name in current or job.owns(name))
    runner.run(job, "copies", functools.partial(copies.find_copies, _LISTS), job.copy_parts)
    documents, duplicates, words = copies.totals(job)
    problems = _problems(workspace, [shard.name for shard in shards if shard.has_problems])
    return Read(structs.replace(job, documents=documents, words=words), duplicates, corpus.notes() + problems)


def open_shard(job: Job, number: int) -> engine.Shard:
    return engine.Shard(job.workspace.read(job.shards[number], TOKENS), copies.copies_in(job, number))


def read_groups(job: Job, number: int) -> list[str]:
    """The sub-corpus of each document of `open_shard(job, number)`; empty without a group field."""
    groups = msgspec.msgpack.decode(job.workspace.read(job.shards[number], GROUPS).data, type=list[bytes])
    duplicates = set(copies.copies_in(job, number).tolist())
    return [group.decode() for index, group in enumerate(groups) if index not in duplicates]


def _read_shards(corpus: Corpus, reader: _Reader, runner: Runner) -> Iterator[_Shard]:
    total, done = corpus.total_bytes, 0
    runner.expect(total or 0)
    runner.progress("read", 0, total)
    pieces = (_Numbered(*numbered) for numbered in enumerate(corpus.pieces(leave_streams=not runner.is_local)))
    task = functools.partial(_tokenize_all, reader)
    for shards in runner.map(task, pieces, lambda given: needs.of_reading(given.piece.size), "reading the text"):
        yield from shards
        done += sum(shard.text_bytes for shard in shards)
        runner.expect(done)
        runner.progress("read", done, total and max(total, done))
    runner.progress("read", done, done)


def _tokenize_all(reader: _Reader, given: _Numbered) -> list[_Shard]:
    shards = []
    for index, piece in enumerate(given.piece.opened()):
        content = piece.fingerprint() if reader.version else (given.number, index)
        name = f"shard-{digest(content, reader.languages, reader.keeps_texts, reader.version)}"
        if not reader.workspace.exists(name):
            _tokenize(reader, piece, name)
        sizes = reader.workspace.sizes(name).tolist()
        shards.append(_Shard(name, piece.size, sizes[HASHES] // 8, has_problems=sizes[PROBLEMS] > 1))
    return shards


def _tokenize(reader: _Reader, piece: Piece, name: str) -> None:
    batch, tools = piece.read(), toolkit(reader.languages)
    tokens, hashes, words = engine.tokenize(tools.text, tools.definitions, batch.texts)
    texts = [text.encode(errors="surrogatepass") for text in batch.texts] if reader.keeps_texts else []
    problems = [problem.encode(errors="backslashreplace") for problem in batch.problems]
    groups = [group.encode(errors="backslashreplace") for group in batch.groups or [""] * len(batch.texts)]
    encoded = [as_blob(msgspec.msgpack.encode(values)) for values in (problems, texts, groups)]
    reader.workspace.write(name, [tokens, as_blob(hashes), *encoded, *copies.list_documents(hashes, words)])


def _problems(workspace: Workspace, names: list[str]) -> list[str]:
    noted: list[str] = []
    count = 0
    for name in names:
        problems = msgspec.msgpack.decode(workspace.read(name, PROBLEMS).data, type=list[bytes])
        noted += (f"skipped {problem.decode()}" for problem in problems[: _MOST_PROBLEMS_NOTED - len(noted)])
        count += len(problems)
    return noted + [f"skipped {count - len(noted):,} more bad documents"] * (count > len(noted))
