"""The first schema. It imports nothing from the workbench, so that it stays as it was released."""

from typing import Any

import sqlalchemy as sa
from alembic import op
from sqlalchemy.dialects.oracle import BINARY_DOUBLE

revision = "0001"
down_revision = None

REAL = sa.Double().with_variant(BINARY_DOUBLE(), "oracle")

VIEWS = (
    """
    CREATE VIEW ranked_pairs AS SELECT both_parts.old_name, both_parts.new_name, both_parts.kind, both_parts.status,
    both_parts.score, coalesce(both_parts.set_importance, CASE WHEN (both_parts.score >= 0.8) THEN 1 WHEN
    (both_parts.score >= 0.5) THEN 2 ELSE 3 END) AS importance, both_parts.handed_over, both_parts.old_peak,
    both_parts.new_peak, both_parts.paper_cosine, both_parts.ontology, both_parts.intersection,
    both_parts.correlation FROM (SELECT pairs.old_name AS old_name, pairs.new_name AS new_name,
    coalesce(curations.kind, pairs.kind) AS kind, coalesce(curations.status, 'unreviewed') AS status, 1.0 / ((1.0 +
    exp(-((SELECT weights.weight FROM weights WHERE weights.signal = 'bias') + (SELECT weights.weight FROM weights
    WHERE weights.signal = 'context') * pairs.context + (SELECT weights.weight FROM weights WHERE weights.signal =
    'phrase') * pairs.phrase + (SELECT weights.weight FROM weights WHERE weights.signal = 'neighbours') *
    pairs.neighbours + (SELECT weights.weight FROM weights WHERE weights.signal = 'slot') * pairs.slot + (SELECT
    weights.weight FROM weights WHERE weights.signal = 'source') * pairs.source + (SELECT weights.weight FROM
    weights WHERE weights.signal = 'trend') * pairs.trend + (SELECT weights.weight FROM weights WHERE weights.signal
    = 'handover') * pairs.handover + (SELECT weights.weight FROM weights WHERE weights.signal = 'sequence') *
    pairs.sequence + (SELECT weights.weight FROM weights WHERE weights.signal = 'decline') * pairs.decline + (SELECT
    weights.weight FROM weights WHERE weights.signal = 'arrival') * pairs.arrival + (SELECT weights.weight FROM
    weights WHERE weights.signal = 'endurance') * pairs.endurance + (SELECT weights.weight FROM weights WHERE
    weights.signal = 'category') * pairs.category + (SELECT weights.weight FROM weights WHERE weights.signal =
    'naming') * pairs.naming + (SELECT weights.weight FROM weights WHERE weights.signal = 'link') * pairs.link +
    (SELECT weights.weight FROM weights WHERE weights.signal = 'rule') * pairs.rule + (SELECT weights.weight FROM
    weights WHERE weights.signal = 'siblings') * pairs.siblings + (SELECT weights.weight FROM weights WHERE
    weights.signal = 'spelling') * pairs.spelling + (SELECT weights.weight FROM weights WHERE weights.signal =
    'routine') * pairs.routine + (SELECT weights.weight FROM weights WHERE weights.signal = 'shared_words') *
    pairs.shared_words + (SELECT weights.weight FROM weights WHERE weights.signal = 'lexicon') * pairs.lexicon +
    (SELECT weights.weight FROM weights WHERE weights.signal = 'fragment') * pairs.fragment + (SELECT weights.weight
    FROM weights WHERE weights.signal = 'abbreviation') * pairs.abbreviation + (SELECT weights.weight FROM weights
    WHERE weights.signal = 'succession') * pairs.succession + (SELECT weights.weight FROM weights WHERE
    weights.signal = 'rivalry') * pairs.rivalry))) + 0.0) AS score, curations.importance AS set_importance,
    coalesce(curations.handed_over, pairs.handed_over) AS handed_over, pairs.old_peak AS old_peak, pairs.new_peak AS
    new_peak, pairs.paper_cosine AS paper_cosine, pairs.ontology AS ontology, pairs.intersection AS intersection,
    pairs.correlation AS correlation FROM pairs LEFT OUTER JOIN curations ON pairs.old_name = curations.old_name AND
    pairs.new_name = curations.new_name WHERE pairs.run_id = (SELECT max(runs.id) AS max_1 FROM runs WHERE runs.part
    = 'pairs' AND runs.status = 'complete') AND (coalesce(curations.status, 'unreviewed') != 'unreviewed' OR
    pairs.variant_of IS NULL AND (pairs.old_name NOT IN (SELECT stop_concepts.label FROM stop_concepts)) AND
    (pairs.new_name NOT IN (SELECT stop_concepts.label FROM stop_concepts))) UNION ALL SELECT curations.old_name AS
    old_name, curations.new_name AS new_name, curations.kind AS kind, curations.status AS status, NULL AS anon_1,
    curations.importance AS importance, curations.handed_over AS handed_over, NULL AS anon__1, NULL AS anon__2, NULL
    AS anon__3, NULL AS anon__4, NULL AS anon__5, NULL AS anon__6 FROM curations WHERE curations.status !=
    'unreviewed' AND NOT (EXISTS (SELECT * FROM pairs WHERE pairs.run_id = (SELECT max(runs.id) AS max_1 FROM runs
    WHERE runs.part = 'pairs' AND runs.status = 'complete') AND pairs.old_name = curations.old_name AND
    pairs.new_name = curations.new_name))) AS both_parts
    """,
    """
    CREATE VIEW sitacs AS SELECT ranked_pairs.old_name AS name1, ranked_pairs.new_name AS name2,
    ranked_pairs.importance AS importance FROM ranked_pairs WHERE (ranked_pairs.status NOT IN ('rejected',
    'disputed'))
    """,
    """
    CREATE VIEW sitac_timestamp AS SELECT ranked_pairs.old_name AS name1, ranked_pairs.old_peak AS timestamp1,
    ranked_pairs.new_name AS name2, ranked_pairs.new_peak AS timestamp2, ranked_pairs.importance AS importance FROM
    ranked_pairs WHERE (ranked_pairs.status NOT IN ('rejected', 'disputed'))
    """,
    """
    CREATE VIEW sitac_cosine AS SELECT ranked_pairs.old_name AS name1, ranked_pairs.new_name AS name2,
    ranked_pairs.paper_cosine AS cosine FROM ranked_pairs WHERE (ranked_pairs.status NOT IN ('rejected',
    'disputed')) AND ranked_pairs.paper_cosine IS NOT NULL
    """,
)


def required(name: str, of_type: Any = sa.Integer, *options: Any) -> sa.Column[Any]:
    return sa.Column(name, of_type, *options, nullable=False)


def key(name: str, of_type: Any = sa.Integer) -> sa.Column[Any]:
    return sa.Column(name, of_type, nullable=False, autoincrement=False)


def upgrade() -> None:
    op.create_table(
        "archive_state",
        key("id"),
        required("revision"),
        required("next_document_id"),
        required("next_passage_id"),
        sa.PrimaryKeyConstraint("id", name="pk_archive_state"),
    )
    op.create_table(
        "concept_counts",
        key("run_id"),
        key("concept_id"),
        key("period"),
        required("mentions"),
        sa.PrimaryKeyConstraint("run_id", "concept_id", "period", name="pk_concept_counts"),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "concept_meanings",
        key("run_id"),
        key("concept_id"),
        key("feature"),
        sa.PrimaryKeyConstraint("run_id", "concept_id", "feature", name="pk_concept_meanings"),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "concept_rules",
        key("run_id"),
        key("id"),
        required("rule_key", sa.String(1000)),
        required("support_count"),
        required("antecedent_count"),
        required("consequent_count"),
        required("confidence", REAL),
        required("lift", REAL),
        required("strength", REAL),
        sa.PrimaryKeyConstraint("run_id", "id", name="pk_concept_rules"),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "concept_topics",
        key("run_id"),
        key("concept_id"),
        key("feature"),
        sa.PrimaryKeyConstraint("run_id", "concept_id", "feature", name="pk_concept_topics"),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "concept_transactions",
        key("run_id"),
        key("rule_document_id"),
        key("item_id"),
        sa.PrimaryKeyConstraint("run_id", "rule_document_id", "item_id", name="pk_concept_transactions"),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "concepts",
        key("run_id"),
        key("id"),
        required("label", sa.String(250)),
        required("category", sa.String(32)),
        required("mentions"),
        sa.PrimaryKeyConstraint("run_id", "id", name="pk_concepts"),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "context_vectors",
        key("run_id"),
        key("concept_id"),
        key("feature"),
        required("weight", sa.SmallInteger()),
        sa.PrimaryKeyConstraint("run_id", "concept_id", "feature", name="pk_context_vectors"),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "curations",
        key("old_name", sa.String(250)),
        key("new_name", sa.String(250)),
        required("folded_names", sa.String(1000)),
        required("status", sa.String(32)),
        sa.Column("kind", sa.String(32)),
        sa.Column("importance", sa.Integer()),
        sa.Column("note", sa.String(1000)),
        sa.Column("handed_over", sa.String(10)),
        sa.Column("valid_from", sa.String(10)),
        sa.Column("valid_to", sa.String(10)),
        required("chains"),
        sa.Column("hand_merit", REAL),
        required("reviewer", sa.String(1000)),
        required("reviewed_at", sa.DateTime()),
        sa.PrimaryKeyConstraint("old_name", "new_name", name="pk_curations"),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "document_concept_transactions",
        key("run_id"),
        key("query_id"),
        key("item_id"),
        sa.PrimaryKeyConstraint("run_id", "query_id", "item_id", name="pk_document_concept_transactions"),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "document_fields",
        key("document_id"),
        key("field", sa.String(32)),
        required("content", sa.String(250)),
        sa.PrimaryKeyConstraint("document_id", "field", name="pk_document_fields"),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "document_tokens",
        key("document_id"),
        required("tokens", sa.LargeBinary()),
        sa.PrimaryKeyConstraint("document_id", name="pk_document_tokens"),
    )
    op.create_table(
        "document_transactions",
        key("run_id"),
        key("query_id"),
        key("rule_document_id"),
        sa.PrimaryKeyConstraint("run_id", "query_id", "rule_document_id", name="pk_document_transactions"),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "documents",
        key("id"),
        required("name", sa.String(1000)),
        required("origin", sa.String(1000)),
        sa.Column("part", sa.String(250)),
        sa.Column("dated", sa.String(10)),
        required("dated_by", sa.String(32)),
        required("fields_by", sa.String(32)),
        sa.Column("source", sa.String(250)),
        required("file_digest", sa.String(32)),
        sa.Column("file_stamp", sa.String(250)),
        required("text_digest", sa.String(32)),
        required("first_passage_id"),
        required("passage_count"),
        required("token_count"),
        sa.PrimaryKeyConstraint("id", name="pk_documents"),
    )
    op.create_index("ix_documents_dated", "documents", ["dated"])
    op.create_table(
        "edges",
        key("run_id"),
        key("span_id"),
        key("other_id"),
        required("thousandths"),
        sa.PrimaryKeyConstraint("run_id", "span_id", "other_id", name="pk_edges"),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "entries",
        key("step_id"),
        key("ordinal"),
        required("subject", sa.String(32)),
        required("name", sa.String(1000)),
        sa.Column("other_name", sa.String(250)),
        required("attribute", sa.String(32)),
        sa.Column("content", sa.String(1000)),
        sa.PrimaryKeyConstraint("step_id", "ordinal", name="pk_entries"),
        sqlite_with_rowid=False,
    )
    op.create_index("ix_entries_subject_name", "entries", ["subject", "name"])
    op.create_table(
        "forms",
        key("run_id"),
        key("form", sa.String(250)),
        required("concept_id"),
        required("finding_key", sa.String(250)),
        required("mentions"),
        sa.PrimaryKeyConstraint("run_id", "form", name="pk_forms"),
        sqlite_with_rowid=False,
    )
    op.create_index("ix_forms_run_id_concept_id", "forms", ["run_id", "concept_id"])
    op.create_index("ix_forms_run_id_finding_key", "forms", ["run_id", "finding_key"])
    op.create_table(
        "ingest_notes",
        key("id"),
        required("outcome", sa.String(32)),
        required("name", sa.String(1000)),
        sa.Column("reason", sa.String(1000)),
        sa.Column("dated", sa.String(10)),
        sa.Column("source", sa.String(250)),
        sa.Column("line_number", sa.Integer()),
        required("origin", sa.String(1000)),
        sa.PrimaryKeyConstraint("id", name="pk_ingest_notes"),
    )
    op.create_table(
        "items",
        key("run_id"),
        key("id"),
        required("name", sa.String(250)),
        required("concept_id"),
        required("label", sa.String(250)),
        sa.Column("folded", sa.String(250)),
        sa.Column("starts", sa.String(10)),
        sa.Column("ends", sa.String(10)),
        required("transaction_count"),
        sa.PrimaryKeyConstraint("run_id", "id", name="pk_items"),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "keywords",
        key("run_id"),
        key("span_id"),
        key("term_id"),
        required("occurrences"),
        sa.PrimaryKeyConstraint("run_id", "span_id", "term_id", name="pk_keywords"),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "neighbours_vectors",
        key("run_id"),
        key("concept_id"),
        key("feature"),
        required("weight", sa.SmallInteger()),
        sa.PrimaryKeyConstraint("run_id", "concept_id", "feature", name="pk_neighbours_vectors"),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "pairs",
        key("run_id"),
        key("id"),
        required("old_id"),
        required("new_id"),
        required("old_name", sa.String(250)),
        required("new_name", sa.String(250)),
        required("folded_names", sa.String(1000)),
        required("merit", REAL),
        required("kind", sa.String(32)),
        required("handed_over", sa.String(10)),
        required("old_from", sa.String(10)),
        required("old_to", sa.String(10)),
        required("new_from", sa.String(10)),
        required("new_to", sa.String(10)),
        required("old_peak", sa.String(10)),
        required("new_peak", sa.String(10)),
        sa.Column("variant_of", sa.Integer()),
        required("context", REAL),
        required("phrase", REAL),
        required("neighbours", REAL),
        required("slot", REAL),
        required("source", REAL),
        required("trend", REAL),
        required("handover", REAL),
        required("sequence", REAL),
        required("decline", REAL),
        required("arrival", REAL),
        required("endurance", REAL),
        required("category", REAL),
        required("naming", REAL),
        required("link", REAL),
        required("rule", REAL),
        required("siblings", REAL),
        required("spelling", REAL),
        required("routine", REAL),
        required("shared_words", REAL),
        required("lexicon", REAL),
        required("fragment", REAL),
        required("abbreviation", REAL),
        required("succession", REAL),
        required("rivalry", REAL),
        required("paper_cosine", REAL),
        required("ontology", REAL),
        required("intersection"),
        required("correlation", REAL),
        sa.PrimaryKeyConstraint("run_id", "id", name="pk_pairs"),
        sqlite_with_rowid=False,
    )
    op.create_index("ix_pairs_merit", "pairs", ["run_id", "merit", "variant_of", "kind", "handed_over", "folded_names"])
    op.create_index("ix_pairs_run_id_abbreviation", "pairs", ["run_id", "abbreviation"])
    op.create_index("ix_pairs_run_id_arrival", "pairs", ["run_id", "arrival"])
    op.create_index("ix_pairs_run_id_category", "pairs", ["run_id", "category"])
    op.create_index("ix_pairs_run_id_context", "pairs", ["run_id", "context"])
    op.create_index("ix_pairs_run_id_correlation", "pairs", ["run_id", "correlation"])
    op.create_index("ix_pairs_run_id_decline", "pairs", ["run_id", "decline"])
    op.create_index("ix_pairs_run_id_endurance", "pairs", ["run_id", "endurance"])
    op.create_index("ix_pairs_run_id_folded_names", "pairs", ["run_id", "folded_names"])
    op.create_index("ix_pairs_run_id_fragment", "pairs", ["run_id", "fragment"])
    op.create_index("ix_pairs_run_id_handed_over", "pairs", ["run_id", "handed_over"])
    op.create_index("ix_pairs_run_id_handover", "pairs", ["run_id", "handover"])
    op.create_index("ix_pairs_run_id_intersection", "pairs", ["run_id", "intersection"])
    op.create_index("ix_pairs_run_id_lexicon", "pairs", ["run_id", "lexicon"])
    op.create_index("ix_pairs_run_id_link", "pairs", ["run_id", "link"])
    op.create_index("ix_pairs_run_id_naming", "pairs", ["run_id", "naming"])
    op.create_index("ix_pairs_run_id_neighbours", "pairs", ["run_id", "neighbours"])
    op.create_index("ix_pairs_run_id_new_name", "pairs", ["run_id", "new_name"])
    op.create_index("ix_pairs_run_id_old_name_new_name", "pairs", ["run_id", "old_name", "new_name"], unique=True)
    op.create_index("ix_pairs_run_id_ontology", "pairs", ["run_id", "ontology"])
    op.create_index("ix_pairs_run_id_paper_cosine", "pairs", ["run_id", "paper_cosine"])
    op.create_index("ix_pairs_run_id_phrase", "pairs", ["run_id", "phrase"])
    op.create_index("ix_pairs_run_id_rivalry", "pairs", ["run_id", "rivalry"])
    op.create_index("ix_pairs_run_id_routine", "pairs", ["run_id", "routine"])
    op.create_index("ix_pairs_run_id_rule", "pairs", ["run_id", "rule"])
    op.create_index("ix_pairs_run_id_sequence", "pairs", ["run_id", "sequence"])
    op.create_index("ix_pairs_run_id_shared_words", "pairs", ["run_id", "shared_words"])
    op.create_index("ix_pairs_run_id_siblings", "pairs", ["run_id", "siblings"])
    op.create_index("ix_pairs_run_id_slot", "pairs", ["run_id", "slot"])
    op.create_index("ix_pairs_run_id_source", "pairs", ["run_id", "source"])
    op.create_index("ix_pairs_run_id_spelling", "pairs", ["run_id", "spelling"])
    op.create_index("ix_pairs_run_id_succession", "pairs", ["run_id", "succession"])
    op.create_index("ix_pairs_run_id_trend", "pairs", ["run_id", "trend"])
    op.create_table(
        "passage_facts",
        key("run_id"),
        key("name", sa.String(32)),
        required("content", sa.Text()),
        sa.PrimaryKeyConstraint("run_id", "name", name="pk_passage_facts"),
    )
    op.create_table(
        "passage_histograms",
        key("run_id"),
        key("ordinal"),
        key("amount"),
        required("topic", sa.String(32)),
        required("variant", sa.String(32)),
        required("frequency"),
        sa.PrimaryKeyConstraint("run_id", "ordinal", "amount", name="pk_passage_histograms"),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "passage_rule_evidence",
        key("run_id"),
        key("rule_id"),
        key("ordinal"),
        key("side"),
        required("span_id"),
        sa.PrimaryKeyConstraint("run_id", "rule_id", "ordinal", "side", name="pk_passage_rule_evidence"),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "passage_rule_sides",
        key("run_id"),
        key("rule_id"),
        key("side"),
        required("span_id"),
        required("label", sa.Text()),
        required("support"),
        required("confidence", REAL),
        sa.PrimaryKeyConstraint("run_id", "rule_id", "side", name="pk_passage_rule_sides"),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "passage_rules",
        key("run_id"),
        key("id"),
        required("rule_key", sa.String(250)),
        required("support"),
        required("confidence", REAL),
        required("expected", REAL),
        required("score", REAL),
        sa.Column("beats_chance", sa.SmallInteger()),
        sa.Column("first_dated", sa.String(10)),
        sa.Column("last_dated", sa.String(10)),
        required("source_count"),
        sa.PrimaryKeyConstraint("run_id", "id", name="pk_passage_rules"),
        sqlite_with_rowid=False,
    )
    op.create_index("ix_passage_rules_run_id_rule_key", "passage_rules", ["run_id", "rule_key"], unique=True)
    op.create_table(
        "passages",
        key("id"),
        required("document_id"),
        required("body", sa.Text()),
        sa.PrimaryKeyConstraint("id", name="pk_passages"),
    )
    op.create_table(
        "periods",
        key("run_id"),
        key("period"),
        required("starts", sa.String(10)),
        required("ends", sa.String(10)),
        required("document_count"),
        required("token_count"),
        sa.PrimaryKeyConstraint("run_id", "period", name="pk_periods"),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "phrase_vectors",
        key("run_id"),
        key("concept_id"),
        key("feature"),
        required("weight", sa.SmallInteger()),
        sa.PrimaryKeyConstraint("run_id", "concept_id", "feature", name="pk_phrase_vectors"),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "postings",
        key("run_id"),
        key("concept_id"),
        required("mentions", sa.LargeBinary()),
        sa.PrimaryKeyConstraint("run_id", "concept_id", name="pk_postings"),
    )
    op.create_table(
        "pruned_rules",
        key("part", sa.String(32)),
        key("rule_key", sa.String(1000)),
        sa.PrimaryKeyConstraint("part", "rule_key", name="pk_pruned_rules"),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "rule_documents",
        key("run_id"),
        key("id"),
        required("document_id"),
        required("name", sa.String(1000)),
        sa.PrimaryKeyConstraint("run_id", "id", name="pk_rule_documents"),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "rule_items",
        key("run_id"),
        key("rule_id"),
        key("item_id"),
        required("implied", sa.SmallInteger()),
        sa.PrimaryKeyConstraint("run_id", "rule_id", "item_id", name="pk_rule_items"),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "rule_queries",
        key("run_id"),
        key("id"),
        required("name", sa.String(1000)),
        sa.PrimaryKeyConstraint("run_id", "id", name="pk_rule_queries"),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "rule_sets",
        key("run_id"),
        key("kind", sa.String(32)),
        required("transaction_count"),
        required("min_count"),
        required("min_confidence", REAL),
        sa.Column("conditions", sa.String(1000)),
        sa.PrimaryKeyConstraint("run_id", "kind", name="pk_rule_sets"),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "run_arrays",
        key("run_id"),
        key("name", sa.String(32)),
        key("piece"),
        required("content", sa.LargeBinary()),
        sa.PrimaryKeyConstraint("run_id", "name", "piece", name="pk_run_arrays"),
    )
    op.create_table(
        "run_stages",
        key("run_id"),
        key("ordinal"),
        required("stage", sa.String(250)),
        required("seconds", REAL),
        sa.PrimaryKeyConstraint("run_id", "ordinal", name="pk_run_stages"),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "run_weights",
        key("run_id"),
        key("signal", sa.String(32)),
        required("weight", REAL),
        sa.PrimaryKeyConstraint("run_id", "signal", name="pk_run_weights"),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "runs",
        required("id", sa.Integer(), sa.Identity(always=False)),
        required("part", sa.String(32)),
        required("status", sa.String(32)),
        required("settings", sa.Text()),
        required("archive_revision"),
        sa.Column("index_id", sa.Integer()),
        required("log_position"),
        required("host", sa.String(250)),
        required("process_id"),
        required("started_at", sa.DateTime()),
        sa.Column("seconds", REAL),
        sa.Column("message", sa.String(1000)),
        sa.Column("progress", sa.Text()),
        sa.Column("cancelled_by", sa.String(250)),
        sa.PrimaryKeyConstraint("id", name="pk_runs"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "slot_vectors",
        key("run_id"),
        key("concept_id"),
        key("feature"),
        required("weight", sa.SmallInteger()),
        sa.PrimaryKeyConstraint("run_id", "concept_id", "feature", name="pk_slot_vectors"),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "source_vectors",
        key("run_id"),
        key("concept_id"),
        key("feature"),
        required("weight", sa.SmallInteger()),
        sa.PrimaryKeyConstraint("run_id", "concept_id", "feature", name="pk_source_vectors"),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "spans",
        key("run_id"),
        key("id"),
        required("passage_id"),
        required("passage_count"),
        required("first_token"),
        required("token_count"),
        required("support"),
        sa.PrimaryKeyConstraint("run_id", "id", name="pk_spans"),
        sqlite_with_rowid=False,
    )
    op.create_index("ix_spans_run_id_passage_id", "spans", ["run_id", "passage_id"])
    op.create_table(
        "stem_postings",
        key("run_id"),
        key("block_id"),
        required("postings", sa.LargeBinary()),
        sa.PrimaryKeyConstraint("run_id", "block_id", name="pk_stem_postings"),
    )
    op.create_table(
        "stems",
        key("run_id"),
        key("stem", sa.String(250)),
        required("block_id"),
        required("first_posting"),
        required("passage_count"),
        sa.PrimaryKeyConstraint("run_id", "stem", name="pk_stems"),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "steps",
        required("id", sa.Integer(), sa.Identity(always=False)),
        required("reviewer", sa.String(250)),
        required("made_at", sa.DateTime()),
        required("summary", sa.String(1000)),
        sa.Column("undoes", sa.Integer()),
        sa.PrimaryKeyConstraint("id", name="pk_steps"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_steps_undoes", "steps", ["undoes"])
    op.create_table(
        "stop_concepts",
        key("label", sa.String(250)),
        sa.PrimaryKeyConstraint("label", name="pk_stop_concepts"),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "terms",
        key("run_id"),
        key("id"),
        required("stem", sa.String(250)),
        required("label", sa.String(250)),
        required("passage_count"),
        sa.PrimaryKeyConstraint("run_id", "id", name="pk_terms"),
        sqlite_with_rowid=False,
    )
    op.create_index("ix_terms_run_id_stem", "terms", ["run_id", "stem"])
    op.create_table(
        "tolerances",
        key("run_id"),
        key("term_id"),
        key("other_id"),
        required("strength", REAL),
        required("accepted", sa.SmallInteger()),
        sa.PrimaryKeyConstraint("run_id", "term_id", "other_id", name="pk_tolerances"),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "weights",
        key("signal", sa.String(32)),
        required("weight", REAL),
        required("default_weight", REAL),
        sa.PrimaryKeyConstraint("signal", name="pk_weights"),
    )
    op.create_table(
        "words", key("id"), required("word", sa.String(250)), sa.PrimaryKeyConstraint("id", name="pk_words")
    )
    op.create_index("ix_words_word", "words", ["word"])
    for view in VIEWS:
        op.execute(view)
    op.execute("INSERT INTO archive_state (id, revision, next_document_id, next_passage_id) VALUES (1, 0, 1, 1)")
