"""Runs the stages of a build in order."""

import functools
import importlib
import os
from collections.abc import Iterable, Iterator
from typing import Any, cast

from msgspec import structs

from acrofast.building import needs
from acrofast.building.evidence import gather_evidence
from acrofast.building.job import Job, Settings
from acrofast.building.names import abbreviation_blocks, word_frequencies
from acrofast.building.proposing import propose
from acrofast.building.reading import Read, read_corpus
from acrofast.building.runner import Progress, Runner
from acrofast.building.senses import settle_senses
from acrofast.building.session import OWN_FOLDER, session
from acrofast.building.shared import toolkit
from acrofast.building.topics import fit_topics, topic_vectors
from acrofast.building.vocabulary import count_vocabulary, lexicon
from acrofast.dictionary import Dictionary
from acrofast.errors import InputError
from acrofast.formats.corpus import Corpus, ReadOptions
from acrofast.formats.gold import GoldSource, read_gold, read_names
from acrofast.languages import BUILT_IN, Language, choose
from acrofast.results import Summary
from acrofast.store.gold import GoldList
from acrofast.store.packing import Packed, Topics, pack, write_dictionary

Path = str | os.PathLike[str]

# A published method's module has `check(settings, has_corpus=...)`, which refuses a build before the corpus is read,
# and `finish(read, runner)`, which makes the dictionary from the shards.
METHODS = {"default": None, "jacobs": "acrofast.papers.jacobs.building", "yoon": "acrofast.papers.yoon.building"}
MOST_EXAMPLES = 20
# A language is named in the summary if it has this share of the words.
_NOTABLE_SHARE = 0.01


def build(
    inputs: Path | Iterable[Path] | None = None,
    *,
    texts: Iterable[Any] | None = None,
    language: str | Language | Iterable[str | Language] | None = None,
    gold: GoldSource | None = None,
    names: Path | Iterable[str] | None = None,
    method: str = "default",
    examples: int = 0,
    seed: int = 0,
    threads: int | None = None,
    memory: str | int | None = None,
    work_dir: Path | None = None,
    client: Any = None,
    scheduler: str | None = None,
    progress: Progress | None = None,
    **reading: Any,
) -> Dictionary:
    """Work out what the acronyms of a corpus stand for.

    inputs: files, folders or globs.
    texts: documents instead, as strings or mappings with `text` and `id`. They are read once.
    language: codes or `Language` objects; by default, each built-in language reads the words in its script.
    gold: your own pairs, as a file, a mapping or tuples. It is enough by itself.
    names: phrases whose acronyms are wanted, beside those that the build finds.
    method: "default", or a paper's method as it was published.
    examples: how many lines of the corpus to keep for each form of each sense.
    seed: the same input and seed give the same bytes, however the build is run.
    threads: by default, all the cores that the process may use.
    memory: a bound for the whole process, in bytes or as "2G"; by default, most of the machine's or container's.
    work_dir: a folder or URL that keeps the scratch files, so that a build can go on from them.
    client: a `dask.distributed.Client`, whose workers then do the work.
    scheduler: the address of a Dask scheduler, instead of a client.
    progress: called with a stage's name, how much of it is done, and its total.
    reading: how files are read: `text_field`, `id_field`, `group_field`, `lines`, `encoding`, `format`, `exclude`
        and `on_error`.
    """
    if method not in METHODS:
        raise InputError(f"unknown method {method!r}: choose from {', '.join(METHODS)}")
    if not 0 <= examples <= MOST_EXAMPLES:
        raise InputError(f"examples must be from 0 to {MOST_EXAMPLES}, not {examples}")
    if not 0 <= seed < 2**63:
        raise InputError(f"seed must be a whole number from 0 to 2**63 - 1, not {seed}")
    options = ReadOptions(line_ids=False, **reading)
    if work_dir is not None:
        options = structs.replace(options, exclude=(*options.exclude, OWN_FOLDER))
    corpus = _corpus(inputs, texts, options)
    settings = Settings(
        languages=_with_latin(choose(language)),
        gold=() if gold is None else tuple(read_gold(gold)),
        names=() if names is None else tuple(read_names(names)),
        method=method,
        examples=examples,
        seed=seed,
    )
    paper = importlib.import_module(module) if (module := METHODS[method]) else None
    if paper:
        paper.check(settings, has_corpus=corpus is not None)
    if corpus is None:
        return _from_gold(settings)
    running = session(
        threads=threads, memory=memory, work_dir=work_dir, client=client, scheduler=scheduler, progress=progress
    )
    with running as (workspace, runner):
        read = read_corpus(corpus, settings, workspace, runner, resumable=work_dir is not None)
        if not read.job.words:
            raise InputError("; ".join([f"{_describe(inputs)}: has no text", *read.notes[:3]]))
        if paper:
            return cast("Dictionary", paper.finish(read, runner))
        gather(read.job, runner)
        return _finish(read, runner)


def gather(job: Job, runner: Runner) -> None:
    """Every stage that touches the corpus, after it has been read."""
    count_vocabulary(job, runner)
    fit_topics(job, runner)
    propose(job, runner)
    if not runner.has_run(job, "senses", job.acronym_parts):
        gather_evidence(job, runner)


def summarise(read: Read) -> Summary:
    """What the corpus holds, once its vocabulary is counted."""
    job = read.job
    counts = zip(job.settings.languages, lexicon(job).words_by_language(), strict=True)
    used = tuple(language.code for language, count in counts if count >= _NOTABLE_SHARE * job.words)
    return Summary(documents=job.documents, duplicates=read.duplicates, words=job.words, languages=used)


def _finish(read: Read, runner: Runner) -> Dictionary:
    job = read.job
    parts = settle_senses(job, runner)
    summary, topics = runner.ask(job, functools.partial(_describe_corpus, read.duplicates), [lexicon])
    extra = runner.ask(job, abbreviation_blocks, [lexicon, word_frequencies])
    runner.release(job.workspace)
    tools = toolkit(job.settings.languages)
    blocks = write_dictionary(_within_budget(parts, runner), tools, topics=topics, summary=summary, extra_blocks=extra)
    return Dictionary(blocks, read.notes)


def _describe_corpus(duplicates: int, job: Job) -> tuple[Summary, Topics]:
    words = lexicon(job)
    topics = Topics(words.context_words(), words.context_weights().tobytes(), topic_vectors(job).tobytes())
    return summarise(Read(job, duplicates, [])), topics


def _within_budget(parts: Iterable[Packed], runner: Runner) -> Iterator[Packed]:
    """The index is made in memory after the last part."""
    keys = 0
    for part in parts:
        keys += len(part.index)
        yield part
    runner.budget.require(needs.of_packing(keys), "the dictionary's index")


def _from_gold(settings: Settings) -> Dictionary:
    if not settings.gold:
        raise InputError("there is nothing to build from: give a corpus, or a gold list")
    tools = toolkit(settings.languages)
    entries = GoldList(settings.gold, tools).new_entries()
    summary = Summary(languages=tuple(sorted({entry.language for entry in entries} - {""})))
    return Dictionary(write_dictionary([pack(entries, tools)], tools, topics=Topics(), summary=summary))


def _corpus(inputs: Path | Iterable[Path] | None, texts: Iterable[Any] | None, options: ReadOptions) -> Corpus | None:
    if texts is None:
        return None if inputs is None else Corpus(inputs, options)
    if inputs is not None:
        raise InputError("give paths or texts=, not both")
    return Corpus.from_texts(texts, options)


def _with_latin(languages: tuple[Language, ...]) -> tuple[Language, ...]:
    """Text in any script has Latin acronyms in it."""
    has_latin = any(first <= "a" <= last for language in languages for first, last in map(tuple, language.script))
    return languages if has_latin else (*languages, BUILT_IN["en"])


def _describe(inputs: object) -> str:
    listed = inputs if isinstance(inputs, list | tuple) else [inputs]
    return ", ".join(os.fspath(path) for path in listed[:3] if isinstance(path, str | os.PathLike)) or "the corpus"
