"""The tables, beside the pairs, that `sitac export NAME` writes.

The command line reads this list as it starts, so each function imports what it needs.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from workbench.export.rows import Rows
    from workbench.store.database import Database


@dataclass(frozen=True)
class Listing:
    summary: str
    read: "Callable[[Database], Rows]"


def _log(database: "Database") -> "Rows":
    from workbench.export.rows import Rows
    from workbench.store import transcript

    return Rows(transcript.COLUMNS, transcript.rows(database))


def _mined(name: str) -> "Callable[[Database], Rows]":
    def read(database: "Database") -> "Rows":
        from workbench.export.rows import Rows
        from workbench.store import mined_tables

        return Rows(*getattr(mined_tables, name)(database))

    return read


LISTINGS = {
    "log": Listing("The analyst's whole log, with rejections and undone steps.", _log),
    "rules": Listing("The association rules between concepts.", _mined("concept_rules")),
    "passage-rules": Listing("The passage rules.", _mined("rules_of_passages")),
    "classes": Listing("The tolerance classes, a row for each two tolerant terms.", _mined("tolerance_classes")),
    "edges": Listing("Each passage's strongest similarity edges.", _mined("similarity_edges")),
}
