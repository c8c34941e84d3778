"""The three kinds of transactions, their items, and the rules that a run found in them."""

from sqlalchemy import Column, SmallInteger
from sqlalchemy import Table as Table

from workbench.store.tables.columns import Code, Date, Line, Name, Real, derived, key, required

rule_sets = derived(
    "rule_sets",
    key("kind", Code),  # temporal or concept; a run has one
    required("transaction_count"),
    required("min_count"),
    required("min_confidence", Real),
    Column("conditions", Line),  # The settings that ask more of a rule than Apriori does.
)

items = derived(
    "items",
    key("id"),
    required("name", Name),
    required("concept_id"),
    required("label", Name),
    Column("folded", Name),  # The label without case, accents or spaces, to search in.
    Column("starts", Date),
    Column("ends", Date),
    required("transaction_count"),
)

rule_documents = derived("rule_documents", key("id"), required("document_id"), required("name", Line))

rule_queries = derived("rule_queries", key("id"), required("name", Line))

concept_transactions = derived("concept_transactions", key("rule_document_id"), key("item_id"))

document_transactions = derived("document_transactions", key("query_id"), key("rule_document_id"))

document_concept_transactions = derived("document_concept_transactions", key("query_id"), key("item_id"))

concept_rules = derived(
    "concept_rules",
    key("id"),  # In the default order.
    required("rule_key", Line),
    required("support_count"),
    required("antecedent_count"),
    required("consequent_count"),
    required("confidence", Real),
    required("lift", Real),
    required("strength", Real),
)

rule_items = derived("rule_items", key("rule_id"), key("item_id"), required("implied", SmallInteger))
