"""Array types, and the few operations on ragged integer arrays that every stage needs."""

import zlib
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.integer[Any]]
Floats = NDArray[np.floating[Any]]
Bools = NDArray[np.bool_]


def offsets(sizes: Ints | list[int]) -> Ints:
    """Where each of a series of groups starts, and where the last one ends."""
    starts = np.zeros(len(sizes) + 1, np.int64)
    np.cumsum(sizes, out=starts[1:])
    return starts


def ranges(starts: Ints, sizes: Ints) -> Ints:
    """`arange(start, start + size)` for each start and size, end to end."""
    before = offsets(sizes)
    return np.repeat(starts - before[:-1], sizes) + np.arange(before[-1])


def shards(starts: Ints, size: int) -> list[slice]:
    """Runs of whole groups, given by their `offsets`, that hold about `size` items each."""
    cuts = np.searchsorted(starts[:-1], np.arange(size, starts[-1], size))
    return [slice(*ends) for ends in pairwise(np.unique([0, *cuts, len(starts) - 1]).tolist())]


def ranks_within(groups: Ints) -> Ints:
    """Each item's position, from 0, in its run of equal values."""
    at = np.arange(len(groups))
    return at - np.maximum.accumulate(np.where(np.diff(groups, prepend=-1) != 0, at, 0))


def tally(keys: Ints, weights: Ints | None = None) -> tuple[Ints, Ints, Ints]:
    """The distinct keys, ascending; where each first occurs; and its count or total weight.

    `np.unique` gives the same, but by a stable sort that is several times slower.
    """
    order = np.argsort(keys)
    ordered = keys[order]
    starts = np.flatnonzero(np.concatenate([np.ones(len(keys[:1]), bool), ordered[1:] != ordered[:-1]]))
    totals = np.diff(starts, append=len(keys)) if weights is None else np.add.reduceat(weights[order], starts)
    return ordered[starts], np.minimum.reduceat(order, starts), totals


def find(ascending: Ints, keys: Ints) -> Ints:
    """Each key's position, or -1."""
    if not len(ascending):
        return np.full(len(keys), -1)
    order, at = np.argsort(keys), np.empty(len(keys), np.int64)  # In order, one search warms the cache for the next.
    at[order] = np.minimum(np.searchsorted(ascending, keys[order]), len(ascending) - 1)
    return np.where(ascending[at] == keys, at, -1)


class Marks:
    """The true places of a long array, counted as by `offsets` but in a thirtieth of the memory."""

    def __init__(self, marked: Bools) -> None:
        bits = np.packbits(marked, bitorder="little")
        self._words = np.pad(bits, (0, 8 - len(bits) % 8)).view("<u8")
        self._before = offsets(np.bitwise_count(self._words)).astype(np.uint32)

    def before(self, places: Ints) -> Ints:
        """How many marks precede each place."""
        words = (places >> 6).astype(np.intp, copy=False)
        lower = (np.uint64(1) << (places & 63).astype(np.uint64)) - np.uint64(1)
        return np.asarray(self._before[words] + np.bitwise_count(self._words[words] & lower))


def pack(values: Ints) -> bytes:
    """Unsigned 32-bit values as a blob: all lowest bytes first, then the next, and so on, deflated."""
    planes = values.astype("<u4").view(np.uint8).reshape(-1, 4).T
    deflate = zlib.compressobj(1, strategy=zlib.Z_RLE)
    return deflate.compress(planes.tobytes()) + deflate.flush()


def unpack(blob: bytes) -> Ints:
    """The inverse of `pack`."""
    planes = np.frombuffer(zlib.decompress(blob), np.uint8).reshape(4, -1)
    return np.stack(tuple(planes), axis=1).view("<u4").ravel()
