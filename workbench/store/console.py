"""An analyst's own query, which may read anything and change nothing."""

import sqlite3
from collections.abc import Callable
from typing import Any

from sqlalchemy import exc

from workbench.errors import WorkbenchError
from workbench.store.database import Database
from workbench.store.tables import metadata

_READING = (sqlite3.SQLITE_SELECT, sqlite3.SQLITE_READ, sqlite3.SQLITE_FUNCTION, sqlite3.SQLITE_RECURSIVE)


def schema() -> dict[str, dict[str, str]]:
    """Each table's columns, with their types."""
    return {
        name: {column.name: str(column.type).partition("(")[0].lower() for column in table.c}
        for name, table in sorted(metadata.tables.items())
    }


def query(
    database: Database, statement: str, limit: int | None = None, interrupted: Callable[[], bool] = lambda: False
) -> tuple[list[str], list[tuple[Any, ...]]]:
    """The column names and the rows of one SELECT statement. It is asked often whether it is interrupted."""
    with database.read() as connection:
        driver = connection.connection.driver_connection
        assert isinstance(driver, sqlite3.Connection)
        driver.set_authorizer(lambda action, *_: sqlite3.SQLITE_OK if action in _READING else sqlite3.SQLITE_DENY)
        # Python sees Ctrl-C only when it runs, and the exception that it then raises here stops the query.
        driver.set_progress_handler(interrupted, 100_000)
        try:
            result = connection.exec_driver_sql(statement)
            if not result.returns_rows:
                raise WorkbenchError("The query is empty.")
            rows = result.fetchall() if limit is None else result.fetchmany(limit) if limit else []
            return list(result.keys()), [tuple(row) for row in rows]
        except exc.DBAPIError as error:
            code = getattr(error.orig, "sqlite_errorcode", None)
            if code == sqlite3.SQLITE_INTERRUPT:
                raise (WorkbenchError("The query was interrupted.") if interrupted() else KeyboardInterrupt) from error
            cause = "only SELECT statements are allowed" if code == sqlite3.SQLITE_AUTH else str(error.orig).rstrip(".")
            raise WorkbenchError(f"The query failed: {cause}.") from error
        finally:
            driver.set_authorizer(None)
            driver.set_progress_handler(None, 0)
