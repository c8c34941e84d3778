"""Working in scratch tables, whose rows only one connection sees, and which need no write lock."""

from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy import Connection, Table

from workbench.store.engines.engine import Engine


@contextmanager
def created(connection: Connection, *tables: Table) -> Iterator[None]:
    """After a failure, it is the end of the transaction that removes them."""
    engine = Engine.of(connection)
    for table in tables:
        engine.open_scratch(connection, table)
    yield
    for table in tables:
        engine.close_scratch(connection, table)


def filled(connection: Connection, *tables: Table) -> None:
    """Say so, or the query planner guesses their sizes, and may read a whole run to prepare for joining them."""
    Engine.of(connection).analyse(connection, tables)
