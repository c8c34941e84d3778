"""Text to tokens. This happens once, at ingest; every later stage works on integer arrays."""

import re
import struct
from collections import defaultdict
from collections.abc import Iterable
from itertools import compress, count
from threading import local

import numpy as np

from workbench.arrays import Ints

PASSAGE_END = "¶¶"
"""The token that closes every passage. No text yields it: a mark is always a token by itself."""

ABBREVIATIONS = frozenset(
    "mr mrs ms dr st ste mt prof gen rev hon messrs jr sr no nos art para vol pp inc ltd co corp vs etc e.g i.e "
    "a.m p.m jan feb aug sept oct nov dec".split()
)
"""A full stop after one of these need not end a sentence."""

_TOKEN = re.compile(
    r"""
      (?:[A-Z]\.){2,10}                                                     # U.S.S.R.
    | (?:Mr|Mrs|Ms|Dr|St|Ste|Mt|Prof|Gen|Rev|Hon|Messrs|[A-HJ-Z])\.(?!\w)   # a stop that ends no sentence
    | ['’][sS]\b(?<=\w..)                                                   # possessive
    | \w{1,40}(?:(?:[-‐‑&]|['’](?![sS]\b)|(?<=\d)[.,](?=\d))\w{1,30}){0,5}  # d'Ivoire, Timor-Leste, 1,000.5
    | --+ | \S
    """,
    re.VERBOSE,
)
_PLAIN_MARKS = dict(zip("’‘‐‑", "''--", strict=True))
_MOST_CHUNKS = 250_000


def tokens(text: str) -> list[str]:
    """Words, with their inner hyphens and apostrophes, and marks."""
    if text.isalpha() and len(text) <= 40:
        return [text]
    return _TOKEN.findall(_plain(text))


def token_spans(text: str) -> list[tuple[int, int]]:
    """Where each of `tokens(text)` starts and ends."""
    return [found.span() for found in _TOKEN.finditer(_plain(text))]


def joined(words: Iterable[str]) -> str:
    """Tokens as they would be written."""
    return " ".join(words).replace(" 's", "'s")


def encode(documents: Iterable[Iterable[str]]) -> tuple[list[str], list[Ints]]:
    """A vocabulary, and each document's passages (one line each) as one array of numbers into it."""
    if len(_memory.chunks) > _MOST_CHUNKS:
        _memory.chunks = _Chunks()
    chunks = _memory.chunks
    lines = (" \n ".join([*passages, ""]).encode().split(b" ") for passages in documents)
    arrays = [np.frombuffer(b"".join(map(chunks.__getitem__, line)), np.int32) for line in lines]
    used = np.zeros(len(chunks.numbers), bool)
    for array in arrays:
        used[array] = True
    renumbered = used.cumsum(dtype=np.int32) - 1
    return list(compress(chunks.numbers, used.tolist())), [renumbered[array] for array in arrays]


def _plain(text: str) -> str:
    for mark, plain in _PLAIN_MARKS.items():  # Many times quicker than `str.translate`.
        text = text.replace(mark, plain)
    return text


class _Chunks(dict[bytes, bytes]):
    """The packed word numbers of each space-delimited chunk.

    No token spans a space, so the pattern need only see a chunk the first time that it occurs.
    """

    def __init__(self) -> None:
        self.numbers: dict[str, int] = defaultdict(count().__next__)

    def __missing__(self, chunk: bytes) -> bytes:
        words = [PASSAGE_END] if chunk == b"\n" else tokens(chunk.decode())
        packed = self[chunk] = struct.pack(f"{len(words)}i", *map(self.numbers.__getitem__, words))
        return packed


class _Memory(local):
    """What each worker remembers from one batch to the next."""

    def __init__(self) -> None:
        self.chunks = _Chunks()


_memory = _Memory()
