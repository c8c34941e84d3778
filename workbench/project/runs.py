"""Calls that start, list and delete runs."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from workbench.progress import Progress, silent
from workbench.project.base import Base
from workbench.runs import history
from workbench.settings import Settings

if TYPE_CHECKING:
    from workbench.runs.comparison import Comparison


class RunCalls(Base):
    def mine(
        self, *parts: str, settings: Settings | None = None, cluster: str | None = None, progress: Progress = silent
    ) -> list[dict[str, Any]]:
        """Run those parts, or all that the archive allows, here or on a Dask `cluster`. Returns their runs."""
        from workbench.runs.mining import mine

        ids = mine(self.database, parts, settings or Settings(), progress, cluster)
        return [run for run in reversed(self.runs()) if run["id"] in ids]

    def start_job(
        self,
        *parts: str,
        settings: Settings | None = None,
        paths: Sequence[str | Path] = (),
        cluster: str | None = None,
        **reading: Any,
    ) -> None:
        """Ingest the paths, with `ingest`'s options, and then mine, in a process that outlives this one."""
        from workbench.runs.background import Job, start

        start(self.database, Job(list(map(str, paths)), reading, list(parts), settings or Settings(), cluster))

    def activity(self) -> history.Activity | None:
        """What is running, or else how the last job ended."""
        return history.activity(self.database)

    def cancel(self) -> None:
        """Ask all that is running to stop."""
        from workbench.runs.lifecycle import cancel

        cancel(self.database, self.reviewer)

    def compare_runs(
        self, before: int | None = None, after: int | None = None, *, limit: int | None = None
    ) -> "Comparison":
        """What changed between two runs of a part: by default, the current pairs and those before them."""
        from workbench.runs.comparison import compare

        return compare(self.database, before, after, limit)

    def runs(self) -> list[dict[str, Any]]:
        return history.history(self.database)

    def is_stale(self, part: str = "pairs") -> bool:
        """Whether the archive has changed since the part was mined."""
        return history.is_stale(self.database, part)

    def delete_run(self, run_id: int) -> None:
        from workbench.runs.lifecycle import delete

        delete(self.database, run_id)
