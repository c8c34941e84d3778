"""The current runs' rules, tolerance classes and edges, each as one flat table for export."""

from collections.abc import Iterator
from dataclasses import astuple, fields
from typing import Any

from sqlalchemy import Select, and_, select

from workbench.errors import WorkbenchError
from workbench.store import passage_rules, rules, runs
from workbench.store.database import Database
from workbench.store.tables.archive import documents, passages
from workbench.store.tables.passages import edges, spans, terms, tolerances

Flat = tuple[list[str], Iterator[tuple[Any, ...]]]
"""Column names, and rows."""


def concept_rules(database: Database) -> Flat:
    """Without those that were pruned."""
    with database.read() as connection:
        mined = rules.rule_set(connection)
        if mined is None:
            raise WorkbenchError(rules.NO_RULES)
        found = rules.page(connection, mined, rules.RuleView())
    return [field.name for field in fields(rules.ConceptRule)], map(astuple, found)


def rules_of_passages(database: Database) -> Flat:
    """Without those that were pruned."""
    run_id = _passages_run(database)
    with database.read() as connection:
        found = passage_rules.page(connection, run_id, passage_rules.Shown(), 0, None)
    return [field.name for field in fields(passage_rules.PassageRule)], map(astuple, found)


def tolerance_classes(database: Database) -> Flat:
    """A row for each term and each other term in its class."""
    run_id, one, other = _passages_run(database), terms.alias("one_term"), terms.alias("other_term")
    query = (
        select(one.c.label.label("term"), other.c.label.label("tolerant"), tolerances.c.strength, tolerances.c.accepted)
        .join_from(tolerances, one, and_(one.c.run_id == run_id, one.c.id == tolerances.c.term_id))
        .join(other, and_(other.c.run_id == run_id, other.c.id == tolerances.c.other_id))
        .where(tolerances.c.run_id == run_id)
    )
    return _streamed(database, query.order_by(tolerances.c.term_id, tolerances.c.other_id))


def similarity_edges(database: Database) -> Flat:
    """Each passage's strongest matches, by the numbers that `sitac passages show` takes."""
    run_id = _passages_run(database)
    query = select((edges.c.thousandths / 1000.0).label("similarity")).select_from(edges)
    for prefix, span_id in (("", edges.c.span_id), ("other_", edges.c.other_id)):
        span, passage, document = spans.alias(), passages.alias(), documents.alias()
        named = {"passage": span_id, "document": document.c.name, "dated": document.c.dated}
        query = (
            query.add_columns(*(column.label(prefix + name) for name, column in named.items()))
            .outerjoin(span, and_(span.c.run_id == run_id, span.c.id == span_id))
            .outerjoin(passage, passage.c.id == span.c.passage_id)
            .outerjoin(document, document.c.id == passage.c.document_id)
        )
    return _streamed(database, query.where(edges.c.run_id == run_id).order_by(edges.c.span_id, edges.c.other_id))


def _passages_run(database: Database) -> int:
    with database.read() as connection:
        run = runs.current(connection, "passages")
    if run is None:
        raise WorkbenchError(passage_rules.NOT_MINED)
    return run.id


def _streamed(database: Database, query: Select[*tuple[Any, ...]]) -> Flat:
    def rows() -> Iterator[tuple[Any, ...]]:
        with database.read() as connection:
            yield from map(tuple, connection.execute(query.execution_options(yield_per=5000)))

    return list(query.selected_columns.keys()), rows()
