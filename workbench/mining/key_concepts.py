"""The concepts that tell what a document is about. With all its concepts, a long document would hold everything."""

import numpy as np

from workbench.arrays import Bools, Ints, offsets, ranges
from workbench.language.index import Index
from workbench.mining.strongest import entry_rows, strongest


def key_concepts(index: Index, keep: int, stopped: frozenset[int]) -> Ints:
    """A row for each document: its `keep` heaviest names and nouns, padded with -1.

    A concept weighs its mentions times the square of its inverse document frequency, as in a tf-idf dot product.
    """
    counts = index.document_counts
    documents, spread = counts.shape[1], np.diff(counts.indptr)
    allowed = np.array([concept.category != "adjective" for concept in index.concepts], bool)
    allowed &= spread >= min(documents, 2)  # A concept of a single document would link nothing.
    allowed[list(stopped)] = False
    rarity = (np.log((documents + 1) / np.maximum(spread, 1)) ** 2 * allowed).astype(np.float32)
    weights = np.multiply(counts.data, np.repeat(rarity, spread), dtype=np.float32)
    best = strongest(counts.indices, entry_rows(counts), weights, documents, 2 * keep)
    kept = (best >= 0) & ~_repeats(index, best)
    return np.where(kept & (kept.cumsum(axis=1) <= keep), best, -1)


def _repeats(index: Index, best: Ints) -> Bools:
    """Where a concept's label holds, or is held by, a heavier one of its row: "oil" implies nothing of "crude oil"."""
    rows, places = np.nonzero(best >= 0)
    concepts, which = np.unique(best[rows, places], return_inverse=True)
    phrases = [tuple(index.concepts[concept].label.lower().split()) for concept in concepts.tolist()]
    numbers = {phrase: at for at, phrase in enumerate(phrases)}
    parts = [[numbers[part] for part in _parts(phrase) if part in numbers] for phrase in phrases]
    sizes = np.array([len(inner) for inner in parts], np.int64)
    listed = np.array([part for inner in parts for part in inner], np.int64)

    wholes = np.repeat(np.arange(len(rows)), sizes[which])
    wanted = rows[wholes] * len(concepts) + listed[ranges(offsets(sizes)[which], sizes[which])]
    keys = rows * len(concepts) + which
    order = np.argsort(keys)
    found = order[np.minimum(np.searchsorted(keys[order], wanted), len(keys) - 1)]
    lighter = np.maximum(wholes, found)[keys[found] == wanted]
    repeats = np.zeros(best.shape, bool)
    repeats[rows[lighter], places[lighter]] = True
    return repeats


def _parts(phrase: tuple[str, ...]) -> list[tuple[str, ...]]:
    return [phrase[at : at + size] for size in range(1, len(phrase)) for at in range(len(phrase) - size + 1)]
