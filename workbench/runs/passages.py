"""The stages of a run that mines passages."""

from dataclasses import asdict

import numpy as np

from workbench.mining.passage_mining import associate, represent
from workbench.mining.scaling import sampled
from workbench.mining.terms import Name
from workbench.runs.lifecycle import Underway
from workbench.runs.reading import Reading
from workbench.settings import Settings
from workbench.store import names, pairs, passage_saving, runs
from workbench.store.database import Database


def mine_passages(database: Database, run: Underway, reading: Reading, settings: Settings) -> str:
    """Store the run's passages and rules, and say what it found."""
    asked, corpus, executor = settings.passages.recipe(), reading.corpus, reading.executor
    accepted = _accepted_names(database, run, reading) if asked.accepted_pairs else []
    reading.forget_index()
    passages = represent(corpus, asked, accepted, executor, run.progress)
    may_sample = not (asked.threshold or asked.sample)
    found = associate(passages, reading.periods.of_documents, executor, run.progress, may_sample=may_sample)
    passage_saving.save_passages(database, run.id, corpus, found, run.progress)
    passage_saving.save_rules(database, run.id, corpus, found)

    passages, recipe = found.passages, found.passages.recipe
    histograms = passages.histograms | found.histograms
    matches = histograms.get(("matches", "run"), np.zeros(0, np.int64))
    sets = int(np.sum(histograms.get(("support", "closed sets"), 0)))
    totals = {
        "documents": int(sampled(recipe, len(corpus.dates)).sum()),
        "passages": passages.total,
        "passages_with_keywords": len(passages.spans),
        "terms": len(passages.labels),
        "accepted_pairs_used": len(accepted),
        "edges": int(matches @ np.arange(len(matches))),
        "closed_sets": sets,
        "rules": len(found.rules),
        "best_shuffled_score": found.chance,
        "bounds_hit": found.bounds,
    }
    passage_saving.save_statistics(database, run.id, histograms, {"settings": asdict(recipe), "totals": totals})

    summary = f"{len(found.rules):,} rules from {sets:,} closed sets of {len(passages.spans):,} passages"
    if found.chance is not None:
        summary += f"; {sum(rule.score > found.chance for rule in found.rules):,} beat a shuffled archive"
    return "; ".join([summary, *found.bounds])


def _accepted_names(database: Database, run: Underway, reading: Reading) -> list[tuple[Name, Name]]:
    """The accepted pairs that name one thing, where both names are concepts. Only these need the index."""
    with database.read() as connection:
        mined = runs.current(connection, "pairs")
        accepted = pairs.page(connection, mined.id if mined else None, pairs.View(status="accepted"))
    accepted = [pair for pair in accepted if pair.kind in pairs.SAME_THING]
    if not accepted:
        return []
    index, index_id = reading.index(run)
    with database.read() as connection:
        found = [[names.find(connection, index_id, name) for name in (pair.old, pair.new)] for pair in accepted]

    def name(concept: int) -> Name:
        within = index.mentions.within(slice(concept, concept + 1))
        positions, lengths = index.mentions.positions[within].copy(), index.mentions.lengths[within].copy()
        return Name(index.concepts[concept].label, positions, lengths)

    concepts = {(old.id, new.id) for old, new in found if old and new and old != new}
    return [(name(old), name(new)) for old, new in sorted(concepts)]
