"""Scratch tables. They are temporary, but Oracle keeps their definitions, so a change to them needs a migration too."""

from typing import Any

from sqlalchemy import Column, MetaData, Table

from workbench.store.tables.columns import Date, Real, key, required
from workbench.store.tables.log import curations, stop_concepts
from workbench.store.tables.pairs import COMPUTED, SPACES, vector_columns
from workbench.store.tables.pairs import pairs as stored_pairs

metadata = MetaData()


def _scratch(name: str, *columns: Column[Any]) -> Table:
    options: dict[str, Any] = {"prefixes": ["TEMPORARY"], "sqlite_with_rowid": False, "info": {"scratch": True}}
    return Table(f"scratch_{name}", metadata, *columns, **options)


# For scoring.
pairs = _scratch(
    "pairs", key("id"), *(Column(name, stored_pairs.c[name].type) for name in ("old_id", "new_id", *COMPUTED))
)
moments = _scratch("moments", key("concept_id"), Column("total", Real), Column("squares", Real))
peaks = _scratch("peaks", key("concept_id"), required("starts", Date), required("x", Real), required("y", Real))
vectors = {space: _scratch(f"{space}_vectors", key("run_id"), *vector_columns()) for space in SPACES}

# For a list that holds still.
copies = {
    table: _scratch(table.name, *(key(c.name, c.type) if c.primary_key else Column(c.name, c.type) for c in table.c))
    for table in (curations, stop_concepts)
}
matches = _scratch("matches", key("id"))
