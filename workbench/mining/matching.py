"""Which passages match, found through an inverted index (Nagai, section 4.4).

Passages with the same keywords are one node, so that a formula repeated a thousand times is matched once.
"""

from concurrent.futures import Executor
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import pairwise

import numpy as np
from scipy.sparse import csr_array, diags_array, vstack

from workbench.arrays import Floats, Ints, offsets, shards
from workbench.compiled import compiled
from workbench.mining.approximation import lower_approximation, term_weights, upper_approximation
from workbench.mining.similarity import SYMMETRIC, least_shared, similarity
from workbench.parallel import in_order
from workbench.progress import Progress, silent, tracked
from workbench.settings.passages import Measure, Recipe

ROUNDING = 1e-9
"""Weighted similarities are no ratios of whole numbers, and may fall this far short of a threshold that they reach."""


def distinct_nodes(keywords: csr_array, *, weighted: bool) -> tuple[Ints, csr_array]:
    """Each passage's node, and each node's keywords. With weights, the keywords' counts must agree too."""
    cells = (keywords.indices.astype(np.int64) << 16 | keywords.data * weighted).tobytes()
    numbers: dict[bytes, int] = {}
    rows = pairwise((keywords.indptr.astype(np.int64) * 8).tolist())
    nodes = np.array([numbers.setdefault(cells[start:end], len(numbers)) for start, end in rows], np.int32)
    return nodes, keywords[np.unique(nodes, return_index=True)[1]]


@dataclass(frozen=True)
class Matcher:
    """Node Y supports node X when the similarity of X's row in `first` to Y's in `second` reaches the threshold."""

    first: csr_array
    second: csr_array
    cores: csr_array | None
    """Under the guard, the terms of X that Y must hold."""
    measure: Measure
    threshold: float
    weighted: bool

    @classmethod
    def of(cls, keywords: csr_array, classes: csr_array, idf: Floats, recipe: Recipe) -> "Matcher":
        def represented(enriched: bool) -> csr_array:
            terms = upper_approximation(keywords, classes) if enriched else keywords.astype(bool)
            return term_weights(keywords, terms, idf) if recipe.weighted else terms

        enrich = "none" if recipe.measure == "hard" else recipe.enrich
        first = represented(enrich != "none")
        second = represented(False) if enrich == "one" else first
        cores = lower_approximation(keywords, classes) if recipe.guard else None
        return cls(first, second, cores, recipe.measure, recipe.threshold, recipe.weighted)

    @property
    def size(self) -> int:
        return int(self.first.shape[0])

    @property
    def is_symmetric(self) -> bool:
        return self.first is self.second and self.measure in SYMMETRIC and self.cores is None

    @cached_property
    def postings(self) -> csr_array:
        return csr_array(self.second.T)

    @cached_property
    def work(self) -> Ints:
        """How many postings each node has to read."""
        return np.diff(offsets(np.diff(self.postings.indptr)[self.first.indices])[self.first.indptr])

    @cached_property
    def _sizes(self) -> tuple[Ints | Floats, Ints | Floats]:
        first, second = (
            side.multiply(side).sum(axis=1) if self.weighted else np.diff(side.indptr).astype(np.int64)
            for side in (self.first, self.second)
        )
        return first, second

    @cached_property
    def _needs(self) -> tuple[Ints, Ints, Ints]:
        """The shared terms that a match takes, by two kinds of size; and each node's kind on either side."""
        (first, rows), (second, columns) = (
            np.unique(np.diff(side.indptr), return_inverse=True) for side in (self.first, self.second)
        )
        return least_shared(self.measure, self.threshold, first, second), rows, columns.astype(np.uint16)

    def matches(self, nodes: Ints, *, earlier: bool = False) -> csr_array:
        """A row for each of these nodes, with its similarity to every other that it matches, or every earlier one."""
        limits = nodes if earlier else np.full(len(nodes), self.size)
        if self.weighted:
            products = (self.first[nodes] @ self.postings).tocoo()
            rows, others, shared = products.row, products.col, products.data
        else:
            needs, kinds, other_kinds = self._needs
            index = (self.postings.indptr, self.postings.indices.view(np.uint32))
            asked = self.first[nodes]
            wanted = (needs, kinds[nodes], other_kinds, needs.min(axis=1))
            found = _count(asked.indptr, asked.indices, limits.astype(np.uint32), *index, *wanted)
            rows, others, shared = np.array(found, np.int64).reshape(-1, 3).T
        strengths = self.strengths(shared, nodes[rows], others)
        kept = (others != nodes[rows]) & (others < limits[rows])
        if self.weighted:
            kept &= strengths >= self.threshold - ROUNDING
        if self.cores is not None:
            cores = self.cores[nodes[rows[kept]]]
            kept[kept] = np.diff(cores.multiply(self.second[others[kept]]).tocsr().indptr) == np.diff(cores.indptr)
        starts = offsets(np.bincount(rows[kept], minlength=len(nodes))).astype(np.int32)
        cells = (strengths[kept].astype(np.float32), others[kept].astype(np.int32), starts)
        return csr_array(cells, shape=(len(nodes), self.size))

    def strengths(self, shared: Ints | Floats, nodes: Ints, others: Ints) -> Floats:
        return similarity(self.measure, shared, self._sizes[0][nodes], self._sizes[1][others])

    @cached_property
    def own_strengths(self) -> Floats:
        """A node always supports itself, even where its similarity to itself is under the threshold."""
        every = np.arange(self.size)
        shared = self.first.multiply(self.second).sum(axis=1)
        return np.maximum(self.strengths(shared, every, every), ROUNDING).astype(np.float32)


def join(matcher: Matcher, executor: Executor, progress: Progress = silent, stage: str = "Matching") -> csr_array:
    """The similarity matrix: for each node, the nodes that support it."""
    most = 2_000_000 if matcher.weighted else 50_000_000
    work = offsets(matcher.work)
    runs = shards(work, int(np.clip(work[-1] // 16, 100_000, most)))
    parts = in_order(executor, partial(_join_shard, matcher), runs)
    edges = vstack(list(tracked(parts, stage, len(runs), progress)), format="csr")
    edges = edges + diags_array(matcher.own_strengths / (1 + matcher.is_symmetric), format="csr")
    return csr_array(edges + edges.T if matcher.is_symmetric else edges)


def _join_shard(matcher: Matcher, run: slice) -> csr_array:
    edges = matcher.matches(np.arange(run.start, run.stop), earlier=matcher.is_symmetric)
    edges.sort_indices()
    return edges


@compiled
def _count(
    starts: Ints,
    terms: Ints,
    limits: Ints,
    posting_starts: Ints,
    postings: Ints,
    needs: Ints,
    kinds: Ints,
    other_kinds: Ints,
    least: Ints,
) -> list[int]:
    """Row, node and shared terms, for each node below the row's limit that shares as many as their sizes need."""
    tally, near = np.zeros(len(other_kinds), np.uint32), np.zeros(len(other_kinds), np.uint32)
    found = []
    for row in range(len(limits)):
        # A row counts up from where no earlier row can have got to, so that the tally is never cleared.
        base, limit, count = np.uint32(starts[row]), limits[row], 0
        enough = base + least[kinds[row]]
        for at in range(starts[row], starts[row + 1]):
            for node in postings[posting_starts[terms[at]] : posting_starts[terms[at] + 1]]:
                if node >= limit:
                    break
                shared = max(tally[node], base) + 1
                tally[node] = shared
                if shared == enough:
                    near[count] = node
                    count += 1
        for node in near[:count]:
            if tally[node] - base >= needs[kinds[row], other_kinds[node]]:
                found.append(row)
                found.append(np.int64(node))
                found.append(np.int64(tally[node] - base))
    return found
