"""Temporary tables, in which long queries work without taking the write lock."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from sqlalchemy import Column, Connection, MetaData, Table

from workbench.store.tables.columns import key
from workbench.store.tables.pairs import COMPUTED, pairs

_scratch = MetaData()


def temporary(name: str, *columns: Column[Any]) -> Table:
    return Table(f"scratch_{name}", _scratch, *columns, prefixes=["TEMPORARY"], sqlite_with_rowid=False)


scratch_pairs = temporary(
    "pairs", key("id"), *(Column(name, pairs.c[name].type) for name in ("old_id", "new_id", *COMPUTED))
)


@contextmanager
def created(connection: Connection, *tables: Table) -> Iterator[None]:
    for table in tables:
        table.create(connection)
    yield
    for table in tables:
        table.drop(connection)
