"""Frequent itemsets: exactly those of Apriori (Agrawal and Srikant 1994), found depth first.

Each item in turn is a root. One pass over the root's transactions counts the items that can join it, which is all
that sparse data needs. Those that are frequent become bitsets over just these transactions, and longer itemsets are
their intersections, as in Eclat.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numba import int64
from numba.extending import intrinsic
from scipy.sparse import csr_array

from workbench.arrays import Bools, Ints
from workbench.compiled import compiled

LONGEST = 40
"""No search gets this deep: an itemset has 2 ** size subsets, all frequent, and any bound comes first."""


class TooManyError(Exception):
    """A search passed its bound. Its text says which, and names the setting."""


@dataclass(frozen=True)
class Itemsets:
    """A prefix tree: itemset i is itemset `parents[i]`, or the empty set for -1, and the item `items[i]`."""

    parents: Ints
    items: Ints
    sizes: Ints
    counts: Ints
    """The transactions that hold each itemset."""

    def __len__(self) -> int:
        return len(self.items)

    def members(self, itemsets: Ints, size: int) -> Ints:
        """A row of items, from the root down, for each of some itemsets of one size."""
        rows = np.empty((len(itemsets), size), np.int32)
        for column in reversed(range(size)):
            rows[:, column], itemsets = self.items[itemsets], self.parents[itemsets]
        return rows

    def subsets(self, members: Ints, chosen: Bools) -> Ints:
        """The itemset that the chosen items of each row of `members` make up."""
        order, keys = self._branches
        found = np.full(len(members), -1, np.int64)
        for items, wanted in zip(members.T, chosen.T, strict=True):
            found[wanted] = order[np.searchsorted(keys, (found[wanted] << 32) + items[wanted])]
        return found

    @cached_property
    def _branches(self) -> tuple[Ints, Ints]:
        keys = (self.parents.astype(np.int64) << 32) + self.items
        order = np.argsort(keys, kind="stable")
        return order, keys[order]


def frequent_itemsets(transactions: csr_array, min_count: int, *, max_items: int = 0, most: int) -> Itemsets:
    """Every itemset of up to `max_items` items (0: any number) that at least `min_count` transactions hold.

    A row is a transaction, and holds an item or not, however often it lists it. More than `most` itemsets are an error.
    """
    by_item = transactions.astype(bool).tocsc()
    by_item.sum_duplicates()
    by_item.eliminate_zeros()
    counts = np.diff(by_item.indptr)
    # The rarest first: a root with many items after it then has few transactions.
    frequent = np.argsort(counts, kind="stable")[np.count_nonzero(counts < max(min_count, 1)) :]
    by_item = by_item[:, frequent]
    by_transaction = by_item.tocsr()
    tree = np.empty((most, 4), np.int32)
    arrays = (by_item.indptr, by_item.indices, by_transaction.indptr, by_transaction.indices)
    item_starts, holders, starts, items = (array.astype(np.int32, copy=False) for array in arrays)
    deepest = min(max_items or LONGEST, LONGEST)
    # Items are counted in blocks of 64, so that a root need not look through those that it never met.
    scratch = np.zeros(len(frequent) + 64, np.int32), np.zeros(len(frequent) // 64 + 1, np.int32)
    slots = np.zeros(len(frequent), np.int32) if deepest > 2 else None
    rows = (starts[:-1].copy(), starts[1:], items)
    size = _search(item_starts, holders, *rows, max(min_count, 1), deepest, *scratch, slots, tree)
    if size < 0:
        raise TooManyError(f"more than {most:,} frequent itemsets (rules.most_itemsets)")
    parents, ranks, sizes, supports = tree[:size].T
    return Itemsets(parents, frequent[ranks], sizes, supports)


@compiled
def _search(
    item_starts: Ints,
    holders: Ints,
    cursors: Ints,
    ends: Ints,
    items: Ints,
    min_count: int,
    deepest: int,
    counts: Ints,
    touched: Ints,
    slots: Ints | None,
    tree: Ints,
) -> int:
    """Fill the tree's rows with (parent, item, size, count). Returns how many there are, or -1 if they do not fit.

    Without `slots` it stops at pairs, and the code for longer itemsets is not even compiled.
    """
    width = len(item_starts) - 1
    size = 0
    for root in range(width):
        if size == len(tree):
            return -1
        rows, parent = holders[item_starts[root] : item_starts[root + 1]], size
        tree[size, 0], tree[size, 1], tree[size, 2], tree[size, 3] = -1, root, 1, len(rows)
        size = first = size + 1
        if deepest == 1:
            continue
        for row in rows:
            cursors[row] += 1  # Roots come in the order of a transaction's items, so this steps over the root.
            for item in items[cursors[row] : ends[row]]:
                counts[np.uint32(item)] += 1
                touched[np.uint32(item) >> 6] = 1
        for block in range(root // 64, len(touched)):
            for item in range(block * 64, (block + touched[block]) * 64):
                if counts[item] >= min_count:
                    if size == len(tree):
                        return -1
                    tree[size, 0], tree[size, 1], tree[size, 2], tree[size, 3] = parent, item, 2, counts[item]
                    size += 1
                counts[item] = 0
            touched[block] = 0
        if slots is None:
            continue
        pairs = size - first
        if pairs < 2:
            continue

        # Row 0 takes the bits of the items that are not frequent with this root, which saves a branch.
        bits = np.zeros((pairs + 1, (len(rows) + 63) // 64), np.uint64)
        for slot in range(pairs):
            slots[tree[first + slot, 1]] = slot + 1
        for at, row in enumerate(rows):
            for item in items[cursors[row] : ends[row]]:
                bits[np.uint32(slots[np.uint32(item)]), np.uint32(at >> 6)] |= np.uint64(1) << np.uint64(at & 63)
        for slot in range(pairs):
            slots[tree[first + slot, 1]] = 0
        size = _intersect(bits[1:], first, min_count, deepest, tree)
        if size < 0:
            return -1
    return size


@compiled
def _intersect(bits: Ints, first: int, min_count: int, deepest: int, tree: Ints) -> int:
    """Add all that extends one root's pairs, which are the tree's last rows from `first` and have these bitsets."""
    pairs, words = bits.shape
    size: int = first + pairs
    # For each size of itemset on the path: the siblings' bitsets, their rows of the tree, and the next to extend.
    levels = [bits]
    path = np.zeros((deepest, 3), np.int32)
    path[0, 0], path[0, 1] = first, pairs
    depth = 0
    while depth >= 0:
        start, siblings, at = path[depth, 0], path[depth, 1], path[depth, 2]
        if at + 1 >= siblings:
            depth -= 1
            continue
        path[depth, 2] += 1
        if len(levels) == depth + 1:
            levels.append(np.zeros((pairs, words), np.uint64))
        here, below, found = levels[depth], levels[depth + 1], 0
        for other in range(at + 1, siblings):
            count = 0
            for word in range(words):
                both = here[np.uint32(at), word] & here[np.uint32(other), word]
                below[np.uint32(found), word] = both
                count += _popcount(both)
            if count >= min_count:
                if size == len(tree):
                    return -1
                tree[size, 0], tree[size, 1] = start + at, tree[start + other, 1]
                tree[size, 2], tree[size, 3] = depth + 3, count
                size, found = size + 1, found + 1
        if found > 1 and depth + 3 < deepest:
            depth += 1
            path[depth, 0], path[depth, 1], path[depth, 2] = size - found, found, 0
    return size


@intrinsic  # type: ignore[untyped-decorator]
def _popcount(_: Any, word: Any) -> Any:
    """The processor's own count of set bits."""
    return int64(word), lambda context, builder, signature, arguments: builder.ctpop(arguments[0])
