"""A run's record. Its rows count for nothing until its status is `complete`."""

import os
import socket
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import Any

from sqlalchemy import Connection, func, insert, select, update

from workbench.store import bulk
from workbench.store.database import Database, retried
from workbench.store.tables import metadata
from workbench.store.tables.log import steps
from workbench.store.tables.runs import run_stages, runs

INDEX = "index"
JOB = "job"
"""The part of a run that stands for a process in the background, whatever runs that process makes."""

SILENCE = timedelta(minutes=5)
"""After this long without a sign of life, a run on another machine counts as dead."""


@dataclass(frozen=True)
class Run:
    id: int
    part: str
    status: str
    settings: str
    archive_revision: int
    index_id: int | None
    log_position: int
    host: str
    process_id: int
    started_at: datetime
    alive_at: datetime
    seconds: float | None
    message: str | None
    progress: str | None
    cancelled_by: str | None

    @property
    def abandoned(self) -> bool:
        """Whether it counts as running although its process is gone."""
        if self.status != "running":
            return False
        if self.host != socket.gethostname():
            return now() - self.alive_at > SILENCE
        import psutil

        try:
            process = psutil.Process(self.process_id)
            # After a restart, a later process may have the same number.
            is_another = process.create_time() > self.started_at.replace(tzinfo=UTC).timestamp() + 60
            return is_another or process.status() == psutil.STATUS_ZOMBIE
        except psutil.Error as error:
            return isinstance(error, psutil.NoSuchProcess)


def now() -> datetime:
    """Times are stored in UTC, without a zone."""
    return datetime.now(UTC).replace(tzinfo=None)


def position(connection: Connection) -> int:
    """The id of the last step in the analyst's log."""
    return connection.scalar(select(func.max(steps.c.id))) or 0


@retried
def every(database: Database) -> list[Run]:
    """All runs, the newest first."""
    with database.read() as connection:
        return [Run(*row) for row in connection.execute(select(runs).order_by(runs.c.id.desc()))]


def current(connection: Connection, part: str) -> Run | None:
    """The part's newest complete run."""
    newest = select(runs).where(runs.c.part == part, runs.c.status == "complete").order_by(runs.c.id.desc())
    row = connection.execute(newest.limit(1)).first()
    return Run(*row) if row else None


@retried
def start(database: Database, part: str, settings: str, archive_revision: int) -> int:
    with database.write() as connection:
        run_id = (connection.scalar(select(func.max(runs.c.id))) or 0) + 1
        values = {
            "id": run_id,
            "part": part,
            "status": "running",
            "settings": settings,
            "archive_revision": archive_revision,
            "log_position": position(connection),
            "host": socket.gethostname(),
            "process_id": os.getpid(),
            "started_at": now(),
            "alive_at": now(),
        }
        connection.execute(insert(runs), values)
    return run_id


def amend(connection: Connection, run_id: int, **values: Any) -> None:
    connection.execute(update(runs).where(runs.c.id == run_id).values(**values))


def finish(connection: Connection, run_id: int, **values: Any) -> bool:
    """Give a run its outcome, unless it has one already."""
    underway = update(runs).where(runs.c.id == run_id, runs.c.status == "running")
    return bool(connection.execute(underway.values(**values)).rowcount)


def beat(database: Database, run_id: int) -> None:
    with bulk.turn(database) as connection:
        amend(connection, run_id, alive_at=now())


@retried
def report(database: Database, run_id: int, progress: str) -> str | None:
    """Record how far the run has come, and return who has cancelled it, if anyone."""
    with bulk.turn(database) as connection:
        amend(connection, run_id, progress=progress)
        reviewer: str | None = connection.scalar(select(runs.c.cancelled_by).where(runs.c.id == run_id))
    return reviewer


def record_stages(connection: Connection, run_id: int, seconds: dict[str, float]) -> None:
    columns = {"ordinal": range(len(seconds)), "stage": list(seconds), "seconds": list(seconds.values())}
    bulk.insert(connection, run_stages, {"run_id": run_id, **columns})


def stages(database: Database, run_id: int) -> dict[str, float]:
    """The seconds that each stage of a complete run took."""
    query = select(run_stages).where(run_stages.c.run_id == run_id).order_by(run_stages.c.ordinal)
    with database.read() as connection:
        return {row.stage: round(row.seconds, 2) for row in connection.execute(query)}


def clear(database: Database, run_id: int) -> None:
    """Delete all rows of a run that is not, or is no longer, complete."""
    for table in metadata.tables.values():
        if table.info.get("derived"):
            with database.read() as connection:
                has_rows = connection.execute(select(table.c.run_id).where(table.c.run_id == run_id).limit(1)).first()
            if has_rows:
                bulk.clear(database, table, run_id)
