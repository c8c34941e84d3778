"""Loading and deleting many rows without keeping a reviewer waiting."""

import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from sqlalchemy import Connection, Table, delete, select

from workbench.store.database import Database, retried
from workbench.store.engines.engine import Engine

Columns = dict[str, Any]
"""By name: a list, a NumPy array, or one value for every row."""


@contextmanager
def turn(database: Database) -> Iterator[Connection]:
    """A transaction of long work, followed by a gap in which a waiting reviewer gets the lock."""
    with database.write(database.engine.begin_turn) as connection:
        yield connection
    time.sleep(database.engine.gap_seconds)


def insert(connection: Connection, table: Table, columns: Columns) -> None:
    """Insert rows within the caller's transaction. Rows in key order load ten times as fast."""
    if size := _size(columns):
        listed = {name: values.tolist() if hasattr(values, "tolist") else values for name, values in columns.items()}
        whole = {name: values if _is_sequence(values) else [values] * size for name, values in listed.items()}
        Engine.of(connection).insert(connection, table, whole)


def load(database: Database, table: Table, columns: Columns) -> None:
    """Insert a run's rows, in as many short transactions as it takes."""

    @retried
    def store(rows: slice) -> float:
        with turn(database) as connection:
            began = time.perf_counter()
            insert(connection, table, {name: c[rows] if _is_sequence(c) else c for name, c in columns.items()})
            return time.perf_counter() - began

    database.unanalysed.add(table)
    start, step = 0, 1
    while start < _size(columns):
        seconds = store(slice(start, start + step))
        start, step = start + step, _next_step(database, step, seconds)


def clear(database: Database, table: Table, run_id: int) -> None:
    """Delete a run's rows, in as many short transactions as it takes."""
    of_run, leading = table.c.run_id == run_id, list(table.primary_key)[1]
    step, last = 100, None
    while True:
        with turn(database) as connection:
            began = time.perf_counter()
            last = connection.scalar(select(leading).where(of_run).order_by(leading).offset(step).limit(1))
            connection.execute(delete(table).where(of_run, *([] if last is None else [leading <= last])))
            step = _next_step(database, step, time.perf_counter() - began)
        if last is None:
            return


@retried
def analyse(database: Database) -> None:
    """Tell the query planner about the rows that were loaded, which it would take to be few."""
    if database.unanalysed:
        with turn(database) as connection:
            database.engine.analyse(connection, database.unanalysed)
        database.unanalysed.clear()


def batches(values: Sequence[Any]) -> Iterator[Sequence[Any]]:
    """Slices short enough for an IN list, which Oracle ends at 1,000."""
    return (values[start : start + 1000] for start in range(0, len(values), 1000))


def _next_step(database: Database, rows: int, seconds: float) -> int:
    return max(min(int(rows * database.engine.turn_seconds / seconds), rows * 8, 500_000), 1)


def _is_sequence(column: Any) -> bool:
    return isinstance(column, list | tuple | range) or getattr(column, "ndim", 0) > 0


def _size(columns: Columns) -> int:
    return next(len(column) for column in columns.values() if _is_sequence(column))
