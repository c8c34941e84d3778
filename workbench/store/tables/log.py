"""The analyst's work: an append-only log, and the present state that replaying it gives."""

from sqlalchemy import Column, DateTime, Index, Integer, Table

from workbench.store.tables.columns import Code, Date, Line, Name, Real, key, metadata, required

steps = Table(
    "steps",
    metadata,
    key("id"),
    required("reviewer", Name),
    required("made_at", DateTime),
    required("summary", Line),
    Column("undoes", Integer, index=True),  # A step counts unless a later one, itself not undone, undoes it.
)

entries = Table(
    "entries",
    metadata,
    key("step_id"),
    key("ordinal"),
    required("subject", Code),  # pair, concept, rule, weight or glossary
    required("name", Line),  # As it was shown, never an id.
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
    required("folded_names", Line),
    required("status", Code),
    Column("kind", Code),
    Column("importance", Integer),
    Column("note", Line),
    Column("handed_over", Date),
    Column("valid_from", Date),  # Between these dates alone does the old name mean the new one.
    Column("valid_to", Date),
    required("chains"),  # 0 keeps the pair from joining its names into one entity.
    Column("hand_merit", Real),  # Where the analyst moved it to: this takes the place of its merit in the order.
    required("reviewer", Line),
    required("reviewed_at", DateTime),
    sqlite_with_rowid=False,
)

stop_concepts = Table("stop_concepts", metadata, key("label", Name), sqlite_with_rowid=False)

pruned_rules = Table("pruned_rules", metadata, key("part", Code), key("rule_key", Line), sqlite_with_rowid=False)

weights = Table("weights", metadata, key("signal", Code), required("weight", Real), required("default_weight", Real))
