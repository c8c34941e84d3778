"""Calls for a face that stays open: lists that hold still, documents, and queries that can be interrupted."""

from collections.abc import Callable, Hashable
from functools import cached_property
from typing import TYPE_CHECKING, Any

from workbench.project.base import Base
from workbench.runs import history
from workbench.store import console, documents, pruned, usage
from workbench.store.pairs import View

if TYPE_CHECKING:
    from workbench.review.evidence import Evidence
    from workbench.store.held_list import HeldList


class BrowsingCalls(Base):
    @cached_property
    def _counted(self) -> dict[Hashable, int]:
        return {}

    def hold_pairs(self, view: View) -> "HeldList":
        """The ranked list, which keeps its order whatever happens, until it is closed."""
        from workbench.store.held_list import HeldList

        return HeldList(self.database, view, self._counted)

    def uses(self, one: str, other: str, *, lines: int = 3) -> "Evidence":
        """`evidence` without the signals, which take a while for a pair that is not proposed."""
        from workbench.review.evidence import evidence

        return evidence(self._current(), one, other, lines=lines, signals=False)

    def pruned_keys(self, part: str) -> list[str]:
        """Of the pruned rules of the part `rules` or `passages`."""
        with self.database.read() as connection:
            return pruned.keys(connection, part)

    def fingerprint(self) -> Hashable:
        """Changes when the runs or the archive do."""
        return history.fingerprint(self.database)

    def count_documents(self) -> int:
        return documents.count(self.database)

    def first_passage(self, document_id: int) -> int:
        with self.database.read() as connection:
            return usage.first_passage(connection, document_id)

    def document_around(self, passage_id: int, *, reach: int = 300) -> usage.Document:
        """The passage's document, with up to that many passages on either side."""
        with self.database.read() as connection:
            return usage.document(connection, passage_id, reach)

    def tables(self) -> dict[str, dict[str, str]]:
        """Each table's columns, with their types."""
        return console.schema()

    def sql_until(
        self, interrupted: Callable[[], bool], statement: str, *, limit: int | None = None
    ) -> tuple[list[str], list[tuple[Any, ...]]]:
        """`sql`, for a thread that is told when to give up."""
        return console.query(self.database, statement, limit, interrupted)
