"""Stage 7: ranks each part's candidates, settles its senses, and packs its entries."""

from collections.abc import Iterator

import msgspec

from acrofast.building.evidence import PLAN_TABLES, open_evidence, plan
from acrofast.building.examples import Places, add_examples
from acrofast.building.job import Job
from acrofast.building.proposer import proposer
from acrofast.building.ranking import rank
from acrofast.building.runner import Runner
from acrofast.building.shared import shared
from acrofast.building.vocabulary import glossary
from acrofast.building.workspace import Blob, as_blob
from acrofast.store.entries import Entry, StoredSense
from acrofast.store.gold import GoldList
from acrofast.store.packing import Packed, pack
from acrofast.toolkit import toolkit

# Where any word may be an acronym, most are none, and only those with a sense this likely get an entry.
_LEAST_SCORE_OF_A_WORD = 0.01


def settle_senses(job: Job, runner: Runner) -> Iterator[Packed]:
    """Runs the stage, and returns the parts to be read one by one."""
    parts = job.acronym_parts
    runner.run(job, "senses", _settle, parts, [*PLAN_TABLES, _gold])
    runner.release(job.workspace, plan, glossary, proposer, _gold)
    job.discard("evidence", len(job.shards))
    if job.settings.examples:
        add_examples(job, runner, parts)
    names = job.files("entries" if job.settings.examples else "senses", parts)
    return (msgspec.msgpack.decode(job.workspace.read(name).data, type=Packed) for name in names)


@shared
def _gold(job: Job) -> GoldList:
    return GoldList(job.settings.gold, toolkit(job.settings.languages))


def _settle(job: Job, part: int) -> list[Blob]:
    """The packed entries; or, if lines of the corpus are yet to be found, the entries and where to look."""
    settings = job.settings
    evidence = open_evidence(job, part)
    entries, places = evidence.settle(rank(evidence, settings.languages), settings.examples, Entry, StoredSense)
    for entry in entries:
        entry.sort()
        _gold(job).apply(entry)
    unspotted = {language.code for language in settings.languages if language.spotting == "none"}
    entries = [entry for entry in entries if _is_worth_keeping(entry, entry.language in unspotted)]
    if not settings.examples:
        return [as_blob(msgspec.msgpack.encode(pack(entries, toolkit(settings.languages))))]
    places_of = {id(sense): found for sense, found in places}
    wanted: Places = [[places_of.get(id(sense), []) for sense in entry.senses] for entry in entries]
    return [as_blob(msgspec.msgpack.encode(value)) for value in (entries, wanted)]


def _is_worth_keeping(entry: Entry, is_any_word: bool) -> bool:
    if is_any_word:
        return bool(entry.rejected) or any(sense.score >= _LEAST_SCORE_OF_A_WORD for sense in entry.senses)
    return bool(entry.senses or entry.mentions or entry.rejected)
