"""Pruning by domain knowledge: stop-concepts, and rules that are not worth reading."""

from collections.abc import Sequence

from workbench.errors import WorkbenchError
from workbench.review import journal
from workbench.review.state import CONCEPT, RULE
from workbench.review.verdicts import LONGEST_NAME
from workbench.store.database import Database
from workbench.store.log import Entry
from workbench.store.rule_keys import parts_of


def stop(database: Database, reviewer: str, labels: Sequence[str], *, stopped: bool = True) -> str:
    """Keep concepts out of unreviewed pairs, look-ups and rules, or let them back in."""
    if not labels or not all(0 < len(label) <= LONGEST_NAME for label in labels):
        raise WorkbenchError(f"Name at least one concept, each in 1 to {LONGEST_NAME} characters.")
    entries = [Entry(CONCEPT, label, None, "stopped", "yes" if stopped else None) for label in labels]
    which = labels[0] if len(labels) == 1 else f"{len(labels):,} concepts"
    return journal.record(database, reviewer, f"{'Stopped' if stopped else 'Let back in'} {which}", entries)


def prune(database: Database, reviewer: str, part: str, keys: Sequence[str], *, pruned: bool = True) -> str:
    """Hide rules of the part `rules` or `passages`, by their keys, in this run and later ones; or restore them."""
    entries = [Entry(RULE, key, part, "pruned", "yes" if pruned else None) for key in keys]
    which = f"the rule {keys[0]}" if len(keys) == 1 else f"{len(keys):,} rules"
    return journal.record(database, reviewer, f"{'Pruned' if pruned else 'Restored'} {which}", entries)


def part_of(database: Database, keys: Sequence[str]) -> str:
    """The part whose current run has rules with all these keys."""
    with database.read() as connection:
        parts = parts_of(connection, keys)
    for key in keys:
        if key not in parts:
            raise WorkbenchError(f"There is no rule “{key}”. The CSV and JSON listings give each rule's key.")
    if len(set(parts.values())) != 1:
        raise WorkbenchError("Give the keys of concept rules or of passage rules, not of both.")
    return parts[keys[0]]
