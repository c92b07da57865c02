"""The default method: its stages in order."""

import functools
from collections.abc import Iterable, Iterator

from acrofast.building import needs
from acrofast.building.evidence import gather_evidence
from acrofast.building.job import Job, Settings
from acrofast.building.method import Built
from acrofast.building.names import abbreviation_blocks, word_frequencies
from acrofast.building.proposing import propose
from acrofast.building.reading import Read
from acrofast.building.runner import Runner
from acrofast.building.senses import settle_senses
from acrofast.building.topics import fit_topics, topic_vectors
from acrofast.building.vocabulary import count_vocabulary, lexicon, summarise
from acrofast.errors import InputError
from acrofast.results import Summary
from acrofast.store.packing import Packed, Topics, write_dictionary
from acrofast.toolkit import toolkit


def check(settings: Settings, *, has_corpus: bool) -> None:
    if not has_corpus and not settings.gold:
        raise InputError("there is nothing to build from: give a corpus, or a gold list")


def gather(job: Job, runner: Runner) -> None:
    """Every stage that touches the corpus, after it has been read."""
    count_vocabulary(job, runner)
    fit_topics(job, runner)
    propose(job, runner)
    if not runner.has_run(job, "senses", job.acronym_parts):
        gather_evidence(job, runner)


def finish(read: Read, runner: Runner) -> Built:
    job = read.job
    gather(job, runner)
    parts = settle_senses(job, runner)
    summary, topics = runner.ask(job, functools.partial(_describe_corpus, read.duplicates), [lexicon])
    extra = runner.ask(job, abbreviation_blocks, [lexicon, word_frequencies])
    runner.release(job.workspace)
    tools = toolkit(job.settings.languages)
    blocks = write_dictionary(_within_budget(parts, runner), tools, topics=topics, summary=summary, extra_blocks=extra)
    return Built(blocks)


def _describe_corpus(duplicates: int, job: Job) -> tuple[Summary, Topics]:
    words = lexicon(job)
    topics = Topics(words.context_words(), words.context_weights().tobytes(), topic_vectors(job).tobytes())
    return summarise(job, duplicates), topics


def _within_budget(parts: Iterable[Packed], runner: Runner) -> Iterator[Packed]:
    """The index is made in memory after the last part."""
    keys = 0
    for part in parts:
        keys += len(part.index)
        yield part
    runner.budget.require(needs.of_packing(keys), "the dictionary's index")
