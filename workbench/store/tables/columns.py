"""The schema's metadata, and column types that mean the same on SQLite, PostgreSQL and Oracle 19c.

Oracle sets the limits: no BOOLEAN or JSON (flags are 0 or 1), the empty string is NULL, keys need `Identity`, and text
that is sorted, joined or indexed fits in 4,000 bytes.
"""

from typing import Any

from sqlalchemy import Column, Double, Integer, MetaData, String, Table
from sqlalchemy.dialects.oracle import BINARY_DOUBLE

metadata = MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "ix": "ix_%(table_name)s_%(column_0_N_name)s",
        "uq": "uq_%(table_name)s_%(column_0_N_name)s",
    }
)

Real: Double[float] = Double().with_variant(BINARY_DOUBLE(), "oracle")
Code = String(32)
Name = String(250)
Line = String(1000)
Date = String(10)
"""ISO text, as precise as is known."""


def key(name: str, of_type: Any = Integer) -> Column[Any]:
    """Part of a primary key that the program assigns."""
    return Column(name, of_type, primary_key=True, autoincrement=False)


def required(name: str, of_type: Any = Integer, **options: Any) -> Column[Any]:
    return Column(name, of_type, nullable=False, **options)


def derived(name: str, *columns: Any, clustered: bool = True) -> Table:
    """A table of rows that belong to a run and are deleted with it.

    A clustered table is stored in key order, which suits small rows that are loaded in that order.
    """
    return Table(name, metadata, key("run_id"), *columns, sqlite_with_rowid=not clustered, info={"derived": True})
