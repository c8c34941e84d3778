"""A run from start to end: recorded, timed, and either complete or cleared away."""

import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import msgspec

from workbench.errors import WorkbenchError
from workbench.progress import Progress
from workbench.review import state
from workbench.runs.history import is_listed
from workbench.store import runs
from workbench.store.database import Database


class Underway:
    """A run that has started. Stages that report to its `progress` are timed."""

    def __init__(self, run_id: int, watcher: Progress) -> None:
        self.id = run_id
        self.summary: str | None = None
        self.seconds: dict[str, float] = defaultdict(float)
        self._watcher = watcher
        self._stage = "Starting"
        self._since = time.perf_counter()

    def progress(self, stage: str, done: int, total: int) -> None:
        self.lap()
        self._stage = stage
        self._watcher(stage, done, total)

    def lap(self) -> None:
        now = time.perf_counter()
        self.seconds[self._stage] += now - self._since
        self._since = now


@contextmanager
def running(database: Database, part: str, settings: object, revision: int, progress: Progress) -> Iterator[Underway]:
    """Rows stored under the run's id all come into view when the block ends, or never."""
    run = Underway(runs.start(database, part, msgspec.json.encode(settings).decode(), revision), progress)
    try:
        yield run
        run.lap()
        with database.write() as connection:
            runs.record_stages(connection, run.id, run.seconds)
            runs.amend(connection, run.id, status="complete", seconds=sum(run.seconds.values()), message=run.summary)
            state.replay(connection)
    except BaseException as error:
        cancelled = isinstance(error, KeyboardInterrupt)
        with suppress(WorkbenchError):  # If the database is what failed, the next run tidies up.
            _discard(database, run.id, "cancelled" if cancelled else "failed", str(error)[:900] or None)
        raise


def delete(database: Database, run_id: int) -> None:
    """Delete a run. The one before it becomes current; verdicts stay."""
    run = next((run for run in runs.every(database) if run.id == run_id and is_listed(run)), None)
    if run is None:
        raise WorkbenchError(f"There is no run {run_id}. `sitac runs` lists them.")
    if run.status == "running" and not run.abandoned:
        raise WorkbenchError(f"Run {run_id} is still running, as process {run.process_id} on {run.host}.")
    _discard(database, run_id, "deleted")
    tidy(database)


def tidy(database: Database) -> None:
    """Clear away runs whose process died, and indexes that neither a run nor the next one will read."""
    every = runs.every(database)
    indexes = [run.id for run in every if run.part == runs.INDEX and run.status == "complete"]
    needed = {run.index_id for run in every if run.status == "complete"} | set(indexes[:1])
    busy = any(run.status == "running" and not run.abandoned for run in every)
    for run in every:
        if run.abandoned:
            _discard(database, run.id, "failed", "Its process ended before it was complete.")
        elif run.id in indexes and run.id not in needed and not busy:
            _discard(database, run.id, "deleted")
        elif run.status not in ("running", "complete"):  # Its clearing may have been interrupted.
            runs.clear(database, run.id)


def _discard(database: Database, run_id: int, status: str, message: str | None = None) -> None:
    with database.write() as connection:
        runs.amend(connection, run_id, status=status, message=message)
        state.replay(connection)
    runs.clear(database, run_id)
