"""Stage 4: counts n-grams and proposes candidates for each acronym."""

from acrofast._engine import building as engine
from acrofast.building.job import Job
from acrofast.building.names import rank_names
from acrofast.building.proposer import proposer
from acrofast.building.runner import Runner
from acrofast.building.shared import shared
from acrofast.building.topics import topic_vectors
from acrofast.building.vocabulary import lexicon, open_linked_shard
from acrofast.building.workspace import Blob


def propose(job: Job, runner: Runner) -> None:
    tables = [lexicon, proposer]
    runner.run(job, "names", _match_names, 1, tables)
    rank_names(job, runner)
    if not runner.has_run(job, "candidates", job.acronym_parts):
        runner.run(job, "phrases", _write_runs, len(job.shards), [*tables, topic_vectors])
        runner.run(job, "count", _count_and_match, job.parts, [*tables, _directions])
        runner.release(job.workspace, _directions)
        runner.run(job, "candidates", _merge, job.acronym_parts, tables)
    job.discard("phrases", len(job.shards))
    job.discard("count", job.parts)


@shared
def _directions(job: Job) -> engine.AcronymDirections:
    return engine.AcronymDirections(
        lexicon(job), job.workspace.collect(job.files("phrases", len(job.shards)), job.parts)
    )


def _write_runs(job: Job, number: int) -> list[Blob]:
    """The runs for each part of the n-grams, the acronyms' topics, then the nearby candidates for each part of them."""
    shard = open_linked_shard(job, number)
    return proposer(job).write_runs(shard, topic_vectors(job), job.parts) + proposer(job).propose_nearby(shard)


def _count_and_match(job: Job, part: int) -> list[Blob]:
    runs = job.workspace.collect(job.files("phrases", len(job.shards)), part)
    return proposer(job).propose_frequent(_directions(job), runs, job.parts)


def _match_names(job: Job, _: int) -> list[Blob]:
    return proposer(job).propose_named(job.settings.names)


def _merge(job: Job, part: int) -> list[Blob]:
    blobs = job.workspace.collect([*job.files("count", job.parts), job.file("names"), job.file("found")], part)
    blobs += job.workspace.collect(job.files("phrases", len(job.shards)), job.parts + 1 + part)
    return [proposer(job).merge(blobs)]
