"""Pairs of concepts under consideration."""

from collections.abc import Callable
from functools import cached_property

import numpy as np

from workbench.arrays import Floats, Ints
from workbench.discovery.profiles import Profiles
from workbench.discovery.timeline import Timeline


class Candidates:
    """Pair i is (`old[i]`, `new[i]`). What depends on one concept is computed once for each of `concepts`."""

    def __init__(self, profiles: Profiles, old: Ints, new: Ints) -> None:
        self.profiles = profiles
        self.old, self.new = np.asarray(old, np.int64), np.asarray(new, np.int64)
        self.concepts, places = np.unique(np.concatenate([self.old, self.new]), return_inverse=True)
        self.old_place, self.new_place = places.reshape(2, -1)

    def __len__(self) -> int:
        return len(self.old)

    def only(self, kept: Ints | slice) -> "Candidates":
        return Candidates(self.profiles, self.old[kept], self.new[kept])

    @cached_property
    def timeline(self) -> Timeline:
        """Of `concepts`."""
        return Timeline.of(self.profiles, self.concepts)

    def both(self, name: str) -> tuple[Floats, Floats]:
        """An array of the profiles, for the old and for the new concept of each pair."""
        return self.profiles[name][self.old], self.profiles[name][self.new]

    def by_label(self, measure: Callable[[str, str], float]) -> Floats:
        labels = self.profiles.labels
        pairs = zip(self.old.tolist(), self.new.tolist(), strict=True)
        return np.fromiter((measure(labels[old], labels[new]) for old, new in pairs), np.float32, len(self))
