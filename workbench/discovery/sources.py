"""Who uses each concept."""

import numpy as np
from scipy.sparse import csr_array

from workbench.arrays import Ints, ranks_within
from workbench.discovery.contexts import quantised
from workbench.discovery.profiles import Arrays, Rows, strings
from workbench.language.index import Index

SOURCES_KEPT = 6


def source_vectors(index: Index) -> Arrays:
    """The space `source`, and in `users` each concept's mentions by its main sources.

    A source weighs the root of the share of mentions that it has beyond its share of the text of those periods. What
    is left goes to a feature of the concept's own, so a cosine is high only when one source dominates both names.
    """
    corpus, size = index.corpus, len(index.concepts)
    names = sorted({source for source in corpus.sources if source})
    numbers = {source: at for at, source in enumerate(names)}
    sources = np.array([numbers.get(source or "", -1) for source in corpus.sources])
    known = np.flatnonzero((sources >= 0) & (index.periods.of_documents >= 0))
    shape = (len(sources), max(len(names), 1))
    by_source = csr_array((np.ones(len(known), np.int32), (known, sources[known])), shape=shape)
    parts = [_main_users(index, by_source, run) for run in index.mentions.runs()]
    rows, columns, counts = map(np.concatenate, zip(*parts, strict=True))
    periods = index.periods.of_documents[known]
    shares = np.diff(corpus.document_starts)[known] / index.periods.token_counts[periods]
    text_shares = np.zeros((shape[1], len(index.periods.starts)), np.float32)
    np.add.at(text_shares, (sources[known], periods), shares)
    expected = np.einsum("ij,ij->i", text_shares[columns], index.period_counts[rows].astype(np.float32))
    excess = np.maximum(counts - expected - 1, 0) / index.period_counts.sum(axis=1)[rows]
    excess[excess < 0.02] = 0

    marked = np.unique(rows[excess > 0])
    rest = 1 - np.bincount(rows, excess, size)[marked]
    vectors = quantised(
        np.concatenate([rows[excess > 0], marked]),
        np.concatenate([columns[excess > 0], len(names) + marked]),
        np.sqrt(np.concatenate([excess[excess > 0], rest])),
        size,
    )
    return vectors.arrays("source") | Rows.of(rows, columns, counts, size).arrays("users") | strings("sources", names)


def _main_users(index: Index, by_source: csr_array, run: slice) -> tuple[Ints, Ints, Ints]:
    """Concept, source and mentions, for a run of concepts."""
    used = (index.document_counts[run] @ by_source).tocoo()
    # A source with a fiftieth of a concept's mentions or less cannot stand out.
    order = np.flatnonzero(used.data * 50 > index.mentions.counts[run][used.row])
    order = order[np.lexsort((used.col[order], -used.data[order], used.row[order]))]
    order = order[ranks_within(used.row[order]) < SOURCES_KEPT]
    return used.row[order] + run.start, used.col[order], used.data[order]
