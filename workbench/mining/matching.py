"""Which passages match, found through an inverted index (Nagai, section 4.4).

Passages with the same keywords are one node, so that a formula repeated a thousand times is matched once. A node that
needs many shared terms cannot do with its commonest ones alone, so a large archive leaves those out of the
index, where they would be most of the work, and looks at them only for a node that shares enough of the others.
"""

from concurrent.futures import Executor
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import pairwise

import numpy as np
from scipy.sparse import csr_array, vstack

from workbench.arrays import Bools, Floats, Ints, offsets, ranges, shards
from workbench.compiled import compiled
from workbench.mining.approximation import lower_approximation, term_weights, upper_approximation
from workbench.mining.similarity import SYMMETRIC, least_shared, similarity
from workbench.mining.strongest import entry_rows
from workbench.parallel import in_order
from workbench.progress import Progress, silent, tracked
from workbench.settings.passages import Measure, Recipe

ROUNDING = 1e-9
"""Weighted similarities are no ratios of whole numbers, and may fall this far short of a threshold that they reach."""
MANY_NODES = 500_000
"""Beyond this the tallies outgrow the cache, and leaving terms out of the index pays."""
LEAST_TALLIED = 3
"""The shared terms that the index finds before the rest are looked at. Fewer are too often chance."""
REFILL_GAIN = 32
"""About how many tallies are filled in the time that one posting takes."""


def distinct_nodes(keywords: csr_array, *, weighted: bool) -> tuple[Ints, csr_array]:
    """Each passage's node, and each node's keywords. With weights, the keywords' counts must agree too."""
    cells = (keywords.indices.astype(np.int64) << 32 | keywords.data * weighted).tobytes()
    numbers: dict[bytes, int] = {}
    rows = pairwise((keywords.indptr.astype(np.int64) * 8).tolist())
    nodes = np.array([numbers.setdefault(cells[start:end], len(numbers)) for start, end in rows], np.int32)
    return nodes, keywords[np.unique(nodes, return_index=True)[1]]


@dataclass(frozen=True)
class _Needs:
    """How many shared terms make a match: a row for each kind of asking node, and a column for each size of other."""

    tallied: Ints
    """Those among the indexed terms, were all the others shared."""
    left_out: Ints
    """Of each column: how many of a node's terms are not indexed."""
    kinds: Ints
    """Of each node: its row."""
    runs: Ints
    """Of each column: its first place."""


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
    def _split(self) -> tuple[csr_array, Ints, Ints]:
        """The inverted index; where each place's terms that it leaves out start; and those terms."""
        rows, rest = self.second[self.by_size], np.zeros(0, np.uint32)
        left_out = np.zeros(0, int) if self.weighted else np.repeat(self._needs.left_out, np.diff(self._needs.runs))
        if left_out.any():
            commonest = np.argsort(-np.bincount(self.first.indices, minlength=rows.shape[1]), kind="stable")
            ranked = np.sort(entry_rows(rows).astype(np.int64) << 32 | np.argsort(commonest)[rows.indices])
            terms, is_kept = commonest.astype(np.int32)[ranked & 0xFFFFFFFF], np.ones(rows.nnz, bool)
            is_kept[ranges(rows.indptr[:-1], left_out)] = False
            starts, rest = rows.indptr - offsets(left_out).astype(np.int32), terms[~is_kept].view(np.uint32)
            rows = csr_array((np.ones(starts[-1], bool), terms[is_kept], starts), shape=rows.shape)
        return csr_array(rows.T), offsets(left_out).astype(np.uint32), rest

    @property
    def postings(self) -> csr_array:
        return self._split[0]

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
    def _needs(self) -> _Needs:
        first, rows = np.unique(np.diff(self.first.indptr), return_inverse=True)
        second, counts = np.unique(np.diff(self.second.indptr), return_counts=True)
        shared = least_shared(self.measure, self.threshold, first, second)
        left_out = np.maximum(np.minimum(shared.min(axis=0), second) - LEAST_TALLIED, 0)
        left_out *= self.size > MANY_NODES
        narrow = np.int8 if first[-1] < 127 else np.int32  # The narrower the tally, the more of it stays in the cache.
        tallied, kinds = np.unique(np.minimum(shared - left_out, first[-1] + 1), axis=0, return_inverse=True)
        return _Needs(tallied.astype(narrow), left_out, kinds.ravel()[rows], offsets(counts))

    def _overlaps(self, nodes: Ints, limits: Ints) -> Ints:
        """Row, place and number of shared terms of each match, as three rows."""
        needs, asked, (postings, rest_starts, rest) = self._needs, self.first[nodes], self._split
        query = (asked.indptr, asked.indices, limits, needs.kinds[nodes])
        index = (postings.indptr, postings.indices.astype(np.int32, copy=False).view(np.uint32), rest_starts, rest)
        scratch = (np.empty(self.size, needs.tallied.dtype), np.zeros(asked.shape[1], bool))
        parts, done = [], 0
        while done < len(nodes):
            found = np.empty((3, self.size + 500_000), np.int32)
            done, count = _count(done, *query, *index, needs.runs, needs.tallied, *scratch, found)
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
    rest_starts: Ints,
    rest: Ints,
    runs: Ints,
    needs: Ints,
    tally: Ints,
    is_asked: Bools,
    found: Ints,
) -> tuple[int, int]:
    """Fill `found` with the matches of further rows while it has room, and return the rows done and the matches.

    Each place's tally starts at the number of indexed terms that it needs, and it may match when that runs out.
    """
    count, is_fresh = 0, False
    while done < len(limits) and count + len(tally) <= found.shape[1]:
        limit, kind, first, read = limits[done], kinds[done], count, 0
        if not is_fresh:
            for run in range(len(runs) - 1):
                tally[runs[run] : min(runs[run + 1], limit)] = needs[kind, run]
        asked = terms[starts[done] : starts[done + 1]]
        for term in asked:
            is_asked[term] = True
            read += posting_starts[term + 1] - posting_starts[term]
            for posting in range(np.uint64(posting_starts[term]), np.uint64(posting_starts[term + 1])):
                place = postings[posting]
                if place >= limit:
                    break
                tally[place] -= 1
                if tally[place] == 0:
                    found[1, count] = place
                    count += 1

        candidates, count = count, first
        for candidate in range(first, candidates):
            place, missed, run = np.uint32(found[1, candidate]), 0, 0
            for at in range(rest_starts[place], rest_starts[place + 1]):
                missed += not is_asked[rest[at]]
            if missed + tally[place] <= 0:
                while runs[run + 1] <= place:
                    run += 1
                shared = needs[kind, run] - tally[place] + rest_starts[place + 1] - rest_starts[place] - missed
                found[0, count], found[1, count], found[2, count] = done, place, shared
                count += 1

        done += 1
        # In a large archive, taking back a few postings is quicker than filling every tally again.
        is_fresh = done < len(limits) and kinds[done] == kind and limit == len(tally) and read * REFILL_GAIN < limit
        for term in asked:
            is_asked[term] = False
            if is_fresh:
                for posting in range(np.uint64(posting_starts[term]), np.uint64(posting_starts[term + 1])):
                    tally[postings[posting]] += 1
    return done, count
