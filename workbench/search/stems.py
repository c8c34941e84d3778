"""The stems by which words are found, the same in a passage and in a query."""

import re
from collections import defaultdict
from collections.abc import Collection, Sequence
from concurrent.futures import Executor
from functools import partial
from itertools import count
from typing import TYPE_CHECKING

import numpy as np
from Stemmer import Stemmer  # type: ignore[import-not-found, unused-ignore]

from workbench.arrays import Ints, shards
from workbench.language.corpus import SHARD_TOKENS, Corpus
from workbench.language.folding import fold
from workbench.language.parts_of_speech import is_function_word, penn_tags
from workbench.parallel import in_order

if TYPE_CHECKING:
    from scipy.sparse import csc_array, csr_array

_JOINTS = re.compile(r"[-‐‑&'’]")


def stems(words: Sequence[str]) -> list[str]:
    """Each word's Snowball stem, without case, accents or hyphens. A mark's is empty."""
    folded = [word.lower() if word.isascii() and word.isalnum() else fold(word)[:60] for word in words]
    return list(Stemmer("english", 0).stemWords(folded))


def parts(word: str) -> list[str]:
    """What hyphens and apostrophes join."""
    return [part for part in _JOINTS.split(word) if part]


def stop_words() -> list[str]:
    """The function words, also with a capital unless that makes a name. So May, US and WHO are none."""
    tags = penn_tags()
    closed = {word for word in tags if word.islower() and is_function_word(word)}
    return sorted({*closed, *(word.capitalize() for word in closed if tags.get(word.capitalize()) != "NNP")})


def is_stop_word(word: str, stops: Collection[str]) -> bool:
    return word.replace("’", "'") in stops or not (word.isalnum() or fold(word))


def findable_by(words: Sequence[str], stops: Collection[str]) -> list[tuple[int, str]]:
    """Each word's position, with each stem that finds it: its own and, as in Timor-Leste, its parts'."""
    pieces = [
        (at, piece)
        for at, word in enumerate(words)
        if not is_stop_word(word, stops)
        for piece in ((word,) if word.isalnum() else (word, *parts(word)))
        if not is_stop_word(piece, stops)
    ]
    found = zip((at for at, _ in pieces), stems([piece for _, piece in pieces]), strict=True)
    return list(dict.fromkeys(found))


def stem_counts(corpus: Corpus, stops: Collection[str], executor: Executor) -> tuple[list[str], "csc_array"]:
    """The corpus's stems, and how often each passage (row) holds each (column)."""
    from scipy.sparse import csr_array, vstack

    numbers: dict[str, int] = defaultdict(count().__next__)
    found = findable_by(corpus.words, stops)
    cells = np.array([at for at, _ in found], np.int32), np.array([numbers[stem] for _, stem in found], np.int32)
    word_stems = csr_array((np.ones(len(found), np.uint16), cells), shape=(len(corpus.words), len(numbers)))
    bounds = (corpus.passage_starts[run.start : run.stop + 1] for run in shards(corpus.passage_starts, SHARD_TOKENS))
    passages = ((corpus.tokens[starts[0] : starts[-1]], starts - starts[0]) for starts in bounds)
    counts = vstack(list(in_order(executor, partial(_count_stems, word_stems), passages)), format="csr")
    return list(numbers), counts.tocsc()


def _count_stems(word_stems: "csr_array", passages: tuple[Ints, Ints]) -> "csr_array":
    from scipy.sparse import csr_array

    tokens, starts = passages
    rows = (np.ones(len(tokens), np.uint16), tokens, starts.astype(np.int32))
    return csr_array(csr_array(rows, shape=(len(starts) - 1, word_stems.shape[0])) @ word_stems)
