"""Calls that hand data to other programs."""

from pathlib import Path
from typing import IO, TYPE_CHECKING, Any

from workbench.store.pairs import View

if TYPE_CHECKING:
    pass


from workbench.project.pairs import PairCalls

ACCEPTED = View(status="accepted")


class ExportCalls(PairCalls):
    def export_csv(self, target: str | Path | IO[str], view: View = ACCEPTED, *, replace: bool = False) -> int:
        """Write the pairs to a file or a stream, and return how many there were."""
        from workbench.export.files import opened
        from workbench.export.pairs import write_pairs

        rows = self.pairs(view)
        # Without a byte order mark, Excel reads UTF-8 as another encoding.
        with opened(target, self.database, replace=replace, encoding="utf-8-sig") as file:
            write_pairs(file, rows)
        return len(rows)

    def sql(self, statement: str, *, limit: int | None = None) -> tuple[list[str], list[tuple[Any, ...]]]:
        """The columns and rows of a query, which cannot write."""
        from workbench.store.console import query

        return query(self.database, statement, limit)
