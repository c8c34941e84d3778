"""Calls that read association rules and their transactions. Each takes a run, by default the current one."""

from pathlib import Path
from typing import IO

from workbench.project.base import Base
from workbench.store import rules, transactions
from workbench.store.rules import NO_RULES, RULE_SORTS, ConceptRule, RuleSet, RuleView
from workbench.store.transactions import Transaction

__all__ = ["NO_RULES", "RULE_SORTS", "ConceptRule", "RuleCalls", "RuleSet", "RuleView", "Transaction"]

EVERY_RULE = RuleView()


class RuleCalls(Base):
    def rule_set(self, run: int | None = None) -> RuleSet | None:
        """The kind of a run's rules and their thresholds, or None if no rules have been mined."""
        with self.database.read() as connection:
            return rules.rule_set(connection, run)

    def concept_rules(
        self, view: RuleView = EVERY_RULE, *, offset: int = 0, limit: int | None = None, run: int | None = None
    ) -> list[ConceptRule]:
        with self.database.read() as connection:
            mined = rules.rule_set(connection, run)
            return rules.page(connection, mined, view, offset, limit) if mined else []

    def count_concept_rules(self, view: RuleView = EVERY_RULE, *, run: int | None = None) -> int:
        with self.database.read() as connection:
            mined = rules.rule_set(connection, run)
            return rules.count(connection, mined, view) if mined else 0

    def transactions(
        self,
        kind: str | None = None,
        *,
        text: str = "",
        offset: int = 0,
        limit: int | None = None,
        run: int | None = None,
    ) -> list[Transaction]:
        """Of the kind `concept`, `document` or `document-concept`; by default, those that the rules come from."""
        with self.database.read() as connection:
            mined = rules.rule_set(connection, run)
            return transactions.page(connection, mined, kind, text, offset, limit) if mined else []

    def count_transactions(self, kind: str | None = None, *, text: str = "", run: int | None = None) -> int:
        with self.database.read() as connection:
            mined = rules.rule_set(connection, run)
            return transactions.count(connection, mined, kind, text) if mined else 0

    def export_arff(
        self, target: str | Path | IO[str], *, items: str = "frequent", run: int | None = None, replace: bool = False
    ) -> RuleSet:
        """Write the transactions that the rules come from, with the items that are `frequent`, in `rules`, or `all`."""
        from workbench.export.arff import export_arff

        return export_arff(self.database, target, items, run, replace=replace)
