"""Counts of keys, which shards make apart and which are then added up."""

from dataclasses import dataclass

import numpy as np

from workbench.arrays import Ints, find, tally

LEAST_MERGE = 2_000_000


@dataclass(frozen=True)
class Tally:
    """Distinct keys, ascending, each with its count and the first of the rows that were given as its examples."""

    keys: Ints
    counts: Ints
    examples: Ints

    @classmethod
    def of(cls, keys: Ints, examples: Ints | None = None, counts: Ints | None = None) -> "Tally":
        distinct, first, totals = tally(keys, counts)
        rows = np.empty((len(first), 0)) if examples is None else examples.take(first, axis=0)
        return cls(distinct, totals.astype(np.int32), rows.astype(np.uint32, copy=False))

    def count(self, keys: Ints) -> Ints:
        at = find(self.keys, keys)
        return np.where(at >= 0, self.counts[at], 0)


class Total:
    """A sum of tallies, merged whenever the waiting parts outweigh it, which bounds both time and memory."""

    def __init__(self) -> None:
        self._parts: list[Tally] = []

    def add(self, part: Tally) -> None:
        self._parts.append(part)
        if sum(len(each.keys) for each in self._parts[1:]) > max(len(self._parts[0].keys), LEAST_MERGE):
            self._parts = [self.take()]

    def take(self) -> Tally:
        """The sum so far, which is then forgotten."""
        keys, counts, examples = map(np.concatenate, zip(*(vars(part).values() for part in self._parts), strict=True))
        self._parts = []
        return Tally.of(keys, examples, counts)
