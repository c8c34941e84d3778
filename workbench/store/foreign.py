"""Writing a table into another program's database."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from sqlalchemy import (
    Column,
    Connection,
    Integer,
    MetaData,
    NullPool,
    String,
    Table,
    Text,
    delete,
    exc,
    insert,
    inspect,
)

from workbench.errors import WorkbenchError
from workbench.store.engines.address import TARGET_PASSWORD, Address, first_line, password_advice
from workbench.store.tables import metadata
from workbench.store.tables.archive import archive_state
from workbench.store.tables.columns import Real

_TYPES: dict[type, Any] = {int: Integer, bool: Integer, float: Real, str: String(1000), list: Text, dict: Text}


def table_of(name: str, columns: Mapping[str, type], schema: str | None) -> Table:
    """In the schema that the URL gives, or else the one in the name."""
    if not (found := re.fullmatch(r"(?:(\w{1,63})\.)?(\w{1,63})", name)):
        raise WorkbenchError(f"“{name}” is no table name. Use letters, digits and _, as in names or reports.names.")
    if schema and found[1] and found[1].lower() != schema:
        raise WorkbenchError(f"The URL names the schema {schema}, but the table {name} another. Leave one out.")
    described = (Column(title, _TYPES[of_type]) for title, of_type in columns.items())
    return Table(found[2], MetaData(), *described, schema=schema or found[1])


def write_table(
    url: str, name: str, columns: Mapping[str, type], rows: Sequence[Sequence[Any]], *, replace: bool
) -> None:
    """Create and fill the table in one transaction. One that has these columns keeps its grants, indexes and views."""
    address = Address.parse(url, TARGET_PASSWORD)
    table = table_of(name, columns, address.schema)
    with _transaction(address) as connection:
        catalogue = inspect(connection)
        is_workbench = catalogue.has_table(archive_state.name, table.schema)
        if table.name.lower() in {*metadata.tables, "alembic_version"} and is_workbench:
            raise WorkbenchError(f"{name} is one of a workbench's own tables. Choose another name with --table.")
        if not catalogue.has_table(table.name, table.schema):
            table.create(connection)
        elif not replace:
            raise WorkbenchError(f"The table {name} exists. Pass --force to replace it.")
        elif {column["name"] for column in catalogue.get_columns(table.name, table.schema)} == set(columns):
            connection.execute(delete(table))
        else:
            table.drop(connection)
            table.create(connection)
        if rows:
            connection.execute(insert(table), [dict(zip(columns, map(_cell, row), strict=True)) for row in rows])


def _cell(value: Any) -> Any:
    if isinstance(value, list | dict):
        return json.dumps(value, ensure_ascii=False)
    return int(value) if isinstance(value, bool) else value


@contextmanager
def _transaction(address: Address) -> Iterator[Connection]:
    try:
        with address.pool(poolclass=NullPool).begin() as connection:
            if address.backend == "sqlite":  # Its driver would begin only after the table had been dropped or made.
                connection.exec_driver_sql("BEGIN IMMEDIATE")
            yield connection
    except exc.DBAPIError as error:
        cause = f"{first_line(error.orig or error)}.{password_advice(error.orig or error, TARGET_PASSWORD)}"
        raise WorkbenchError(f"{address.place}: the table was not written: {cause}") from error
