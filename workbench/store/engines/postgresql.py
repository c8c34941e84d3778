"""A schema on a PostgreSQL server, through psycopg. A run's rows are written beside a reviewer's, without a lock."""

import zlib
from collections.abc import Collection, Sequence
from typing import Any

from sqlalchemy import Connection, Table, event, exc

from workbench.errors import WorkbenchError
from workbench.store.engines.address import Address, first_line
from workbench.store.engines.engine import LOCKED, ONLY_SELECT, PATIENCE, Engine, Rows, fetched

_LOCKS = int.from_bytes(b"SITA")
"""The first half of our advisory locks' keys. The second stands for the schema."""

_CONNECTING = {
    "application_name": "sitac",
    "client_encoding": "utf8",
    "connect_timeout": 10,
    # A server that has gone without a word is noticed within a minute, in place of hours.
    "keepalives_idle": 30,
    "keepalives_interval": 10,
    "keepalives_count": 3,
}
_SESSION = f"""
    SET lock_timeout = '{PATIENCE}s'; SET work_mem = '64MB';
    SET jit = off; -- It would spend seconds compiling queries that take milliseconds.
    SET default_statistics_target = 20; -- A run is analysed each time, so keep the sample small.
    SET tcp_keepalives_idle = 20; SET tcp_keepalives_interval = 5; SET tcp_keepalives_count = 3; -- Frees our lock.
    SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') = 'off'
"""

_CAUSES = {
    "53100": "cannot grow: the server's disk is full. What was saved before is intact",
    "55P03": LOCKED,
    "3F000": "has no schema that you may create tables in. Add ?schema=NAME to the URL, or ask its administrator",
}
_NOT_OUR_FAULT = ("22", "25006", "40", "42501", "53", "54", "57", "58", "XX")
"""SQLSTATEs, or their classes: bad data, a standby, a deadlock, no privilege, limits, an operator, the system."""


class PostgreSQL(Engine):
    def __init__(self, address: Address) -> None:
        self._schema = address.schema
        self._lock = ""
        options = {name: value for name, value in _CONNECTING.items() if name not in address.url.query}
        # Transactions start where we say. No statement is prepared, for its best plan depends on the run.
        pool = address.pool(isolation_level="AUTOCOMMIT", connect_args=options | {"prepare_threshold": None})
        event.listen(pool, "connect", self._connected, insert=True)
        event.listen(pool, "before_cursor_execute", _ask_for_binary)
        name = address.schema or address.url.database or "postgresql"
        super().__init__(pool, name=name, place=address.place, location=address.with_password)

    def _connected(self, driver: Any, _: Any) -> None:
        driver.autocommit = True
        driver.execute(_SESSION + (f'; SET search_path = "{self._schema}"' if self._schema else ""))
        schema = self._schema or driver.execute("SELECT current_schema()").fetchone()[0] or ""
        self._lock = f"SELECT pg_advisory_xact_lock({_LOCKS}, {zlib.crc32(schema.encode()) >> 1})"

    def begin_read(self, connection: Connection) -> None:
        connection.exec_driver_sql("BEGIN ISOLATION LEVEL REPEATABLE READ")

    def begin_write(self, connection: Connection) -> None:
        connection.exec_driver_sql(f"BEGIN ISOLATION LEVEL READ COMMITTED; {self._lock}")

    def begin_turn(self, connection: Connection) -> None:
        # As durable as any: a run goes on after the server restarts, and must not then lack rows.
        connection.exec_driver_sql("BEGIN ISOLATION LEVEL READ COMMITTED")

    def begin_migration(self, connection: Connection) -> None:
        self.begin_write(connection)
        if self._schema and connection.exec_driver_sql("SELECT current_schema()").scalar() is None:
            if connection.exec_driver_sql("SELECT 1 FROM pg_namespace WHERE nspname = %s", (self._schema,)).first():
                raise WorkbenchError(
                    f"{self.place}: you may not use the schema {self._schema}. "
                    f"Ask its owner to GRANT USAGE ON SCHEMA {self._schema} to you."
                )
            connection.exec_driver_sql(f'CREATE SCHEMA "{self._schema}"')

    def is_lost(self, error: BaseException) -> bool:
        state = getattr(error, "sqlstate", None) or "08"
        return isinstance(error, self.pool.dialect.loaded_dbapi.OperationalError) and state.startswith(("08", "57P"))

    def cause(self, error: BaseException) -> str | None:
        state = getattr(error, "sqlstate", None)
        if state in _CAUSES:
            return _CAUSES[state]
        return f"says: {first_line(error)}" if state is None or state.startswith(_NOT_OUR_FAULT) else None

    def prepare(self, connection: Connection) -> None:
        encoding = connection.exec_driver_sql("SHOW server_encoding").scalar()
        if encoding not in ("UTF8", "SQL_ASCII"):
            raise WorkbenchError(f"{self.place} is encoded in {encoding}. Use a database whose encoding is UTF8.")

    def insert(self, connection: Connection, table: Table, columns: dict[str, Sequence[Any]]) -> None:
        driver: Any = connection.connection.dbapi_connection
        with driver.cursor() as cursor, cursor.copy(f"COPY {table.name} ({', '.join(columns)}) FROM STDIN") as copy:
            for row in zip(*columns.values(), strict=True):
                copy.write_row(row)

    def analyse(self, connection: Connection, tables: Collection[Table]) -> None:
        connection.exec_driver_sql(f"ANALYZE {', '.join(sorted(table.name for table in tables))}")

    def select(self, driver: Any, statement: str, limit: int | None) -> Rows:
        """Only a single query can be declared as a cursor, and only the rows asked for are then computed."""
        driver.execute("BEGIN READ ONLY")
        try:
            with driver.cursor("analyst") as cursor:
                return fetched(cursor.execute(statement), limit)
        except self.pool.dialect.loaded_dbapi.Error as error:
            at_first_word = getattr(error, "sqlstate", None) == "42601" and _is_at_start(error, statement)
            if at_first_word or getattr(error, "sqlstate", None) == "25006":
                raise exc.InvalidRequestError(ONLY_SELECT) from error
            raise

    def cancel(self, driver: Any) -> None:
        driver.cancel_safe()


def _is_at_start(error: Any, statement: str) -> bool:
    return f'"{statement.split()[0]}"' in (error.diag.message_primary or "")


def _ask_for_binary(_connection: Connection, cursor: Any, _statement: str, _values: Any, context: Any, _: bool) -> None:
    """For a query with the option `blobs`. In hexadecimal, they take nearly three times as long to read."""
    if context.execution_options.get("blobs"):
        cursor.format = type(cursor.format).BINARY
