"""Closed passage-sets, mined vertically, one document at a time (Nagai, section 4.5).

A document's items are its own passages, and an item's transactions are the documents that hold a match for it. The
search is CHARM's: depth first from the rarest item, intersecting transaction sets and absorbing every item that
covers the intersection. Where CHARM looks a set up in a hash table to see if it is subsumed, this tests whether an
earlier item covers it, which needs no memory of the sets found.
"""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from workbench.arrays import Ints, offsets
from workbench.compiled import compiled
from workbench.mining.edges import Graph


@dataclass(frozen=True)
class ClosedSets:
    """Those of two or more passages, from some documents. A set's members are items, the rarest first."""

    passages: Ints
    """Of each item. Passages of one document that have the same keywords are one item."""
    rows: Ints
    """Of each item, in `holders`."""
    holders: csr_array
    starts: Ints
    members: Ints
    supports: Ints
    passage_supports: Ints
    """The sim-support of each passage that was given."""
    cut_short: int
    """How many of the documents had more sets than the bound."""


def closed_sets(graph: Graph, passages: Ints, min_support: int, most: int) -> ClosedSets:
    """Of whole documents, given by their passages; at most `most` from each."""
    nodes, rows = np.unique(graph.nodes[passages], return_inverse=True)
    holders = graph.holders(nodes)
    supports, documents = np.diff(holders.indptr)[rows], graph.documents[passages].astype(np.int64)
    items = np.unique(documents * len(nodes) + rows, return_index=True)[1]
    items = items[supports[items] >= min_support]
    items = items[np.lexsort((items, supports[items], documents[items]))]
    item_rows, bounds = rows[items], offsets(np.unique(documents[items], return_counts=True)[1])

    found: list[tuple[Ints, Ints, Ints]] = [(np.zeros(0, np.int64),) * 3]
    scratch, cut_short = np.zeros(graph.document_count, np.int64), 0
    for at in np.flatnonzero(np.diff(bounds) > 1).tolist():
        bits = _bitsets(holders.indptr, holders.indices, item_rows[bounds[at] : bounds[at + 1]], scratch)
        sizes, members, counts, is_whole = _charm(bits, min_support, most)
        found.append((sizes, members + bounds[at], counts))
        cut_short += not is_whole
    sizes, members, counts = map(np.concatenate, zip(*found, strict=True))
    return ClosedSets(passages[items], item_rows, holders, offsets(sizes), members, counts, supports, cut_short)


@compiled
def _bitsets(starts: Ints, documents: Ints, rows: Ints, places: Ints) -> Ints:
    """Each row's documents as bits, among only those that two rows share. `places` is left all zero, as it came."""
    shared = 0
    for row in rows:
        for at in range(starts[row], starts[row + 1]):
            if places[documents[at]] == 0:
                places[documents[at]] = -1
            elif places[documents[at]] < 0:
                shared += 1
                places[documents[at]] = shared
    bits = np.zeros((len(rows), shared // 64 + 1), np.int64)
    for item in range(len(rows)):
        for at in range(starts[rows[item]], starts[rows[item] + 1]):
            place = places[documents[at]]
            if place > 0:
                bits[item, place >> 6] |= 1 << (place & 63)
    for row in rows:
        for at in range(starts[row], starts[row + 1]):
            places[documents[at]] = 0
    return bits


@compiled
def _ones(signed: int) -> int:
    """The bits that are set. LLVM knows this formula, and emits the processor's own instruction."""
    word = np.uint64(signed)
    word -= (word >> np.uint64(1)) & np.uint64(0x5555555555555555)
    word = (word & np.uint64(0x3333333333333333)) + ((word >> np.uint64(2)) & np.uint64(0x3333333333333333))
    word = (word + (word >> np.uint64(4))) & np.uint64(0x0F0F0F0F0F0F0F0F)
    return np.int64((word * np.uint64(0x0101010101010101)) >> np.uint64(56))  # type: ignore[return-value]


@compiled
def _charm(bits: Ints, min_support: int, most: int) -> tuple[Ints, Ints, Ints, bool]:
    """The sizes, members and supports of the closed sets, and whether those are all."""
    size, width = bits.shape
    deepest = min(size, width * 64) + 2
    # At each depth: the set's documents, the items that could still join it, and how far they have been tried.
    held, live = np.empty((deepest, width), np.int64), np.empty((deepest, size), np.int64)
    live_counts, tried = np.zeros(deepest, np.int64), np.zeros(deepest, np.int64)
    joined = np.zeros(size, np.int64)  # 1 for the items of the set.
    sizes, supports, members = np.empty(most, np.int64), np.empty(most, np.int64), np.empty(size * 8, np.int64)
    for word in range(width):
        held[0, word] = -1
    for item in range(size):
        live[0, item] = item
    live_counts[0] = size
    depth = count = filled = 0
    while depth >= 0:
        if tried[depth] == live_counts[depth]:
            depth -= 1
            continue
        turn = tried[depth]
        tried[depth] += 1
        support = 0
        for word in range(width):
            held[depth + 1, word] = held[depth, word] & bits[live[depth, turn], word]
            support += _ones(held[depth + 1, word])
        if support < min_support:
            continue
        for at in range(live_counts[depth]):
            joined[live[depth, at]] = 0
        kept = earlier = 0
        is_subsumed = False
        for at in range(live_counts[depth]):
            item, common = live[depth, at], 0
            for word in range(width):
                common += _ones(held[depth + 1, word] & bits[item, word])
            if common == support:
                if at < turn:
                    is_subsumed = True
                    break
                joined[item] = 1
            elif common >= min_support:
                live[depth + 1, kept] = item
                kept += 1
                earlier += at < turn
        if is_subsumed:
            continue
        depth += 1
        live_counts[depth], tried[depth] = kept, earlier

        if filled + size > len(members):
            grown = np.empty(2 * len(members), np.int64)
            for at in range(filled):
                grown[at] = members[at]
            members = grown
        end = filled
        for item in range(size):
            if joined[item]:
                members[end] = item
                end += 1
        if end - filled > 1:
            if count == most:
                return sizes, members[:filled], supports, False
            sizes[count], supports[count] = end - filled, support
            count, filled = count + 1, end
    return sizes[:count].copy(), members[:filled], supports[:count].copy(), True
