"""Reading a run's transactions."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Column, ColumnElement, Connection, Table, and_, func, select

from workbench.errors import WorkbenchError
from workbench.store import bulk
from workbench.store.pairs import check_choice
from workbench.store.rules import RuleSet
from workbench.store.tables import rules as tables
from workbench.store.tables.archive import documents

# What a transaction of each kind belongs to, what it holds, and the name of a thing that it holds.
_KINDS: dict[str, tuple[Table, Table, Column[Any]]] = {
    "concept": (tables.rule_documents, tables.concept_transactions, tables.items.c.label),
    "document": (tables.rule_queries, tables.document_transactions, tables.rule_documents.c.name),
    "document-concept": (tables.rule_queries, tables.document_concept_transactions, tables.items.c.name),
}
TRANSACTION_KINDS = tuple(_KINDS)
ITEM_CHOICES = ("frequent", "rules", "all")


@dataclass(frozen=True)
class Transaction:
    id: int
    name: str
    """Of its document, or its query."""
    size: int
    items: list[str]


def document_names(connection: Connection) -> dict[int, str]:
    return {row.id: row.name for row in connection.execute(select(documents.c.id, documents.c.name))}


def _kind(mined: RuleSet, kind: str | None) -> tuple[Table, Table, Column[Any]]:
    """By default, the kind that the rules were mined from."""
    check_choice("kind of transaction", kind, TRANSACTION_KINDS)
    if mined.kind == "temporal":
        return _KINDS[kind or "document-concept"]
    if kind not in (None, "concept"):
        raise WorkbenchError(f"Run {mined.run_id} mined concept rules, which use no queries. List `concept` instead.")
    return _KINDS["concept"]


def _shown(owners: Table, run_id: int, text: str) -> list[ColumnElement[bool]]:
    return [owners.c.run_id == run_id, *([owners.c.name.icontains(text, autoescape=True)] if text else [])]


def page(
    connection: Connection, mined: RuleSet, kind: str | None, text: str = "", offset: int = 0, limit: int | None = None
) -> list[Transaction]:
    owners, held, name = _kind(mined, kind)
    run, owner, member = held.c
    query = select(owners.c.id, owners.c.name).where(*_shown(owners, mined.run_id, text)).order_by(owners.c.id)
    rows = connection.execute(query.offset(offset).limit(limit)).all()
    named = select(owner, name).join_from(held, name.table, and_(name.table.c.run_id == run, name.table.c.id == member))
    members = defaultdict(list)
    for batch in bulk.batches([row.id for row in rows]):
        for at, item in connection.execute(named.where(run == mined.run_id, owner.in_(batch)).order_by(owner, member)):
            members[at].append(item)
    return [Transaction(row.id, row.name, len(members[row.id]), members[row.id]) for row in rows]


def count(connection: Connection, mined: RuleSet, kind: str | None, text: str = "") -> int:
    owners = _kind(mined, kind)[0]
    query = select(func.count()).select_from(owners).where(*_shown(owners, mined.run_id, text))
    return connection.execute(query).scalar_one()


def item_names(connection: Connection, mined: RuleSet, which: str) -> list[str]:
    """Of the items that reach the run's support, of those in its rules, or of all."""
    check_choice("choice of items", which, ITEM_CHOICES)
    items, used = tables.items.c, tables.rule_items.c
    wanted = {
        "frequent": items.transaction_count >= mined.min_count,
        "rules": items.id.in_(select(used.item_id).where(used.run_id == mined.run_id)),
        "all": items.transaction_count > 0,
    }
    return list(
        connection.scalars(select(items.name).where(items.run_id == mined.run_id, wanted[which]).order_by(items.id))
    )
