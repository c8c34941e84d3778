"""Mining: one run for each part that is asked for, over one index."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from workbench import parallel
from workbench.dates import period_length
from workbench.errors import WorkbenchError
from workbench.progress import Progress, silent
from workbench.runs.cluster import Cluster
from workbench.runs.indexing import EMPTY
from workbench.runs.lifecycle import Underway, running, tidy
from workbench.runs.pairs import mine_pairs
from workbench.runs.passages import mine_passages
from workbench.runs.queries import query_lines
from workbench.runs.reading import Reading
from workbench.runs.rules import mine_rules
from workbench.settings import Settings
from workbench.store import documents
from workbench.store.database import Database


@dataclass(frozen=True)
class Part:
    mine: Callable[[Database, Underway, Reading, Settings], str]
    """Stores the run's rows, and says what it found."""
    needs_periods: bool
    also_reads: tuple[str, ...] = ()
    """Sections of the settings, beside its own and the index's."""


PARTS = {
    "pairs": Part(mine_pairs, needs_periods=True, also_reads=("rules",)),
    "rules": Part(mine_rules, needs_periods=False),
    "passages": Part(mine_passages, needs_periods=False),
}


def mine(
    database: Database,
    parts: Sequence[str],
    settings: Settings,
    progress: Progress = silent,
    cluster: str | None = None,
) -> list[int]:
    """Run those parts, or all that the archive allows, and return the ids of their runs.

    Shards go to the Dask scheduler at `cluster`, or else to local cores. That is no setting, for it changes no result.
    """
    for name in parts:
        if name not in PARTS:
            raise WorkbenchError(f"“{name}” is no part. Choose from: {', '.join(PARTS)}.")
    dates = documents.dates(database)
    if not dates:
        raise WorkbenchError(EMPTY)
    obstacle = _why_no_periods([date for date in dates if date], settings.index.period)
    allowed = [name for name, part in PARTS.items() if not (obstacle and part.needs_periods)]
    if obstacle and not (allowed and set(parts) <= set(allowed)):
        raise WorkbenchError(obstacle)

    if settings.rules.queries:
        query_lines(settings.rules.queries)  # A bad file is refused now, and not once the index has been built.
    tidy(database)
    if cluster:
        progress("Joining the cluster", 0, 0)
    with Cluster(cluster) if cluster else parallel.threads() as executor:
        progress("Loading the archive", 0, 0)
        reading, ids = Reading(database, settings.index, executor), []
        for name in [name for name in allowed if name in parts or not parts]:
            recorded = {section: getattr(settings, section) for section in ("index", name, *PARTS[name].also_reads)}
            with running(database, name, recorded, reading.revision, progress) as run:
                run.summary = PARTS[name].mine(database, run, reading, settings)
            ids.append(run.id)
    tidy(database)
    return ids


def _why_no_periods(dates: list[str], period: str) -> str | None:
    if not dates:
        return "No document has a date, so no change can be found. If file names hold dates, ingest with --pattern."
    length = period_length(dates, period)
    if length.number(min(dates)) != length.number(max(dates)):
        return None
    advice = "Add documents from another time." if min(dates) == max(dates) else "Choose a shorter --period."
    start = length.start(length.number(min(dates)))
    return f"All dated documents fall in one period ({start}), and a change needs two. {advice}"
