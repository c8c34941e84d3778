"""Context vectors: what turns up around each concept more than it does anywhere else in the same era."""

from collections.abc import Iterable
from concurrent.futures import Executor
from dataclasses import dataclass
from functools import partial
from itertools import pairwise

import numpy as np

from workbench.arrays import Bools, Floats, Ints, Marks, offsets, ranges, shards
from workbench.discovery.profiles import NAME, Arrays, Rows, strings
from workbench.discovery.signals.slot import SLOTS
from workbench.discovery.windows import strongest
from workbench.language.folding import fold
from workbench.language.index import Index
from workbench.language.parts_of_speech import is_content_word
from workbench.parallel import in_order

SAMPLE = 600
"""Mentions of a concept that are read, spread evenly over time. More changes its vector little."""
ERAS = 8

# For each space: the tokens that a window reaches on either side, and the features that a vector keeps.
CONTEXT, PHRASE, NEIGHBOURS = (30, 80), (5, 60), (60, 30)
SLOT_FEATURES = 24
SHARD_MENTIONS = 100_000

_Cells = tuple[Ints, Ints, Floats]


@dataclass(frozen=True)
class _Sample:
    """Mentions of a run of concepts, grouped by concept, with the bounds of their passages."""

    first_concept: int
    concept_starts: Ints
    starts: Ints
    ends: Ints
    passage_starts: Ints
    passage_ends: Ints
    eras: Ints

    @property
    def size(self) -> int:
        return len(self.concept_starts) - 1


def _samples(index: Index) -> list[_Sample]:
    # The undated come last in the corpus, so a concept's dated mentions are its first.
    dated, bounds = index.period_counts.sum(axis=1), index.corpus.passage_starts.astype(np.uint32)

    def sample(run: slice) -> _Sample:
        sizes = np.minimum(dated[run], SAMPLE)
        strides = ranges(np.zeros_like(sizes), sizes) * np.repeat(dated[run], sizes) // np.repeat(sizes, sizes)
        chosen = np.repeat(index.mentions.concept_starts[run], sizes) + strides
        starts, passages = index.mentions.positions[chosen], index.mention_passages[chosen]
        eras = (starts.astype(np.int64) * ERAS // index.dated_tokens).astype(np.uint8)
        ends = starts + index.mentions.lengths[chosen]
        return _Sample(run.start, offsets(sizes), starts, ends, bounds[passages], bounds[passages + 1], eras)

    return [sample(run) for run in shards(offsets(np.minimum(dated, SAMPLE)), SHARD_MENTIONS)]


@dataclass(frozen=True)
class _Stream:
    """The tokens that have a feature, as those features. Windows are read here, so the rest cost nothing."""

    features: Ints
    marks: Marks
    rates: Floats

    @classmethod
    def of(cls, features: Ints, has_feature: Bools, size: int) -> "_Stream":
        marks = Marks(has_feature)
        edges = marks.before(_era_edges(len(has_feature))).tolist()
        return cls(features, marks, _rates(np.bincount(features[a:b], minlength=size) for a, b in pairwise(edges)))

    def _around(self, sample: _Sample, reach: int, most: int) -> _Cells:
        """Vectors of the features within that many tokens of a mention, in its passage."""
        starts, ends = sample.starts.astype(np.int64), sample.ends.astype(np.int64)
        first, last = np.maximum(starts - reach, sample.passage_starts), np.minimum(ends + reach, sample.passage_ends)
        windows = self.marks.before(np.column_stack([first, starts, ends, last]))
        return _cells(*strongest(self.features, self.rates, sample.concept_starts, windows, sample.eras, most, False))

    def words(self, sample: _Sample) -> list[Rows]:
        return [quantised(*self._around(sample, *space), sample.size) for space in (CONTEXT, PHRASE)]

    def names(self, sample: _Sample) -> Rows:
        rows, columns, weights = self._around(sample, *NEIGHBOURS)
        other = rows + sample.first_concept != columns
        return quantised(rows[other], columns[other], weights[other], sample.size)


def context_vectors(index: Index, categories: Ints, executor: Executor) -> Arrays:
    """The spaces `context` and `phrase` (words far and near), `slot` (adjacent tokens) and `neighbours` (names)."""
    corpus, tokens, samples = index.corpus, index.corpus.tokens[: index.dated_tokens], _samples(index)

    numbers: dict[str, int] = {}
    folded = ("0" if word[0].isdigit() else fold(word) or word for word in corpus.words)
    features = np.array([numbers.setdefault(word, len(numbers)) for word in folded], np.int32)
    shown = [""] * len(numbers)
    for word in np.argsort(corpus.word_counts, kind="stable").tolist():
        shown[features[word]] = corpus.words[word]
    arrays = strings("words", shown)

    recurs = np.bincount(features, corpus.word_counts)[features] >= 2
    is_content = np.array([is_content_word(word.lower()) for word in corpus.words])
    is_kept = (recurs & is_content)[tokens]
    stream = _Stream.of(features[tokens[is_kept]], is_kept, len(numbers))
    context, phrase = zip(*in_order(executor, stream.words, samples), strict=True)
    arrays |= Rows.stacked(context).arrays("context") | Rows.stacked(phrase).arrays("phrase")
    del stream, is_kept, context, phrase

    eras = (tokens[a:b] for a, b in pairwise(_era_edges(len(tokens))))
    rates = _rates(np.bincount(features, np.bincount(era, minlength=len(features))) for era in eras)
    beside = ((sample, features[_beside(tokens, sample)]) for sample in samples)
    arrays |= Rows.stacked(list(in_order(executor, partial(_slots, rates), beside))).arrays("slot")

    neighbours = in_order(executor, _name_stream(index, categories).names, samples)
    return arrays | Rows.stacked(list(neighbours)).arrays("neighbours")


def _era_edges(tokens: int) -> Ints:
    return np.arange(ERAS + 1) * tokens // ERAS


def _rates(counts: Iterable[Ints]) -> Floats:
    """By feature and era, from each era's counts. An era's rates lean a little on the overall ones."""
    rates = [era / max(era.sum(), 1) for era in counts]
    return np.ascontiguousarray(0.9 * np.transpose(rates) + 0.1 * np.mean(rates, axis=0)[:, None], np.float32)


def _name_stream(index: Index, categories: Ints) -> _Stream:
    """At each token, the shortest name that starts there."""
    names = index.mentions.in_text_order(categories == NAME).between(0, index.dated_tokens)
    has_name = np.zeros(index.dated_tokens, bool)
    has_name[names.starts] = True
    shortest = names.concepts[np.diff(names.starts, append=-1) != 0]
    return _Stream.of(shortest.astype(np.int32), has_name, len(categories))


def _beside(tokens: Ints, sample: _Sample) -> Ints:
    """A row for each mention: the token in each slot."""
    slots = np.array(list(SLOTS))
    at = np.where(slots < 0, sample.starts[:, None] + slots, sample.ends[:, None] + slots - 1)
    return np.asarray(tokens.take(at, mode="clip"))


def _slots(rates: Floats, shard: tuple[_Sample, Ints]) -> Rows:
    """Vectors of the features in each slot, from a row of those for each mention."""
    sample, features = shard
    at, parts = np.arange(len(features), dtype=np.uint32), []
    windows = np.column_stack([at, at, at, at + 1])
    for place, held in enumerate(np.ascontiguousarray(features.T)):
        found = strongest(held, rates, sample.concept_starts, windows, sample.eras, SLOT_FEATURES, True)
        rows, columns, weights = _cells(*found)
        parts.append((rows, columns * len(SLOTS) + place, weights))
    rows, columns, weights = map(np.concatenate, zip(*parts, strict=True))
    return quantised(rows, columns, weights, sample.size)


def _cells(columns: Ints, weights: Floats) -> _Cells:
    rows, places = np.nonzero(weights)
    return rows, columns[rows, places], weights[rows, places]


def quantised(rows: Ints, columns: Ints, weights: Floats, size: int) -> Rows:
    """Vectors with whole weights up to 127, which a database stores in one byte and multiplies exactly."""
    largest = np.zeros(size, weights.dtype)
    np.maximum.at(largest, rows, weights)
    whole = np.rint(weights * 127 / largest[rows]).astype(np.int8)
    return Rows.of(rows[whole > 0], columns[whole > 0], whole[whole > 0], size)
