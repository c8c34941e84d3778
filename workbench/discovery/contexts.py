"""Context vectors: what turns up around each concept more than it does anywhere else in the same era."""

from concurrent.futures import Executor
from dataclasses import dataclass

import numpy as np

from workbench.arrays import Floats, Ints, offsets, ranges, shards
from workbench.compiled import compiled
from workbench.discovery.profiles import NAME, Arrays, Rows, strings
from workbench.discovery.signals.slot import SLOTS
from workbench.language.folding import fold
from workbench.language.index import Index
from workbench.language.parts_of_speech import is_content_word

SAMPLE = 600
"""Mentions of a concept that are read, spread evenly over time. More changes its vector little."""
ERAS = 8
WINDOW, NAME_WINDOW = 30, 60
CONTEXT_FEATURES, NAME_FEATURES, SLOT_FEATURES = 100, 40, 12


@dataclass(frozen=True)
class _Sample:
    """Mentions, grouped by concept, with the bounds of their passages."""

    concept_starts: Ints
    starts: Ints
    ends: Ints
    passage_starts: Ints
    passage_ends: Ints
    eras: Ints


def context_vectors(index: Index, categories: Ints, executor: Executor) -> Arrays:
    """The spaces `context` (content words nearby), `neighbours` (names nearby) and `slot` (the adjacent tokens)."""
    corpus, mentions = index.corpus, index.mentions
    tokens = corpus.tokens[: index.dated_tokens]
    sample = _sample(index)

    numbers: dict[str, int] = {}
    folded = ("0" if word[0].isdigit() else fold(word) or word for word in corpus.words)
    features = np.array([numbers.setdefault(word, len(numbers)) for word in folded], np.int32)
    recurs = np.bincount(features, corpus.word_counts)[features] >= 2
    is_content = np.array([is_content_word(word.lower()) for word in corpus.words])
    shown = [""] * len(numbers)
    for word in np.argsort(corpus.word_counts, kind="stable").tolist():
        shown[features[word]] = corpus.words[word]

    def vectors(
        stream: Ints, table: Ints, rates: Floats, first: Ints, last: Ints, most: int
    ) -> tuple[Ints, Ints, Floats]:
        first, last = np.maximum(first, 0), np.minimum(last, len(stream))

        def weigh(run: slice) -> tuple[Ints, Floats]:
            groups = sample.concept_starts[run.start : run.stop + 1]
            return _strongest(stream, table, rates, groups, first, last, sample.starts, sample.ends, sample.eras, most)

        parts = list(executor.map(weigh, shards(sample.concept_starts, 100_000)))
        columns, weights = (np.concatenate(part) for part in zip(*parts, strict=True))
        rows, places = np.nonzero(weights)
        return rows, columns[rows, places], weights[rows, places]

    def window(reach: int) -> tuple[Ints, Ints]:
        return np.maximum(sample.starts - reach, sample.passage_starts), np.minimum(
            sample.ends + reach, sample.passage_ends
        )

    size = len(index.concepts)
    rates = _rates(tokens, features, len(numbers))
    context = vectors(tokens, np.where(recurs & is_content, features, -1), rates, *window(WINDOW), CONTEXT_FEATURES)
    slots = []
    for place, offset in enumerate(SLOTS):
        at = sample.starts + offset if offset < 0 else sample.ends + offset - 1
        rows, columns, weights = vectors(tokens, features, rates, at, at + 1, SLOT_FEATURES)
        slots.append((rows, columns * len(SLOTS) + place, weights))
    slot_rows, slot_columns, slot_weights = (np.concatenate(part) for part in zip(*slots, strict=True))

    # The shortest name that starts at each token; `size` where none does.
    names = np.full(len(corpus.tokens), size, np.int32)
    named = np.flatnonzero((categories == NAME)[mentions.concepts()])
    named = named[np.argsort(~mentions.lengths[named], kind="stable")]
    names[mentions.positions[named]] = mentions.concepts()[named]
    table = np.append(np.arange(size, dtype=np.int32), np.int32(-1))
    names = names[: len(tokens)]
    rows, columns, weights = vectors(names, table, _rates(names, table, size), *window(NAME_WINDOW), NAME_FEATURES)
    other = rows != columns
    return (
        quantised(*context, size).arrays("context")
        | quantised(slot_rows, slot_columns, slot_weights, size).arrays("slot")
        | quantised(rows[other], columns[other], weights[other], size).arrays("neighbours")
        | strings("words", shown)
    )


def quantised(rows: Ints, columns: Ints, weights: Floats, size: int) -> Rows:
    """Vectors with whole weights up to 127, which a database stores in one byte and multiplies exactly."""
    largest = np.zeros(size, weights.dtype)
    np.maximum.at(largest, rows, weights)
    whole = np.rint(weights * 127 / largest[rows]).astype(np.int8)
    return Rows.of(rows[whole > 0], columns[whole > 0], whole[whole > 0], size)


def _sample(index: Index) -> _Sample:
    # The undated come last in the corpus, so a concept's dated mentions are its first.
    dated = index.period_counts.sum(axis=1)
    sizes = np.minimum(dated, SAMPLE)
    nth = ranges(np.zeros_like(sizes), sizes)
    chosen = np.repeat(index.mentions.concept_starts[:-1], sizes) + nth * np.repeat(dated, sizes) // np.repeat(
        sizes, sizes
    )
    starts, passages = index.mentions.positions[chosen].astype(np.int64), index.mention_passages[chosen]
    bounds = index.corpus.passage_starts
    eras = (starts * ERAS // index.dated_tokens).astype(np.uint8)
    return _Sample(
        offsets(sizes), starts, starts + index.mentions.lengths[chosen], bounds[passages], bounds[passages + 1], eras
    )


def _rates(stream: Ints, table: Ints, features: int) -> Floats:
    """Each feature's rate per token in each era, leaning a little on its overall rate."""
    counts = _era_counts(stream, len(table), ERAS)
    by_era = np.stack([np.bincount(table + 1, era, features + 1)[1:] for era in counts], axis=1) * ERAS / len(stream)
    return np.asarray(0.9 * by_era + 0.1 * by_era.mean(axis=1, keepdims=True), np.float32)


@compiled
def _era_counts(stream: Ints, size: int, eras: int) -> Ints:
    counts = np.zeros((eras, size), np.int64)
    for era in range(eras):
        for at in range(len(stream) * era // eras, len(stream) * (era + 1) // eras):
            counts[era, stream[at]] += 1
    return counts


@compiled
def _strongest(
    stream: Ints,
    table: Ints,
    rates: Floats,
    groups: Ints,
    first: Ints,
    last: Ints,
    starts: Ints,
    ends: Ints,
    eras: Ints,
    most: int,
) -> tuple[Ints, Floats]:
    """For each group of mentions, the features in their windows that most exceed what their eras would give.

    A feature seen in `a` windows where `e` were expected weighs sqrt(a ln(a/e) - (a - e)), the root of its deviance.
    """
    columns = np.zeros((len(groups) - 1, most), np.int32)
    weights = np.zeros((len(groups) - 1, most), np.float32)
    counts = np.zeros(len(rates), np.int32)
    seen_in = np.full(len(rates), -1, np.int64)
    met = np.empty(len(rates) + 1, np.int32)
    for group in range(len(groups) - 1):
        exposure = np.zeros(rates.shape[1], np.float32)
        size = 0
        for mention in range(groups[group], groups[group + 1]):
            for at in range(first[mention], last[mention]):
                if starts[mention] <= at < ends[mention]:
                    continue
                exposure[eras[mention]] += 1
                feature = table[stream[at]]
                if feature >= 0 and seen_in[feature] != mention:
                    seen_in[feature] = mention
                    met[size] = feature
                    size += counts[feature] == 0
                    counts[feature] += 1
        # The best so far stay in descending order; few newcomers beat the last of them.
        for feature in met[:size]:
            seen, expected = counts[feature], 0.1
            counts[feature] = 0
            for era in range(len(exposure)):
                expected += exposure[era] * rates[feature, era]
            if seen > expected:
                weight = np.sqrt(seen * np.log(seen / expected) - (seen - expected))
                place = most - 1
                if weight > weights[group, place]:
                    while place > 0 and weights[group, place - 1] < weight:
                        weights[group, place], columns[group, place] = (
                            weights[group, place - 1],
                            columns[group, place - 1],
                        )
                        place -= 1
                    weights[group, place], columns[group, place] = weight, feature
    return columns, weights
