"""Calls that add to the analyst's log. Each change is one step, saved at once, and returns its summary."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from workbench.project.pairs import PairCalls
from workbench.review import journal, pruning, state, verdicts
from workbench.store import log
from workbench.store.pairs import Pair


class CurationCalls(PairCalls):
    def find_pair(self, old: str, new: str, *, as_typed: bool = False) -> Pair:
        """The pair that two typed names mean, listed or not. They must be concepts, unless taken as typed."""
        from workbench.runs.naming import label

        # A listed pair needs no concepts: they may have left the archive.
        if listed := self.pair(old, new):
            return listed
        old, new = (label(self.database, name, as_typed=as_typed) for name in (old, new))
        return self.pair(old, new) or verdicts.unlisted(old, new)

    def judge(self, old: str, new: str, status: str | None, *, as_typed: bool = False, **changes: Any) -> str:
        """`curate`, for one pair given by its names."""
        return self.curate([self.find_pair(old, new, as_typed=as_typed)], status, **changes)

    def curate(self, pairs: Sequence[Pair], status: str | None = None, *, settle: bool = False, **changes: Any) -> str:
        """Mark pairs accepted, rejected, unsure or unreviewed, change their attributes, or both.

        The attributes are `kind`, `importance`, `note`, `handed_over`, `valid_from`, `valid_to`, `chains` and
        `hand_merit`; None takes one back to its default. Settling sets other reviewers' verdicts aside.
        """
        return verdicts.curate(self.database, self.reviewer, pairs, status, settle=settle, **changes)

    def supersede(self, pair: Pair, old: str, new: str) -> str:
        """Reject the pair and accept another: the same names swapped, or another counterpart."""
        return verdicts.supersede(self.database, self.reviewer, pair, self.find_pair(old, new, as_typed=True))

    def move_past(self, pair: Pair, neighbour: Pair) -> str:
        """Exchange two pairs' places in the ranking."""
        return verdicts.move_past(self.database, self.reviewer, pair, neighbour)

    def verdicts(self, pair: Pair) -> dict[str, str]:
        """Each reviewer's verdict on the pair."""
        return verdicts.by_reviewer(self.database, pair.old, pair.new)

    def stop(self, *terms: str, file: str | Path | None = None, stopped: bool = True) -> str:
        """Keep concepts out of unreviewed pairs, look-ups and rules, or let them back in."""
        from workbench.archive.sheets import read_rows
        from workbench.runs.naming import label

        listed = (
            [cell for _, row in read_rows(Path(file)) if not row[0].startswith("#") for cell in row] if file else []
        )
        labels = [label(self.database, term, as_typed=True) for term in (*terms, *listed) if term]
        return pruning.stop(self.database, self.reviewer, labels, stopped=stopped)

    def stop_concepts(self) -> list[str]:
        with self.database.read() as connection:
            return log.stopped(connection)

    def prune_rules(self, part: str, keys: Sequence[str], *, pruned: bool = True) -> str:
        """Hide rules of the part `rules` or `passages` by their keys, or restore them."""
        return pruning.prune(self.database, self.reviewer, part, keys, pruned=pruned)

    def rule_part(self, keys: Sequence[str]) -> str:
        """The part, `rules` or `passages`, whose current run has rules with all these keys."""
        return pruning.part_of(self.database, keys)

    def undo(self) -> str:
        return journal.undo(self.database, self.reviewer)

    def redo(self) -> str:
        return journal.redo(self.database, self.reviewer)

    def history(self, *, offset: int = 0, limit: int | None = None) -> list[dict[str, Any]]:
        """Every reviewer's steps, the newest first."""
        with self.database.read() as connection:
            return log.history(connection, offset, limit)

    def count_steps(self) -> int:
        with self.database.read() as connection:
            return log.count_steps(connection)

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
