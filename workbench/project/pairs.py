"""Calls that read pairs."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from workbench.errors import UnknownTermError
from workbench.progress import Progress, silent
from workbench.store import names, pairs
from workbench.store.pairs import Pair, View

if TYPE_CHECKING:
    from workbench.review.evaluation import Outcome
    from workbench.review.evidence import Evidence
    from workbench.review.lookup import Counterpart

from workbench.project.base import Base

EVERYTHING = View()


@dataclass
class Lookup:
    counterparts: list["Counterpart"] = field(default_factory=list)
    unknown: list[UnknownTermError] = field(default_factory=list)


class PairCalls(Base):
    def pairs(self, view: View = EVERYTHING, *, offset: int = 0, limit: int | None = None) -> list[Pair]:
        """The ranked list, or a page of it."""
        run_id = self.current_run()
        with self.database.read() as connection:
            return pairs.page(connection, run_id, view, offset, limit)

    def count_pairs(self, view: View = EVERYTHING) -> int:
        run_id = self.current_run()
        with self.database.read() as connection:
            return pairs.count(connection, run_id, view)

    def pair(self, old: str, new: str) -> Pair | None:
        """The pair with these labels, if it is proposed or has a verdict."""
        run_id = self.current_run()
        with self.database.read() as connection:
            return pairs.one(connection, run_id, old, new)

    def count_verdicts(self) -> dict[str, int]:
        with self.database.read() as connection:
            return pairs.status_counts(connection)

    def label(self, term: str, progress: Progress = silent) -> str:
        """The label of the concept that a typed term means."""
        from workbench.runs.naming import label

        return label(self.database, term, progress)

    def lookup(self, *terms: str, earlier: bool = False, limit: int = 10) -> Lookup:
        """The best later names, or earlier ones, for each term that is a concept."""
        from workbench.review.lookup import look_up

        current, found, concepts = self._current(), Lookup(), []
        with self.database.read() as connection:
            for term in terms:
                try:
                    concepts.append(names.require(connection, current.index_id, term).id)
                except UnknownTermError as error:
                    found.unknown.append(error)
        found.counterparts = [row for rows in look_up(current, concepts, earlier=earlier, limit=limit) for row in rows]
        return found

    def evidence(self, old: str, new: str, *, lines: int = 3) -> "Evidence":
        from workbench.review.evidence import evidence

        return evidence(self._current(), old, new, lines=lines)

    def evaluate(self, gold: str | Path, *, top: int = 500) -> tuple[dict[str, float], list["Outcome"]]:
        """The measures over a file of known changes, and the outcome for each."""
        from workbench.review.evaluation import outcomes, summary

        found = outcomes(self._current(), Path(gold), top=top)
        return summary(found, top=top), found
