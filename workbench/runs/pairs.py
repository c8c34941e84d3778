"""The stages of a run that mines pairs."""

import numpy as np

from workbench.discovery.description import describe
from workbench.discovery.profiles import Rows
from workbench.discovery.profiling import profile
from workbench.discovery.shortlist import shortlist
from workbench.discovery.variants import variants
from workbench.errors import WorkbenchError
from workbench.language.folding import folded_pair
from workbench.mining.temporal import proposals
from workbench.mining.transactions import Transactions
from workbench.progress import tracked
from workbench.review import state
from workbench.runs.lifecycle import Underway
from workbench.runs.queries import read_queries
from workbench.runs.reading import Reading
from workbench.settings import Settings
from workbench.store import bulk, log, scoring
from workbench.store.arrays import save_arrays
from workbench.store.database import Database
from workbench.store.tables import pairs as tables


def mine_pairs(database: Database, run: Underway, reading: Reading, settings: Settings) -> str:
    """Store the run's pairs, and say what it found."""
    index, index_id = reading.index(run)
    if not index.period_counts.any():
        raise WorkbenchError("The dated documents hold no concept. Add more text, or lower index.min_mentions.")
    with database.write() as connection:
        state.replay(connection)  # The default weights are this version's.
        glossary = state.glossary(connection) if settings.pairs.lexicon else None
    run.progress("Finding temporal rules", 0, 0)
    queries = read_queries(database, index_id, settings.rules.queries) if settings.rules.queries else None
    transactions, size = Transactions(index, settings.rules, given_queries=queries), len(index.concepts)
    proposed, held = proposals(transactions), transactions.query_concepts.tocoo()
    arrays = profile(index, reading.executor, glossary=glossary, progress=run.progress)
    arrays |= Rows.of(proposed.old, proposed.new, proposed.confidence.astype(np.float32), size).arrays("rules")
    found = shortlist(arrays, reading.executor, most=settings.pairs.most, progress=run.progress)
    pairs = found.pairs

    sets = {
        tables.concept_meanings: pairs.profiles.rows("meanings"),
        tables.concept_topics: Rows.of(held.col, held.row, held.data, size),
    }
    rows = sets | {table: pairs.profiles.rows(space) for space, table in tables.vectors.items()}
    for table in tracked(rows, "Storing vectors", len(rows), run.progress):
        bulk.load(database, table, scoring.vector_rows(rows[table], pairs.concepts, run.id, weighted=table not in sets))
    run.progress("Ranking in SQL", 0, 0)
    bulk.analyse(database)
    with database.read() as connection:
        weights = log.current_weights(connection)
        signals = scoring.score_stored(connection, run.id, index_id, pairs.old, pairs.new, found.signals)

    run.progress("Storing pairs", 0, 0)
    described = describe(found)
    repeats = variants(pairs, found.signals["handover"])
    columns = {"id": range(len(pairs)), "old_id": pairs.old, "new_id": pairs.new, "variant_of": repeats}
    folded = list(map(folded_pair, described["old_name"], described["new_name"]))
    bulk.load(database, tables.pairs, {"run_id": run.id, **columns, **described, **signals, "folded_names": folded})
    bulk.load(
        database, tables.run_weights, {"run_id": run.id, "signal": list(weights), "weight": list(weights.values())}
    )
    typical = np.array([sum(signals[name]) / max(len(pairs), 1) for name in tables.SIGNAL_NAMES])
    save_arrays(database, run.id, arrays | {"typical_signals": typical})
    return (
        f"{repeats.count(None):,} pairs among {len(index.concepts):,} concepts in {len(index.periods.starts)} periods"
    )
