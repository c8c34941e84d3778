"""Temporal rules, (c1, t1) => (c2, t2), and the conditions that make one tell of a change."""

from dataclasses import dataclass
from functools import partial

import numpy as np
from msgspec.structs import replace
from scipy.sparse import csr_array

from workbench.arrays import Bools, Floats, Ints
from workbench.mining.support import Found, find_rules
from workbench.mining.transactions import Transactions

MOST_PROPOSING_RULES = 5000


@dataclass(frozen=True)
class Proposals:
    """Pairs of concepts, each once and in the order of their ids, with the confidence of its surest rule."""

    old: Ints
    new: Ints
    confidence: Floats


def temporal_rules(transactions: Transactions) -> Found:
    return find_rules(_changing_items(transactions), transactions.settings, partial(_may_imply, transactions))


def proposals(transactions: Transactions) -> Proposals:
    """The changes that rules of two items propose. Support is automatic here, so no bound can fail it."""
    settings = replace(transactions.settings, min_support="auto", max_items=2, aim=MOST_PROPOSING_RULES)
    rules = find_rules(_changing_items(transactions), settings, partial(_may_imply, transactions)).rules
    old, earlier = np.divmod(rules.items[~rules.implied], transactions.period_count)
    new, later = np.divmod(rules.items[rules.implied], transactions.period_count)
    order = np.lexsort((-rules.confidence, new, old))
    order = order[((earlier < later) & (old != new))[order]]
    best = order[(np.diff(old[order], prepend=-1) != 0) | (np.diff(new[order], prepend=-1) != 0)]
    return Proposals(old[best], new[best], rules.confidence[best])


def _may_imply(transactions: Transactions, before: Ints, after: Ints) -> Bools:
    """Whether the items are in order of time, and each concept is rare enough in the other's period."""
    periods = transactions.period_count
    (old, earlier), (new, later) = np.divmod(before, periods), np.divmod(after, periods)
    in_order = (earlier < later) | (not transactions.settings.forward)
    return np.asarray(in_order & _fades(transactions, old, earlier, later) & _fades(transactions, new, later, earlier))


def _changing_items(transactions: Transactions) -> csr_array:
    """The Document-Concept Transactions without the items that no rule could hold, which saves mining them."""
    matrix, periods = transactions.document_concept.copy(), transactions.period_count
    present = np.flatnonzero(np.bincount(matrix.indices))
    concepts, own = np.divmod(present, periods)
    changing = np.zeros(matrix.shape[1], bool)
    for other in range(periods):
        changing[present] |= _fades(transactions, concepts, own, other)
    matrix.data = changing[matrix.indices]
    matrix.eliminate_zeros()
    return matrix


def _fades(transactions: Transactions, concepts: Ints, own: Ints, other: Ints | int) -> Bools:
    mentions, tokens = transactions.usage
    factor = transactions.settings.min_change
    return np.asarray(mentions[concepts, own] * tokens[other] >= factor * mentions[concepts, other] * tokens[own])
