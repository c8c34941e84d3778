"""The schema's metadata, and column types that mean the same on SQLite, PostgreSQL and Oracle 19c.

Oracle sets the limits: no BOOLEAN or JSON (flags are 0 or 1), the empty string is NULL, and text that is sorted,
joined or indexed fits in 4,000 bytes. The program assigns every key, so that rows can be copied as they are.
"""

from typing import Any

from sqlalchemy import Column, ColumnElement, Dialect, Double, Integer, MetaData, String, Table, TypeDecorator, func

metadata = MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "ix": "ix_%(table_name)s_%(column_0_N_name)s",
        "uq": "uq_%(table_name)s_%(column_0_N_name)s",
    }
)


class _Real(TypeDecorator[float]):
    """`with_variant` would make every command import Oracle's dialect."""

    impl = Double
    cache_ok = True

    def load_dialect_impl(self, dialect: Dialect) -> Any:
        if dialect.name != "oracle":
            return Double()
        from sqlalchemy.dialects.oracle import BINARY_DOUBLE

        return dialect.type_descriptor(BINARY_DOUBLE())

    def coerce_compared_value(self, op: Any, value: Any) -> Any:
        return self.impl_instance.coerce_compared_value(op, value)


def _text(length: int) -> String:
    """Only Oracle needs the length. PostgreSQL is made to order text by code point, as the other two do."""
    return String(length).with_variant(String(collation="C"), "postgresql")


Real = _Real()
Code = _text(32)
Name = _text(250)
Line = _text(1000)
Date = _text(10)
"""ISO text, as precise as is known."""


def quotient(dividend: ColumnElement[Any], divisor: ColumnElement[Any]) -> ColumnElement[float]:
    """NULL where the divisor is zero. The servers would raise, even for a row that a condition leaves out."""
    return dividend / func.nullif(divisor, 0, type_=Real)


def key(name: str, of_type: Any = Integer) -> Column[Any]:
    return Column(name, of_type, primary_key=True, autoincrement=False)


def required(name: str, of_type: Any = Integer, **options: Any) -> Column[Any]:
    return Column(name, of_type, nullable=False, **options)


def derived(name: str, *columns: Any, clustered: bool = True) -> Table:
    """A table of rows that belong to a run and are deleted with it.

    A clustered table is stored in key order, which suits small rows that are loaded in that order.
    """
    return Table(name, metadata, key("run_id"), *columns, sqlite_with_rowid=not clustered, info={"derived": True})
