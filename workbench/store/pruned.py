"""The rules that the analyst has pruned."""

from sqlalchemy import Connection, select

from workbench.store.tables.log import pruned_rules


def keys(connection: Connection, part: str) -> list[str]:
    query = select(pruned_rules.c.rule_key).where(pruned_rules.c.part == part)
    return list(connection.scalars(query.order_by(pruned_rules.c.rule_key)))
