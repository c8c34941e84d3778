"""A Dask cluster as an Executor."""

import asyncio
import operator
import pickle
import time
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Executor, Future, wait
from contextlib import contextmanager, suppress
from hashlib import sha256
from importlib import metadata
from itertools import cycle, zip_longest
from pathlib import Path
from typing import Any
from weakref import WeakKeyDictionary

from workbench.errors import WorkbenchError

CONNECT_SECONDS = 10
WORKER_SECONDS = 30
"""How long a run waits for a first worker, or for another when the last one has gone."""


def edition() -> str:
    """The package's version and a digest of its code, since two checkouts of one version can mine differently."""
    root, digest = Path(__file__).parents[1], sha256()
    for path in sorted(root.rglob("*")):
        # A wheel holds these two folders within the package, and a checkout beside it.
        if path.suffix in (".py", ".toml", ".npz") and path.relative_to(root).parts[0] not in ("migrations", "samples"):
            digest.update(path.read_bytes())
    return f"{metadata.version('sitac-workbench')} ({digest.hexdigest()[:8]})"


class Cluster(Executor):
    """Runs `function(shard)` on the workers. A function, with the arrays that it holds, goes to each of them once."""

    def __init__(self, address: str) -> None:
        try:
            from distributed import Client
        except ImportError as error:
            raise WorkbenchError(
                "A cluster needs Dask. Install the `cluster` extra, or run `pip install distributed`."
            ) from error
        self.address, self._edition = address, edition()
        self._checked: set[str] = set()
        self._stages: WeakKeyDictionary[Callable[..., Any], Iterator[tuple[str, Any]]] = WeakKeyDictionary()
        # In two steps, since a client that fails to connect must be closed too, or it holds up the program's exit.
        client_type: Any = Client
        self._client = client_type.__new__(client_type)
        try:
            self._client.__init__(address, timeout=CONNECT_SECONDS, set_as_default=False, name="sitac")
        except (OSError, ValueError, TypeError, RuntimeError, ImportError) as error:
            with suppress(Exception):
                self.shutdown()
            raise WorkbenchError(
                f"{address}: no Dask scheduler can be reached there ({str(error).rstrip('.')}). "
                "Give the address that `dask scheduler` prints, such as tcp://HOST:8786."
            ) from error
        try:
            with self._explained():
                self._check_scheduler()
                self.slots = len(self._threads())
        except BaseException:
            self.shutdown()
            raise

    def submit(self, function: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Future[Any]:
        with self._explained():
            if function not in self._stages:
                self._stages[function] = self._send(function)
            worker, stage = next(self._stages[function])
            return _Answer(self, self._task(worker, operator.call, stage, pickle.dumps((args, kwargs), -1)))

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        """The scheduler drops the tasks and data of a client that leaves."""
        self._client.close()

    def outcome(self, task: Any) -> Any:
        """What a task returns. Dask repeats the work of a lost worker, but would wait for ever if none were left."""
        with self._explained():
            gathering = self._client.gather(task, asynchronous=True)
            fetched = asyncio.run_coroutine_threadsafe(gathering, self._client.loop.asyncio_loop)
            while not wait([fetched], timeout=1).done:
                self._threads()
            return fetched.result()

    def _send(self, function: Callable[..., Any]) -> Iterator[tuple[str, Any]]:
        """The workers' threads in turn, each with its worker's copy of the function.

        Data that is scattered dies with the worker that holds it. As a task, the scheduler can repeat it.
        """
        threads, pickled = self._threads(), pickle.dumps(function, -1)
        self.slots, sent = len(threads), self._task(threads[0], bytes, pickled)

        def turns() -> Iterator[tuple[str, Any]]:
            copies = {}
            for worker in cycle(threads):
                if worker not in copies:
                    copies[worker] = self._task(worker, _Stage, sent)
                yield worker, copies[worker]

        return turns()

    def _task(self, worker: str, function: Callable[..., Any], *args: Any) -> Any:
        from dask import config

        with config.set({"distributed.admin.large-graph-warning-threshold": "1 PB"}):
            return self._client.submit(function, *args, pure=False, workers=[worker], allow_other_workers=True)

    def _threads(self) -> list[str]:
        """A worker's address for each of its threads, the workers taking turns. Newcomers are checked."""
        deadline = time.monotonic() + WORKER_SECONDS
        while not (workers := self._client.nthreads()):
            if time.monotonic() > deadline:
                raise WorkbenchError(
                    f"{self.address}: the cluster has had no workers for {WORKER_SECONDS} s. "
                    f"Start some with `dask worker {self.address}`."
                )
            time.sleep(0.2)
        if new := sorted(workers.keys() - self._checked):
            for worker, theirs in self._client.run(edition, workers=new, on_error="return").items():
                if not isinstance(theirs, OSError):  # Or else it has just gone.
                    self._check(f"the worker {worker}", theirs)
            self._checked.update(new)
        rounds = zip_longest(*([worker] * count for worker, count in workers.items()))
        return [worker for each in rounds for worker in each if worker]

    def _check_scheduler(self) -> None:
        try:
            theirs = self._client.run_on_scheduler(edition)
        except (ImportError, AttributeError) as error:
            theirs = error
        self._check("the scheduler", theirs)

    def _check(self, who: str, theirs: str | Exception) -> None:
        if theirs != self._edition:
            fault = f"has SITAC Workbench {theirs}" if isinstance(theirs, str) else f"lacks SITAC Workbench ({theirs})"
            raise WorkbenchError(
                f"{self.address}: {who} {fault}, and this machine has {self._edition}. "
                "Install the same there, and restart it."
            )

    @contextmanager
    def _explained(self) -> Iterator[None]:
        from distributed import KilledWorker
        from distributed.client import ClosedClientError

        try:
            yield
        except KilledWorker as error:
            raise WorkbenchError(
                f"{self.address}: one shard ended every worker that tried it. They may have too little memory: "
                "see their logs, and --memory-limit."
            ) from error
        except Exception as error:
            if self._client.status == "running" and not isinstance(error, OSError | CancelledError | ClosedClientError):
                raise
            raise WorkbenchError(
                f"{self.address}: the connection to the scheduler was lost. Mine again when it is back, or without "
                "the cluster."
            ) from error


class _Stage:
    """A worker's copy of a function, and of all that the function holds."""

    def __init__(self, pickled: bytes) -> None:
        self._function, self._size = pickle.loads(pickled), len(pickled)

    def __call__(self, shard: bytes) -> Any:
        args, kwargs = pickle.loads(shard)
        return self._function(*args, **kwargs)

    def __sizeof__(self) -> int:
        """By this, Dask judges whether moving a task to an idle worker is worth the transfer."""
        return self._size


class _Answer(Future[Any]):
    """A task on the cluster, which can be awaited or cancelled."""

    def __init__(self, cluster: Cluster, task: Any) -> None:
        super().__init__()
        self._cluster, self._task = cluster, task

    def result(self, timeout: float | None = None) -> Any:
        return self._cluster.outcome(self._task)

    def cancel(self) -> bool:
        with suppress(OSError):
            self._task.release()
        return super().cancel()
