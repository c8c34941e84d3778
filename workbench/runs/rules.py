"""The stages of a run that mines association rules."""

import numpy as np

from workbench.arrays import Bools
from workbench.dates import first_day
from workbench.errors import WorkbenchError
from workbench.language.index import Index
from workbench.mining.support import Found, find_rules
from workbench.mining.temporal import temporal_rules
from workbench.mining.transactions import Transactions, concept_transactions
from workbench.runs.lifecycle import Underway
from workbench.runs.queries import read_queries
from workbench.runs.reading import Reading
from workbench.runs.rule_rows import Items, RuleRows
from workbench.settings import Settings
from workbench.settings.rules import RuleSettings
from workbench.store import log, names
from workbench.store.database import Database
from workbench.store.tables import rules as tables


def mine_rules(database: Database, run: Underway, reading: Reading, every: Settings) -> str:
    """Store the run's transactions and rules, leaving stop-concepts out, and say what it found."""
    index, index_id = reading.index(run)
    with database.read() as connection:
        found_names = (names.find(connection, index_id, label) for label in log.stopped(connection))
        stopped = frozenset(named.id for named in found_names if named)
    settings = every.rules
    chosen = _chosen(index, settings)
    several_periods = Transactions(index, settings, chosen=chosen).period_count > 1
    if settings.kind == "temporal" and not several_periods:
        raise WorkbenchError(
            "Temporal rules need documents from two periods. Choose a shorter --period or a wider rules.within, "
            "or set rules.kind=concept."
        )
    by_default = several_periods and bool(settings.queries or not settings.date_range)
    run.progress("Making transactions", 0, 0)
    if settings.kind == "temporal" or (settings.kind == "auto" and by_default):
        queries = read_queries(database, index_id, settings.queries) if settings.queries else None
        return _temporal(database, run, Transactions(index, settings, stopped, queries, chosen))

    documents = np.flatnonzero(chosen)
    matrix = concept_transactions(index, settings, documents, stopped)
    run.progress("Finding rules", 0, 0)
    found = find_rules(matrix, settings)
    run.progress("Storing rules", 0, 0)
    rows = RuleRows(database, run.id, Items(index, np.unique(matrix.indices)))
    rows.documents(index, documents, matrix)
    rows.rules("concept", matrix, found, settings)
    unused = "; the queries were not used, since only temporal rules need any" * bool(settings.queries)
    return _summary("concept", found, len(documents), settings) + unused


def _temporal(database: Database, run: Underway, transactions: Transactions) -> str:
    index, queries, matrix = transactions.index, transactions.queries, transactions.document_concept
    run.progress("Finding rules", 0, 0)
    found = temporal_rules(transactions)

    run.progress("Storing rules", 0, 0)
    documents = np.flatnonzero(transactions.document_periods >= 0)
    rows = RuleRows(database, run.id, Items(index, np.unique(transactions.dated.indices), transactions.spans))
    rows.documents(index, documents, transactions.dated[documents])
    rows.queries([query.text for query in queries])
    rows.transactions(tables.document_transactions, transactions.document[:, documents])
    rows.transactions(tables.document_concept_transactions, matrix[:, rows.items.numbers])
    rows.rules("temporal", matrix, found, transactions.settings)

    summary = _summary("temporal", found, len(queries), transactions.settings)
    idle = [query for query, size in zip(queries, np.diff(transactions.document.indptr), strict=True) if not size]
    if idle:
        summary += f"; {len(idle):,} of the queries retrieved nothing, such as “{idle[0].text}”"
    return summary if queries else f"{summary}; no topic recurs, so give rules.queries or set rules.kind=concept"


def _chosen(index: Index, settings: RuleSettings) -> Bools:
    dates = index.corpus.dates
    if not settings.date_range:
        return np.ones(len(dates), bool)
    first, last = settings.date_range
    chosen = np.array(
        [bool(date and first_day(first) <= first_day(date) and date[: len(last)] <= last) for date in dates]
    )
    if not chosen.any():
        known = [date for date in dates if date]
        span = f"The archive runs from {min(known)} to {max(known)}" if known else "The archive is undated"
        raise WorkbenchError(f"rules.within: no document is dated {settings.within}. {span}.")
    return chosen


def _summary(kind: str, found: Found, transactions: int, settings: RuleSettings) -> str:
    within = f" within {settings.within}" if settings.date_range else ""
    bound = f"; a lower support gives {found.bound}" if found.bound else ""
    return (
        f"{len(found.rules):,} {kind} rule{'s' * (len(found.rules) != 1)}{within} at a support of {found.min_count:,} "
        f"in {transactions:,} transactions and a confidence of {float(settings.confidence):g}{bound}"
    )
