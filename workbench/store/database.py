"""Opening a database, and its transactions."""

import math
import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import psutil
from sqlalchemy import URL, Connection, create_engine, event, exc, inspect, text

from workbench.errors import WorkbenchError

__all__ = ["REVISION", "Connection", "Database"]

REVISION = "0001"
"""The newest migration. Knowing it here saves importing Alembic for a database that is up to date."""

PATIENCE = 60
"""Seconds to wait for the write lock."""


class Database:
    """A SQLite file, created or upgraded on opening."""

    def __init__(self, location: str | Path) -> None:
        if "://" in str(location).removeprefix("sqlite:///"):
            raise WorkbenchError("Only SQLite databases are supported: give the path of a file.")
        self.path = Path(str(location).removeprefix("sqlite:///")).expanduser().absolute()
        if not self.path.parent.is_dir():
            raise WorkbenchError(f"{self.path}: the folder does not exist.")
        self._shared = is_on_network(self.path)
        self.engine = create_engine(URL.create("sqlite", database=str(self.path)), connect_args={"timeout": PATIENCE})
        event.listen(self.engine, "connect", _prepare)
        try:
            self._upgrade()
            self._choose_journal()
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        self.engine.dispose()

    @contextmanager
    def read(self) -> Iterator[Connection]:
        """One snapshot. It delays no writer, and may fill temporary tables."""
        with self._connection() as connection:
            connection.exec_driver_sql("BEGIN")
            yield connection

    @contextmanager
    def write(self, *, durable: bool = True) -> Iterator[Connection]:
        """One transaction, which holds the only write lock: keep it short.

        Rows that can be recomputed need not be durable, which saves waiting for the disk.
        """
        with self._connection() as connection:
            connection.exec_driver_sql(f"PRAGMA synchronous = {'FULL' if durable or self._shared else 'NORMAL'}")
            _insist(connection, "BEGIN IMMEDIATE")
            yield connection
            connection.commit()

    @contextmanager
    def _connection(self) -> Iterator[Connection]:
        try:
            with self.engine.connect() as connection:
                yield connection
        except exc.DBAPIError as error:
            if cause := _CAUSES.get(getattr(error.orig, "sqlite_errorcode", 0) & 0xFF):
                raise WorkbenchError(f"{self.path} {cause}") from error
            raise

    def _upgrade(self) -> None:
        with self.read() as connection:
            tables = inspect(connection).get_table_names()
            versioned = "alembic_version" in tables and "archive_state" in tables
            revision = connection.scalar(text("SELECT version_num FROM alembic_version")) if versioned else None
        if revision == REVISION:
            return
        if tables and revision is None:
            raise WorkbenchError(f"{self.path} is another program's database. Choose another file with --db.")

        from alembic import command, config, script

        settings = config.Config()
        settings.set_main_option("script_location", _migrations())
        if revision and revision not in {
            s.revision for s in script.ScriptDirectory.from_config(settings).walk_revisions()
        }:
            raise WorkbenchError(f"{self.path} was written by a newer version (format {revision}). Upgrade to open it.")
        with self.write() as connection:
            settings.attributes["connection"] = connection
            command.upgrade(settings, "head")

    def _choose_journal(self) -> None:
        """With a write-ahead log, readers never delay a verdict; but it needs memory that all its users share."""
        wanted = "delete" if self._shared else "wal"
        with self._connection() as connection:
            if connection.exec_driver_sql("PRAGMA journal_mode").scalar() != wanted:
                _insist(connection, f"PRAGMA journal_mode = {wanted}")


def is_on_network(path: Path) -> bool:
    """Whether other machines may have the file open too."""
    mounts = [mount for mount in psutil.disk_partitions(all=True) if path.resolve().is_relative_to(mount.mountpoint)]
    nearest = max(reversed(mounts), key=lambda mount: len(mount.mountpoint), default=None)
    return nearest is not None and nearest.fstype.removeprefix("fuse.").startswith(_NETWORK_FILE_SYSTEMS)


_NETWORK_FILE_SYSTEMS = ("nfs", "cifs", "smb", "afs", "lustre", "gpfs", "ceph", "gluster", "beegfs", "sshfs")

_CAUSES = {
    sqlite3.SQLITE_NOTADB: "is not a database. Choose another file with --db.",
    sqlite3.SQLITE_CORRUPT: "is damaged. Restore it from a copy.",
    sqlite3.SQLITE_CANTOPEN: "cannot be opened. Check that it is a file, and that you may write in its folder.",
    sqlite3.SQLITE_READONLY: "cannot be written. Check its permissions and its folder's.",
    sqlite3.SQLITE_FULL: "cannot grow: the disk is full. What was saved before is intact.",
    sqlite3.SQLITE_IOERR: "could not be read or written: check the disk and your quota.",
    sqlite3.SQLITE_BUSY: f"has been locked by another program for {PATIENCE} seconds. Try again when it has finished.",
}


def _migrations() -> str:
    from importlib.resources import files

    return str(files("workbench.migrations")).replace("%", "%%")


def _prepare(driver: sqlite3.Connection, _: Any) -> None:
    driver.isolation_level = None  # Transactions start where `read` and `write` say.
    driver.execute("PRAGMA journal_size_limit = 33554432")
    driver.execute("PRAGMA cache_size = -32768")  # KiB. The pairs' many indexes overflow the default of 2 MB.
    driver.execute("PRAGMA wal_autocheckpoint = 8000")  # Pages. A run rewrites the same index pages many times.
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
                if (
                    getattr(error.orig, "sqlite_errorcode", 0) & 0xFF != sqlite3.SQLITE_BUSY
                    or time.monotonic() > deadline
                ):
                    raise
    finally:
        connection.exec_driver_sql(f"PRAGMA busy_timeout = {PATIENCE * 1000}")
