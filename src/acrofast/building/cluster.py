"""Runs a build's tasks on Dask. Workers trade data through the work folder, and Dask retries what a dead one had."""

import contextlib
from collections.abc import Iterator, Sequence
from concurrent.futures import Future
from typing import Any

from acrofast.base.extras import require
from acrofast.building.job import Job
from acrofast.building.memory import Budget
from acrofast.building.runner import Progress, Result, Runner
from acrofast.building.shared import Table, end_build, release
from acrofast.building.versions import release_digest
from acrofast.building.workspace import Workspace
from acrofast.errors import InputError, ResourceError

_AHEAD_OF_EACH_THREAD = 4
# So that a cluster that grows with its load sees some.
_LEAST_AHEAD = 16


@contextlib.contextmanager
def connect(scheduler: str) -> Iterator[Any]:
    distributed = require("distributed", extra="dask", purpose="a build on a cluster")
    if not isinstance(scheduler, str) or not scheduler.strip():
        raise InputError("scheduler takes an address, such as tcp://HOST:8786; pass a Client as client=")
    try:
        # A client that is given a bad address fails too, but then hangs as it is destroyed.
        distributed.comm.get_address_host(scheduler)
        client = distributed.Client(scheduler, set_as_default=False)
    except OSError as error:
        raise ResourceError(f"{scheduler}: no Dask scheduler answers there") from error
    except ValueError as error:
        raise InputError(f"{scheduler}: is not the address of a Dask scheduler: {error}") from error
    with client:
        yield client


class ClusterRunner(Runner):
    is_local = False

    def __init__(self, client: Any, budget: Budget, progress: Progress | None) -> None:
        self._distributed = require("distributed", extra="dask", purpose="a build on a cluster")
        if not isinstance(client, self._distributed.Client):
            raise InputError(f"client takes a dask.distributed.Client, not a {type(client).__name__}")
        super().__init__(client.get_executor(pure=False), 0, budget, progress)
        self._client = client
        self._job: tuple[Job | None, Any] = (None, None)

    def check_workers(self, workspace: Workspace) -> None:
        """Refuses unless each worker has this release, and reads what the driver has written."""
        self.progress("workers", 0, 1)
        self._client.submit(int, pure=False).result()  # Waits for a worker, and makes an adaptive cluster start one.
        probe = f"{workspace.build}-probe"
        workspace.write(probe, [])
        try:
            answers = self._client.run(_inspect, workspace, probe)
        except (ImportError, AttributeError, TypeError) as error:
            raise ResourceError(f"a Dask worker cannot run this release of acrofast: {error}") from error
        finally:
            workspace.remove([probe])
        for address, (digest, sees_folder) in answers.items():
            if digest != release_digest():
                raise ResourceError(f"the Dask worker {address} has another release of acrofast: install this one")
            if not sees_folder:
                raise ResourceError(
                    f"the Dask worker {address} cannot see {workspace.root}: give --work-dir a folder that every"
                    " worker can read and write as this user, or a URL"
                )
        self.progress("workers", 1, 1)

    def release(self, workspace: Workspace, *tables: Table) -> None:
        self._client.run(release, workspace.build, [table.__name__ for table in tables], on_error="ignore")

    def close(self, workspace: Workspace) -> None:
        """Cancels what is left, and frees the workers' tables. The client stays open."""
        self._job = (None, None)
        if self._client.status == "running":
            with contextlib.suppress(OSError):
                self._executor.shutdown(wait=False)
                self._client.run(end_build, workspace.build, on_error="ignore")

    def _ahead(self) -> int:
        return max(_LEAST_AHEAD, _AHEAD_OF_EACH_THREAD * int(sum(self._client.nthreads().values())))

    def _sent(self, job: Job) -> Any:
        """A job lists every shard, so it travels once to each worker: as a task's result, which Dask can redo."""
        if self._job[0] is not job:
            self._job = (job, self._client.submit(_same, job, pure=False))
        return self._job[1]

    def _result(self, future: "Future[Result]") -> Result:
        try:
            return future.result()
        except self._distributed.KilledWorker as error:
            advice = "give each worker more memory or fewer threads"
            raise ResourceError(
                f"one task killed several Dask workers, most likely for lack of memory: {advice}"
            ) from error

    def _needs(self, job: Job, stage: str, count: int) -> list[int]:
        """Workers keep to Dask's own limit."""
        return [0] * count

    def _make(self, job: Job, tables: Sequence[Table]) -> None:
        """Each worker makes its own, when a task first uses them."""


def _inspect(workspace: Workspace, probe: str) -> tuple[str, bool]:
    return release_digest(), workspace.exists(probe)


def _same(job: Job) -> Job:
    return job
