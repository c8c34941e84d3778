"""How the use of concepts rises and falls over the periods."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from workbench.arrays import Floats, Ints
from workbench.discovery.profiles import Profiles

DOUBT = 6
"""Mentions' worth of belief that a rate has not changed, so that the comings and goings of rare names count less."""


@dataclass(frozen=True)
class Timeline:
    """Some concepts' mentions by period, beside each period's size in tokens."""

    counts: Floats
    sizes: Floats

    @classmethod
    def of(cls, profiles: Profiles, concepts: Ints) -> "Timeline":
        return cls(profiles["counts"][concepts].astype(np.float32), profiles["period_sizes"].astype(np.float32))

    @cached_property
    def shares(self) -> Floats:
        """Each period's share of a concept's use, as if periods were equally large.

        A thin period counts as a quarter of a typical one at least, or a single mention there would outweigh the rest.
        """
        rates = self.counts / np.maximum(self.sizes, np.median(self.sizes) / 4)
        return np.asarray(rates / np.maximum(rates.sum(axis=1, keepdims=True), 1e-20))

    def period_at(self, share: float) -> Ints:
        """The period by whose end that share of a concept's use has occurred."""
        return np.asarray((self.shares.cumsum(axis=1)[:, :-1] < share).sum(axis=1))

    def changes(self, reach: int) -> Floats:
        """At the start of each period but the first, (after - before) / (after + before), from -1 to 1.

        Before and after are the rates of mention over `reach` periods on each side.
        """
        counts = np.pad(self.counts.cumsum(axis=1), ((0, 0), (1, 0)))
        sizes = np.pad(self.sizes.cumsum(dtype=np.float64), (1, 0))
        cuts = np.arange(1, len(self.sizes))
        first, last = np.maximum(cuts - reach, 0), np.minimum(cuts + reach, len(self.sizes))
        size_before, size_after = (
            (sizes[cuts] - sizes[first]).astype(np.float32),
            (sizes[last] - sizes[cuts]).astype(np.float32),
        )
        before = (counts[:, cuts] - counts[:, first]) / size_before
        after = (counts[:, last] - counts[:, cuts]) / size_after
        # The thinner side sets the doubt: silence in a thin period says little.
        return np.asarray((after - before) / (after + before + DOUBT / np.minimum(size_before, size_after)))

    @property
    def reaches(self) -> tuple[int, int, int]:
        """For abrupt changes, gradual ones, and the whole span."""
        periods = len(self.sizes)
        return max(periods // 16, 1), max(periods // 6, 2), periods

    @cached_property
    def standardised(self) -> Floats:
        """Rates, centred and of length 1, so that the product of two is their correlation."""
        rates = self.counts / self.sizes
        centred = rates - rates.mean(axis=1, keepdims=True)
        lengths = np.linalg.norm(centred, axis=1, keepdims=True)
        return np.asarray(np.where(lengths > 1e-5 * rates.max(axis=1, keepdims=True), centred / (lengths + 1e-30), 0))
