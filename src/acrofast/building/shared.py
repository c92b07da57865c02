"""The read-only tables that all the tasks of a process share. Each is made once, from the work folder."""

import functools
import threading
from collections.abc import Callable, Collection
from typing import Any, TypeVar, cast

from acrofast.building.job import Job

T = TypeVar("T")
Table = Callable[[Job], object]

# By build, job and name.
_tables: dict[tuple[str, str, str], Any] = {}
_locks: dict[tuple[str, str, str], threading.Lock] = {}
_ended: set[str] = set()


def shared(make: Callable[[Job], T]) -> Callable[[Job], T]:
    """Caches `make(job)` until it is released. One thread makes it while the others that need it wait."""

    @functools.wraps(make)
    def table(job: Job) -> T:
        key = _key(job, make)
        try:
            with _locks.setdefault(key, threading.Lock()):
                if (made := _tables.get(key)) is None:
                    made = _tables[key] = make(job)
                return cast("T", made)
        finally:
            # A task may outlive a build that was interrupted.
            if job.workspace.build in _ended:
                release(job.workspace.build)

    return table


def is_made(job: Job, table: Table) -> bool:
    return _key(job, table) in _tables


def release(build: str, names: Collection[str] = ()) -> None:
    """Forget these tables of a build; by default, all of them."""
    for key in {*_locks.copy(), *_tables.copy()}:
        if key[0] == build and (not names or key[2] in names):
            _tables.pop(key, None)
            _locks.pop(key, None)


def end_build(build: str) -> None:
    _ended.add(build)
    release(build)


def _key(job: Job, table: Table) -> tuple[str, str, str]:
    return job.workspace.build, job.key, table.__name__
