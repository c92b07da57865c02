"""Where a build runs: its work folder and its executor, from start to clean-up."""

import contextlib
import os
import tempfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor

from acrofast.building.runner import Progress, Runner
from acrofast.building.shared import release
from acrofast.building.workspace import Workspace
from acrofast.parallel import thread_count


@contextlib.contextmanager
def session(
    *, threads: int | None = None, work_dir: str | os.PathLike[str] | None = None, progress: Progress | None = None
) -> Iterator[tuple[Workspace, Runner]]:
    workers = thread_count(threads)
    with contextlib.ExitStack() as stack:
        if work_dir is None:
            root = stack.enter_context(tempfile.TemporaryDirectory(prefix="acrofast-"))
        else:
            root = os.path.abspath(work_dir)
            os.makedirs(root, mode=0o700, exist_ok=True)
        stack.callback(release, root)
        executor = stack.enter_context(ThreadPoolExecutor(workers))
        yield Workspace(root), Runner(executor, workers, progress)
