"""Context vectors: what turns up around each concept more than it does anywhere else in the same era."""

from collections.abc import Callable
from concurrent.futures import Executor
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from workbench.arrays import Floats, Ints, offsets, ranges, shards
from workbench.discovery.profiles import NAME, Arrays, Rows, strings
from workbench.discovery.signals.slot import SLOTS
from workbench.discovery.windows import running_count, strongest
from workbench.language.folding import fold
from workbench.language.index import Index
from workbench.language.parts_of_speech import is_content_word

SAMPLE = 600
"""Mentions of a concept that are read, spread evenly over time. More changes its vector little."""
ERAS = 8

# For each space: the tokens that a window reaches on either side, and the features that a vector keeps.
CONTEXT, PHRASE, NEIGHBOURS = (30, 80), (5, 60), (60, 30)
SLOT_FEATURES = 24

_Cells = tuple[Ints, Ints, Floats]


@dataclass(frozen=True)
class _Sample:
    """Mentions, grouped by concept, with the bounds of their passages."""

    concept_starts: Ints
    starts: Ints
    ends: Ints
    passage_starts: Ints
    passage_ends: Ints
    eras: Ints

    @classmethod
    def of(cls, index: Index) -> "_Sample":
        # The undated come last in the corpus, so a concept's dated mentions are its first.
        dated = index.period_counts.sum(axis=1)
        sizes = np.minimum(dated, SAMPLE)
        strides = ranges(np.zeros_like(sizes), sizes) * np.repeat(dated, sizes) // np.repeat(sizes, sizes)
        chosen = np.repeat(index.mentions.concept_starts[:-1], sizes) + strides
        starts, passages = index.mentions.positions[chosen], index.mention_passages[chosen]
        bounds = index.corpus.passage_starts.astype(np.uint32)
        eras = (starts.astype(np.int64) * ERAS // index.dated_tokens).astype(np.uint8)
        ends = starts + index.mentions.lengths[chosen]
        return cls(offsets(sizes), starts, ends, bounds[passages], bounds[passages + 1], eras)

    def places(self, within: slice) -> tuple[Ints, Ints]:
        """Starts and ends as signed numbers, which a window can be taken from."""
        return self.starts[within].astype(np.int64), self.ends[within].astype(np.int64)


class _Stream:
    """The tokens that have a feature, as those features. Windows are read here, so the rest cost nothing."""

    def __init__(self, features: Ints, size: int, sample: _Sample, executor: Executor) -> None:
        self._sample, self._executor = sample, executor
        self._features, self._before = running_count(features)
        edges = self._before[np.arange(ERAS + 1) * len(features) // ERAS].tolist()
        rates = [np.bincount(self._features[a:b], minlength=size) / max(b - a, 1) for a, b in pairwise(edges)]
        # Each era's rates lean a little on the overall ones.
        self._rates = np.ascontiguousarray(
            0.9 * np.transpose(rates) + 0.1 * np.mean(rates, axis=0)[:, None], np.float32
        )

    def around(self, reach: int, most: int) -> _Cells:
        """Vectors of the features within that many tokens of a mention, in its passage."""
        sample = self._sample

        def bounds(within: slice) -> Ints:
            starts, ends = sample.places(within)
            first = np.maximum(starts - reach, sample.passage_starts[within])
            last = np.minimum(ends + reach, sample.passage_ends[within])
            return np.asarray(self._before[np.column_stack([first, starts, ends, last])])

        return self._vectors(bounds, most, by_ratio=False)

    def beside(self, offset: int, most: int) -> _Cells:
        """Vectors of the feature that many tokens before or after a mention, in a stream that has every token."""
        sample = self._sample

        def bounds(within: slice) -> Ints:
            starts, ends = sample.places(within)
            at = starts + offset if offset < 0 else ends + offset - 1
            at = np.clip(at, 0, len(self._features) - 1).astype(self._before.dtype)
            return np.column_stack([at, at, at, at + 1])

        return self._vectors(bounds, most, by_ratio=True)

    def _vectors(self, bounds: Callable[[slice], Ints], most: int, *, by_ratio: bool) -> _Cells:
        sample = self._sample

        def weigh(run: slice) -> _Cells:
            groups = sample.concept_starts[run.start : run.stop + 1]
            within = slice(groups[0], groups[-1])
            windows, eras = bounds(within), sample.eras[within]
            columns, weights = strongest(self._features, self._rates, groups - groups[0], windows, eras, most, by_ratio)
            rows, places = np.nonzero(weights)
            return (rows + run.start).astype(np.int32), columns[rows, places], weights[rows, places]

        return _joined(list(self._executor.map(weigh, shards(sample.concept_starts, 100_000))))


def context_vectors(index: Index, categories: Ints, executor: Executor) -> Arrays:
    """The spaces `context` and `phrase` (words far and near), `slot` (adjacent tokens) and `neighbours` (names)."""
    corpus, mentions, size = index.corpus, index.mentions, len(index.concepts)
    tokens, sample = corpus.tokens[: index.dated_tokens], _Sample.of(index)

    numbers: dict[str, int] = {}
    folded = ("0" if word[0].isdigit() else fold(word) or word for word in corpus.words)
    features = np.array([numbers.setdefault(word, len(numbers)) for word in folded], np.int32)
    shown = [""] * len(numbers)
    for word in np.argsort(corpus.word_counts, kind="stable").tolist():
        shown[features[word]] = corpus.words[word]
    arrays = strings("words", shown)

    recurs = np.bincount(features, corpus.word_counts)[features] >= 2
    is_content = np.array([is_content_word(word.lower()) for word in corpus.words])
    stream = _Stream(np.where(recurs & is_content, features, -1)[tokens], len(numbers), sample, executor)
    arrays |= quantised(*stream.around(*CONTEXT), size).arrays("context")
    arrays |= quantised(*stream.around(*PHRASE), size).arrays("phrase")
    del stream

    stream = _Stream(features[tokens], len(numbers), sample, executor)
    slots = [stream.beside(offset, SLOT_FEATURES) for offset in SLOTS]
    placed = [(rows, columns * len(SLOTS) + place, weights) for place, (rows, columns, weights) in enumerate(slots)]
    arrays |= quantised(*_joined(placed), size).arrays("slot")
    del stream

    # At each token, the shortest name that starts there.
    names, concepts = np.full(len(corpus.tokens), -1, np.int32), np.flatnonzero(categories == NAME)
    named = ranges(mentions.concept_starts[concepts], mentions.counts[concepts])
    order = np.argsort(~mentions.lengths[named], kind="stable")
    names[mentions.positions[named][order]] = np.repeat(concepts, mentions.counts[concepts])[order]
    rows, columns, weights = _Stream(names[: len(tokens)], size, sample, executor).around(*NEIGHBOURS)
    other = rows != columns
    return arrays | quantised(rows[other], columns[other], weights[other], size).arrays("neighbours")


def quantised(rows: Ints, columns: Ints, weights: Floats, size: int) -> Rows:
    """Vectors with whole weights up to 127, which a database stores in one byte and multiplies exactly."""
    largest = np.zeros(size, weights.dtype)
    np.maximum.at(largest, rows, weights)
    whole = np.rint(weights * 127 / largest[rows]).astype(np.int8)
    return Rows.of(rows[whole > 0], columns[whole > 0], whole[whole > 0], size)


def _joined(parts: list[_Cells]) -> _Cells:
    rows, columns, weights = (np.concatenate(part) for part in zip(*parts, strict=True))
    return rows, columns, weights
