"""A schema on an Oracle server, 19c or later, through python-oracledb.

This module has not been run against a real server. docs/database.md says what has been checked instead.
"""

import re
from collections.abc import Collection, Sequence
from typing import Any

from sqlalchemy import Connection, LargeBinary, Table, Text, event, exc

from workbench.errors import WorkbenchError
from workbench.store.engines.address import Address, first_line
from workbench.store.engines.engine import LOCKED, ONLY_SELECT, PATIENCE, Engine, Rows, fetched
from workbench.store.tables.columns import Real

_ARRAY_ROWS, _ARRAY_BYTES = 20_000, 1 << 26
"""Of one call. The driver gives every value in a column the room of its longest."""

_THICK = "If the server requires native encryption, install Oracle Instant Client and add thick=true to the URL"
_CAUSES = {
    **dict.fromkeys(("ORA-00054", "ORA-30006"), LOCKED),
    **dict.fromkeys(("DPY-3001", "DPY-3015"), f"cannot be reached in the driver's thin mode. {_THICK}"),
    **dict.fromkeys(
        ("ORA-01536", "ORA-01653", "ORA-01654", "ORA-01658", "ORA-01691", "ORA-01950"),
        "cannot grow: your quota or the tablespace is full. What was saved before is intact",
    ),
}
_LOST = ("DPY-1001", "DPY-4011", "DPY-6005", "ORA-01033", "ORA-01034", "ORA-12170", "ORA-12514", "ORA-12541")

_GAP = r"(?:\s|--[^\n]*\n|/\*(?:(?!\*/).)*\*/)"
_QUERY = re.compile(rf"(?:{_GAP}|\()*+(?:select\b|with\b(?!{_GAP}*+(?:function|procedure)\b))", re.I | re.DOTALL)

_GATHER = """
    BEGIN
        DBMS_STATS.GATHER_TABLE_STATS(SYS_CONTEXT('USERENV', 'CURRENT_SCHEMA'), :name, no_invalidate => FALSE);
    EXCEPTION WHEN OTHERS THEN
        IF SQLCODE NOT IN (-20000, -20005) THEN RAISE; END IF; -- Another's table, or statistics that are locked.
    END;
"""


class Oracle(Engine):
    def __init__(self, address: Address) -> None:
        self._schema = address.schema
        # No statement begins a transaction here, so a ping is what finds that a connection has been lost.
        pool = address.pool(pool_pre_ping=True, arraysize=1000, connect_args={"expire_time": 1})
        event.listen(pool, "connect", self._connected, insert=True)
        name = address.schema or address.url.username or "oracle"
        super().__init__(pool, name=name, place=address.place, location=address.with_password)

    def _connected(self, driver: Any, _: Any) -> None:
        """Text sorts and compares by code point, as on the other engines, whatever the client's language."""
        schema = f' CURRENT_SCHEMA = "{self._schema.upper()}"' if self._schema else ""
        with driver.cursor() as cursor:
            cursor.execute(f"ALTER SESSION SET NLS_SORT = BINARY NLS_COMP = BINARY{schema}")

    def begin_read(self, connection: Connection) -> None:
        """Each statement has a snapshot of its own: a read-only transaction could not fill scratch tables."""
        connection.begin()

    def begin_write(self, connection: Connection) -> None:
        connection.exec_driver_sql(f"LOCK TABLE steps IN EXCLUSIVE MODE WAIT {PATIENCE}")

    def begin_turn(self, connection: Connection) -> None:
        connection.begin()

    def begin_migration(self, connection: Connection) -> None:
        """DDL commits at once, and would release any lock."""
        connection.begin()

    def is_lost(self, error: BaseException) -> bool:
        details = error.args[0] if error.args else None
        if "DPY-3001" in str(error):
            return False
        return getattr(details, "is_session_dead", False) or getattr(details, "full_code", "") in _LOST

    def cause(self, error: BaseException) -> str | None:
        known = (cause for code, cause in _CAUSES.items() if code in str(error))
        return next(known, f"says: {first_line(error)}")

    def prepare(self, connection: Connection) -> None:
        """In any other character set, Oracle would turn letters into question marks without a word."""
        query = "SELECT value FROM nls_database_parameters WHERE parameter = 'NLS_CHARACTERSET'"
        if (found := connection.exec_driver_sql(query).scalar()) != "AL32UTF8":
            raise WorkbenchError(f"{self.place} has the character set {found}. Use a database with AL32UTF8.")

    def insert(self, connection: Connection, table: Table, columns: dict[str, Sequence[Any]]) -> None:
        """Array DML. A direct path load would commit."""
        large = [name for name in columns if isinstance(table.c[name].type, Text | LargeBinary)]
        names = [name for name in columns if name not in large] + large  # Long values must be bound last.
        marks = ", ".join(f":{at}" for at in range(1, len(names) + 1))
        statement = f"INSERT INTO {table.name} ({', '.join(names)}) VALUES ({marks})"
        # Large values go as plain strings and bytes. Declared as LOBs, each would take round trips of its own.
        double = self.pool.dialect.loaded_dbapi.DB_TYPE_BINARY_DOUBLE
        types = [double if table.c[name].type is Real else None for name in names]
        rows = list(zip(*(columns[name] for name in names), strict=True))
        longest = max((len(value) for name in large for value in columns[name] if value), default=1)
        step = max(min(_ARRAY_ROWS, _ARRAY_BYTES // longest), 1)
        driver: Any = connection.connection.dbapi_connection
        with driver.cursor() as cursor:
            for start in range(0, len(rows), step):
                cursor.setinputsizes(*types)
                cursor.executemany(statement, rows[start : start + step])

    def analyse(self, connection: Connection, tables: Collection[Table]) -> None:
        """Scratch tables are sampled when a query is planned. Gathering their statistics would commit."""
        for table in tables:
            if not table.info.get("scratch"):
                connection.exec_driver_sql(_GATHER, {"name": table.name.upper()})

    def open_scratch(self, connection: Connection, table: Table) -> None:
        """Here they are global temporary tables: part of the schema, with each session's rows its own."""

    def close_scratch(self, connection: Connection, table: Table) -> None:
        connection.execute(table.delete())

    def select(self, driver: Any, statement: str, limit: int | None) -> Rows:
        if not is_query(statement):
            raise exc.InvalidRequestError(ONLY_SELECT)
        with driver.cursor() as cursor:
            cursor.execute("SET TRANSACTION READ ONLY")
            cursor.execute(statement.rstrip("; \t\r\n"))
            return fetched(cursor, limit)

    def cancel(self, driver: Any) -> None:
        driver.cancel()


def is_query(statement: str) -> bool:
    """A read-only transaction does not stop DDL, which commits, nor PL/SQL, which can start its own transaction."""
    return bool(_QUERY.match(statement))
