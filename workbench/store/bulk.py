"""Loading and deleting many rows without keeping a reviewer waiting."""

import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import chain
from typing import Any

from sqlalchemy import Connection, Table, delete, select

from workbench.store.database import Database

Columns = dict[str, Any]
"""By name: a list, a NumPy array, or one value for every row."""

TRANSACTION_SECONDS = 0.02
GAP_SECONDS = 0.002

_STATEMENT_VALUES = 900


@contextmanager
def turn(database: Database) -> Iterator[Connection]:
    """A transaction of long work, followed by a gap in which a waiting reviewer gets the lock."""
    with database.write(durable=False) as connection:
        yield connection
    time.sleep(GAP_SECONDS)


def insert(connection: Connection, table: Table, columns: Columns) -> None:
    """Insert rows within the caller's transaction. Rows in key order load ten times as fast."""
    size = _size(columns)
    listed = [
        [column] * size if not _is_sequence(column) else column.tolist() if hasattr(column, "tolist") else column
        for column in columns.values()
    ]
    values = tuple(chain.from_iterable(zip(*listed, strict=True)))
    # Many rows to a statement, straight to the driver: nearly twenty times Core's speed with dictionaries.
    quote = connection.dialect.identifier_preparer.quote
    opening = f"INSERT INTO {quote(table.name)} ({', '.join(map(quote, columns))}) VALUES "
    row = f"({', '.join('?' * len(columns))})"
    step = _STATEMENT_VALUES // len(columns) * len(columns)
    whole = len(values) - len(values) % step
    for width, start, stop in ((step, 0, whole), (len(columns), whole, len(values))):
        if start < stop:
            statement = opening + ", ".join([row] * (width // len(columns)))
            connection.exec_driver_sql(statement, [values[at : at + width] for at in range(start, stop, width)])


def load(database: Database, table: Table, columns: Columns) -> None:
    """Insert a run's rows, in as many short transactions as it takes."""
    start, step = 0, 1
    while start < _size(columns):
        rows = slice(start, start + step)
        with turn(database) as connection:
            began = time.perf_counter()
            insert(connection, table, {name: c[rows] if _is_sequence(c) else c for name, c in columns.items()})
            seconds = time.perf_counter() - began
        start, step = rows.stop, _next_step(step, seconds)


def clear(database: Database, table: Table, run_id: int) -> None:
    """Delete a run's rows, in as many short transactions as it takes."""
    of_run, leading = table.c.run_id == run_id, list(table.primary_key)[1]
    step, last = 100, None
    while True:
        with turn(database) as connection:
            began = time.perf_counter()
            last = connection.scalar(select(leading).where(of_run).order_by(leading).offset(step).limit(1))
            connection.execute(delete(table).where(of_run, *([] if last is None else [leading <= last])))
            step = _next_step(step, time.perf_counter() - began)
        if last is None:
            return


def batches(values: Sequence[Any]) -> Iterator[Sequence[Any]]:
    """Slices short enough for an IN list, which Oracle ends at 1,000."""
    return (values[start : start + 1000] for start in range(0, len(values), 1000))


def _next_step(rows: int, seconds: float) -> int:
    return max(min(int(rows * TRANSACTION_SECONDS / seconds), rows * 8), 1)


def _is_sequence(column: Any) -> bool:
    return isinstance(column, list | tuple | range) or getattr(column, "ndim", 0) > 0


def _size(columns: Columns) -> int:
    return next(len(column) for column in columns.values() if _is_sequence(column))
