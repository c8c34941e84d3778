"""Calls on the archive."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

from workbench.progress import Progress, silent
from workbench.store import documents

if TYPE_CHECKING:
    from workbench.runs.ingest import Account

from workbench.project.base import Base


class ArchiveCalls(Base):
    def ingest(self, *paths: str | Path, pattern: str | None = None, progress: Progress = silent) -> "Account":
        """Add the text files in these folders, tars and zips: what is new, and what has changed."""
        from workbench.runs.ingest import ingest

        return ingest(self.database, [Path(path).expanduser() for path in paths], pattern=pattern, progress=progress)

    def documents(self, *, undated: bool = False, limit: int | None = None) -> list[dict[str, Any]]:
        return documents.listing(self.database, undated=undated, limit=limit)

    def dates(self) -> list[str | None]:
        """Of every document."""
        return documents.dates(self.database)
