"""The runs that a database holds."""

from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import Any

import msgspec

from workbench.store import documents, runs
from workbench.store.database import Database

ABANDONED = "Its process ended before it was complete. It may have been killed, run out of memory or lost the database."


@dataclass(frozen=True)
class Reached:
    """How far a run has come."""

    stage: str = "Starting"
    done: int = 0
    total: int = 0
    seconds: dict[str, float] = field(default_factory=dict)
    """Of each stage so far."""


@dataclass(frozen=True)
class Activity:
    """Work that is going on, or the last that was done in the background."""

    id: int
    status: str
    seconds: float
    reached: Reached
    cancelled_by: str | None
    message: str | None


def is_listed(run: runs.Run) -> bool:
    return run.part not in (runs.INDEX, runs.JOB) and run.status != "deleted"


def activity(database: Database) -> Activity | None:
    """The outermost run that is going on, wherever it was started; or else the last job."""
    every = runs.every(database)
    underway = [run for run in reversed(every) if run.status == "running" and not run.abandoned]
    run = next(iter(underway or [run for run in every if run.part == runs.JOB]), None)
    if run is None:
        return None
    status, message = ("failed", ABANDONED) if run.abandoned else (run.status, run.message)
    seconds = (runs.now() - run.started_at).total_seconds() if status == "running" else run.seconds or 0
    reached = msgspec.json.decode(run.progress, type=Reached) if run.progress else Reached()
    return Activity(run.id, status, seconds, reached, run.cancelled_by, message)


def history(database: Database) -> list[dict[str, Any]]:
    """The newest first. A part's newest complete run is current; a run is stale once the archive has changed."""
    listed = [run for run in runs.every(database) if is_listed(run)]
    with database.read() as connection:
        revision = documents.revision(connection)
    current = {run.part: run.id for run in reversed(listed) if run.status == "complete"}
    return [
        {
            "id": run.id,
            "part": run.part,
            "status": "failed" if run.abandoned else run.status,
            "current": current.get(run.part) == run.id,
            "stale": run.archive_revision != revision,
            "started": f"{run.started_at:%Y-%m-%dT%H:%M:%SZ}",
            "seconds": None if run.seconds is None else round(run.seconds, 1),
            "message": run.message,
            "settings": msgspec.json.decode(run.settings),
            "stages": runs.stages(database, run.id),
        }
        for run in listed
    ]


def fingerprint(database: Database) -> Hashable:
    """Changes when the history or the archive does, and is quicker to read."""
    states = tuple((run.id, run.status, run.abandoned) for run in runs.every(database))
    with database.read() as connection:
        return documents.revision(connection), states


def is_stale(database: Database, part: str) -> bool:
    """Whether the archive has changed since the part's current run."""
    with database.read() as connection:
        run = runs.current(connection, part)
        return run is not None and run.archive_revision != documents.revision(connection)
