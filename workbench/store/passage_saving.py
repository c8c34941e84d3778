"""Storing what a run found in the passages."""

from typing import Any

import msgspec
import numpy as np

from workbench.arrays import Ints, pack
from workbench.language.corpus import Corpus
from workbench.mining.passage_mining import Associations, Histograms
from workbench.progress import Progress, tracked
from workbench.store import bulk
from workbench.store.arrays import save_arrays
from workbench.store.database import Database
from workbench.store.tables import passages as tables


def save_passages(database: Database, run_id: int, corpus: Corpus, found: Associations, progress: Progress) -> None:
    progress("Storing passages", 0, 0)
    passages = found.passages
    spans, keywords, links = passages.spans, passages.keywords, passages.links
    first = np.searchsorted(corpus.passage_starts, spans.starts, side="right") - 1
    rows: dict[Any, bulk.Columns] = {
        tables.terms: {
            "id": range(len(passages.labels)),
            "stem": passages.stems,
            "label": passages.labels,
            "passage_count": passages.frequencies,
        },
        tables.tolerances: {
            "term_id": links.terms,
            "other_id": links.others,
            "strength": np.round(links.strengths, 4),
            "accepted": links.accepted.astype(np.int8),
        },
        tables.spans: {
            "id": range(len(spans)),
            "passage_id": corpus.passage_ids[first],
            "passage_count": np.searchsorted(corpus.passage_starts, spans.ends) - first,
            "first_token": spans.starts - corpus.passage_starts[first],
            "token_count": spans.ends - spans.starts,
            "support": found.supports,
        },
        tables.keywords: {
            "span_id": np.repeat(np.arange(len(spans)), np.diff(keywords.indptr)),
            "term_id": keywords.indices,
            "occurrences": keywords.data,
        },
    }
    if found.graph:
        span, other, strengths = found.graph.strongest(passages.recipe.stored_edges)
        rows[tables.edges] = {"span_id": span, "other_id": other, "thousandths": np.rint(strengths * 1000).astype(int)}
    for table, columns in tracked(rows.items(), "Storing passages", len(rows), progress):
        bulk.load(database, table, {"run_id": run_id, **columns})
    # The keywords again, in a form that loads at once, so that any passage's full matches can be recomputed.
    arrays = {"keyword_counts": np.diff(keywords.indptr), "keywords": keywords.indices, "occurrences": keywords.data}
    save_arrays(database, run_id, {name: np.frombuffer(pack(values), np.uint8) for name, values in arrays.items()})


def save_rules(database: Database, run_id: int, corpus: Corpus, found: Associations) -> None:
    if not (rules := found.rules):
        return
    dates = [[date for at in rule.documents.tolist() if (date := corpus.dates[at])] for rule in rules]
    listed = {
        "id": range(1, len(rules) + 1),
        "rule_key": [rule.key for rule in rules],
        "support": [len(rule.documents) for rule in rules],
        "confidence": [rule.sides[-1].confidence for rule in rules],
        "expected": [rule.expected for rule in rules],
        "score": [rule.score for rule in rules],
        "beats_chance": [None if found.chance is None else int(rule.score > found.chance) for rule in rules],
        "first_dated": [min(each, default=None) for each in dates],
        "last_dated": [max(each, default=None) for each in dates],
        "source_count": [len({corpus.sources[at] for at in rule.documents.tolist()} - {None}) for rule in rules],
    }
    sides = [(rank, number, side) for rank, rule in enumerate(rules, 1) for number, side in enumerate(rule.sides, 1)]
    described = {
        "rule_id": [rank for rank, _, _ in sides],
        "side": [number for _, number, _ in sides],
        "span_id": [side.passage for _, _, side in sides],
        "label": ["\t".join(found.passages.labels[term] for term in side.terms) for _, _, side in sides],
        "support": [side.support for _, _, side in sides],
        "confidence": [side.confidence for _, _, side in sides],
    }
    evidence = []
    for rank, rule in enumerate(rules, 1):
        shown = _spread(len(rule.documents), found.passages.recipe.most_evidence)
        spans = np.stack([side.evidence[shown] for side in rule.sides], axis=1)
        ordinal, side = np.indices(spans.shape).reshape(2, -1) + 1
        evidence.append(np.stack([np.full(spans.size, rank), ordinal, side, spans.ravel()]))
    cited = dict(zip(("rule_id", "ordinal", "side", "span_id"), np.concatenate(evidence, axis=1), strict=True))
    bulk.load(database, tables.passage_rules, {"run_id": run_id, **listed})
    bulk.load(database, tables.passage_rule_sides, {"run_id": run_id, **described})
    bulk.load(database, tables.passage_rule_evidence, {"run_id": run_id, **cited})


def _spread(size: int, most: int) -> Ints:
    return np.linspace(0, size - 1, min(size, most)).round().astype(np.int64)


def save_statistics(database: Database, run_id: int, histograms: Histograms, facts: dict[str, Any]) -> None:
    """A variant without values has one row of frequency 0, so that it is still listed."""
    rows = [
        (ordinal, amount, topic, variant, int(counts[amount]) if len(counts) else 0)
        for ordinal, ((topic, variant), counts) in enumerate(histograms.items())
        for amount in np.flatnonzero(counts).tolist() or [0]
    ]
    columns = dict(zip(("ordinal", "amount", "topic", "variant", "frequency"), zip(*rows, strict=True), strict=True))
    bulk.load(database, tables.passage_histograms, {"run_id": run_id, **columns})
    contents = [msgspec.json.encode(facts[name]).decode() for name in sorted(facts)]
    bulk.load(database, tables.passage_facts, {"run_id": run_id, "name": sorted(facts), "content": contents})
