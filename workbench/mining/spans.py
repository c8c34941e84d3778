"""The passages that are mined, as spans of tokens: paragraphs, sentences or sliding windows (Nagai, section 3.2)."""

from concurrent.futures import Executor
from dataclasses import dataclass
from functools import partial

import numpy as np
from scipy.sparse import csr_array, vstack

from workbench.arrays import Bools, Ints, offsets, ranges, shards
from workbench.language.corpus import SHARD_TOKENS, Corpus
from workbench.language.tokens import ABBREVIATIONS, PASSAGE_END
from workbench.mining.terms import NO_TERM, Terms
from workbench.parallel import in_order
from workbench.progress import Progress, silent, tracked
from workbench.settings.passages import Recipe

_MARK, _STOP, _FULL_STOP, _CLOSER, _END, _LOWER, _WORD, _ABBREVIATION = range(8)
_MARKS = {".": _FULL_STOP, "?": _STOP, "!": _STOP, PASSAGE_END: _END} | dict.fromkeys("\"'”»)]", _CLOSER)


@dataclass(frozen=True)
class Spans:
    """In the corpus's order. None crosses from one document into the next."""

    starts: Ints
    ends: Ints
    documents: Ints

    def __len__(self) -> int:
        return len(self.starts)

    def __getitem__(self, which: Ints | Bools) -> "Spans":
        return Spans(self.starts[which], self.ends[which], self.documents[which])


def cut(
    corpus: Corpus, terms: Terms, recipe: Recipe, executor: Executor, progress: Progress = silent
) -> tuple[Spans, csr_array]:
    """The passages, and how often each holds each term."""
    kinds, bounds = _kinds(corpus.words), corpus.document_starts
    runs = shards(bounds, SHARD_TOKENS)
    tokens = (slice(bounds[run.start], bounds[run.stop]) for run in runs)
    parts = (
        (kinds[corpus.tokens[within]], terms.of_tokens[within], bounds[run.start : run.stop + 1])
        for run, within in zip(runs, tokens, strict=True)
    )
    found = in_order(executor, partial(_cut_shard, recipe, len(terms.labels)), parts)
    starts, ends, counts = zip(*tracked(found, "Cutting passages", len(runs), progress), strict=True)
    first = np.concatenate(starts)
    documents = (np.searchsorted(bounds, first, side="right") - 1).astype(np.int32)
    return Spans(first, np.concatenate(ends), documents), vstack(counts, format="csr")


def _kinds(words: list[str]) -> Ints:
    def kind(word: str) -> int:
        if not word[0].isalnum():
            return _MARKS.get(word, _MARK)
        if word[0].islower():
            return _LOWER
        return _ABBREVIATION if word.lower() in ABBREVIATIONS else _WORD

    return np.array(list(map(kind, words)), np.uint8)


def _cut_shard(recipe: Recipe, width: int, shard: tuple[Ints, Ints, Ints]) -> tuple[Ints, Ints, csr_array]:
    kinds, terms, bounds = shard
    words = np.flatnonzero(kinds >= _LOWER)
    if recipe.unit == "window":
        starts, ends = _windows(words, bounds - bounds[0], recipe.window, recipe.step or (recipe.window + 1) // 2)
    else:
        breaks = np.concatenate([[0], np.flatnonzero(kinds == _END) + 1])
        if recipe.unit == "sentence":
            breaks = np.union1d(breaks, _sentence_starts(kinds))
        elif recipe.longest:
            breaks = np.union1d(breaks, _splits(breaks, _sentence_starts(kinds), words, recipe.longest))
        starts, ends = breaks[:-1], breaks[1:] - (kinds[breaks[1:] - 1] == _END)

    content = np.flatnonzero(terms != NO_TERM)
    first = np.searchsorted(content, starts)
    sizes = np.searchsorted(content, ends) - first
    held = terms[content][ranges(first, sizes)]
    counts = csr_array((np.ones(len(held), np.int32), held, offsets(sizes).astype(np.int32)), shape=(len(sizes), width))
    counts.sum_duplicates()
    return starts + bounds[0], ends + bounds[0], counts


def _sentence_starts(kinds: Ints) -> Ints:
    """Within paragraphs: after a stop and any closing quote, unless an abbreviation precedes or lower case follows."""
    stops = np.flatnonzero((kinds == _STOP) | (kinds == _FULL_STOP))
    after = stops[(kinds[stops] == _STOP) | (kinds[stops - 1] != _ABBREVIATION)] + 1
    after += kinds[after] == _CLOSER
    starts: Ints = after[np.isin(kinds[after], (_WORD, _ABBREVIATION, _MARK))]
    return starts


def _splits(breaks: Ints, sentences: Ints, words: Ints, longest: int) -> Ints:
    """Where to cut long paragraphs into about equal parts: at the nearest sentence, or at a word if none is near."""
    first = np.searchsorted(words, breaks)
    sizes = np.diff(first)
    cuts = np.maximum(sizes - 1, 0) // longest
    paragraph = np.repeat(np.arange(len(sizes)), cuts)
    share = sizes[paragraph] / (cuts[paragraph] + 1)
    ideal = words[first[paragraph] + (ranges(np.ones_like(cuts), cuts) * share).astype(np.int64)]
    choices = np.union1d(sentences, breaks)
    later = np.searchsorted(choices, ideal)
    nearest = np.where(choices[later] - ideal < ideal - choices[later - 1], choices[later], choices[later - 1])
    splits: Ints = np.where(np.abs(nearest - ideal) < share / 2, nearest, ideal)
    return splits


def _windows(words: Ints, bounds: Ints, size: int, step: int) -> tuple[Ints, Ints]:
    """Of `size` words, every `step` words, until one reaches the document's end."""
    first = np.searchsorted(words, bounds)
    lengths = np.diff(first)
    counts = np.where(lengths > 0, -(-np.maximum(lengths - size, 0) // step) + 1, 0)
    document = np.repeat(np.arange(len(lengths)), counts)
    opening = first[document] + ranges(np.zeros_like(counts), counts) * step
    return words[opening], words[np.minimum(opening + size, first[document + 1]) - 1] + 1
