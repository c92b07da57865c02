"""Where a build runs: its work folder and its executor, from start to clean-up."""

import contextlib
import os
import shutil
import tempfile
from collections.abc import Iterator
from typing import Any

from acrofast.base.parallel import thread_count, thread_pool
from acrofast.building import needs
from acrofast.building.cluster import ClusterRunner, connect
from acrofast.building.memory import Budget, ShortOfMemoryError, show_size
from acrofast.building.runner import Progress, Runner
from acrofast.building.shared import end_build
from acrofast.building.storage import LocalFolder, RemoteFolder
from acrofast.building.workspace import DiskFullError, Workspace
from acrofast.errors import InputError, ResourceError
from acrofast.formats.files import is_url, remote

OWN_FOLDER = "acrofast-work"
"""All that a build keeps in `work_dir` is in this folder."""


@contextlib.contextmanager
def session(
    *,
    threads: int | None = None,
    memory: str | int | None = None,
    work_dir: str | os.PathLike[str] | None = None,
    client: Any = None,
    scheduler: str | None = None,
    progress: Progress | None = None,
) -> Iterator[tuple[Workspace, Runner]]:
    workers, budget = thread_count(threads), Budget(memory)
    if client is not None and scheduler is not None:
        raise InputError("give client= or scheduler=, not both")
    with contextlib.ExitStack() as stack:
        if scheduler is not None:
            client = stack.enter_context(connect(scheduler))
        workspace = stack.enter_context(_temporary() if work_dir is None else _kept(os.fsdecode(work_dir)))
        stack.callback(end_build, workspace.build)
        if client is None:
            runner = Runner(stack.enter_context(thread_pool(workers)), workers, budget, progress)
        else:
            runner = ClusterRunner(client, budget, progress)
            stack.callback(runner.close, workspace)
            runner.check_workers(workspace)
        stack.enter_context(_advice(runner))
        yield workspace, runner


@contextlib.contextmanager
def _temporary() -> Iterator[Workspace]:
    try:
        root = tempfile.mkdtemp(prefix="acrofast-")
    except OSError as error:
        raise ResourceError(f"no scratch folder can be made: {error.strerror}; use --work-dir") from error
    try:
        yield Workspace(LocalFolder(root))
    finally:
        # Under another name, a task that is still running cannot add to it.
        with contextlib.suppress(OSError):
            os.rename(root, f"{root}-ended")
            root += "-ended"
        shutil.rmtree(root, ignore_errors=True)


@contextlib.contextmanager
def _kept(place: str) -> Iterator[Workspace]:
    if is_url(place):
        filesystem, path = remote(place)
        if not getattr(filesystem, "local_file", False):
            filesystem.makedirs(f"{path}/{OWN_FOLDER}", exist_ok=True)
            yield Workspace(RemoteFolder(f"{place.rstrip('/')}/{OWN_FOLDER}"))
            return
        place = path
    with _locked(place) as root:
        workspace = Workspace(LocalFolder(root))
        workspace.sweep()
        try:
            yield workspace
        finally:
            with contextlib.suppress(OSError):
                workspace.sweep()


@contextlib.contextmanager
def _locked(place: str) -> Iterator[str]:
    """Our own private folder in `place`. The system lets go of the lock if the process dies."""
    from filelock import FileLock, Timeout

    root = os.path.join(os.path.abspath(place), OWN_FOLDER)
    try:
        os.makedirs(place or ".", mode=0o700, exist_ok=True)
        os.makedirs(root, mode=0o700, exist_ok=True)
        os.chmod(root, 0o700)
        lock = FileLock(os.path.join(root, "lock"), mode=0o600).acquire(blocking=False)
    except Timeout:
        raise ResourceError(f"{place}: another build is using this work folder: wait for it, or name another") from None
    except OSError as error:
        cause = "it is a file" if isinstance(error, FileExistsError) else error.strerror
        raise ResourceError(f"{place}: cannot be the work folder: {cause}") from error
    with lock:
        yield root


@contextlib.contextmanager
def _advice(runner: Runner) -> Iterator[None]:
    """Adds to a refusal what the whole build will need, so that the next try is the last."""
    try:
        yield
    except ShortOfMemoryError as error:
        enough = max(1.25 * error.needed, runner.budget.at_start + needs.of_build(runner.text_bytes))
        remedy = f"{'--memory ' * runner.budget.is_given}{show_size(enough)} should be enough for the whole build"
        raise ResourceError(f"{error}; {remedy}") from None
    except DiskFullError as error:
        size = f"this build needs up to {show_size(needs.of_disk(runner.text_bytes))} of scratch space"
        raise ResourceError(f"{error}; {size}: free that much, or put --work-dir on another disk") from error
