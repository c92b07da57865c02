"""The read-only tables that all the tasks of a process share. Each is made once, from the work folder."""

import functools
import threading
from collections.abc import Callable
from typing import Any, TypeVar, cast

import msgspec

from acrofast.building.job import Job
from acrofast.languages import Language
from acrofast.toolkit import Toolkit

T = TypeVar("T")

_tables: dict[tuple[str, str, str], Any] = {}
_locks: dict[tuple[str, str, str], threading.Lock] = {}


def shared(make: Callable[[Job], T]) -> Callable[[Job], T]:
    """Caches `make(job)` until `release(job)`. One thread makes it while the others that need it wait."""

    @functools.wraps(make)
    def table(job: Job) -> T:
        key = (job.workspace.root, job.key, make.__name__)
        with _locks.setdefault(key, threading.Lock()):
            if key not in _tables:
                _tables[key] = make(job)
            return cast("T", _tables[key])

    return table


def release(root: str, *tables: Callable[[Job], object]) -> None:
    """Forget these tables of the builds in a work folder; by default, all of them."""
    for key in list(_locks):
        if key[0] == root and (not tables or key[2] in (table.__name__ for table in tables)):
            _tables.pop(key, None)
            _locks.pop(key, None)


def toolkit(languages: tuple[Language, ...]) -> Toolkit:
    return _toolkit(msgspec.msgpack.encode(languages))


@functools.lru_cache(4)
def _toolkit(languages: bytes) -> Toolkit:
    return Toolkit(msgspec.msgpack.decode(languages, type=tuple[Language, ...]))
