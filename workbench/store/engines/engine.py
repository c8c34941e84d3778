"""What the store asks of a kind of database."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Sequence
from pathlib import Path
from typing import Any

import sqlalchemy
from sqlalchemy import Connection, Table

PATIENCE = 60
"""Seconds to wait for the write lock."""

Rows = tuple[list[str], list[tuple[Any, ...]]]
"""Column names, and rows."""

ONLY_SELECT = "only SELECT statements are allowed"
LOCKED = f"has been locked by another program for {PATIENCE} seconds. Try again when it has finished"


class Engine(ABC):
    path: Path | None = None
    """Of a database that is a file."""

    turn_seconds = 2.0
    """How long one transaction of a bulk load should take."""

    gap_seconds = 0.0
    """After each such transaction, for a waiting reviewer."""

    def __init__(self, pool: sqlalchemy.Engine, *, name: str, place: str, location: str) -> None:
        self.pool = pool
        self.name = name
        self.place = place
        """For messages."""
        self.location = location
        """Opens it again. It may hold a password: never show or store it."""
        pool.update_execution_options(workbench_engine=self)

    @staticmethod
    def of(connection: Connection) -> "Engine":
        engine: Engine = connection.get_execution_options()["workbench_engine"]
        return engine

    # Transactions

    @abstractmethod
    def begin_read(self, connection: Connection) -> None:
        """It may fill scratch tables, and delays no writer."""

    @abstractmethod
    def begin_write(self, connection: Connection) -> None:
        """Alone among its kind, and on disk once committed."""

    @abstractmethod
    def begin_turn(self, connection: Connection) -> None:
        """For rows that nobody else writes."""

    # Failures, given as the driver's own exception

    def is_lost(self, error: BaseException) -> bool:
        """Whether the connection broke, or could not be made."""
        return False

    @abstractmethod
    def cause(self, error: BaseException) -> str | None:
        """What to tell the user after the database's name, or None if it is a fault of this program's."""

    # Opening

    def begin_migration(self, connection: Connection) -> None:
        self.begin_write(connection)

    @abstractmethod
    def prepare(self, connection: Connection) -> None:
        """Check or adjust a database that is, or will be, ours. No transaction has begun."""

    def back_up(self, revision: str) -> None:  # noqa: B027 (a server's backups are its administrator's)
        """Before a migration."""

    # Rows

    @abstractmethod
    def insert(self, connection: Connection, table: Table, columns: dict[str, Sequence[Any]]) -> None:
        """One or more rows, by the driver's fastest way that stays within the transaction."""

    @abstractmethod
    def analyse(self, connection: Connection, tables: Collection[Table]) -> None:
        """Tell the query planner about tables, scratch ones included, that have been filled."""

    def open_scratch(self, connection: Connection, table: Table) -> None:
        table.create(connection)

    def close_scratch(self, connection: Connection, table: Table) -> None:
        table.drop(connection)

    # An analyst's own query, on a connection that is closed afterwards

    @abstractmethod
    def select(self, driver: Any, statement: str, limit: int | None) -> Rows:
        """Refuses whatever would write."""

    @abstractmethod
    def cancel(self, driver: Any) -> None:
        """From another thread."""


def fetched(cursor: Any, limit: int | None) -> Rows:
    rows = cursor.fetchall() if limit is None else cursor.fetchmany(min(limit, 2**31 - 1)) if limit else []
    return [column[0] for column in cursor.description], rows
