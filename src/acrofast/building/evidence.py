"""Stage 5: gathers counts and a sample of occurrences for every acronym and candidate."""

from acrofast._engine import building as engine
from acrofast.building.job import Job
from acrofast.building.names import planned_names
from acrofast.building.proposer import proposer
from acrofast.building.runner import Runner
from acrofast.building.shared import shared
from acrofast.building.topics import topic_vectors
from acrofast.building.vocabulary import glossary, lexicon, open_linked_shard
from acrofast.building.workspace import Blob


def gather_evidence(job: Job, runner: Runner) -> None:
    runner.run(job, "evidence", _gather, len(job.shards), PLAN_TABLES)


def open_evidence(job: Job, part: int) -> engine.Evidence:
    gathered = job.workspace.collect(job.files("evidence", len(job.shards)), part)
    candidates = job.workspace.read(job.file("candidates", part))
    return engine.Evidence(plan(job), part, candidates, gathered, topic_vectors(job))


@shared
def plan(job: Job) -> engine.Plan:
    candidates = job.workspace.collect(job.files("candidates", proposer(job).parts))
    return engine.Plan(proposer(job), glossary(job), planned_names(job), candidates)


PLAN_TABLES = (lexicon, proposer, topic_vectors, glossary, plan)


def _gather(job: Job, number: int) -> list[Blob]:
    shard = open_linked_shard(job, number)
    return plan(job).gather(shard, topic_vectors(job))
