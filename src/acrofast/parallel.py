"""Runs tasks on an executor without running ahead of their consumer."""

import os
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from typing import TypeVar

from acrofast.errors import InputError

Item = TypeVar("Item")
Result = TypeVar("Result")


def thread_count(threads: int | None) -> int:
    """The number asked for; by default, the cores that this process may use."""
    if threads is None:
        return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    if not isinstance(threads, int) or threads < 1:
        raise InputError(f"threads must be a whole number of 1 or more, not {threads!r}")
    return threads


def ordered_map(
    executor: Executor, function: Callable[[Item], Result], items: Iterable[Item], *, ahead: int
) -> Iterator[Result]:
    """Like `executor.map`, but takes items only as results are taken, with at most `ahead` tasks outstanding."""
    pending: deque[Future[Result]] = deque()
    try:
        for item in items:
            pending.append(executor.submit(function, item))
            if len(pending) >= ahead:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    finally:
        for future in pending:
            future.cancel()


def threaded_map(
    function: Callable[[Item], Result], items: Iterable[Item], threads: int | None
) -> Generator[Result, None, None]:
    """`map` on threads: lazy and in order."""
    count = thread_count(threads)
    if count == 1:
        yield from map(function, items)
        return
    executor = ThreadPoolExecutor(count)
    try:
        yield from ordered_map(executor, function, items, ahead=2 * count)
    except BaseException:
        # Ctrl-C should not wait for results that nobody will take.
        executor.shutdown(wait=False)
        raise
    executor.shutdown()
