"""Text to tokens. This happens once, at ingest; every later stage works on integer arrays."""

import re
from collections import defaultdict
from collections.abc import Iterable
from itertools import count

import numpy as np

from workbench.arrays import Ints, offsets, ranges

PASSAGE_END = "¶¶"
"""The token that closes every passage. No text yields it: a mark is always a token by itself."""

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
_PLAIN_MARKS = str.maketrans("’‘‐‑", "''--")


def tokens(text: str) -> list[str]:
    """Words, with their inner hyphens and apostrophes, and marks."""
    if text.isalpha() and len(text) <= 40:
        return [text]
    return _TOKEN.findall(text if text.isascii() else text.translate(_PLAIN_MARKS))


def token_spans(text: str) -> list[tuple[int, int]]:
    """Where each of `tokens(text)` starts and ends."""
    return [found.span() for found in _TOKEN.finditer(text.translate(_PLAIN_MARKS))]


def joined(words: Iterable[str]) -> str:
    """Tokens as they would be written."""
    return " ".join(words).replace(" 's", "'s")


def encode(documents: Iterable[Iterable[str]]) -> tuple[list[str], list[Ints]]:
    """A vocabulary, and each document's passages (one line each) as one array of numbers into it.

    No token spans a space, so the pattern need only see each distinct space-delimited chunk once.
    """
    chunk_numbers: dict[str, int] = defaultdict(count().__next__)
    chunked = []
    for passages in documents:
        chunks = "".join(f"{passage} \n " for passage in passages).split(" ")[:-1]
        chunked.append(np.fromiter(map(chunk_numbers.__getitem__, chunks), np.int32, len(chunks)))

    word_numbers: dict[str, int] = defaultdict(count().__next__)
    parts = [[PASSAGE_END] if chunk == "\n" else tokens(chunk) for chunk in chunk_numbers]
    words = np.array([word_numbers[word] for part in parts for word in part], np.int32)
    sizes = np.array([len(part) for part in parts], np.int64)
    starts = offsets(sizes)
    return list(word_numbers), [words[ranges(starts[chunks], sizes[chunks])] for chunks in chunked]
