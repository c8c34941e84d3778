"""Where each concept is mentioned."""

from dataclasses import dataclass

import numpy as np

from workbench.arrays import Ints, offsets, ranges


@dataclass(frozen=True)
class Mentions:
    """Spans of a corpus's tokens, grouped by concept and in the corpus's order within each. Spans can nest."""

    concept_starts: Ints
    """The first mention of each concept, and the end of the last."""
    positions: Ints
    lengths: Ints

    @classmethod
    def of(cls, concepts: Ints, positions: Ints, lengths: Ints, size: int) -> "Mentions":
        """From mentions of `size` concepts, in any order. One that is given twice counts once."""
        packed = np.sort(concepts << 36 | positions << 4 | lengths)
        packed = packed[np.diff(packed, prepend=-1) != 0]
        starts = offsets(np.bincount(packed >> 36, minlength=size))
        return cls(starts, (packed >> 4).astype(np.uint32), (packed & 15).astype(np.uint8))

    @classmethod
    def grouped(cls, shards: list["Mentions"], numbers: Ints, size: int) -> "Mentions":
        """The mentions of consecutive shards as one, with concept c renumbered to `numbers[c]`."""
        totals = sum(shard.counts for shard in shards)
        starts = offsets(np.bincount(numbers, totals, minlength=size).astype(np.int64)[:size])
        whole = cls(starts, np.empty(starts[-1], np.uint32), np.empty(starts[-1], np.uint8))
        filled = starts[numbers]
        for shard in shards:
            places = ranges(filled, shard.counts)
            whole.positions[places], whole.lengths[places] = shard.positions, shard.lengths
            filled += shard.counts
        return whole

    @property
    def counts(self) -> Ints:
        return np.diff(self.concept_starts)

    def concepts(self, run: slice = slice(None)) -> Ints:
        """The concept of each mention, for a run of concepts."""
        return np.repeat(np.arange(len(self.counts), dtype=np.int32)[run], self.counts[run])

    def within(self, run: slice) -> slice:
        """The mentions of a run of concepts."""
        return slice(int(self.concept_starts[run.start]), int(self.concept_starts[run.stop]))
