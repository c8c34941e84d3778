"""Which passages match, found through an inverted index (Nagai, section 4.4).

Passages with the same keywords are one node, so that a formula repeated a thousand times is matched once.
"""

from concurrent.futures import Executor
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import pairwise

import numpy as np
from scipy.sparse import csr_array, vstack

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
    cells = (keywords.indices.astype(np.int64) << 32 | keywords.data * weighted).tobytes()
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
    def by_size(self) -> Ints:
        """The nodes, by the size of their row in `second`. The inverted index knows them by their place here."""
        return np.argsort(np.diff(self.second.indptr), kind="stable").astype(np.int32)

    @cached_property
    def _places(self) -> Ints:
        return np.argsort(self.by_size).astype(np.uint32)

    @cached_property
    def postings(self) -> csr_array:
        return csr_array(self.second[self.by_size].T)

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
        """The shared terms that two sizes need to match; each node's row there; and each column's run of places."""
        first, rows = np.unique(np.diff(self.first.indptr), return_inverse=True)
        second, counts = np.unique(np.diff(self.second.indptr), return_counts=True)
        narrow = np.int8 if first[-1] < 127 else np.int32  # The narrower the tally, the more of it stays in the cache.
        needs = np.minimum(least_shared(self.measure, self.threshold, first, second), first[:, None] + 1)
        return needs.astype(narrow), rows, offsets(counts)

    def _overlaps(self, nodes: Ints, limits: Ints) -> Ints:
        """Row, place and number of shared terms of each match, as three rows."""
        (needs, kinds, runs), asked = self._needs, self.first[nodes]
        query = (asked.indptr, asked.indices, limits, kinds[nodes])
        index = (self.postings.indptr, self.postings.indices.astype(np.int32, copy=False).view(np.uint32), runs, needs)
        parts, done = [], 0
        while done < len(nodes):
            found = np.empty((3, self.size + 500_000), np.int32)
            done, count = _count(done, *query, *index, np.empty(self.size, needs.dtype), found)
            parts.append(found[:, :count])
        return np.concatenate(parts, axis=1)

    def matches(self, nodes: Ints, *, smaller: bool = False) -> csr_array:
        """A row for each of these nodes, with its similarity to every other that it matches, or every smaller one."""
        limits = self._places[nodes] if smaller else np.full(len(nodes), self.size, np.uint32)
        if self.weighted:
            products = (self.first[nodes] @ self.postings).tocoo()
            rows, places, shared = products.row, products.col, products.data
        else:
            rows, places, shared = self._overlaps(nodes, limits)
        asking, others = nodes[rows], self.by_size[places]
        strengths, kept = self.strengths(shared, asking, others), others != asking
        if self.weighted:
            kept &= (strengths >= self.threshold - ROUNDING) & (places < limits[rows])
        if self.cores is not None:
            cores = self.cores[asking[kept]]
            kept[kept] = np.diff(cores.multiply(self.second[others[kept]]).tocsr().indptr) == np.diff(cores.indptr)
        starts = offsets(np.bincount(rows[kept], minlength=len(nodes))).astype(np.int32)
        cells = (strengths[kept].astype(np.float32), others[kept], starts)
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
    return csr_array(edges + edges.T if matcher.is_symmetric else edges)


def _join_shard(matcher: Matcher, run: slice) -> csr_array:
    """With each node's edge to itself. Of a symmetric matrix, the half that its transpose completes."""
    nodes = np.arange(run.start, run.stop)
    edges = matcher.matches(nodes, smaller=matcher.is_symmetric)
    strengths = np.insert(edges.data, edges.indptr[:-1], matcher.own_strengths[run] / (1 + matcher.is_symmetric))
    starts = edges.indptr + np.arange(len(nodes) + 1, dtype=np.int32)
    return csr_array((strengths, np.insert(edges.indices, edges.indptr[:-1], nodes), starts), shape=edges.shape)


@compiled
def _count(
    done: int,
    starts: Ints,
    terms: Ints,
    limits: Ints,
    kinds: Ints,
    posting_starts: Ints,
    postings: Ints,
    runs: Ints,
    needs: Ints,
    tally: Ints,
    found: Ints,
) -> tuple[int, int]:
    """Fill `found` with the matches of further rows while it has room, and return the rows done and the matches.

    Each place's tally starts at the number of shared terms that it needs, and it is a match when that runs out.
    """
    count = 0
    while done < len(limits) and count + len(tally) <= found.shape[1]:
        limit, first = limits[done], count
        for run in range(len(runs) - 1):
            tally[runs[run] : min(runs[run + 1], limit)] = needs[kinds[done], run]
        for at in range(starts[done], starts[done + 1]):
            for posting in range(np.uint64(posting_starts[terms[at]]), np.uint64(posting_starts[terms[at] + 1])):
                place = postings[posting]
                if place >= limit:
                    break
                tally[place] -= 1
                if tally[place] == 0:
                    found[1, count] = place
                    count += 1
        for match in range(first, count):
            run = 0
            while runs[run + 1] <= found[1, match]:
                run += 1
            found[0, match] = done
            found[2, match] = needs[kinds[done], run] - tally[found[1, match]]
        done += 1
    return done, count
