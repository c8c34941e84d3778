-- SITAC Workbench, format 0001, for Oracle 19c. Written by scripts/write_schema.py.

CREATE TABLE alembic_version (
    version_num VARCHAR2(32 CHAR) NOT NULL,
    CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);

CREATE TABLE archive_state (
    id INTEGER NOT NULL,
    revision INTEGER NOT NULL,
    next_document_id INTEGER NOT NULL,
    next_passage_id INTEGER NOT NULL,
    CONSTRAINT pk_archive_state PRIMARY KEY (id)
);

CREATE TABLE documents (
    id INTEGER NOT NULL,
    name VARCHAR2(1000 CHAR) NOT NULL,
    origin VARCHAR2(1000 CHAR) NOT NULL,
    part VARCHAR2(250 CHAR),
    dated VARCHAR2(10 CHAR),
    dated_by VARCHAR2(32 CHAR) NOT NULL,
    fields_by VARCHAR2(32 CHAR) NOT NULL,
    source VARCHAR2(250 CHAR),
    file_digest VARCHAR2(32 CHAR) NOT NULL,
    file_stamp VARCHAR2(250 CHAR),
    text_digest VARCHAR2(32 CHAR) NOT NULL,
    first_passage_id INTEGER NOT NULL,
    passage_count INTEGER NOT NULL,
    token_count INTEGER NOT NULL,
    CONSTRAINT pk_documents PRIMARY KEY (id)
);

CREATE INDEX ix_documents_dated ON documents (dated);

CREATE TABLE document_fields (
    document_id INTEGER NOT NULL,
    field VARCHAR2(32 CHAR) NOT NULL,
    content VARCHAR2(250 CHAR) NOT NULL,
    CONSTRAINT pk_document_fields PRIMARY KEY (document_id, field)
);

CREATE TABLE passages (
    id INTEGER NOT NULL,
    document_id INTEGER NOT NULL,
    body CLOB NOT NULL,
    CONSTRAINT pk_passages PRIMARY KEY (id)
);

CREATE TABLE words (
    id INTEGER NOT NULL,
    word VARCHAR2(250 CHAR) NOT NULL,
    CONSTRAINT pk_words PRIMARY KEY (id)
);

CREATE INDEX ix_words_word ON words (word);

CREATE TABLE document_tokens (
    document_id INTEGER NOT NULL,
    tokens BLOB NOT NULL,
    CONSTRAINT pk_document_tokens PRIMARY KEY (document_id)
);

CREATE TABLE ingest_notes (
    id INTEGER NOT NULL,
    outcome VARCHAR2(32 CHAR) NOT NULL,
    name VARCHAR2(1000 CHAR) NOT NULL,
    reason VARCHAR2(1000 CHAR),
    dated VARCHAR2(10 CHAR),
    source VARCHAR2(250 CHAR),
    line_number INTEGER,
    origin VARCHAR2(1000 CHAR) NOT NULL,
    CONSTRAINT pk_ingest_notes PRIMARY KEY (id)
);

CREATE TABLE steps (
    id INTEGER NOT NULL,
    reviewer VARCHAR2(250 CHAR) NOT NULL,
    made_at DATE NOT NULL,
    summary VARCHAR2(1000 CHAR) NOT NULL,
    undoes INTEGER,
    CONSTRAINT pk_steps PRIMARY KEY (id)
);

CREATE INDEX ix_steps_undoes ON steps (undoes);

CREATE TABLE entries (
    step_id INTEGER NOT NULL,
    ordinal INTEGER NOT NULL,
    subject VARCHAR2(32 CHAR) NOT NULL,
    name VARCHAR2(1000 CHAR) NOT NULL,
    other_name VARCHAR2(250 CHAR),
    attribute VARCHAR2(32 CHAR) NOT NULL,
    content VARCHAR2(1000 CHAR),
    CONSTRAINT pk_entries PRIMARY KEY (step_id, ordinal)
);

CREATE INDEX ix_entries_subject_name ON entries (subject, name);

CREATE TABLE curations (
    old_name VARCHAR2(250 CHAR) NOT NULL,
    new_name VARCHAR2(250 CHAR) NOT NULL,
    folded_names VARCHAR2(1000 CHAR) NOT NULL,
    status VARCHAR2(32 CHAR) NOT NULL,
    kind VARCHAR2(32 CHAR),
    importance INTEGER,
    note VARCHAR2(1000 CHAR),
    handed_over VARCHAR2(10 CHAR),
    valid_from VARCHAR2(10 CHAR),
    valid_to VARCHAR2(10 CHAR),
    chains INTEGER NOT NULL,
    hand_merit BINARY_DOUBLE,
    reviewer VARCHAR2(1000 CHAR) NOT NULL,
    reviewed_at DATE NOT NULL,
    CONSTRAINT pk_curations PRIMARY KEY (old_name, new_name)
);

CREATE TABLE stop_concepts (
    label VARCHAR2(250 CHAR) NOT NULL,
    CONSTRAINT pk_stop_concepts PRIMARY KEY (label)
);

CREATE TABLE pruned_rules (
    part VARCHAR2(32 CHAR) NOT NULL,
    rule_key VARCHAR2(1000 CHAR) NOT NULL,
    CONSTRAINT pk_pruned_rules PRIMARY KEY (part, rule_key)
);

CREATE TABLE weights (
    signal VARCHAR2(32 CHAR) NOT NULL,
    weight BINARY_DOUBLE NOT NULL,
    default_weight BINARY_DOUBLE NOT NULL,
    CONSTRAINT pk_weights PRIMARY KEY (signal)
);

CREATE TABLE pairs (
    run_id INTEGER NOT NULL,
    id INTEGER NOT NULL,
    old_id INTEGER NOT NULL,
    new_id INTEGER NOT NULL,
    old_name VARCHAR2(250 CHAR) NOT NULL,
    new_name VARCHAR2(250 CHAR) NOT NULL,
    folded_names VARCHAR2(1000 CHAR) NOT NULL,
    merit BINARY_DOUBLE NOT NULL,
    kind VARCHAR2(32 CHAR) NOT NULL,
    handed_over VARCHAR2(10 CHAR) NOT NULL,
    old_from VARCHAR2(10 CHAR) NOT NULL,
    old_to VARCHAR2(10 CHAR) NOT NULL,
    new_from VARCHAR2(10 CHAR) NOT NULL,
    new_to VARCHAR2(10 CHAR) NOT NULL,
    old_peak VARCHAR2(10 CHAR) NOT NULL,
    new_peak VARCHAR2(10 CHAR) NOT NULL,
    variant_of INTEGER,
    context BINARY_DOUBLE NOT NULL,
    phrase BINARY_DOUBLE NOT NULL,
    neighbours BINARY_DOUBLE NOT NULL,
    slot BINARY_DOUBLE NOT NULL,
    source BINARY_DOUBLE NOT NULL,
    trend BINARY_DOUBLE NOT NULL,
    handover BINARY_DOUBLE NOT NULL,
    sequence BINARY_DOUBLE NOT NULL,
    decline BINARY_DOUBLE NOT NULL,
    arrival BINARY_DOUBLE NOT NULL,
    endurance BINARY_DOUBLE NOT NULL,
    category BINARY_DOUBLE NOT NULL,
    link BINARY_DOUBLE NOT NULL,
    rule BINARY_DOUBLE NOT NULL,
    siblings BINARY_DOUBLE NOT NULL,
    spelling BINARY_DOUBLE NOT NULL,
    routine BINARY_DOUBLE NOT NULL,
    shared_words BINARY_DOUBLE NOT NULL,
    lexicon BINARY_DOUBLE NOT NULL,
    fragment BINARY_DOUBLE NOT NULL,
    abbreviation BINARY_DOUBLE NOT NULL,
    succession BINARY_DOUBLE NOT NULL,
    rivalry BINARY_DOUBLE NOT NULL,
    paper_cosine BINARY_DOUBLE NOT NULL,
    ontology BINARY_DOUBLE NOT NULL,
    intersection INTEGER NOT NULL,
    correlation BINARY_DOUBLE NOT NULL,
    CONSTRAINT pk_pairs PRIMARY KEY (run_id, id)
);

CREATE INDEX ix_pairs_merit ON pairs (run_id, merit, variant_of, kind, handed_over, folded_names);

CREATE INDEX ix_pairs_run_id_abbreviation_merit ON pairs (run_id, abbreviation, merit);

CREATE INDEX ix_pairs_run_id_arrival_merit ON pairs (run_id, arrival, merit);

CREATE INDEX ix_pairs_run_id_category_merit ON pairs (run_id, category, merit);

CREATE INDEX ix_pairs_run_id_context_merit ON pairs (run_id, context, merit);

CREATE INDEX ix_pairs_run_id_correlation_merit ON pairs (run_id, correlation, merit);

CREATE INDEX ix_pairs_run_id_decline_merit ON pairs (run_id, decline, merit);

CREATE INDEX ix_pairs_run_id_endurance_merit ON pairs (run_id, endurance, merit);

CREATE INDEX ix_pairs_run_id_folded_names ON pairs (run_id, folded_names);

CREATE INDEX ix_pairs_run_id_fragment_merit ON pairs (run_id, fragment, merit);

CREATE INDEX ix_pairs_run_id_handed_over ON pairs (run_id, handed_over);

CREATE INDEX ix_pairs_run_id_handover_merit ON pairs (run_id, handover, merit);

CREATE INDEX ix_pairs_run_id_intersection_merit ON pairs (run_id, intersection, merit);

CREATE INDEX ix_pairs_run_id_lexicon_merit ON pairs (run_id, lexicon, merit);

CREATE INDEX ix_pairs_run_id_link_merit ON pairs (run_id, link, merit);

CREATE INDEX ix_pairs_run_id_neighbours_merit ON pairs (run_id, neighbours, merit);

CREATE INDEX ix_pairs_run_id_new_name ON pairs (run_id, new_name);

CREATE UNIQUE INDEX ix_pairs_run_id_old_name_new_name ON pairs (run_id, old_name, new_name);

CREATE INDEX ix_pairs_run_id_ontology_merit ON pairs (run_id, ontology, merit);

CREATE INDEX ix_pairs_run_id_paper_cosine_merit ON pairs (run_id, paper_cosine, merit);

CREATE INDEX ix_pairs_run_id_phrase_merit ON pairs (run_id, phrase, merit);

CREATE INDEX ix_pairs_run_id_rivalry_merit ON pairs (run_id, rivalry, merit);

CREATE INDEX ix_pairs_run_id_routine_merit ON pairs (run_id, routine, merit);

CREATE INDEX ix_pairs_run_id_rule_merit ON pairs (run_id, rule, merit);

CREATE INDEX ix_pairs_run_id_sequence_merit ON pairs (run_id, sequence, merit);

CREATE INDEX ix_pairs_run_id_shared_words_merit ON pairs (run_id, shared_words, merit);

CREATE INDEX ix_pairs_run_id_siblings_merit ON pairs (run_id, siblings, merit);

CREATE INDEX ix_pairs_run_id_slot_merit ON pairs (run_id, slot, merit);

CREATE INDEX ix_pairs_run_id_source_merit ON pairs (run_id, source, merit);

CREATE INDEX ix_pairs_run_id_spelling_merit ON pairs (run_id, spelling, merit);

CREATE INDEX ix_pairs_run_id_succession_merit ON pairs (run_id, succession, merit);

CREATE INDEX ix_pairs_run_id_trend_merit ON pairs (run_id, trend, merit);

CREATE TABLE run_weights (
    run_id INTEGER NOT NULL,
    signal VARCHAR2(32 CHAR) NOT NULL,
    weight BINARY_DOUBLE NOT NULL,
    CONSTRAINT pk_run_weights PRIMARY KEY (run_id, signal)
);

CREATE TABLE concept_meanings (
    run_id INTEGER NOT NULL,
    concept_id INTEGER NOT NULL,
    feature INTEGER NOT NULL,
    CONSTRAINT pk_concept_meanings PRIMARY KEY (run_id, concept_id, feature)
);

CREATE TABLE concept_topics (
    run_id INTEGER NOT NULL,
    concept_id INTEGER NOT NULL,
    feature INTEGER NOT NULL,
    CONSTRAINT pk_concept_topics PRIMARY KEY (run_id, concept_id, feature)
);

CREATE TABLE terms (
    run_id INTEGER NOT NULL,
    id INTEGER NOT NULL,
    stem VARCHAR2(250 CHAR) NOT NULL,
    label VARCHAR2(250 CHAR) NOT NULL,
    passage_count INTEGER NOT NULL,
    CONSTRAINT pk_terms PRIMARY KEY (run_id, id)
);

CREATE INDEX ix_terms_run_id_stem ON terms (run_id, stem);

CREATE TABLE tolerances (
    run_id INTEGER NOT NULL,
    term_id INTEGER NOT NULL,
    other_id INTEGER NOT NULL,
    strength BINARY_DOUBLE NOT NULL,
    accepted SMALLINT NOT NULL,
    CONSTRAINT pk_tolerances PRIMARY KEY (run_id, term_id, other_id)
);

CREATE TABLE spans (
    run_id INTEGER NOT NULL,
    id INTEGER NOT NULL,
    passage_id INTEGER NOT NULL,
    passage_count INTEGER NOT NULL,
    first_token INTEGER NOT NULL,
    token_count INTEGER NOT NULL,
    support INTEGER NOT NULL,
    CONSTRAINT pk_spans PRIMARY KEY (run_id, id)
);

CREATE INDEX ix_spans_run_id_passage_id ON spans (run_id, passage_id);

CREATE TABLE keywords (
    run_id INTEGER NOT NULL,
    span_id INTEGER NOT NULL,
    term_id INTEGER NOT NULL,
    occurrences INTEGER NOT NULL,
    CONSTRAINT pk_keywords PRIMARY KEY (run_id, span_id, term_id)
);

CREATE TABLE edges (
    run_id INTEGER NOT NULL,
    span_id INTEGER NOT NULL,
    other_id INTEGER NOT NULL,
    thousandths INTEGER NOT NULL,
    CONSTRAINT pk_edges PRIMARY KEY (run_id, span_id, other_id)
);

CREATE TABLE passage_rules (
    run_id INTEGER NOT NULL,
    id INTEGER NOT NULL,
    rule_key VARCHAR2(250 CHAR) NOT NULL,
    support INTEGER NOT NULL,
    confidence BINARY_DOUBLE NOT NULL,
    expected BINARY_DOUBLE NOT NULL,
    score BINARY_DOUBLE NOT NULL,
    beats_chance SMALLINT,
    first_dated VARCHAR2(10 CHAR),
    last_dated VARCHAR2(10 CHAR),
    source_count INTEGER NOT NULL,
    CONSTRAINT pk_passage_rules PRIMARY KEY (run_id, id)
);

CREATE UNIQUE INDEX ix_passage_rules_run_id_rule_key ON passage_rules (run_id, rule_key);

CREATE TABLE passage_rule_sides (
    run_id INTEGER NOT NULL,
    rule_id INTEGER NOT NULL,
    side INTEGER NOT NULL,
    span_id INTEGER NOT NULL,
    label CLOB NOT NULL,
    support INTEGER NOT NULL,
    confidence BINARY_DOUBLE NOT NULL,
    CONSTRAINT pk_passage_rule_sides PRIMARY KEY (run_id, rule_id, side)
);

CREATE TABLE passage_rule_evidence (
    run_id INTEGER NOT NULL,
    rule_id INTEGER NOT NULL,
    ordinal INTEGER NOT NULL,
    side INTEGER NOT NULL,
    span_id INTEGER NOT NULL,
    CONSTRAINT pk_passage_rule_evidence PRIMARY KEY (run_id, rule_id, ordinal, side)
);

CREATE TABLE passage_histograms (
    run_id INTEGER NOT NULL,
    ordinal INTEGER NOT NULL,
    amount INTEGER NOT NULL,
    topic VARCHAR2(32 CHAR) NOT NULL,
    variant VARCHAR2(32 CHAR) NOT NULL,
    frequency INTEGER NOT NULL,
    CONSTRAINT pk_passage_histograms PRIMARY KEY (run_id, ordinal, amount)
);

CREATE TABLE passage_facts (
    run_id INTEGER NOT NULL,
    name VARCHAR2(32 CHAR) NOT NULL,
    content CLOB NOT NULL,
    CONSTRAINT pk_passage_facts PRIMARY KEY (run_id, name)
);

CREATE TABLE rule_sets (
    run_id INTEGER NOT NULL,
    kind VARCHAR2(32 CHAR) NOT NULL,
    transaction_count INTEGER NOT NULL,
    min_count INTEGER NOT NULL,
    min_confidence BINARY_DOUBLE NOT NULL,
    conditions VARCHAR2(1000 CHAR),
    CONSTRAINT pk_rule_sets PRIMARY KEY (run_id, kind)
);

CREATE TABLE items (
    run_id INTEGER NOT NULL,
    id INTEGER NOT NULL,
    name VARCHAR2(250 CHAR) NOT NULL,
    concept_id INTEGER NOT NULL,
    label VARCHAR2(250 CHAR) NOT NULL,
    folded VARCHAR2(250 CHAR),
    starts VARCHAR2(10 CHAR),
    ends VARCHAR2(10 CHAR),
    transaction_count INTEGER NOT NULL,
    CONSTRAINT pk_items PRIMARY KEY (run_id, id)
);

CREATE TABLE rule_documents (
    run_id INTEGER NOT NULL,
    id INTEGER NOT NULL,
    document_id INTEGER NOT NULL,
    name VARCHAR2(1000 CHAR) NOT NULL,
    CONSTRAINT pk_rule_documents PRIMARY KEY (run_id, id)
);

CREATE TABLE rule_queries (
    run_id INTEGER NOT NULL,
    id INTEGER NOT NULL,
    name VARCHAR2(1000 CHAR) NOT NULL,
    CONSTRAINT pk_rule_queries PRIMARY KEY (run_id, id)
);

CREATE TABLE concept_transactions (
    run_id INTEGER NOT NULL,
    rule_document_id INTEGER NOT NULL,
    item_id INTEGER NOT NULL,
    CONSTRAINT pk_concept_transactions PRIMARY KEY (run_id, rule_document_id, item_id)
);

CREATE TABLE document_transactions (
    run_id INTEGER NOT NULL,
    query_id INTEGER NOT NULL,
    rule_document_id INTEGER NOT NULL,
    CONSTRAINT pk_document_transactions PRIMARY KEY (run_id, query_id, rule_document_id)
);

CREATE TABLE document_concept_transactions (
    run_id INTEGER NOT NULL,
    query_id INTEGER NOT NULL,
    item_id INTEGER NOT NULL,
    CONSTRAINT pk_document_concept_transactions PRIMARY KEY (run_id, query_id, item_id)
);

CREATE TABLE concept_rules (
    run_id INTEGER NOT NULL,
    id INTEGER NOT NULL,
    rule_key VARCHAR2(1000 CHAR) NOT NULL,
    support_count INTEGER NOT NULL,
    antecedent_count INTEGER NOT NULL,
    consequent_count INTEGER NOT NULL,
    confidence BINARY_DOUBLE NOT NULL,
    lift BINARY_DOUBLE NOT NULL,
    strength BINARY_DOUBLE NOT NULL,
    CONSTRAINT pk_concept_rules PRIMARY KEY (run_id, id)
);

CREATE TABLE rule_items (
    run_id INTEGER NOT NULL,
    rule_id INTEGER NOT NULL,
    item_id INTEGER NOT NULL,
    implied SMALLINT NOT NULL,
    CONSTRAINT pk_rule_items PRIMARY KEY (run_id, rule_id, item_id)
);

CREATE TABLE runs (
    id INTEGER NOT NULL,
    part VARCHAR2(32 CHAR) NOT NULL,
    status VARCHAR2(32 CHAR) NOT NULL,
    settings CLOB NOT NULL,
    archive_revision INTEGER NOT NULL,
    index_id INTEGER,
    log_position INTEGER NOT NULL,
    host VARCHAR2(250 CHAR) NOT NULL,
    process_id INTEGER NOT NULL,
    started_at DATE NOT NULL,
    alive_at DATE NOT NULL,
    seconds BINARY_DOUBLE,
    message VARCHAR2(1000 CHAR),
    progress CLOB,
    cancelled_by VARCHAR2(250 CHAR),
    CONSTRAINT pk_runs PRIMARY KEY (id)
);

CREATE TABLE run_stages (
    run_id INTEGER NOT NULL,
    ordinal INTEGER NOT NULL,
    stage VARCHAR2(250 CHAR) NOT NULL,
    seconds BINARY_DOUBLE NOT NULL,
    CONSTRAINT pk_run_stages PRIMARY KEY (run_id, ordinal)
);

CREATE TABLE run_arrays (
    run_id INTEGER NOT NULL,
    name VARCHAR2(32 CHAR) NOT NULL,
    piece INTEGER NOT NULL,
    content BLOB NOT NULL,
    CONSTRAINT pk_run_arrays PRIMARY KEY (run_id, name, piece)
);

CREATE TABLE periods (
    run_id INTEGER NOT NULL,
    period INTEGER NOT NULL,
    starts VARCHAR2(10 CHAR) NOT NULL,
    ends VARCHAR2(10 CHAR) NOT NULL,
    document_count INTEGER NOT NULL,
    token_count INTEGER NOT NULL,
    CONSTRAINT pk_periods PRIMARY KEY (run_id, period)
);

CREATE TABLE concepts (
    run_id INTEGER NOT NULL,
    id INTEGER NOT NULL,
    label VARCHAR2(250 CHAR) NOT NULL,
    category VARCHAR2(32 CHAR) NOT NULL,
    mentions INTEGER NOT NULL,
    CONSTRAINT pk_concepts PRIMARY KEY (run_id, id)
);

CREATE TABLE forms (
    run_id INTEGER NOT NULL,
    form VARCHAR2(250 CHAR) NOT NULL,
    concept_id INTEGER NOT NULL,
    finding_key VARCHAR2(250 CHAR) NOT NULL,
    mentions INTEGER NOT NULL,
    CONSTRAINT pk_forms PRIMARY KEY (run_id, form)
);

CREATE INDEX ix_forms_run_id_concept_id ON forms (run_id, concept_id);

CREATE INDEX ix_forms_run_id_finding_key ON forms (run_id, finding_key);

CREATE TABLE concept_counts (
    run_id INTEGER NOT NULL,
    concept_id INTEGER NOT NULL,
    period INTEGER NOT NULL,
    mentions INTEGER NOT NULL,
    CONSTRAINT pk_concept_counts PRIMARY KEY (run_id, concept_id, period)
);

CREATE TABLE postings (
    run_id INTEGER NOT NULL,
    concept_id INTEGER NOT NULL,
    mentions BLOB NOT NULL,
    CONSTRAINT pk_postings PRIMARY KEY (run_id, concept_id)
);

CREATE TABLE stems (
    run_id INTEGER NOT NULL,
    stem VARCHAR2(250 CHAR) NOT NULL,
    block_id INTEGER NOT NULL,
    first_posting INTEGER NOT NULL,
    passage_count INTEGER NOT NULL,
    CONSTRAINT pk_stems PRIMARY KEY (run_id, stem)
);

CREATE TABLE stem_postings (
    run_id INTEGER NOT NULL,
    block_id INTEGER NOT NULL,
    postings BLOB NOT NULL,
    CONSTRAINT pk_stem_postings PRIMARY KEY (run_id, block_id)
);

CREATE TABLE context_vectors (
    run_id INTEGER NOT NULL,
    concept_id INTEGER NOT NULL,
    feature INTEGER NOT NULL,
    weight SMALLINT NOT NULL,
    CONSTRAINT pk_context_vectors PRIMARY KEY (run_id, concept_id, feature)
);

CREATE TABLE phrase_vectors (
    run_id INTEGER NOT NULL,
    concept_id INTEGER NOT NULL,
    feature INTEGER NOT NULL,
    weight SMALLINT NOT NULL,
    CONSTRAINT pk_phrase_vectors PRIMARY KEY (run_id, concept_id, feature)
);

CREATE TABLE slot_vectors (
    run_id INTEGER NOT NULL,
    concept_id INTEGER NOT NULL,
    feature INTEGER NOT NULL,
    weight SMALLINT NOT NULL,
    CONSTRAINT pk_slot_vectors PRIMARY KEY (run_id, concept_id, feature)
);

CREATE TABLE neighbours_vectors (
    run_id INTEGER NOT NULL,
    concept_id INTEGER NOT NULL,
    feature INTEGER NOT NULL,
    weight SMALLINT NOT NULL,
    CONSTRAINT pk_neighbours_vectors PRIMARY KEY (run_id, concept_id, feature)
);

CREATE TABLE source_vectors (
    run_id INTEGER NOT NULL,
    concept_id INTEGER NOT NULL,
    feature INTEGER NOT NULL,
    weight SMALLINT NOT NULL,
    CONSTRAINT pk_source_vectors PRIMARY KEY (run_id, concept_id, feature)
);

CREATE GLOBAL TEMPORARY TABLE scratch_context_vectors (
    run_id INTEGER NOT NULL,
    concept_id INTEGER NOT NULL,
    feature INTEGER NOT NULL,
    weight SMALLINT NOT NULL,
    PRIMARY KEY (run_id, concept_id, feature)
) ON COMMIT PRESERVE ROWS;

CREATE GLOBAL TEMPORARY TABLE scratch_phrase_vectors (
    run_id INTEGER NOT NULL,
    concept_id INTEGER NOT NULL,
    feature INTEGER NOT NULL,
    weight SMALLINT NOT NULL,
    PRIMARY KEY (run_id, concept_id, feature)
) ON COMMIT PRESERVE ROWS;

CREATE GLOBAL TEMPORARY TABLE scratch_slot_vectors (
    run_id INTEGER NOT NULL,
    concept_id INTEGER NOT NULL,
    feature INTEGER NOT NULL,
    weight SMALLINT NOT NULL,
    PRIMARY KEY (run_id, concept_id, feature)
) ON COMMIT PRESERVE ROWS;

CREATE GLOBAL TEMPORARY TABLE scratch_neighbours_vectors (
    run_id INTEGER NOT NULL,
    concept_id INTEGER NOT NULL,
    feature INTEGER NOT NULL,
    weight SMALLINT NOT NULL,
    PRIMARY KEY (run_id, concept_id, feature)
) ON COMMIT PRESERVE ROWS;

CREATE GLOBAL TEMPORARY TABLE scratch_source_vectors (
    run_id INTEGER NOT NULL,
    concept_id INTEGER NOT NULL,
    feature INTEGER NOT NULL,
    weight SMALLINT NOT NULL,
    PRIMARY KEY (run_id, concept_id, feature)
) ON COMMIT PRESERVE ROWS;

CREATE GLOBAL TEMPORARY TABLE scratch_curations (
    old_name VARCHAR2(250 CHAR) NOT NULL,
    new_name VARCHAR2(250 CHAR) NOT NULL,
    folded_names VARCHAR2(1000 CHAR),
    status VARCHAR2(32 CHAR),
    kind VARCHAR2(32 CHAR),
    importance INTEGER,
    note VARCHAR2(1000 CHAR),
    handed_over VARCHAR2(10 CHAR),
    valid_from VARCHAR2(10 CHAR),
    valid_to VARCHAR2(10 CHAR),
    chains INTEGER,
    hand_merit BINARY_DOUBLE,
    reviewer VARCHAR2(1000 CHAR),
    reviewed_at DATE,
    PRIMARY KEY (old_name, new_name)
) ON COMMIT PRESERVE ROWS;

CREATE GLOBAL TEMPORARY TABLE scratch_stop_concepts (
    label VARCHAR2(250 CHAR) NOT NULL,
    PRIMARY KEY (label)
) ON COMMIT PRESERVE ROWS;

CREATE GLOBAL TEMPORARY TABLE scratch_pairs (
    id INTEGER NOT NULL,
    old_id INTEGER,
    new_id INTEGER,
    old_peak VARCHAR2(10 CHAR),
    new_peak VARCHAR2(10 CHAR),
    context BINARY_DOUBLE,
    phrase BINARY_DOUBLE,
    neighbours BINARY_DOUBLE,
    slot BINARY_DOUBLE,
    source BINARY_DOUBLE,
    trend BINARY_DOUBLE,
    handover BINARY_DOUBLE,
    sequence BINARY_DOUBLE,
    decline BINARY_DOUBLE,
    arrival BINARY_DOUBLE,
    endurance BINARY_DOUBLE,
    category BINARY_DOUBLE,
    link BINARY_DOUBLE,
    rule BINARY_DOUBLE,
    siblings BINARY_DOUBLE,
    spelling BINARY_DOUBLE,
    routine BINARY_DOUBLE,
    shared_words BINARY_DOUBLE,
    lexicon BINARY_DOUBLE,
    fragment BINARY_DOUBLE,
    abbreviation BINARY_DOUBLE,
    succession BINARY_DOUBLE,
    rivalry BINARY_DOUBLE,
    paper_cosine BINARY_DOUBLE,
    ontology BINARY_DOUBLE,
    intersection INTEGER,
    correlation BINARY_DOUBLE,
    PRIMARY KEY (id)
) ON COMMIT PRESERVE ROWS;

CREATE GLOBAL TEMPORARY TABLE scratch_moments (
    concept_id INTEGER NOT NULL,
    total BINARY_DOUBLE,
    squares BINARY_DOUBLE,
    PRIMARY KEY (concept_id)
) ON COMMIT PRESERVE ROWS;

CREATE GLOBAL TEMPORARY TABLE scratch_peaks (
    concept_id INTEGER NOT NULL,
    starts VARCHAR2(10 CHAR) NOT NULL,
    x BINARY_DOUBLE NOT NULL,
    y BINARY_DOUBLE NOT NULL,
    PRIMARY KEY (concept_id)
) ON COMMIT PRESERVE ROWS;

CREATE GLOBAL TEMPORARY TABLE scratch_matches (
    id INTEGER NOT NULL,
    PRIMARY KEY (id)
) ON COMMIT PRESERVE ROWS;

CREATE VIEW ranked_pairs AS
SELECT old_name, new_name, kind, status, score,
    coalesce(importance, CASE WHEN score >= 0.8 THEN 1 WHEN score >= 0.5 THEN 2 ELSE 3 END) AS importance,
    handed_over, old_peak, new_peak, paper_cosine, ontology, intersection, correlation
FROM (
    SELECT p.old_name, p.new_name, coalesce(c.kind, p.kind) AS kind, coalesce(c.status, 'unreviewed') AS status,
        1 / (1 + exp(-((SELECT weight FROM weights WHERE signal = 'bias')
            + (SELECT weight FROM weights WHERE signal = 'context') * p.context
            + (SELECT weight FROM weights WHERE signal = 'phrase') * p.phrase
            + (SELECT weight FROM weights WHERE signal = 'neighbours') * p.neighbours
            + (SELECT weight FROM weights WHERE signal = 'slot') * p.slot
            + (SELECT weight FROM weights WHERE signal = 'source') * p.source
            + (SELECT weight FROM weights WHERE signal = 'trend') * p.trend
            + (SELECT weight FROM weights WHERE signal = 'handover') * p.handover
            + (SELECT weight FROM weights WHERE signal = 'sequence') * p.sequence
            + (SELECT weight FROM weights WHERE signal = 'decline') * p.decline
            + (SELECT weight FROM weights WHERE signal = 'arrival') * p.arrival
            + (SELECT weight FROM weights WHERE signal = 'endurance') * p.endurance
            + (SELECT weight FROM weights WHERE signal = 'category') * p.category
            + (SELECT weight FROM weights WHERE signal = 'link') * p.link
            + (SELECT weight FROM weights WHERE signal = 'rule') * p.rule
            + (SELECT weight FROM weights WHERE signal = 'siblings') * p.siblings
            + (SELECT weight FROM weights WHERE signal = 'spelling') * p.spelling
            + (SELECT weight FROM weights WHERE signal = 'routine') * p.routine
            + (SELECT weight FROM weights WHERE signal = 'shared_words') * p.shared_words
            + (SELECT weight FROM weights WHERE signal = 'lexicon') * p.lexicon
            + (SELECT weight FROM weights WHERE signal = 'fragment') * p.fragment
            + (SELECT weight FROM weights WHERE signal = 'abbreviation') * p.abbreviation
            + (SELECT weight FROM weights WHERE signal = 'succession') * p.succession
            + (SELECT weight FROM weights WHERE signal = 'rivalry') * p.rivalry
        ))) AS score,
        c.importance, coalesce(c.handed_over, p.handed_over) AS handed_over,
        p.old_peak, p.new_peak, p.paper_cosine, p.ontology, p.intersection, p.correlation
    FROM pairs p LEFT JOIN curations c ON p.old_name = c.old_name AND p.new_name = c.new_name
    WHERE p.run_id = (SELECT max(id) FROM runs WHERE part = 'pairs' AND status = 'complete')
        AND (c.status <> 'unreviewed' OR p.variant_of IS NULL
            AND p.old_name NOT IN (SELECT label FROM stop_concepts)
            AND p.new_name NOT IN (SELECT label FROM stop_concepts))
    UNION ALL
    SELECT c.old_name, c.new_name, c.kind, c.status, NULL, c.importance, c.handed_over,
        NULL, NULL, NULL, NULL, NULL, NULL
    FROM curations c
    WHERE c.status <> 'unreviewed' AND NOT EXISTS (
        SELECT 1 FROM pairs p WHERE p.old_name = c.old_name AND p.new_name = c.new_name
            AND p.run_id = (SELECT max(id) FROM runs WHERE part = 'pairs' AND status = 'complete'))
) both_parts;

CREATE VIEW sitacs AS
SELECT old_name AS name1, new_name AS name2, importance
FROM ranked_pairs WHERE status NOT IN ('rejected', 'disputed');

CREATE VIEW sitac_timestamp AS
SELECT old_name AS name1, old_peak AS timestamp1, new_name AS name2, new_peak AS timestamp2, importance
FROM ranked_pairs WHERE status NOT IN ('rejected', 'disputed');

CREATE VIEW sitac_cosine AS
SELECT old_name AS name1, new_name AS name2, paper_cosine AS cosine
FROM ranked_pairs WHERE status NOT IN ('rejected', 'disputed') AND paper_cosine IS NOT NULL;

INSERT INTO archive_state (id, revision, next_document_id, next_passage_id) VALUES (1, 0, 1, 1);

INSERT INTO alembic_version (version_num) VALUES ('0001');

COMMIT;
