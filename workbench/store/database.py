"""Opening a database, and its transactions."""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import wraps
from pathlib import Path
from typing import ParamSpec, TypeVar

from sqlalchemy import Connection, Table, exc

from workbench.errors import WorkbenchError
from workbench.store.engines import engine_at
from workbench.store.engines.address import PASSWORD, first_line, password_advice
from workbench.store.upgrading import upgrade

__all__ = ["IN_DOUBT", "PAUSES", "Connection", "Database", "LostConnectionError", "retried"]

P = ParamSpec("P")
R = TypeVar("R")

PAUSES = (0, 0.25, 0.5, 1, 2, 4)
"""Seconds between attempts to reach a server again. Together they outlast a restart."""

IN_DOUBT = "The last change may have been saved: look before you repeat it."


class LostConnectionError(WorkbenchError):
    """The server has undone the transaction, unless it was being committed."""

    in_doubt = False


def retried(transaction: Callable[P, R]) -> Callable[P, R]:
    """For a function that is one transaction: it is run once more if the first surely did not take effect."""

    @wraps(transaction)
    def attempt(*arguments: P.args, **options: P.kwargs) -> R:
        try:
            return transaction(*arguments, **options)
        except LostConnectionError as error:
            if error.in_doubt:
                raise
        return transaction(*arguments, **options)

    return attempt


class Database:
    """A SQLite file or a schema on a server, created or upgraded on opening."""

    def __init__(self, location: str | Path, *, password_variable: str = PASSWORD) -> None:
        self.engine = engine_at(location, password_variable)
        self.path = self.engine.path
        self.unanalysed: set[Table] = set()
        """The tables that were loaded since the query planner was last told."""
        self.pauses: Sequence[float] = PAUSES
        self._password_variable = password_variable
        self._was_up = False
        try:
            upgrade(self)
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        self.engine.pool.dispose()

    @contextmanager
    def read(self) -> Iterator[Connection]:
        """One snapshot, except on Oracle. It delays no writer, and may fill scratch tables."""
        with self.connected(self.engine.begin_read) as connection:
            yield connection

    @contextmanager
    def write(self, begin: Callable[[Connection], None] | None = None) -> Iterator[Connection]:
        """One transaction, which holds the only write lock: keep it short."""
        with self.connected(begin or self.engine.begin_write) as connection:
            yield connection
            try:
                with self.explained():
                    connection.commit()
            except LostConnectionError as error:
                error.in_doubt = True
                error.args = (f"{error} {IN_DOUBT}",)
                raise

    @contextmanager
    def connected(self, begin: Callable[[Connection], None]) -> Iterator[Connection]:
        """A connection on which `begin` has worked. A server that was up a moment ago is waited for."""
        with self.explained(), self._begun(begin) as connection:
            try:
                yield connection
            except KeyboardInterrupt:
                connection.invalidate()  # The driver may be midway through a statement, and then cannot roll back.
                raise

    @contextmanager
    def explained(self) -> Iterator[None]:
        """Turns the driver's failures into messages."""
        engine = self.engine
        try:
            yield
        except (exc.DBAPIError, engine.pool.dialect.loaded_dbapi.Error) as error:
            original = getattr(error, "orig", error)
            advice = password_advice(original, self._password_variable)
            if engine.is_lost(original):
                what = "The connection to {} was lost" if self._was_up else "Cannot connect to {}"
                raise LostConnectionError(f"{what.format(engine.place)}: {first_line(original)}.{advice}") from error
            if cause := engine.cause(original):
                raise WorkbenchError(f"{engine.place} {cause}.{advice}") from error
            raise

    def _begun(self, begin: Callable[[Connection], None]) -> Connection:
        pauses = list(self.pauses) if self._was_up else []
        while True:
            try:
                with self.explained(), ExitStack() as failing:
                    connection = failing.enter_context(self.engine.pool.connect())
                    begin(connection)
                    failing.pop_all()
            except LostConnectionError:
                if not pauses:
                    self._was_up = False  # While it stays down, say so at once.
                    raise
                time.sleep(pauses.pop(0))
            else:
                self._was_up = True
                return connection
