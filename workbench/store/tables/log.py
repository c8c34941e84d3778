"""The analyst's work: an append-only log, and the present state that replaying it gives."""

from sqlalchemy import Column, DateTime, Identity, Index, Integer, Table

from workbench.store.tables.columns import Code, Line, Name, Real, key, metadata, required

steps = Table(
    "steps",
    metadata,
    Column("id", Integer, Identity(), primary_key=True),
    required("reviewer", Name),
    required("made_at", DateTime),
    required("summary", Line),
    Column("undoes", Integer, index=True),  # A step counts unless a later one undoes it.
    sqlite_autoincrement=True,
)

entries = Table(
    "entries",
    metadata,
    key("step_id"),
    key("ordinal"),
    required("subject", Code),  # pair, weight or glossary
    required("name", Name),  # As it was shown, never an id.
    Column("other_name", Name),
    required("attribute", Code),
    Column("content", Line),  # NULL takes the attribute back to its default.
    Index(None, "subject", "name"),
    sqlite_with_rowid=False,
)

curations = Table(
    "curations",
    metadata,
    key("old_name", Name),  # As the current run labels it.
    key("new_name", Name),
    Column("status", Code),
    Column("kind", Code),
    Column("importance", Integer),
    Column("note", Line),
    required("reviewer", Name),
    required("reviewed_at", DateTime),
    sqlite_with_rowid=False,
)

weights = Table("weights", metadata, key("signal", Code), required("weight", Real), required("default_weight", Real))
