"""A SQLite file. It has one writer at a time, so long work takes short turns."""

import math
import shutil
import sqlite3
import time
from collections.abc import Collection, Sequence
from contextlib import closing
from itertools import chain
from pathlib import Path
from typing import Any

import psutil
from sqlalchemy import URL, Connection, Table, create_engine, event, exc

from workbench.errors import WorkbenchError
from workbench.store.engines.engine import LOCKED, ONLY_SELECT, PATIENCE, Engine, Rows, fetched

_NETWORK_FILE_SYSTEMS = ("nfs", "cifs", "smb", "afs", "lustre", "gpfs", "ceph", "gluster", "beegfs", "sshfs")
_READING = (sqlite3.SQLITE_SELECT, sqlite3.SQLITE_READ, sqlite3.SQLITE_FUNCTION, sqlite3.SQLITE_RECURSIVE)
_STATEMENT_VALUES = 900
_ANALYSED = ("pairs", "forms", "concepts")
"""Without statistics, SQLite takes a run to have ten rows, and reads it all rather than use these tables' indexes."""

_CAUSES = {
    sqlite3.SQLITE_NOTADB: "is not a database. Choose another file with --db",
    sqlite3.SQLITE_CORRUPT: "is damaged. Restore it from a copy",
    sqlite3.SQLITE_CANTOPEN: "cannot be opened. Check that it is a file, and that you may write in its folder",
    sqlite3.SQLITE_READONLY: "cannot be written. Check its permissions and its folder's",
    sqlite3.SQLITE_FULL: "cannot grow: the disk is full. What was saved before is intact",
    sqlite3.SQLITE_IOERR: "could not be read or written: check the disk and your quota",
    sqlite3.SQLITE_BUSY: LOCKED,
}


class SQLite(Engine):
    turn_seconds = 0.01
    gap_seconds = 0.002

    def __init__(self, path: Path) -> None:
        self.path = self._file = path.expanduser().absolute()
        if not self._file.parent.is_dir():
            raise WorkbenchError(f"{self._file.parent}: the database's folder does not exist.")
        self._shared = is_on_network(self._file)
        pool = create_engine(URL.create("sqlite", database=str(self._file)), connect_args={"timeout": PATIENCE})
        event.listen(pool, "connect", _connected)
        super().__init__(pool, name=self._file.stem, place=str(self._file), location=str(self._file))

    def begin_read(self, connection: Connection) -> None:
        connection.exec_driver_sql("BEGIN")

    def begin_write(self, connection: Connection) -> None:
        connection.exec_driver_sql("PRAGMA synchronous = FULL")
        _insist(connection, "BEGIN IMMEDIATE")

    def begin_turn(self, connection: Connection) -> None:
        # With a write-ahead log, a power cut may then cost the last turns, but never damages the file.
        connection.exec_driver_sql(f"PRAGMA synchronous = {'FULL' if self._shared else 'NORMAL'}")
        _insist(connection, "BEGIN IMMEDIATE")

    def cause(self, error: BaseException) -> str | None:
        return _CAUSES.get(_code(error))

    def prepare(self, connection: Connection) -> None:
        """With a write-ahead log, readers never delay a verdict; but it needs memory that all its users share."""
        wanted = "delete" if self._shared else "wal"
        if connection.exec_driver_sql("PRAGMA journal_mode").scalar() != wanted:
            # Takes effect in a new file alone. Pages of 4 KB, which hold few passages, would be a tenth empty.
            connection.exec_driver_sql("PRAGMA page_size = 16384")
            _insist(connection, f"PRAGMA journal_mode = {wanted}")

    def back_up(self, revision: str) -> None:
        backup = self._file.with_name(f"{self._file.name}.format-{revision}.bak")
        draft = backup.with_name(f".{backup.name}.part")
        try:
            draft.write_bytes(b"")
            shutil.copymode(self._file, draft)
            with closing(sqlite3.connect(self._file)) as source, closing(sqlite3.connect(draft)) as copy:
                source.backup(copy)
            draft.replace(backup)
        except (OSError, sqlite3.Error) as error:
            raise WorkbenchError(
                f"{self._file} was not upgraded, because it could not first be copied to {backup.name}: {error}. "
                "Check the disk and your quota."
            ) from error
        finally:
            draft.unlink(missing_ok=True)

    def insert(self, connection: Connection, table: Table, columns: dict[str, Sequence[Any]]) -> None:
        """Many rows to a statement, straight to the driver: nearly twenty times Core's speed with dictionaries."""
        values = tuple(chain.from_iterable(zip(*columns.values(), strict=True)))
        opening = f"INSERT INTO {table.name} ({', '.join(columns)}) VALUES "
        row = f"({', '.join('?' * len(columns))})"
        step = _STATEMENT_VALUES // len(columns) * len(columns)
        whole = len(values) - len(values) % step
        for width, start, stop in ((step, 0, whole), (len(columns), whole, len(values))):
            if start < stop:
                statement = opening + ", ".join([row] * (width // len(columns)))
                connection.exec_driver_sql(statement, [values[at : at + width] for at in range(start, stop, width)])

    def analyse(self, connection: Connection, tables: Collection[Table]) -> None:
        statements = [f"ANALYZE temp.{table.name}" for table in tables if table.info.get("scratch")]
        if any(table.name in _ANALYSED for table in tables):
            # Dropping the old ones changes the schema, which makes connections that are open read the new ones.
            statements += ["DROP TABLE IF EXISTS main.sqlite_stat1", *(f"ANALYZE {name}" for name in _ANALYSED)]
        for statement in statements:
            connection.exec_driver_sql(statement)

    def select(self, driver: sqlite3.Connection, statement: str, limit: int | None) -> Rows:
        driver.set_authorizer(lambda action, *_: sqlite3.SQLITE_OK if action in _READING else sqlite3.SQLITE_DENY)
        try:
            cursor = driver.execute(statement)
        except sqlite3.Error as error:
            if _code(error) == sqlite3.SQLITE_AUTH:
                raise exc.InvalidRequestError(ONLY_SELECT) from error
            raise
        if cursor.description is None:
            raise exc.InvalidRequestError(ONLY_SELECT)
        return fetched(cursor, limit)

    def cancel(self, driver: sqlite3.Connection) -> None:
        driver.interrupt()


def is_on_network(path: Path) -> bool:
    """Whether other machines may have the file open too."""
    real = path.resolve()
    mounts = [mount for mount in psutil.disk_partitions(all=True) if real.is_relative_to(mount.mountpoint)]
    nearest = max(reversed(mounts), key=lambda mount: len(mount.mountpoint), default=None)
    return nearest is not None and nearest.fstype.removeprefix("fuse.").startswith(_NETWORK_FILE_SYSTEMS)


def _code(error: BaseException | None) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def _connected(driver: sqlite3.Connection, _: Any) -> None:
    driver.isolation_level = None  # Transactions start where we say.
    driver.execute("PRAGMA journal_size_limit = 33554432")
    driver.execute("PRAGMA cache_size = -32768")  # KiB. The pairs' many indexes overflow the default of 2 MB.
    driver.execute("PRAGMA wal_autocheckpoint = 2000")  # Pages. A run rewrites the same index pages many times.
    driver.execute("PRAGMA analysis_limit = 1000")
    try:
        driver.execute("SELECT sqrt(1), exp(1)")
    except sqlite3.OperationalError:  # Built without mathematical functions.
        for name, function in (("sqrt", math.sqrt), ("exp", math.exp)):
            driver.create_function(name, 1, lambda x, f=function: None if x is None else f(x), deterministic=True)


def _insist(connection: Connection, statement: str) -> None:
    """Wait for a lock. SQLite's own waiting backs off to 100 ms, and would miss a run's short gaps."""
    deadline = time.monotonic() + PATIENCE
    connection.exec_driver_sql("PRAGMA busy_timeout = 1")
    try:
        while True:
            try:
                connection.exec_driver_sql(statement)
                return
            except exc.OperationalError as error:
                if _code(error.orig) != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                    raise
    finally:
        if not connection.invalidated:  # As it is after Ctrl-C.
            connection.exec_driver_sql(f"PRAGMA busy_timeout = {PATIENCE * 1000}")
