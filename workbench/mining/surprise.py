"""How far a closed set's support exceeds what the periods of its passages would give anyway."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from workbench.arrays import Bools, Floats, Ints, offsets, ranges, ranks_within
from workbench.compiled import compiled
from workbench.mining.closed_sets import ClosedSets
from workbench.mining.edges import Graph
from workbench.mining.spans import Spans

FEWEST_DOCUMENTS = 20
"""In a stratum. Within a period of one document, everything is expected."""
LONG_DOCUMENT = 8
"""Passages. A shorter document opens with its subject, not with courtesies."""
OPENING = 0.12
"""The share of a long document's passages that make up its opening."""
MOST_SIDES = 4


@dataclass(frozen=True)
class Background:
    """What scoring knows of the archive besides its matches."""

    strata: Ints
    """Of each document."""
    terms: csr_array
    """Of each node, enriched."""
    spans: Spans
    is_greeting: Bools
    """Of each passage."""
    sifted: bool
    """Whether a rule is only the sides that are no greetings and are on different subjects."""


@dataclass(frozen=True)
class Candidates:
    """Closed sets that may become rules."""

    sizes: Ints
    sides: Ints
    """Passages, set after set."""
    supports: Ints
    expected: Floats
    scores: Floats

    def __getitem__(self, which: Ints) -> "Candidates":
        sides = self.sides[ranges(offsets(self.sizes)[which], self.sizes[which])]
        return Candidates(self.sizes[which], sides, self.supports[which], self.expected[which], self.scores[which])

    @classmethod
    def total(cls, parts: list["Candidates"]) -> "Candidates":
        return cls(*map(np.concatenate, zip(*(vars(part).values() for part in parts), strict=True)))

    def order(self, *, sifted: bool) -> Ints:
        """The best first: by score, or else by support."""
        return np.lexsort((-self.scores,) if sifted else (-self.scores, -self.supports))


def stratify(periods: Ints, lengths: Ints, in_sample: Bools) -> Ints:
    """Each document's stratum: those of its period with about as many passages. The undated (-1) are one period.

    Without periods, the best rules only say "same era"; without lengths, "long document".
    The documents that are not in the sample have a stratum of their own, where they dilute nothing.
    """
    periods, lengths, strata = periods[in_sample], lengths[in_sample], np.full(len(periods), -1)
    eras = np.zeros(len(periods), np.int64)
    eras[periods >= 0] = 1 + _pooled(periods[periods >= 0])
    doublings, bands = np.frexp(lengths)[1], np.zeros(len(periods), np.int64)
    for era in np.unique(eras):
        bands[eras == era] = _pooled(doublings[eras == era])
    strata[in_sample] = eras * (bands.max() + 1) + bands
    return np.unique(strata, return_inverse=True)[1]


def _pooled(groups: Ints) -> Ints:
    """Each document's group, renumbered so that one that is too small joins the next."""
    sizes = np.bincount(groups)
    pools, pool, held, left = np.zeros(len(sizes), np.int64), 0, 0, len(groups)
    for group, size in enumerate(sizes.tolist()):
        if min(held, left) >= FEWEST_DOCUMENTS:
            pool, held = pool + 1, 0
        pools[group], held, left = pool, held + size, left - size
    return pools[groups]


def greetings(graph: Graph) -> Bools:
    """The passages whose matches mostly open or close a long document."""
    place, length = ranks_within(graph.documents), np.bincount(graph.documents)[graph.documents]
    is_long = length >= LONG_DOCUMENT
    at_an_end = is_long & ((place < np.maximum(length * OPENING, 2)) | (place == length - 1))
    return graph.among_matches(at_an_end.astype(np.int8)) * 2 > graph.among_matches(np.ones(len(place)))


def shuffled(graph: Graph, strata: Ints, seed: int) -> Graph:
    """The same passages, dealt at random among the documents of their stratum. Documents keep their lengths."""
    own = strata[graph.documents]
    documents = np.empty_like(graph.documents)
    dealt = np.lexsort((np.random.default_rng(seed).random(len(own)), own))
    documents[dealt] = graph.documents[np.argsort(own, kind="stable")]
    return Graph(graph.edges, graph.nodes, documents, graph.document_count)


def score_sets(sets: ClosedSets, graph: Graph, background: Background, most: int) -> Candidates:
    """The best `most` of each document's sets."""
    strata, terms, passages = background.strata, background.terms[graph.nodes[sets.passages]], sets.passages
    sizes = np.bincount(strata)
    rows = np.repeat(np.arange(sets.holders.shape[0]) * len(sizes), np.diff(sets.holders.indptr))
    spread = np.bincount(rows + strata[sets.holders.indices], minlength=sets.holders.shape[0] * len(sizes))

    is_side = np.ones(len(sets.members), bool)
    if background.sifted:
        spans = background.spans[passages]
        about = (terms.indptr, terms.indices, spans.starts, spans.ends, background.is_greeting[passages])
        _sift(sets.starts, sets.members, *about, np.full(terms.shape[1], -1), is_side)
    sides, starts = sets.members[is_side], offsets(is_side)[sets.starts]
    documents = graph.documents[passages[sets.members[sets.starts[:-1]]]]
    expected = _expect(starts, sets.rows[sides], strata[documents], spread.reshape(-1, len(sizes)), sizes)
    others = sets.supports.astype(np.float64) - 1
    found = Candidates(np.diff(starts), passages[sides], sets.supports, expected, others * np.log(others / expected))

    order = found.order(sifted=background.sifted)
    if background.sifted:
        order = order[(found.sizes[order] > 1) & (found.scores[order] > 0)]
    order = order[np.argsort(documents[order], kind="stable")]
    return found[order[ranks_within(documents[order]) < most]]


@compiled
def _sift(
    starts: Ints,
    members: Ints,
    term_starts: Ints,
    terms: Ints,
    span_starts: Ints,
    span_ends: Ints,
    is_greeting: Bools,
    used_by: Ints,
    is_side: Bools,
) -> None:
    """Keep a set's rarest members that are no greetings, and share neither a term nor text with one already kept."""
    for number in range(len(starts) - 1):
        kept = 0
        for at in range(starts[number], starts[number + 1]):
            item = members[at]
            is_new = kept < MOST_SIDES and not is_greeting[item]
            if is_new:
                for term in range(term_starts[item], term_starts[item + 1]):
                    is_new = is_new and used_by[terms[term]] != number
                for before in range(starts[number], at):
                    other = members[before]
                    if (
                        is_side[before]
                        and span_starts[item] < span_ends[other]
                        and span_starts[other] < span_ends[item]
                    ):
                        is_new = False
            is_side[at] = is_new
            if is_new:
                kept += 1
                for term in range(term_starts[item], term_starts[item + 1]):
                    used_by[terms[term]] = number


@compiled
def _expect(starts: Ints, rows: Ints, homes: Ints, spread: Ints, sizes: Ints) -> Floats:
    """How many other documents would hold all sides of each set, were the sides independent within each stratum."""
    expected = np.empty(len(homes), np.float64)
    for number in range(len(homes)):
        total = 1e-300
        for stratum in range(len(sizes)):
            own = stratum == homes[number]
            documents = share = float(sizes[stratum] - own)
            for at in range(starts[number], starts[number + 1]):
                if share == 0:
                    break
                share *= (spread[rows[at], stratum] - own) / documents
            total += share
        expected[number] = total
    return expected
