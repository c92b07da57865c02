"""Runs tasks on threads without running ahead of their consumer, and stops them when it goes."""

import contextlib
import itertools
import os
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

from acrofast._engine.threads import Stop
from acrofast.base.arguments import check_count, check_type

_BATCH_CHARACTERS, _BATCH_TEXTS = 1 << 18, 512

Item = TypeVar("Item")
Result = TypeVar("Result")


def thread_count(threads: int | None) -> int:
    """The number asked for; by default, the cores that this process may use."""
    if threads is None:
        return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return check_count(threads, "threads")


@contextlib.contextmanager
def thread_pool(count: int) -> Iterator[ThreadPoolExecutor]:
    """If the block fails, tasks that are in the engine are cut short."""
    stop = Stop()
    executor = ThreadPoolExecutor(count, "acrofast", stop.watch)
    try:
        yield executor
    except BaseException as error:
        stop.set()
        # Ctrl-C waits for nothing. A task outside the engine ends by itself, and whatever it saves is whole.
        executor.shutdown(wait=isinstance(error, Exception), cancel_futures=True)
        raise
    executor.shutdown()


def in_order(
    start: Callable[[Item], "Future[Result]"], items: Iterable[Item], *, ahead: int
) -> Generator["Future[Result]", None, None]:
    """Each item's task, to be waited for. An item is taken only while fewer than `ahead` tasks are outstanding."""
    pending: deque[Future[Result]] = deque()
    try:
        for item in items:
            pending.append(start(item))
            while pending and (len(pending) >= ahead or pending[0].done()):
                yield pending[0]
                pending.popleft()
        while pending:
            yield pending[0]
            pending.popleft()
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
    with thread_pool(count) as executor:
        for future in in_order(lambda item: executor.submit(function, item), items, ahead=2 * count):
            yield future.result()


def map_texts(
    function: Callable[[list[str]], list[Result]], texts: Iterable[str], threads: int | None
) -> Iterator[Result]:
    """A result for each text, from a function that takes enough of them at once to be worth releasing the GIL for."""
    return itertools.chain.from_iterable(threaded_map(function, _batched(texts), thread_count(threads)))


def _batched(texts: Iterable[str]) -> Iterator[list[str]]:
    batch: list[str] = []
    size = 0
    for index, text in enumerate(texts):
        batch.append(text if isinstance(text, str) else check_type(text, str, f"texts[{index}]"))
        size += len(text)
        if size >= _BATCH_CHARACTERS or len(batch) >= _BATCH_TEXTS:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch
