"""Where each concept is mentioned."""

from dataclasses import dataclass

import numpy as np

from workbench.arrays import Bools, Ints, offsets, ranges, shards

RUN_MENTIONS = 1_000_000


@dataclass(frozen=True)
class Mentions:
    """Spans of a corpus's tokens, grouped by concept and in the corpus's order within each. Spans can nest."""

    concept_starts: Ints
    """The first mention of each concept, and the end of the last."""
    positions: Ints
    lengths: Ints

    @classmethod
    def grouped(cls, parts: list["Found"], numbers: Ints, size: int) -> "Mentions":
        """The mentions of consecutive shards as one, with concept c renumbered to `numbers[c]`."""
        totals = np.zeros(size, np.int64)
        for part in parts:
            totals[numbers[part.concepts]] += part.counts
        starts = offsets(totals)
        whole = cls(starts, np.empty(starts[-1], np.uint32), np.empty(starts[-1], np.uint8))
        filled = starts[numbers]
        for part in parts:
            places = ranges(filled[part.concepts], part.counts)
            whole.positions[places], whole.lengths[places] = part.positions, part.lengths
            filled[part.concepts] += part.counts
        return whole

    @property
    def counts(self) -> Ints:
        return np.diff(self.concept_starts)

    def runs(self) -> list[slice]:
        """Runs of concepts with few enough mentions that arrays over those stay small."""
        return shards(self.concept_starts, RUN_MENTIONS)

    def concepts(self, run: slice = slice(None)) -> Ints:
        """The concept of each mention, for a run of concepts."""
        first, stop, _ = run.indices(len(self.concept_starts) - 1)
        return np.repeat(np.arange(first, stop, dtype=np.int32), np.diff(self.concept_starts[first : stop + 1]))

    def within(self, run: slice) -> slice:
        """The mentions of a run of concepts."""
        return slice(int(self.concept_starts[run.start]), int(self.concept_starts[run.stop]))

    def in_text_order(self, chosen: Bools) -> "TextOrder":
        """The mentions of the chosen concepts."""
        keys, size = np.empty(self.counts[chosen].sum(), np.int64), 0
        for run in self.runs():
            concepts, within = self.concepts(run), self.within(run)
            part = self.positions[within].astype(np.int64) << 28
            part |= (15 - self.lengths[within].astype(np.int32)) << 24 | concepts
            part = part[chosen[concepts]]
            keys[size : size + len(part)] = part
            size += len(part)
        keys.sort()
        return TextOrder(keys)


@dataclass(frozen=True)
class TextOrder:
    """Mentions by their first token, the longer first, each packed into one number."""

    keys: Ints

    def between(self, start: int, stop: int) -> "TextOrder":
        return TextOrder(self.keys[slice(*np.searchsorted(self.keys, [start << 28, stop << 28]))])

    @property
    def starts(self) -> Ints:
        return self.keys >> 28

    @property
    def lengths(self) -> Ints:
        return 15 - (self.keys >> 24 & 15)

    @property
    def concepts(self) -> Ints:
        return self.keys & 0xFFFFFF


@dataclass(frozen=True)
class Found:
    """One shard's mentions, grouped by the concepts that it has."""

    concepts: Ints
    counts: Ints
    positions: Ints
    lengths: Ints

    @classmethod
    def of(cls, concepts: Ints, positions: Ints, lengths: Ints) -> "Found":
        """From mentions in any order. One that is given twice counts once."""
        packed = np.sort(concepts << 36 | positions << 4 | lengths)
        packed = packed[np.diff(packed, prepend=-1) != 0]
        first = np.flatnonzero(np.diff(packed >> 36, prepend=-1))
        present, counts = (packed[first] >> 36).astype(np.int32), np.diff(first, append=len(packed)).astype(np.int32)
        return cls(present, counts, (packed >> 4).astype(np.uint32), (packed & 15).astype(np.uint8))
