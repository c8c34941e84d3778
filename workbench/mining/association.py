"""Association rules from frequent itemsets (Agrawal and Srikant 1994), with every threshold in integers."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, fields
from fractions import Fraction

import numpy as np
from scipy.sparse import csr_array

from workbench.arrays import Bools, Floats, Ints
from workbench.mining.itemsets import Itemsets, TooManyError, frequent_itemsets

Condition = Callable[[Ints, Ints], Bools]
"""Whether each item of a first array may imply the item beside it in a second."""

EXAMINED_PER_ITEMSET = 2
"""Rules that fail a condition cost time too, so their number is bounded, by this multiple of the itemsets allowed."""

_SHARD_CELLS = 400_000


@dataclass(frozen=True)
class Rules:
    """Rule i has the items of row i of `items`, which is padded with -1; `implied` marks its consequent."""

    items: Ints
    implied: Bools
    counts: Ints
    antecedent_counts: Ints
    consequent_counts: Ints

    def __len__(self) -> int:
        return len(self.counts)

    def only(self, kept: Bools | Ints) -> "Rules":
        return Rules(*(getattr(self, field.name)[kept] for field in fields(self)))

    @property
    def confidence(self) -> Floats:
        return self.counts / self.antecedent_counts

    @property
    def strength(self) -> Floats:
        """The geometric mean of the confidence in both directions. A consequent that is everywhere scores low."""
        return np.sqrt(self.confidence * self.counts / self.consequent_counts)

    def lift(self, transactions: int) -> Floats:
        return self.confidence * transactions / self.consequent_counts

    def sides(self) -> Iterator[tuple[list[int], list[int]]]:
        """Each rule's antecedent and consequent."""
        for items, implied in zip(self.items.tolist(), self.implied.tolist(), strict=True):
            marked = [(item, after) for item, after in zip(items, implied, strict=True) if item >= 0]
            yield [item for item, after in marked if not after], [item for item, after in marked if after]


@dataclass(frozen=True)
class Search:
    """All that decides which rules are found, apart from their support."""

    min_confidence: Fraction
    max_items: int
    most_itemsets: int
    most_rules: int
    condition: Condition | None = None
    """It must hold between each item of the antecedent and each item of the consequent."""


def count_for(share: Fraction, transactions: int) -> int:
    """The fewest transactions that are at least that share of so many."""
    return -(-share.numerator * transactions // share.denominator)


def association_rules(transactions: csr_array, min_count: int, search: Search) -> Rules:
    """Every rule that at least `min_count` transactions hold whole, or `TooManyError`."""
    itemsets = frequent_itemsets(transactions, min_count, max_items=search.max_items, most=search.most_itemsets)
    width = int(itemsets.sizes.max(initial=2))
    parts = [Rules(np.empty((0, width), np.int32), np.empty((0, width), bool), *np.empty((3, 0), np.int32))]
    kept = examined = 0
    most_examined = search.most_rules + EXAMINED_PER_ITEMSET * search.most_itemsets
    for rules in _confident(itemsets, search.min_confidence):
        examined += len(rules)
        if search.condition:
            rules = _meeting(rules, search.condition)
        kept += len(rules)
        if kept > search.most_rules:
            raise TooManyError(f"more than {search.most_rules:,} rules (rules.most)")
        if examined > most_examined:
            raise TooManyError(f"more than {most_examined:,} rules to examine (rules.most_itemsets)")
        padding = ((0, 0), (0, width - rules.items.shape[1]))
        items, implied = np.pad(rules.items, padding, constant_values=-1), np.pad(rules.implied, padding)
        parts.append(Rules(items, implied, rules.counts, rules.antecedent_counts, rules.consequent_counts))
    return Rules(*(np.concatenate([getattr(part, field.name) for part in parts]) for field in fields(Rules)))


def _confident(itemsets: Itemsets, min_confidence: Fraction) -> Iterator[Rules]:
    """A consequent grows only while its rule is confident, since a smaller antecedent cannot be more so."""
    needed = np.array([count_for(min_confidence, given) for given in range(int(itemsets.counts.max(initial=0)) + 1)])
    for size in range(2, int(itemsets.sizes.max(initial=0)) + 1):
        of_size = np.flatnonzero(itemsets.sizes == size)
        step = max(_SHARD_CELLS // size**2, 1)
        # Itemsets, their consequents so far, and the last column of each, after which it may grow.
        waiting = [(of_size, np.zeros((len(of_size), size), bool), np.full(len(of_size), -1))]
        while waiting:
            whole, implied, last = waiting.pop()
            if len(whole) > step:
                waiting.append((whole[step:], implied[step:], last[step:]))
            rows, last = np.nonzero(np.arange(size) > last[:step, None])
            whole, implied = whole[rows], implied[rows]
            implied[np.arange(len(rows)), last] = True
            members, counts = itemsets.members(whole, size), itemsets.counts[whole]
            given = itemsets.counts[itemsets.subsets(members, ~implied)]
            sure = counts >= needed[given]
            if sure.any():
                members, implied = members[sure], implied[sure]
                consequents = itemsets.counts[itemsets.subsets(members, implied)]
                yield Rules(members, implied, counts[sure], given[sure], consequents)
                if implied[0].sum() < size - 1:
                    waiting.append((whole[sure], implied, last[sure]))


def _meeting(rules: Rules, condition: Condition) -> Rules:
    rows, before, after = np.nonzero(~rules.implied[:, :, None] & rules.implied[:, None, :])
    failed = rows[~condition(rules.items[rows, before], rules.items[rows, after])]
    return rules.only(np.bincount(failed, minlength=len(rules)) == 0)
