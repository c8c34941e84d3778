"""The runs that a database holds."""

from typing import Any

import msgspec

from workbench.store import documents, runs
from workbench.store.database import Database


def is_listed(run: runs.Run) -> bool:
    return run.part != runs.INDEX and run.status != "deleted"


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


def is_stale(database: Database, part: str) -> bool:
    """Whether the archive has changed since the part's current run."""
    with database.read() as connection:
        run = runs.current(connection, part)
        return run is not None and run.archive_revision != documents.revision(connection)
