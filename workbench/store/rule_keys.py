"""A rule of either part is known by a key that does not depend on its run."""

from collections.abc import Sequence

from sqlalchemy import Connection, select

from workbench.store import bulk, runs
from workbench.store.tables.passages import passage_rules
from workbench.store.tables.rules import concept_rules

_TABLES = {"rules": concept_rules, "passages": passage_rules}


def parts_of(connection: Connection, keys: Sequence[str]) -> dict[str, str]:
    """By key, the part whose current run has a rule with it."""
    found: dict[str, str] = {}
    for part, table in _TABLES.items():
        if run := runs.current(connection, part):
            for batch in bulk.batches(keys):
                query = select(table.c.rule_key).where(table.c.run_id == run.id, table.c.rule_key.in_(batch))
                found |= dict.fromkeys(connection.scalars(query), part)
    return found
