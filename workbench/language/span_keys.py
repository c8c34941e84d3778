"""A 64-bit key for any span of tokens, so that spans can be counted and matched as integers."""

from dataclasses import dataclass

import numpy as np

from workbench.arrays import Ints
from workbench.compiled import compiled
from workbench.language.word_classes import WordClasses

_BASE = 0x9E3779B97F4A7C15
_MODULUS = 2**64


@dataclass(frozen=True)
class SpanKeys:
    """A polynomial hash, which a span gets from its words' hashes: h(ab) = h(a) · base^len(b) + h(b)."""

    hashes: Ints
    shifts: Ints
    alone: Ints
    """The key of a span of one word."""

    @classmethod
    def folded(cls, words: WordClasses) -> "SpanKeys":
        """Equal for spans whose letters fold alike, wherever their spaces fall: Viet Nam, Viet-Nam, Vietnam."""
        hashes = np.array([_hash(key) for key in words.keys], np.uint64)
        shifts = np.array([pow(_BASE, len(key), _MODULUS) for key in words.keys], np.uint64)
        return cls(hashes, shifts, np.where(words.apart, ~hashes, hashes))

    @classmethod
    def exact(cls, words: int) -> "SpanKeys":
        """Equal only for the same words in the same order."""
        hashes = np.arange(1, words + 1, dtype=np.uint64)
        return cls(hashes, np.full(words, _BASE, np.uint64), hashes)

    def of(self, tokens: Ints, starts: Ints, lengths: Ints) -> Ints:
        starts, lengths = np.ascontiguousarray(starts, np.int64), np.ascontiguousarray(lengths, np.int64)
        keys = np.zeros(len(starts), np.uint64)
        _fill(tokens, starts, lengths, self.hashes, self.shifts, self.alone, keys)
        return keys


def _hash(letters: str) -> int:
    value = 0
    for letter in letters:
        value = (value * _BASE + ord(letter)) % _MODULUS
    return value


@compiled
def _fill(tokens: Ints, starts: Ints, lengths: Ints, hashes: Ints, shifts: Ints, alone: Ints, keys: Ints) -> None:
    for span in range(len(starts)):
        if lengths[span] == 1:
            keys[span] = alone[tokens[starts[span]]]
        else:
            for at in range(starts[span], starts[span] + lengths[span]):
                keys[span] = keys[span] * shifts[tokens[at]] + hashes[tokens[at]]
