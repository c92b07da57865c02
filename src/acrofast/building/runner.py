"""Runs a stage's tasks on threads, as many at once as memory allows, and reports how far it is."""

import contextlib
import functools
import heapq
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Executor, Future, wait
from typing import Any, TypeVar

from acrofast.base.parallel import in_order
from acrofast.building import needs
from acrofast.building.job import Job
from acrofast.building.memory import Budget
from acrofast.building.shared import Table, is_made, release
from acrofast.building.workspace import Blob, Workspace

Progress = Callable[[str, int, int | None], None]
"""Called with a stage's name, how much of it is done, and its total if that is known."""

Item = TypeVar("Item")
Result = TypeVar("Result")
Task = Callable[[Job, int], list[Blob]]


class Runner:
    is_local = True

    def __init__(self, executor: Executor, workers: int, budget: Budget, progress: Progress | None) -> None:
        self._executor = executor
        self._workers = workers
        self.budget = budget
        self.progress: Progress = progress or (lambda stage, done, total: None)
        self.text_bytes = 0
        """The size of the corpus as far as it is known, so that a refusal can say what the whole build needs."""

    def expect(self, text_bytes: int) -> None:
        """The corpus is at least this large."""
        self.text_bytes = max(self.text_bytes, text_bytes)
        self.budget.prepare(self._workers, needs.of_build(self.text_bytes))

    def run(self, job: Job, stage: str, task: Task, count: int, tables: Sequence[Table] = ()) -> None:
        """Saves `task(job, number)` as `job.file(stage, number)` for each number, unless that is there already.

        `tables` are the shared ones that the task uses, each after those that it is made from.
        """
        self.progress(stage, 0, count)
        present = set(job.workspace.folder.names())
        files = enumerate(job.files(stage, count))
        missing = [number for number, name in files if name not in present or not job.workspace.exists(name)]
        if missing:
            self._make(job, tables)
            need = self._needs(job, stage, count).__getitem__
            results = self.map(functools.partial(_run_task, stage, task), missing, need, f"the stage {stage!r}", job)
            for done, _ in enumerate(results, count - len(missing) + 1):
                self.progress(stage, done, count)
        else:
            self.progress(stage, count, count)

    def has_run(self, job: Job, stage: str, count: int) -> bool:
        return all(map(job.workspace.exists, job.files(stage, count)))

    def ask(self, job: Job, question: Callable[[Job], Result], tables: Sequence[Table] = ()) -> Result:
        """A small answer from the shared tables, which on a cluster only the workers hold."""
        self._make(job, tables)
        return self._result(self._executor.submit(question, self._sent(job)))

    def release(self, workspace: Workspace, *tables: Table) -> None:
        """Frees these tables wherever they are; by default, all of the build's."""
        release(workspace.build, [table.__name__ for table in tables])

    def map(
        self,
        function: Callable[..., Result],
        items: Iterable[Item],
        need: Callable[[Item], int],
        purpose: str,
        *jobs: Job,
    ) -> Iterator[Result]:
        """`function(*jobs, item)` for each item, in order. An item is taken only when there is soon room for it."""
        sent = [self._sent(job) for job in jobs]
        gate = _Gate(self.budget, self._workers, purpose) if self.is_local else None

        def start(item: Item) -> "Future[Result]":
            submit = functools.partial(self._executor.submit, function, *sent, item)
            return gate.admit(submit, need(item)) if gate else submit()

        with contextlib.closing(in_order(start, items, ahead=self._ahead())) as futures:
            yield from map(self._result, futures)

    def _ahead(self) -> int:
        return 2 * self._workers + 1

    def _sent(self, job: Job) -> Any:
        return job

    def _result(self, future: "Future[Result]") -> Result:
        return future.result()

    def _needs(self, job: Job, stage: str, count: int) -> list[int]:
        return needs.of_tasks(job, stage, count)

    def _make(self, job: Job, tables: Sequence[Table]) -> None:
        """One at a time, so that the budget sees what each really takes; and not on this thread, which takes Ctrl-C."""
        for table in tables:
            if not is_made(job, table):
                self.budget.require(needs.of_table(job, table.__name__), f"the table {table.__name__.strip('_')!r}")
                self._executor.submit(table, job).result()


class _Gate:
    """Holds a task back until it fits the budget beside those that may run at the same time."""

    def __init__(self, budget: Budget, workers: int, purpose: str) -> None:
        self._budget = budget
        self._workers = workers
        self._purpose = purpose
        self._needs: dict[Future[Any], int] = {}
        self._idle = 0

    def admit(self, start: Callable[[], "Future[Result]"], need: int) -> "Future[Result]":
        budget = self._budget
        while True:
            self._needs = {future: its for future, its in self._needs.items() if not future.done()}
            if not self._needs:
                self._idle = budget.settle(need * self._workers)
                budget.require(need, self._purpose)
                break
            together = sum(heapq.nlargest(self._workers, [need, *self._needs.values()]))
            if self._idle + together <= budget.limit and budget.settle(need) + need <= budget.limit:
                break
            wait(self._needs, return_when=FIRST_COMPLETED)
        future = start()
        self._needs[future] = need
        return future


def _run_task(stage: str, task: Task, job: Job, number: int) -> None:
    job.workspace.write(job.file(stage, number), task(job, number))
