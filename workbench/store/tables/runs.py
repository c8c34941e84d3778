"""Runs, and the index of concepts, which is built and deleted as a run of the part `index`."""

from sqlalchemy import Column, DateTime, Index, Integer, LargeBinary, Table, Text

from workbench.store.tables.columns import Code, Date, Line, Name, Real, derived, key, metadata, required

runs = Table(
    "runs",
    metadata,
    key("id"),
    required("part", Code),
    required("status", Code),  # running, complete, failed, cancelled or deleted
    required("settings", Text),
    required("archive_revision"),
    Column("index_id", Integer),
    required("log_position"),
    required("host", Name),
    required("process_id"),
    required("started_at", DateTime),
    required("alive_at", DateTime),  # By this, other machines tell that its process is gone.
    Column("seconds", Real),
    Column("message", Line),
    Column("progress", Text),  # JSON: how far it has come, for whoever watches from another process.
    Column("cancelled_by", Name),  # The run's own process finds this when it next reports, and stops.
)

run_stages = derived("run_stages", key("ordinal"), required("stage", Name), required("seconds", Real))

run_arrays = derived("run_arrays", key("name", Code), key("piece"), required("content", LargeBinary), clustered=False)

periods = derived(
    "periods",
    key("period"),
    required("starts", Date),
    required("ends", Date),
    required("document_count"),
    required("token_count"),
)

concepts = derived("concepts", key("id"), required("label", Name), required("category", Code), required("mentions"))

forms = derived(
    "forms",
    key("form", Name),
    required("concept_id"),
    required("finding_key", Name),
    required("mentions"),
    Index(None, "run_id", "finding_key"),
    Index(None, "run_id", "concept_id"),
)

concept_counts = derived("concept_counts", key("concept_id"), key("period"), required("mentions"))

postings = derived("postings", key("concept_id"), required("mentions", LargeBinary), clustered=False)
