"""Stage 2: counts every form and definition, and makes the lexicon of words and acronyms."""

import numpy as np

from acrofast._engine import corpus as engine
from acrofast.building.job import MOST_ACRONYMS, MOST_FORMS, Job
from acrofast.building.reading import open_shard
from acrofast.building.runner import Runner
from acrofast.building.shared import shared
from acrofast.building.workspace import Blob
from acrofast.results import Summary
from acrofast.toolkit import toolkit

# A language is named in the summary if it has this share of the words.
_NOTABLE_SHARE = 0.01


def count_vocabulary(job: Job, runner: Runner) -> None:
    if not runner.has_run(job, "vocabulary", job.vocabulary_parts):
        runner.run(job, "words", _count, len(job.shards))
        runner.run(job, "vocabulary", _merge, job.vocabulary_parts)
    job.discard("words", len(job.shards))


@shared
def lexicon(job: Job) -> engine.Lexicon:
    listed = [pair.acronym for pair in job.settings.gold]
    languages = toolkit(job.settings.languages).text
    return engine.Lexicon(languages, _vocabulary(job), listed, MOST_FORMS, MOST_ACRONYMS, job.min_acronym_count)


@shared
def glossary(job: Job) -> engine.Glossary:
    pairs = [pair for pair in job.settings.gold if pair.status != "rejected"]
    acronyms, expansions = [pair.acronym for pair in pairs], [pair.expansion for pair in pairs]
    return engine.Glossary(lexicon(job), _vocabulary(job), acronyms, expansions)


def open_linked_shard(job: Job, number: int) -> engine.LinkedShard:
    """A shard with the lexicon's ids, which the first stage of the topics saved."""
    links = job.workspace.read(job.file("sample", number), 1).view(np.uint32)
    return engine.LinkedShard(open_shard(job, number), lexicon(job), links)


def summarise(job: Job, duplicates: int) -> Summary:
    """What the corpus holds, once its vocabulary is counted."""
    counts = zip(job.settings.languages, lexicon(job).words_by_language(), strict=True)
    used = tuple(language.code for language, count in counts if count >= _NOTABLE_SHARE * job.words)
    return Summary(documents=job.documents, duplicates=duplicates, words=job.words, languages=used)


def _count(job: Job, shard: int) -> list[Blob]:
    return open_shard(job, shard).count_vocabulary(job.vocabulary_parts)


def _merge(job: Job, part: int) -> list[Blob]:
    return [
        engine.merge_vocabulary(job.workspace.collect(job.files("words", len(job.shards)), part), job.min_form_count)
    ]


def _vocabulary(job: Job) -> list[Blob]:
    return job.workspace.collect(job.files("vocabulary", job.vocabulary_parts))
