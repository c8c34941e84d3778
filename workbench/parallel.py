"""Heavy stages are functions over shards, run through an Executor."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from typing import TypeVar, cast

S = TypeVar("S")
R = TypeVar("R")

MOST_WORKERS = 8
"""Servers are shared, and beyond this the single database writer is what a stage waits for."""


def workers() -> int:
    """How many shards are worked on at once."""
    usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min(usable, MOST_WORKERS)


def threads() -> Executor:
    """For shards that release the GIL: NumPy, SciPy, zlib and compiled loops."""
    return ThreadPoolExecutor(workers())


def processes() -> Executor:
    """For shards of plain Python. Unlike the standard pool, loky's needs no `__main__` guard in a user's script."""
    from loky import ProcessPoolExecutor

    # The timeout ends workers whose parent was killed.
    return cast(Executor, ProcessPoolExecutor(workers(), timeout=20))


def in_order(executor: Executor, function: Callable[[S], R], shards: Iterable[S]) -> Iterator[R]:
    """Like `Executor.map`, but only a few shards are in flight, so memory does not grow with their number."""
    pending: deque[Future[R]] = deque()
    for shard in shards:
        pending.append(executor.submit(function, shard))
        if len(pending) > workers():
            yield pending.popleft().result()
    while pending:
        yield pending.popleft().result()
