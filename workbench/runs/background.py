"""Ingesting and mining in a process of their own, which outlives the terminal that asked for them.

The two processes share nothing but the database. A job is a run whose settings say what to do; its progress, its
outcome and a request to cancel it pass through its row.
"""

import os
import subprocess
import sys
from dataclasses import dataclass, replace
from pathlib import Path
from threading import Thread
from typing import Any

import msgspec

from workbench.archive.account import PROBLEMS
from workbench.archive.options import Options
from workbench.errors import WorkbenchError
from workbench.progress import silent
from workbench.runs.history import activity, history
from workbench.runs.lifecycle import carried_out, tidy
from workbench.settings import Settings
from workbench.store import documents, runs
from workbench.store.database import PAUSES, Database

_LOCATION = "SITAC_JOB_DB"
"""A URL may hold a password, and any user can read a command line."""

_PAUSES = (*PAUSES, *[4] * 58)
"""Nobody sits waiting, so a server gets four minutes to come back: a little less than `runs.SILENCE`."""


@dataclass(frozen=True)
class Job:
    paths: list[str]
    """To ingest first."""
    reading: dict[str, Any]
    """The options for ingesting them."""
    parts: list[str]
    settings: Settings
    cluster: str | None = None
    """The Dask scheduler to mine on."""


def start(database: Database, job: Job) -> None:
    """Record the job and start its process, without waiting for it."""
    if (last := activity(database)) and last.status == "running":
        raise WorkbenchError("A run is under way. Wait for it, or cancel it.")
    Options(**job.reading)  # A bad option is refused here, where it can be put right.
    job = replace(job, paths=[str(Path(path).expanduser().absolute()) for path in job.paths])
    for path in job.paths:
        if not Path(path).exists():
            raise WorkbenchError(f"{path} does not exist.")
    with database.read() as connection:
        revision = documents.revision(connection)
    job_id = runs.start(database, runs.JOB, msgspec.json.encode(job).decode(), revision)
    # A session of its own, so that no hang-up reaches it. -P keeps the working folder's files out of its imports.
    process = subprocess.Popen(
        [sys.executable, "-P", "-m", __name__, str(job_id)],
        env=os.environ | {_LOCATION: database.engine.location},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
    )
    with database.write() as connection:
        runs.amend(connection, job_id, process_id=process.pid)
    Thread(target=process.wait, daemon=True).start()


def carry_out(database: Database, job_id: int) -> None:
    database.pauses = _PAUSES
    with carried_out(database, job_id, silent) as run:
        run.progress("Starting", 0, 0)
        from workbench.runs.ingest import ingest
        from workbench.runs.mining import mine

        job = msgspec.json.decode(next(each.settings for each in runs.every(database) if each.id == job_id), type=Job)
        said = []
        if job.paths:
            account = ingest(
                database, [Path(path) for path in job.paths], Options(**job.reading), progress=run.progress
            )
            counts = account.counts()
            named = (f"{counts[name]:,} {name}" for name in ("updated", "undated", *PROBLEMS) if counts[name])
            said += [
                ", ".join([f"{counts['added']:,} documents added", *named]),
                *(line.rstrip(".") for line in account.warnings),
            ]
            if account.barren:
                raise WorkbenchError(" ".join(account.barren))
        ids = mine(database, job.parts, job.settings, run.progress, job.cluster)
        said += [each["message"] for each in reversed(history(database)) if each["id"] in ids]
        run.summary = "; ".join(said)[:900] + "."
    tidy(database)


if __name__ == "__main__":
    os.nice(10)  # Reviewers come first.
    carry_out(Database(os.environ.pop(_LOCATION)), int(sys.argv[1]))
