"""Mined passages, their keywords, tolerance classes, similarity edges and rules.

A mined passage is a span of the archive's `passages`: usually one of them, but it can be part of one or cross several.
"""

from sqlalchemy import Column, Index, SmallInteger, Text

from workbench.store.tables.columns import Code, Date, Name, Real, derived, key, required

terms = derived(
    "terms",
    key("id"),
    required("stem", Name),
    required("label", Name),
    required("passage_count"),
    Index(None, "run_id", "stem"),
)

tolerances = derived(
    "tolerances", key("term_id"), key("other_id"), required("strength", Real), required("accepted", SmallInteger)
)

spans = derived(
    "spans",
    key("id"),
    required("passage_id"),  # Where it starts.
    required("passage_count"),
    required("first_token"),
    required("token_count"),  # The end of a passage counts as a token.
    required("support"),
    Index(None, "run_id", "passage_id"),
)

keywords = derived("keywords", key("span_id"), key("term_id"), required("occurrences"))

edges = derived("edges", key("span_id"), key("other_id"), required("thousandths"))

passage_rules = derived(
    "passage_rules",
    key("id"),  # Its rank.
    required("rule_key", Name),
    required("support"),
    required("confidence", Real),
    required("expected", Real),
    required("score", Real),
    Column("beats_chance", SmallInteger),
    Column("first_dated", Date),
    Column("last_dated", Date),
    required("source_count"),
    Index(None, "run_id", "rule_key", unique=True),
)

passage_rule_sides = derived(
    "passage_rule_sides",
    key("rule_id"),
    key("side"),  # The last is the consequent.
    required("span_id"),
    required("label", Text),  # Keywords, between tabs.
    required("support"),
    required("confidence", Real),
)

passage_rule_evidence = derived(
    "passage_rule_evidence",
    key("rule_id"),
    key("ordinal"),  # Of the document, in date order.
    key("side"),
    required("span_id"),
)

passage_histograms = derived(
    "passage_histograms",
    key("ordinal"),
    key("amount"),
    required("topic", Code),
    required("variant", Code),
    required("frequency"),
)

passage_facts = derived("passage_facts", key("name", Code), required("content", Text), clustered=False)
"""The settings as the run applied them, and its totals. The content is JSON."""
