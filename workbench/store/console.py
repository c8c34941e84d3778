"""An analyst's own query, which may read anything and change nothing."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from decimal import Decimal
from typing import Any

from sqlalchemy import exc

from workbench.errors import WorkbenchError
from workbench.store.database import Database
from workbench.store.engines.address import first_line
from workbench.store.engines.engine import Rows
from workbench.store.tables import metadata


def schema() -> dict[str, dict[str, str]]:
    """Each table's columns, with their types."""
    return {
        name: {column.name: str(column.type).partition("(")[0].lower() for column in table.c}
        for name, table in sorted(metadata.tables.items())
    }


def query(
    database: Database, statement: str, limit: int | None = None, interrupted: Callable[[], bool] = lambda: False
) -> Rows:
    """The column names and the rows of one SELECT statement. It is asked often whether it is interrupted."""
    if not statement.strip("; \t\r\n"):
        raise WorkbenchError("The query is empty.")
    engine = database.engine
    # In a thread, so that this one stays free to see Ctrl-C.
    with database.read() as connection, ThreadPoolExecutor(1) as thread:
        connection.rollback()
        driver = connection.connection.driver_connection
        answer = thread.submit(engine.select, driver, statement, limit)
        try:
            while not wait([answer], 0.05).done:
                if interrupted():
                    raise WorkbenchError("The query was interrupted.")
            names, rows = answer.result()
        except (exc.InvalidRequestError, ValueError, engine.pool.dialect.loaded_dbapi.Error) as error:
            raise WorkbenchError(f"The query failed: {first_line(error)}.") from error
        finally:
            while not answer.done():
                engine.cancel(driver)
                wait([answer], 0.1)
            connection.invalidate()  # Whatever the query set or locked ends with its connection.
    return names, [tuple(map(_plain, row)) for row in rows]


def _plain(value: Any) -> Any:
    """As SQLite would give it."""
    if isinstance(value, Decimal):
        return int(value) if value.is_finite() and value == value.to_integral_value() else float(value)
    return value if value is None or isinstance(value, int | float | str | bytes) else str(value)
