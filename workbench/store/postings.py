"""A concept's mentions as one blob, which takes a seventh of the space of rows."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from workbench.arrays import Ints, pack, unpack


@dataclass(frozen=True)
class Postings:
    """Mentions in date order, the undated last. Each is a span of its passage's tokens."""

    passage_ids: Ints
    offsets: Ints
    lengths: Ints

    def blobs(self, starts: Ints) -> list[bytes]:
        """One blob for each group of mentions: the steps between passage ids, then offsets and lengths together."""
        ids = self.passage_ids.astype(np.uint32)
        steps = np.diff(ids, prepend=np.uint32(0))  # A step back wraps around, and so does the sum that undoes it.
        steps[starts[:-1]] = ids[starts[:-1]]
        spans = self.offsets * 16 + self.lengths
        return [pack(np.concatenate([steps[a:b], spans[a:b]])) for a, b in pairwise(starts.tolist())]

    @classmethod
    def read(cls, blob: bytes) -> "Postings":
        steps, spans = unpack(blob).reshape(2, -1)
        return cls(np.cumsum(steps, dtype=np.uint32), spans >> 4, spans & 15)
