"""Runs a stage's tasks, and reports how far it is."""

import functools
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor
from typing import TypeVar

from acrofast.building.job import Job
from acrofast.building.workspace import Blob
from acrofast.parallel import ordered_map

Progress = Callable[[str, int, int | None], None]
"""Called with a stage's name, how much of it is done, and its total if that is known."""

Item = TypeVar("Item")
Result = TypeVar("Result")
Task = Callable[[Job, int], list[Blob]]


class Runner:
    def __init__(self, executor: Executor, workers: int, progress: Progress | None) -> None:
        self._executor = executor
        self._ahead = 2 * workers + 1
        self.progress: Progress = progress or (lambda stage, done, total: None)

    def map(self, function: Callable[[Item], Result], items: Iterable[Item]) -> Iterator[Result]:
        return ordered_map(self._executor, function, items, ahead=self._ahead)

    def run(self, job: Job, stage: str, task: Task, count: int) -> None:
        """Saves `task(job, number)` as `job.file(stage, number)` for each number, unless that is there already."""
        self.progress(stage, 0, count)
        for done, _ in enumerate(self.map(functools.partial(_run_task, job, stage, task), range(count)), 1):
            self.progress(stage, done, count)


def _run_task(job: Job, stage: str, task: Task, number: int) -> None:
    name = job.file(stage, number)
    if not job.workspace.exists(name):
        job.workspace.write(name, task(job, number))
