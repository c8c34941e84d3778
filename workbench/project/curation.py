"""Calls that add to the analyst's log. Each change is one step, saved at once, and returns its summary."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

from workbench.review import journal, state, verdicts

if TYPE_CHECKING:
    pass

from workbench.project.base import Base


class CurationCalls(Base):
    def judge(
        self,
        old: str,
        new: str,
        status: str,
        *,
        kind: str | None = None,
        importance: int | None = None,
        note: str | None = None,
        as_typed: bool = False,
    ) -> str:
        """Mark a pair accepted, rejected or unsure. Names must be concepts, unless they are to be taken as typed."""
        from workbench.runs.naming import pair_labels

        old, new = pair_labels(self.database, old, new, as_typed=as_typed)
        return verdicts.judge(
            self.database, self.reviewer, old, new, status, kind=kind, importance=importance, note=note
        )

    def undo(self) -> str:
        return journal.undo(self.database, self.reviewer)

    def redo(self) -> str:
        return journal.redo(self.database, self.reviewer)

    def learn_weights(self) -> str:
        from workbench.review.learning import learn

        return learn(self.database, self.reviewer, self._current().run_id)

    def set_weight(self, signal: str, weight: float) -> str:
        from workbench.review.learning import set_weight

        return set_weight(self.database, self.reviewer, signal, weight)

    def reset_weights(self) -> str:
        from workbench.review.learning import reset

        return reset(self.database, self.reviewer)

    def add_glossary(self, file: str | Path) -> str:
        from workbench.review.glossary import add

        return add(self.database, self.reviewer, Path(file))

    def clear_glossary(self) -> str:
        from workbench.review.glossary import clear

        return clear(self.database, self.reviewer)

    def weights(self) -> list[dict[str, Any]]:
        from workbench.review.learning import listing

        return listing(self.database)

    def glossary(self) -> list[tuple[str, str]]:
        with self.database.read() as connection:
            return state.glossary(connection)
