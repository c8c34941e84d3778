"""Calls on the archive."""

from pathlib import Path
from typing import Any

from workbench.archive.account import Account
from workbench.archive.options import Options
from workbench.progress import Progress, silent
from workbench.project.base import Base
from workbench.store import accounts, documents


class ArchiveCalls(Base):
    def ingest(
        self,
        *paths: str | Path,
        dry_run: bool = False,
        prune: bool = False,
        progress: Progress = silent,
        **options: Any,
    ) -> Account:
        """Add the documents in these folders, tars, zips and files: what is new, and what has changed.

        The options are those of `workbench.archive.options.Options`. With `prune`, documents that the paths no longer
        hold are removed.
        """
        from workbench.runs.ingest import ingest

        found = [Path(path).expanduser() for path in paths]
        return ingest(self.database, found, Options(**options), dry_run=dry_run, prune=prune, progress=progress)

    def account(self) -> Account:
        """Of the last ingest."""
        return Account(accounts.load(self.database))

    def documents(self, *, undated: bool = False, limit: int | None = None) -> list[dict[str, Any]]:
        return documents.listing(self.database, undated=undated, limit=limit)

    def dates(self) -> list[str | None]:
        """Of every document."""
        return documents.dates(self.database)

    def remove_documents(self, *names: str, dry_run: bool = False) -> list[str]:
        """By name, file, folder or pattern. Returns the names of those removed."""
        from workbench.runs import amending

        return amending.remove(self.database, names, dry_run=dry_run)

    def redate_documents(self, date: str | None, *names: str) -> tuple[str | None, list[str]]:
        """Returns the date as it was read, and the names of the documents that now have it."""
        from workbench.runs import amending

        return amending.redate(self.database, date, names)
