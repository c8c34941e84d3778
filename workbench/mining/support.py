"""The rules at the support that was asked for, or at one that suits the transactions."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from workbench.errors import WorkbenchError
from workbench.mining.association import Condition, Rules, Search, association_rules, count_for
from workbench.mining.itemsets import TooManyError
from workbench.settings.rules import RuleSettings


@dataclass(frozen=True)
class Found:
    rules: Rules
    """All that reach `min_count`."""
    min_count: int
    bound: str | None = None
    """The bound that kept an automatic support from going lower, in words."""


def find_rules(transactions: csr_array, settings: RuleSettings, condition: Condition | None = None) -> Found:
    search = Search(settings.confidence, settings.max_items, settings.most_itemsets, settings.most, condition)
    size, support = transactions.shape[0], settings.support
    if support is None:
        return _automatic(transactions, 3 if size >= 100 else 2, settings.aim, search)
    count = support if isinstance(support, int) else max(count_for(support, size), 1)
    try:
        return Found(association_rules(transactions, count, search), count)
    except TooManyError as error:
        shorter = "" if settings.max_items in (1, 2) else ", or set rules.max_items to a smaller size such as 2"
        raise WorkbenchError(
            f"A support of {count:,} in {size:,} transactions gives {error}. Raise rules.min_support or that bound"
            f"{shorter}."
        ) from error


def _automatic(transactions: csr_array, floor: int, aim: int, search: Search) -> Found:
    """At the lowest count, from `floor` up, that gives at most `aim` rules within the bounds.

    If even the rules of the highest count are more than `aim`, it is those.
    """
    # `high` is known to give `rules`; `low` is below the floor, or known to pass a bound.
    low, high, bound = floor - 1, max(transactions.shape[0] + 1, floor), None
    rules = association_rules(transactions, high, search)
    while len(rules) <= aim and high - low > 1:
        tried = (low + high) // 2 if bound else max(high // 3, floor)
        try:
            rules, high = association_rules(transactions, tried, search), tried
        except TooManyError as error:
            low, bound = tried, str(error)
    if len(rules) <= aim:
        return Found(rules, high, bound)
    count = min(int(np.sort(rules.counts)[-aim - 1]) + 1, int(rules.counts.max()))
    return Found(rules.only(rules.counts >= count), count)
