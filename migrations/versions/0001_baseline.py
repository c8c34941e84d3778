"""The first schema. It imports nothing from the workbench, so that it stays as it was released."""

from textwrap import dedent
from typing import Any

import sqlalchemy as sa
from alembic import op
from sqlalchemy.dialects.oracle import BINARY_DOUBLE

revision = "0001"
down_revision = None

SIGNALS = (
    "context phrase neighbours slot source trend handover sequence decline arrival endurance "
    "category link rule siblings spelling routine shared_words lexicon fragment abbreviation succession rivalry"
).split()
RANKINGS = ["paper_cosine", "ontology", "intersection", "correlation"]
MEASURES = SIGNALS + RANKINGS
SPACES = ["context", "phrase", "slot", "neighbours", "source"]

REAL = sa.Double().with_variant(BINARY_DOUBLE(), "oracle")
DATE, CODE, NAME, LINE = (
    sa.String(n).with_variant(sa.String(collation="C"), "postgresql") for n in (10, 32, 250, 1000)
)

metadata = sa.MetaData(naming_convention={"pk": "pk_%(table_name)s", "ix": "ix_%(table_name)s_%(column_0_N_name)s"})


def key(name: str, of_type: Any = sa.Integer) -> sa.Column[Any]:
    return sa.Column(name, of_type, primary_key=True, autoincrement=False)


def required(name: str, of_type: Any = sa.Integer) -> sa.Column[Any]:
    return sa.Column(name, of_type, nullable=False)


def optional(name: str, of_type: Any = sa.Integer) -> sa.Column[Any]:
    return sa.Column(name, of_type)


def vector_columns() -> list[sa.Column[Any]]:
    return [key("concept_id"), key("feature"), required("weight", sa.SmallInteger)]


def table(name: str, *parts: Any, clustered: bool = False) -> None:
    sa.Table(name, metadata, *parts, sqlite_with_rowid=not clustered)


def derived(name: str, *parts: Any, clustered: bool = True) -> None:
    table(name, key("run_id"), *parts, clustered=clustered)


table("archive_state", key("id"), required("revision"), required("next_document_id"), required("next_passage_id"))
table(
    "documents",
    key("id"),
    required("name", LINE),
    required("origin", LINE),
    optional("part", NAME),
    optional("dated", DATE),
    required("dated_by", CODE),
    required("fields_by", CODE),
    optional("source", NAME),
    required("file_digest", CODE),
    optional("file_stamp", NAME),
    required("text_digest", CODE),
    required("first_passage_id"),
    required("passage_count"),
    required("token_count"),
    sa.Index(None, "dated"),
)
table("document_fields", key("document_id"), key("field", CODE), required("content", NAME), clustered=True)
table("passages", key("id"), required("document_id"), required("body", sa.Text))
table("words", key("id"), required("word", NAME), sa.Index(None, "word"))
table("document_tokens", key("document_id"), required("tokens", sa.LargeBinary))
table(
    "ingest_notes",
    key("id"),
    required("outcome", CODE),
    required("name", LINE),
    optional("reason", LINE),
    optional("dated", DATE),
    optional("source", NAME),
    optional("line_number"),
    required("origin", LINE),
)
table(
    "steps",
    key("id"),
    required("reviewer", NAME),
    required("made_at", sa.DateTime),
    required("summary", LINE),
    optional("undoes"),
    sa.Index(None, "undoes"),
)
table(
    "entries",
    key("step_id"),
    key("ordinal"),
    required("subject", CODE),
    required("name", LINE),
    optional("other_name", NAME),
    required("attribute", CODE),
    optional("content", LINE),
    sa.Index(None, "subject", "name"),
    clustered=True,
)
table(
    "curations",
    key("old_name", NAME),
    key("new_name", NAME),
    required("folded_names", LINE),
    required("status", CODE),
    optional("kind", CODE),
    optional("importance"),
    optional("note", LINE),
    optional("handed_over", DATE),
    optional("valid_from", DATE),
    optional("valid_to", DATE),
    required("chains"),
    optional("hand_merit", REAL),
    required("reviewer", LINE),
    required("reviewed_at", sa.DateTime),
    clustered=True,
)
table("stop_concepts", key("label", NAME), clustered=True)
table("pruned_rules", key("part", CODE), key("rule_key", LINE), clustered=True)
table("weights", key("signal", CODE), required("weight", REAL), required("default_weight", REAL))
derived(
    "pairs",
    key("id"),
    required("old_id"),
    required("new_id"),
    required("old_name", NAME),
    required("new_name", NAME),
    required("folded_names", LINE),
    required("merit", REAL),
    required("kind", CODE),
    required("handed_over", DATE),
    required("old_from", DATE),
    required("old_to", DATE),
    required("new_from", DATE),
    required("new_to", DATE),
    required("old_peak", DATE),
    required("new_peak", DATE),
    optional("variant_of"),
    *(required(name, sa.Integer if name == "intersection" else REAL) for name in MEASURES),
    sa.Index("ix_pairs_merit", "run_id", "merit", "variant_of", "kind", "handed_over", "folded_names"),
    sa.Index(None, "run_id", "folded_names"),
    sa.Index(None, "run_id", "handed_over"),
    sa.Index(None, "run_id", "new_name"),
    sa.Index(None, "run_id", "old_name", "new_name", unique=True),
    *(sa.Index(None, "run_id", name, "merit") for name in MEASURES),
)
derived("run_weights", key("signal", CODE), required("weight", REAL))
derived("concept_meanings", key("concept_id"), key("feature"))
derived("concept_topics", key("concept_id"), key("feature"))
derived(
    "terms",
    key("id"),
    required("stem", NAME),
    required("label", NAME),
    required("passage_count"),
    sa.Index(None, "run_id", "stem"),
)
derived(
    "tolerances", key("term_id"), key("other_id"), required("strength", REAL), required("accepted", sa.SmallInteger)
)
derived(
    "spans",
    key("id"),
    required("passage_id"),
    required("passage_count"),
    required("first_token"),
    required("token_count"),
    required("support"),
    sa.Index(None, "run_id", "passage_id"),
)
derived("keywords", key("span_id"), key("term_id"), required("occurrences"))
derived("edges", key("span_id"), key("other_id"), required("thousandths"))
derived(
    "passage_rules",
    key("id"),
    required("rule_key", NAME),
    required("support"),
    required("confidence", REAL),
    required("expected", REAL),
    required("score", REAL),
    optional("beats_chance", sa.SmallInteger),
    optional("first_dated", DATE),
    optional("last_dated", DATE),
    required("source_count"),
    sa.Index(None, "run_id", "rule_key", unique=True),
)
derived(
    "passage_rule_sides",
    key("rule_id"),
    key("side"),
    required("span_id"),
    required("label", sa.Text),
    required("support"),
    required("confidence", REAL),
)
derived("passage_rule_evidence", key("rule_id"), key("ordinal"), key("side"), required("span_id"))
derived(
    "passage_histograms",
    key("ordinal"),
    key("amount"),
    required("topic", CODE),
    required("variant", CODE),
    required("frequency"),
)
derived("passage_facts", key("name", CODE), required("content", sa.Text), clustered=False)
derived(
    "rule_sets",
    key("kind", CODE),
    required("transaction_count"),
    required("min_count"),
    required("min_confidence", REAL),
    optional("conditions", LINE),
)
derived(
    "items",
    key("id"),
    required("name", NAME),
    required("concept_id"),
    required("label", NAME),
    optional("folded", NAME),
    optional("starts", DATE),
    optional("ends", DATE),
    required("transaction_count"),
)
derived("rule_documents", key("id"), required("document_id"), required("name", LINE))
derived("rule_queries", key("id"), required("name", LINE))
derived("concept_transactions", key("rule_document_id"), key("item_id"))
derived("document_transactions", key("query_id"), key("rule_document_id"))
derived("document_concept_transactions", key("query_id"), key("item_id"))
derived(
    "concept_rules",
    key("id"),
    required("rule_key", LINE),
    required("support_count"),
    required("antecedent_count"),
    required("consequent_count"),
    required("confidence", REAL),
    required("lift", REAL),
    required("strength", REAL),
)
derived("rule_items", key("rule_id"), key("item_id"), required("implied", sa.SmallInteger))
table(
    "runs",
    key("id"),
    required("part", CODE),
    required("status", CODE),
    required("settings", sa.Text),
    required("archive_revision"),
    optional("index_id"),
    required("log_position"),
    required("host", NAME),
    required("process_id"),
    required("started_at", sa.DateTime),
    required("alive_at", sa.DateTime),
    optional("seconds", REAL),
    optional("message", LINE),
    optional("progress", sa.Text),
    optional("cancelled_by", NAME),
)
derived("run_stages", key("ordinal"), required("stage", NAME), required("seconds", REAL))
derived("run_arrays", key("name", CODE), key("piece"), required("content", sa.LargeBinary), clustered=False)
derived(
    "periods",
    key("period"),
    required("starts", DATE),
    required("ends", DATE),
    required("document_count"),
    required("token_count"),
)
derived("concepts", key("id"), required("label", NAME), required("category", CODE), required("mentions"))
derived(
    "forms",
    key("form", NAME),
    required("concept_id"),
    required("finding_key", NAME),
    required("mentions"),
    sa.Index(None, "run_id", "concept_id"),
    sa.Index(None, "run_id", "finding_key"),
)
derived("concept_counts", key("concept_id"), key("period"), required("mentions"))
derived("postings", key("concept_id"), required("mentions", sa.LargeBinary), clustered=False)
derived("stems", key("stem", NAME), required("block_id"), required("first_posting"), required("passage_count"))
derived("stem_postings", key("block_id"), required("postings", sa.LargeBinary), clustered=False)
for space in SPACES:
    derived(f"{space}_vectors", *vector_columns())


def scratch_tables() -> list[sa.Table]:
    """Oracle's temporary tables are part of the schema."""

    def like(name: str, *only: str) -> list[sa.Column[Any]]:
        columns = [metadata.tables[name].c[each] for each in only] or list(metadata.tables[name].c)
        return [key(c.name, c.type) if c.primary_key else optional(c.name, c.type) for c in columns]

    columns = {f"{space}_vectors": [key("run_id"), *vector_columns()] for space in SPACES} | {
        "curations": like("curations"),
        "stop_concepts": like("stop_concepts"),
        "pairs": like("pairs", "id", "old_id", "new_id", "old_peak", "new_peak", *MEASURES),
        "moments": [key("concept_id"), optional("total", REAL), optional("squares", REAL)],
        "peaks": [key("concept_id"), required("starts", DATE), required("x", REAL), required("y", REAL)],
        "matches": [key("id")],
    }
    options: dict[str, Any] = {"prefixes": ["GLOBAL TEMPORARY"], "oracle_on_commit": "PRESERVE ROWS"}
    return [sa.Table(f"scratch_{name}", sa.MetaData(), *parts, **options) for name, parts in columns.items()]


WEIGHT = "(SELECT weight FROM weights WHERE signal = '{}')"
TERMS = "".join(f"\n                    + {WEIGHT.format(name)} * p.{name}" for name in SIGNALS)
CURRENT = "(SELECT max(id) FROM runs WHERE part = 'pairs' AND status = 'complete')"
SAME = "p.old_name = c.old_name AND p.new_name = c.new_name"
KEPT = "FROM ranked_pairs WHERE status NOT IN ('rejected', 'disputed')"

VIEWS = {
    "ranked_pairs": f"""
        SELECT old_name, new_name, kind, status, score,
            coalesce(importance, CASE WHEN score >= 0.8 THEN 1 WHEN score >= 0.5 THEN 2 ELSE 3 END) AS importance,
            handed_over, old_peak, new_peak, paper_cosine, ontology, intersection, correlation
        FROM (
            SELECT p.old_name, p.new_name, coalesce(c.kind, p.kind) AS kind, coalesce(c.status, 'unreviewed') AS status,
                1 / (1 + exp(-({WEIGHT.format("bias")}{TERMS}
                ))) AS score,
                c.importance, coalesce(c.handed_over, p.handed_over) AS handed_over,
                p.old_peak, p.new_peak, p.paper_cosine, p.ontology, p.intersection, p.correlation
            FROM pairs p LEFT JOIN curations c ON {SAME}
            WHERE p.run_id = {CURRENT}
                AND (c.status <> 'unreviewed' OR p.variant_of IS NULL
                    AND p.old_name NOT IN (SELECT label FROM stop_concepts)
                    AND p.new_name NOT IN (SELECT label FROM stop_concepts))
            UNION ALL
            SELECT c.old_name, c.new_name, c.kind, c.status, NULL, c.importance, c.handed_over,
                NULL, NULL, NULL, NULL, NULL, NULL
            FROM curations c
            WHERE c.status <> 'unreviewed' AND NOT EXISTS (
                SELECT 1 FROM pairs p WHERE {SAME}
                    AND p.run_id = {CURRENT})
        ) both_parts""",
    # The three tables of Roychoudhury 2009.
    "sitacs": f"""
        SELECT old_name AS name1, new_name AS name2, importance
        {KEPT}""",
    "sitac_timestamp": f"""
        SELECT old_name AS name1, old_peak AS timestamp1, new_name AS name2, new_peak AS timestamp2, importance
        {KEPT}""",
    "sitac_cosine": f"""
        SELECT old_name AS name1, new_name AS name2, paper_cosine AS cosine
        {KEPT} AND paper_cosine IS NOT NULL""",
}


def upgrade() -> None:
    """Oracle commits after each statement, so there an interrupted creation is taken up where it stopped."""
    context, bind = op.get_context(), op.get_bind()
    there = set() if context.as_sql else {*sa.inspect(bind).get_table_names(), *sa.inspect(bind).get_view_names()}
    tables = list(metadata.tables.values())
    if context.dialect.name == "oracle":
        tables += scratch_tables()
        there |= set() if context.as_sql else set(sa.inspect(bind).get_temp_table_names())
    for each in tables:
        if each.name not in there:
            op.execute(sa.schema.CreateTable(each))
        indexed = {index["name"] for index in sa.inspect(bind).get_indexes(each.name)} if each.name in there else set()
        for index in sorted(each.indexes, key=lambda index: str(index.name)):
            if index.name not in indexed:
                op.execute(sa.schema.CreateIndex(index))
    for name, query in VIEWS.items():
        if name not in there:
            op.execute(f"CREATE VIEW {name} AS{dedent(query)}")
    op.execute("INSERT INTO archive_state (id, revision, next_document_id, next_passage_id) VALUES (1, 0, 1, 1)")
