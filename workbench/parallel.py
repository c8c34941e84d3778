"""Heavy stages are functions over shards, run through an Executor."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from functools import partial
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
    """Like `Executor.map`, but only a few shards are in flight, so memory does not grow with their number.

    What all shards share belongs in the function, a `partial` or a method, which a cluster sends to each worker once.
    It must be no closure, and must give its result by returning it.
    """
    stage = partial(function)  # A cluster keeps its copies for as long as this object lives.
    pending: deque[Future[R]] = deque()
    try:
        for shard in shards:
            pending.append(executor.submit(stage, shard))
            # A cluster's slots each need a second shard at hand, to hide the time that one takes to arrive.
            if len(pending) > (2 * getattr(executor, "slots", 0) or workers()):
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    finally:
        for future in pending:
            future.cancel()
