"""Queries, the recurring topics that stand in for the analyst's own, and the documents that they retrieve."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array, vstack

from workbench.arrays import Ints, offsets, shards
from workbench.language.index import Index
from workbench.mining.strongest import entry_rows, marked, strongest

SATURATION, LENGTH_BIAS = 1.2, 0.75
"""BM25's usual k1 and b."""
SOURCE_WEIGHT = 2
"""A topic's source counts as much as two concepts that are as rare as it is."""

_SHARD_SCORES = 2_000_000


@dataclass(frozen=True)
class Query:
    text: str
    concepts: tuple[int, ...]
    source: str | None = None
    """A speaker, country or outlet whose documents are wanted too."""


def recurring_topics(index: Index, key_concepts: csr_array, *, most: int, associates: int) -> list[Query]:
    """The concepts that are key in the most documents, two at least, each with its closest associates.

    Closeness is the cosine of two columns of `key_concepts`, a matrix of documents by concepts. A source that accounts
    for half of a concept's documents is an associate too, and the one most likely to outlast a change of name.
    """
    by_concept = key_concepts.astype(np.float32).T.tocsr()
    counts = np.diff(by_concept.indptr)
    seeds = np.argsort(-counts, kind="stable")[: min(most, np.count_nonzero(counts >= 2))]
    together = by_concept[seeds] @ by_concept.T
    rows, others = entry_rows(together), together.indices
    closeness = together.data * (together.data >= 2) * (others != seeds[rows]) / np.sqrt(counts[others])
    closest = strongest(rows, others, closeness, len(seeds), associates)

    names, by_source = _sources(index)
    shared = by_concept[seeds] @ by_source.T.tocsr()
    rows = entry_rows(shared)
    main = strongest(rows, shared.indices, shared.data * (2 * shared.data >= counts[seeds][rows]), len(seeds), 1)

    # Members of a clique name one another, and the same query twice would only inflate support.
    distinct: dict[frozenset[int], Query] = {}
    for seed, row, (source,) in zip(seeds.tolist(), closest.tolist(), main.tolist(), strict=True):
        concepts = (seed, *(concept for concept in row if concept >= 0))
        text = ", ".join(index.concepts[concept].label for concept in concepts)
        query = Query(text, concepts) if source < 0 else Query(f"{text} [{names[source]}]", concepts, names[source])
        distinct.setdefault(frozenset(concepts), query)
    return list(distinct.values())


def retrieve(index: Index, queries: list[Query], periods: Ints, keep: int) -> csr_array:
    """Queries by documents: the `keep` best of each period, by BM25. A document whose period is -1 is never found."""
    names, by_source = _sources(index)
    numbers = {name: len(index.concepts) + at for at, name in enumerate(names)}
    terms = [[*query.concepts, *([numbers[query.source]] if query.source else [])] for query in queries]
    wanted = np.array([term for row in terms for term in row], np.int32)
    distinct, columns = np.unique(wanted, return_inverse=True)
    starts = offsets([len(row) for row in terms])
    asked = csr_array((np.ones(len(wanted), np.float32), columns, starts), shape=(len(queries), len(distinct)))

    weights = _weights(index, by_source, distinct)
    width = max(int(periods.max()) + 1, 1)
    best = np.full((len(queries), width * keep), -1, np.int32)
    for rows in shards(offsets((asked @ np.diff(weights.indptr)).astype(np.int64)), _SHARD_SCORES):
        scores = asked[rows] @ weights
        within = periods[scores.indices]
        groups = entry_rows(scores) * width + np.maximum(within, 0)
        found = strongest(groups, scores.indices, scores.data * (within >= 0), scores.shape[0] * width, keep)
        best[rows] = found.reshape(scores.shape[0], -1)
    return marked(best, len(periods))


def _weights(index: Index, by_source: csr_array, terms: Ints) -> csr_array:
    """Some terms by documents. Terms ascend: first concepts, then sources, which are numbered after the concepts."""
    lengths, width = np.diff(index.corpus.document_starts), len(index.concepts)
    concepts = index.document_counts[terms[terms < width]].astype(np.float32)
    damping = SATURATION * (1 - LENGTH_BIAS + LENGTH_BIAS * lengths / lengths.mean())
    concepts.data /= concepts.data + damping[concepts.indices]
    weights = vstack([concepts, by_source[terms[terms >= width] - width] * SOURCE_WEIGHT], format="csr")
    spread = np.diff(weights.indptr)
    weights.data *= np.repeat(np.log1p((len(lengths) - spread + 0.5) / (spread + 0.5)), spread)
    return csr_array(weights)


def _sources(index: Index) -> tuple[list[str], csr_array]:
    """The sources, and their documents. One that has over half of the archive tells nothing, and has none."""
    names, numbers, counts = np.unique([s or "" for s in index.corpus.sources], return_inverse=True, return_counts=True)
    telling = (names != "") & (2 * counts <= len(numbers))
    by_document = marked(np.where(telling[numbers], numbers, -1)[:, None], len(names))
    return names.tolist(), by_document.astype(np.float32).T.tocsr()
