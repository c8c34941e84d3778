"""The stems by which words are found, the same in a passage and in a query."""

import re
from collections import defaultdict
from collections.abc import Collection, Sequence
from concurrent.futures import Executor
from itertools import count
from typing import TYPE_CHECKING

import numpy as np
from Stemmer import Stemmer  # type: ignore[import-not-found, unused-ignore]

from workbench.arrays import offsets, shards
from workbench.language.corpus import SHARD_TOKENS, Corpus
from workbench.language.folding import fold
from workbench.language.parts_of_speech import is_function_word, penn_tags

if TYPE_CHECKING:
    from scipy.sparse import csc_array, csr_array

_JOINTS = re.compile(r"[-‐‑&'’]")


def stems(words: Sequence[str]) -> list[str]:
    """Each word's Snowball stem, without case, accents or hyphens. A mark's is empty."""
    return list(Stemmer("english", 0).stemWords([fold(word)[:60] for word in words]))


def parts(word: str) -> list[str]:
    """What hyphens and apostrophes join."""
    return [part for part in _JOINTS.split(word) if part]


def stop_words() -> list[str]:
    """The function words, but for those that are also names, such as May."""
    tags = penn_tags()
    closed = (word for word in tags if word.islower() and is_function_word(word))
    return sorted({word for word in closed if tags.get(word.title()) != "NNP"} | {"a", "i", "'s"})


def is_stop_word(word: str, stops: Collection[str]) -> bool:
    """US and WHO are none."""
    return not fold(word) or (word.lower() in stops and not (word.isupper() and len(word) > 1))


def findable_by(words: Sequence[str], stops: Collection[str]) -> list[set[str]]:
    """The stems that find each word: its own and its parts', so that "cooperation" and "Leste" both find a hyphen."""
    pieces = [
        [] if is_stop_word(word, stops) else [p for p in {word, *parts(word)} if not is_stop_word(p, stops)]
        for word in words
    ]
    stemmed = iter(stems([piece for own in pieces for piece in own]))
    return [{next(stemmed) for _ in own} for own in pieces]


def stem_counts(corpus: Corpus, stops: Collection[str], executor: Executor) -> tuple[list[str], "csc_array"]:
    """The corpus's stems, and how often each passage (row) holds each (column)."""
    from scipy.sparse import csr_array, vstack

    numbers: dict[str, int] = defaultdict(count().__next__)
    found = [[numbers[stem] for stem in sorted(own)] for own in findable_by(corpus.words, stops)]
    columns = np.array([number for own in found for number in own], np.int32)
    word_stems = csr_array(
        (np.ones(len(columns), np.uint16), columns, offsets([len(own) for own in found]).astype(np.int32)),
        shape=(len(found), len(numbers)),
    )

    def counted(run: slice) -> "csr_array":
        starts = corpus.passage_starts[run.start : run.stop + 1]
        tokens = corpus.tokens[starts[0] : starts[-1]]
        rows = (np.ones(len(tokens), np.uint16), tokens, (starts - starts[0]).astype(np.int32))
        return csr_array(csr_array(rows, shape=(len(starts) - 1, len(found))) @ word_stems)

    counts = vstack(list(executor.map(counted, shards(corpus.passage_starts, SHARD_TOKENS))), format="csr")
    return list(numbers), counts.tocsc()
