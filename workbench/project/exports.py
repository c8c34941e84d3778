"""Calls that hand data to other programs, and take verdicts back."""

from pathlib import Path
from typing import IO, TYPE_CHECKING, Any

from workbench.project.pairs import PairCalls
from workbench.store.pairs import View

if TYPE_CHECKING:
    from workbench.export.curated import Exported
    from workbench.review.importing import Plan

ACCEPTED = View(status="accepted")
SUFFIXES = {"csv": ".csv", "xlsx": ".xlsx", "jsonl": ".jsonl", "solr": ".txt", "skos": ".ttl"}
"""The formats that `export` writes, with the usual ending of a file's name."""


class ExportCalls(PairCalls):
    def export(
        self,
        style: str,
        target: str | Path | IO[str],
        view: View = ACCEPTED,
        *,
        replace: bool = False,
        base: str | None = None,
    ) -> "Exported":
        """Write the pairs to a file or a stream. The base is what the IRIs of SKOS concepts start with."""
        from workbench.export.curated import to_file

        return to_file(self.database, style, target, view, replace=replace, base=base)

    def export_csv(self, target: str | Path | IO[str], view: View = ACCEPTED, *, replace: bool = False) -> int:
        """`export` as CSV, returning the number of pairs."""
        return self.export("csv", target, view, replace=replace).count

    def export_table(self, url: str, table: str, view: View = ACCEPTED, *, replace: bool = False) -> "Exported":
        """Write the pairs into a table of the database at that SQLAlchemy URL."""
        from workbench.export.curated import to_table

        return to_table(self.database, url, table, view, replace=replace)

    def export_listing(
        self, name: str, target: str | Path | IO[str], style: str = "csv", *, replace: bool = False
    ) -> "Exported":
        """Write one of `export.listings.LISTINGS`, such as the log, as csv, jsonl or xlsx."""
        from workbench.export.curated import listing_to_file

        return listing_to_file(self.database, name, style, target, replace=replace)

    def plan_import(self, file: str | Path, *, status: str = "accepted", settle: bool = False) -> "Plan":
        """What importing an export, a log or a two-column list would change. A list's pairs get the status."""
        from workbench.export.reading import records
        from workbench.review.importing import plan

        read = records(Path(file).expanduser())
        return plan(self.database, self.reviewer, str(file), *read, status=status, settle=settle)

    def apply_import(self, plan: "Plan") -> str:
        """Make the planned changes as one step, and return its summary."""
        from workbench.review.importing import apply

        return apply(self.database, self.reviewer, plan)

    def sql(self, statement: str, *, limit: int | None = None) -> tuple[list[str], list[tuple[Any, ...]]]:
        """The columns and rows of a query, which cannot write."""
        from workbench.store.console import query

        return query(self.database, statement, limit)
