"""An analyst's own query, which may read anything and change nothing."""

import sqlite3
from typing import Any

from sqlalchemy import exc

from workbench.errors import WorkbenchError
from workbench.store.database import Database

_READING = (sqlite3.SQLITE_SELECT, sqlite3.SQLITE_READ, sqlite3.SQLITE_FUNCTION, sqlite3.SQLITE_RECURSIVE)


def query(database: Database, statement: str, limit: int | None = None) -> tuple[list[str], list[tuple[Any, ...]]]:
    """The column names and the rows of one SELECT statement."""
    with database.read() as connection:
        driver = connection.connection.driver_connection
        assert isinstance(driver, sqlite3.Connection)
        driver.set_authorizer(lambda action, *_: sqlite3.SQLITE_OK if action in _READING else sqlite3.SQLITE_DENY)
        # Python sees Ctrl-C only when it runs, and the exception that it then raises here stops the query.
        driver.set_progress_handler(lambda: 0, 100_000)
        try:
            result = connection.exec_driver_sql(statement)
            if not result.returns_rows:
                raise WorkbenchError("The query is empty.")
            rows = result.fetchall() if limit is None else result.fetchmany(limit) if limit else []
            return list(result.keys()), [tuple(row) for row in rows]
        except exc.DBAPIError as error:
            code = getattr(error.orig, "sqlite_errorcode", None)
            if code == sqlite3.SQLITE_INTERRUPT:
                raise KeyboardInterrupt from error
            cause = "only SELECT statements are allowed" if code == sqlite3.SQLITE_AUTH else str(error.orig).rstrip(".")
            raise WorkbenchError(f"The query failed: {cause}.") from error
        finally:
            driver.set_authorizer(None)
            driver.set_progress_handler(None, 0)
