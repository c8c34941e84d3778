"""An archive's concepts, each with its forms and its mentions."""

from collections import Counter
from collections.abc import Iterable
from concurrent.futures import Executor
from dataclasses import dataclass
from functools import partial

import numpy as np

from workbench.arrays import Bools, Ints, ranges, tally
from workbench.language.casing import true_case
from workbench.language.chunking import COMPOUND, LONGEST_NAME, PHRASE, SEGMENT, noun_phrases, spans
from workbench.language.corpus import Corpus
from workbench.language.mentions import Mentions
from workbench.language.span_keys import SpanKeys
from workbench.language.tokens import joined
from workbench.language.word_classes import ADJECTIVE, AND, DETERMINERS, NAME, THE, WordClasses, word_classes
from workbench.progress import Progress, silent, tracked

LONGEST_FORM = 200
PHRASE_ASSOCIATION, SET_PHRASE_ASSOCIATION = 0.3, 0.1
"""The normalised PMI of its first and last word that makes a noun phrase more than a chance meeting.

The second is for a phrase with five times the mentions that a word needs.
"""
COMPOUND_COHESION = 0.3
"""The share of either side's mentions that makes "A and B" one name rather than a list."""


@dataclass(frozen=True)
class Concept:
    forms: dict[str, int]
    """Each way it is written, with its mentions, the most frequent first."""
    category: str
    """`name`, `noun` or `adjective`."""

    @property
    def label(self) -> str:
        return next(iter(self.forms))


@dataclass(frozen=True)
class _Tally:
    """Distinct keys, ascending, each with its count and one example span."""

    keys: Ints
    counts: Ints
    examples: Ints

    @classmethod
    def of(cls, keys: Ints, examples: Ints, counts: Ints | None = None) -> "_Tally":
        distinct, first, totals = tally(keys, counts)
        return cls(distinct, totals, examples[first])

    @classmethod
    def total(cls, tallies: Iterable["_Tally"]) -> "_Tally":
        """The sum, merged whenever the waiting parts outweigh it, which bounds both time and memory."""
        parts: list[_Tally] = []
        for each in tallies:
            parts.append(each)
            if sum(len(part.keys) for part in parts[1:]) > max(len(parts[0].keys), 2_000_000):
                parts = [cls._merged(parts)]
        return cls._merged(parts)

    @classmethod
    def _merged(cls, parts: list["_Tally"]) -> "_Tally":
        columns = zip(*((part.keys, part.examples, part.counts) for part in parts), strict=True)
        return cls.of(*(np.concatenate(column) for column in columns))

    def count(self, keys: Ints) -> Ints:
        at = _find(self.keys, keys)
        return np.where(at >= 0, self.counts[at], 0)


def usual_min_mentions(tokens: int) -> int:
    """The mentions that make a word or name a concept: 1 in a pamphlet, 5 in a large archive."""
    return next(least for size, least in ((5_000_000, 5), (500_000, 3), (20_000, 2), (0, 1)) if tokens >= size)


def find_concepts(
    corpus: Corpus, executor: Executor, *, min_mentions: int, progress: Progress = silent
) -> tuple[list[Concept], Mentions]:
    """The concepts, in the order of their labels, and every mention of them."""
    shards = corpus.shards()
    progress("Classifying words", 0, 1)
    words, tokens = true_case(corpus, executor)
    counts, determined = np.zeros((2, len(words)), np.int64)
    is_determiner = np.array([word in DETERMINERS for word in words])
    for shard in shards:
        counts += np.bincount(tokens[shard], minlength=len(words))
        determined += np.bincount(tokens[shard][1:][is_determiner[tokens[shard][:-1]]], minlength=len(words))
    classes = word_classes(words, counts, determined)
    finder = _Finder(tokens, classes, SpanKeys.folded(classes), SpanKeys.exact(len(words)), noun_phrases())

    candidates = _Tally.total(
        tracked(executor.map(finder.candidates, shards), "Finding concepts", len(shards), progress)
    )
    keys = candidates.keys[finder.established(candidates, counts, min_mentions)]
    found = list(
        tracked(executor.map(partial(finder.mentions, keys), shards), "Finding mentions", len(shards), progress)
    )

    forms: list[dict[str, int]] = [{} for _ in keys]
    categories: list[Counter[str]] = [Counter() for _ in keys]
    written = _Tally.total(of_forms for _, of_forms in found)
    for at in np.argsort(-written.counts, kind="stable").tolist():
        start, length, concept = written.examples[at].tolist()
        span = tokens[start : start + length].tolist()
        forms[concept][joined(words[word] for word in span)[:LONGEST_FORM]] = int(written.counts[at])
        # A name is hardly ever written in lower case, so a form that is counts for more.
        category = _category(classes, span)
        categories[concept][category] += written.counts[at] * (1 if category == "name" else 3)
    order = sorted((at for at in range(len(keys)) if forms[at]), key=lambda at: next(iter(forms[at])))
    numbers = np.zeros(len(keys), np.int32)
    numbers[order] = np.arange(len(order))
    concepts = [Concept(forms[at], categories[at].most_common(1)[0][0]) for at in order]
    return concepts, Mentions.grouped([mentions for mentions, _ in found], numbers, len(concepts))


def _category(classes: WordClasses, span: list[int]) -> str:
    first, last = classes.classes[span[0]], classes.classes[span[-1]]
    if first == last == NAME and (len(span) > 1 or not classes.common[span[0]]):
        return "name"
    return "adjective" if last == ADJECTIVE else "noun"


def _find(ascending: Ints, keys: Ints) -> Ints:
    """Each key's position, or -1."""
    if not len(ascending):
        return np.full(len(keys), -1)
    at = np.minimum(np.searchsorted(ascending, keys), len(ascending) - 1)
    return np.where(ascending[at] == keys, at, -1)


@dataclass(frozen=True)
class _Finder:
    tokens: Ints
    classes: WordClasses
    folded: SpanKeys
    exact: SpanKeys
    phrases: Bools

    def _spans(self, shard: slice) -> Ints:
        tokens = self.tokens[shard]
        found = spans(self.classes.classes[tokens], self.classes.parts[tokens], self.phrases).astype(np.int64)
        found[:, 0] += shard.start
        return found

    def _keys(self, starts: Ints, lengths: Ints) -> Ints:
        return self.folded.of(self.tokens, starts, lengths)

    def candidates(self, shard: slice) -> _Tally:
        found = self._spans(shard)
        found = found[found[:, 1] <= LONGEST_NAME]
        # Sorted by kind, a key's example is a word if it is ever written as one.
        found = found[np.argsort(np.array([0, 3, 1, 2], np.uint8)[found[:, 2]], kind="stable")]
        return _Tally.of(self._keys(found[:, 0], found[:, 1]), found)

    def established(self, found: _Tally, word_counts: Ints, min_mentions: int) -> Bools:
        """Which keys are frequent and cohesive enough to be concepts."""
        starts, lengths, kinds = found.examples.T
        kept = found.counts >= np.where(kinds == PHRASE, max(2 * min_mentions - 2, 2), min_mentions)

        phrases = np.flatnonzero(kept & (kinds == PHRASE))
        together = found.counts[phrases] / len(self.tokens)
        first = word_counts[self.tokens[starts[phrases]]] / len(self.tokens)
        last = word_counts[self.tokens[starts[phrases] + lengths[phrases] - 1]] / len(self.tokens)
        needed = np.where(found.counts[phrases] >= 5 * min_mentions, SET_PHRASE_ASSOCIATION, PHRASE_ASSOCIATION)
        kept[phrases] = np.log(together / (first * last)) >= -needed * np.log(together)

        compounds = np.flatnonzero(kept & (kinds == COMPOUND))
        inside, owners = ranges(starts[compounds], lengths[compounds]), np.repeat(compounds, lengths[compounds])
        is_and = self.classes.parts[self.tokens[inside]] == AND
        ands, lists = inside[is_and], owners[is_and]
        after = ands + 1 + (self.classes.parts[self.tokens[ands + 1]] == THE)
        left = found.count(self._keys(starts[lists], ands - starts[lists]))
        right = found.count(self._keys(after, starts[lists] + lengths[lists] - after))
        loose = found.counts[lists] < np.maximum(COMPOUND_COHESION * np.minimum(left, right), 3)
        kept[lists[loose]] = False
        return kept

    def mentions(self, keys: Ints, shard: slice) -> tuple[Mentions, _Tally]:
        """The shard's mentions of the concepts with these keys, and a tally of their forms."""
        starts, lengths, kinds = self._spans(shard).T
        concepts = _find(keys, self._keys(starts, lengths))
        rows = [np.column_stack([starts, lengths, concepts])[concepts >= 0]]

        # A run of capitals that is no concept hides nothing: take the longest names within it, from the left.
        unknown = (concepts < 0) & (kinds == SEGMENT) & (lengths > 1)
        starts, ends = starts[unknown], (starts + lengths)[unknown]
        while len(starts):
            best = np.column_stack([starts, np.ones_like(starts), np.full_like(starts, -1)])
            for length in range(1, min(int((ends - starts).max()), LONGEST_NAME) + 1):
                fits = np.flatnonzero((ends - starts >= length) & (self.classes.classes[self.tokens[starts]] == NAME))
                concepts = _find(keys, self._keys(starts[fits], np.full(len(fits), length)))
                best[fits[concepts >= 0], 1], best[fits[concepts >= 0], 2] = length, concepts[concepts >= 0]
            rows.append(best[best[:, 2] >= 0])
            starts = starts + best[:, 1]
            starts, ends = starts[starts < ends], ends[starts < ends]

        starts, lengths, concepts = np.concatenate(rows).T
        found = Mentions.of(concepts, starts, lengths, len(keys))
        examples = np.column_stack([found.positions, found.lengths, found.concepts()])
        return found, _Tally.of(self.exact.of(self.tokens, found.positions, found.lengths), examples)
