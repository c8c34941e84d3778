"""The stages of a run that mines pairs."""

import numpy as np

from workbench import parallel
from workbench.discovery.description import describe
from workbench.discovery.profiling import profile
from workbench.discovery.shortlist import shortlist
from workbench.discovery.variants import variants
from workbench.errors import WorkbenchError
from workbench.language.folding import folded_pair
from workbench.language.index import Index
from workbench.progress import tracked
from workbench.review import state
from workbench.runs.lifecycle import Underway
from workbench.settings import Settings
from workbench.store import bulk, log, scoring
from workbench.store.arrays import save_arrays
from workbench.store.database import Database
from workbench.store.tables import pairs as tables


def mine_pairs(database: Database, run: Underway, index: Index, index_id: int, settings: Settings) -> str:
    """Store the run's pairs, and say what it found."""
    if not index.period_counts.any():
        raise WorkbenchError("The dated documents hold no concept. Add more text, or lower index.min_mentions.")
    with database.write() as connection:
        state.replay(connection)  # The default weights are this version's.
        glossary = state.glossary(connection) if settings.pairs.lexicon else None
    with parallel.threads() as executor:
        arrays = profile(index, executor, glossary=glossary, progress=run.progress)
        found = shortlist(arrays, executor, most=settings.pairs.most, progress=run.progress)
    pairs = found.pairs

    for space, table in tracked(tables.vectors.items(), "Storing vectors", len(tables.vectors), run.progress):
        bulk.load(database, table, scoring.vector_rows(pairs.profiles, space, pairs.concepts, run.id))
    run.progress("Ranking in SQL", 0, 0)
    with database.read() as connection:
        weights = log.current_weights(connection)
        signals = found.signals | scoring.score_stored(
            connection, run.id, index_id, pairs.old, pairs.new, found.signals
        )

    run.progress("Storing pairs", 0, 0)
    described = describe(found)
    repeats = variants(pairs)
    columns = {"id": range(len(pairs)), "old_id": pairs.old, "new_id": pairs.new, "variant_of": repeats}
    folded = list(map(folded_pair, described["old_name"], described["new_name"]))
    bulk.load(database, tables.pairs, {"run_id": run.id, **columns, **described, **signals, "folded_names": folded})
    bulk.load(
        database, tables.run_weights, {"run_id": run.id, "signal": list(weights), "weight": list(weights.values())}
    )
    typical = np.array([signals[name].sum() / max(len(pairs), 1) for name in tables.SIGNAL_NAMES])
    save_arrays(database, run.id, arrays | {"typical_signals": typical})
    return (
        f"{repeats.count(None):,} pairs among {len(index.concepts):,} concepts in {len(index.periods.starts)} periods"
    )
