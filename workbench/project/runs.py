"""Calls that start, list and delete runs."""

from typing import TYPE_CHECKING, Any

from workbench.progress import Progress, silent
from workbench.runs import history
from workbench.settings import Settings

if TYPE_CHECKING:
    pass

from workbench.project.base import Base


class RunCalls(Base):
    def mine(self, *parts: str, settings: Settings | None = None, progress: Progress = silent) -> list[dict[str, Any]]:
        """Run those parts, or all that the archive allows. Returns their runs."""
        from workbench.runs.mining import mine

        ids = mine(self.database, parts, settings or Settings(), progress)
        return [run for run in reversed(self.runs()) if run["id"] in ids]

    def runs(self) -> list[dict[str, Any]]:
        return history.history(self.database)

    def is_stale(self, part: str = "pairs") -> bool:
        """Whether the archive has changed since the part was mined."""
        return history.is_stale(self.database, part)

    def delete_run(self, run_id: int) -> None:
        from workbench.runs.lifecycle import delete

        delete(self.database, run_id)
