"""A run from start to end: recorded, timed, and either complete or cleared away."""

import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from threading import Event, Thread

import msgspec

from workbench.errors import WorkbenchError
from workbench.progress import Progress
from workbench.review import state
from workbench.runs.history import ABANDONED, Reached, is_listed
from workbench.store import bulk, runs
from workbench.store.database import Database, retried

REPORT_SECONDS = 0.5
HEARTBEAT_SECONDS = 30


class CancelledRunError(WorkbenchError):
    """Someone asked, through the database, that the run should stop."""


class Underway:
    """A run that has started. Stages that report to its `progress` are timed, shown to others, and can be cancelled.

    Reporting writes, so it must not happen within a write transaction.
    """

    def __init__(self, database: Database, run_id: int, watcher: Progress) -> None:
        self.id = run_id
        self.summary: str | None = None
        self.seconds: dict[str, float] = defaultdict(float)
        self._database = database
        self._watcher = watcher
        self._stage = "Starting"
        self._since = time.perf_counter()
        self._reported = self._since - REPORT_SECONDS

    def progress(self, stage: str, done: int, total: int) -> None:
        self.lap()
        is_due = stage != self._stage or self._since >= self._reported + REPORT_SECONDS
        self._stage = stage
        self._watcher(stage, done, total)
        if is_due:
            self._reported = self._since
            reached = msgspec.json.encode(Reached(stage, int(done), int(total), self.seconds)).decode()
            if reviewer := runs.report(self._database, self.id, reached):
                raise CancelledRunError(f"Cancelled by {reviewer}.")

    def lap(self) -> None:
        now = time.perf_counter()
        self.seconds[self._stage] += now - self._since
        self._since = now


def running(
    database: Database, part: str, settings: object, revision: int, progress: Progress
) -> AbstractContextManager[Underway]:
    """Rows stored under the run's id all come into view when the block ends, or never."""
    return carried_out(database, runs.start(database, part, msgspec.json.encode(settings).decode(), revision), progress)


@contextmanager
def carried_out(database: Database, run_id: int, progress: Progress) -> Iterator[Underway]:
    """Like `running`, for a run that is recorded already."""
    run = Underway(database, run_id, progress)
    try:
        with _beating(database, run_id):
            yield run
            bulk.analyse(database)
        run.lap()
        _publish(database, run)
    except BaseException as error:
        cancelled = isinstance(error, KeyboardInterrupt | CancelledRunError)
        with suppress(WorkbenchError):  # If the database is what failed, the next run tidies up.
            _give_up(database, run.id, "cancelled" if cancelled else "failed", str(error)[:900] or None)
        raise


@contextmanager
def _beating(database: Database, run_id: int) -> Iterator[None]:
    """From a thread, since a stage may go minutes without reporting."""
    ended = Event()

    def beat() -> None:
        while not ended.wait(HEARTBEAT_SECONDS):
            with suppress(WorkbenchError):
                runs.beat(database, run_id)

    Thread(target=beat, daemon=True).start()
    try:
        yield
    finally:
        ended.set()


@retried
def _publish(database: Database, run: Underway) -> None:
    with database.write() as connection:
        message = run.summary and run.summary[:1000]
        if not runs.finish(connection, run.id, status="complete", seconds=sum(run.seconds.values()), message=message):
            raise WorkbenchError(f"Run {run.id} was silent for so long that it was taken for dead. Mine again.")
        runs.record_stages(connection, run.id, run.seconds)
        state.replay(connection)


def cancel(database: Database, reviewer: str) -> None:
    """Ask all that is running to stop, on whichever machine."""
    underway = [run for run in runs.every(database) if run.status == "running" and not run.abandoned]
    if not underway:
        raise WorkbenchError("Nothing is running.")
    with database.write() as connection:
        for run in underway:
            runs.amend(connection, run.id, cancelled_by=reviewer)


def delete(database: Database, run_id: int) -> None:
    """Delete a run. The one before it becomes current; verdicts stay."""
    run = next((run for run in runs.every(database) if run.id == run_id and is_listed(run)), None)
    if run is None:
        raise WorkbenchError(f"There is no run {run_id}. `sitac runs` lists them.")
    if run.status == "running" and not run.abandoned:
        raise WorkbenchError(f"Run {run_id} is still running, as process {run.process_id} on {run.host}.")
    _delete(database, run_id)
    tidy(database)


def tidy(database: Database) -> None:
    """Clear away runs whose process died, and indexes that neither a run nor the next one will read."""
    every = runs.every(database)
    indexes = [run.id for run in every if run.part == runs.INDEX and run.status == "complete"]
    needed = {run.index_id for run in every if run.status == "complete"} | set(indexes[:1])
    busy = any(run.status == "running" and not run.abandoned for run in every)
    for run in every:
        if run.abandoned:
            _give_up(database, run.id, "failed", ABANDONED)
        elif run.id in indexes and run.id not in needed and not busy:
            _delete(database, run.id)
        elif run.status not in ("running", "complete"):  # Its clearing may have been interrupted.
            runs.clear(database, run.id)


def _give_up(database: Database, run_id: int, status: str, message: str | None) -> None:
    """A run that has been published meanwhile stays."""
    with database.write() as connection:
        was_running = runs.finish(connection, run_id, status=status, message=message)
    if was_running:
        runs.clear(database, run_id)


def _delete(database: Database, run_id: int) -> None:
    with database.write() as connection:
        runs.amend(connection, run_id, status="deleted", message=None)
        state.replay(connection)
    runs.clear(database, run_id)
