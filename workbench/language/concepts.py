"""An archive's concepts, each with its forms and its mentions."""

from collections import Counter
from concurrent.futures import Executor
from dataclasses import dataclass
from functools import partial

import numpy as np

from workbench.arrays import Bools, Ints, find, ranges
from workbench.language.casing import true_case
from workbench.language.chunking import COMPOUND, LONGEST_NAME, PHRASE, SEGMENT, noun_phrases, spans
from workbench.language.corpus import Corpus
from workbench.language.mentions import Found, Mentions
from workbench.language.span_keys import SpanKeys
from workbench.language.tallies import Tally, Total
from workbench.language.tokens import joined
from workbench.language.word_classes import ADJECTIVE, AND, DETERMINERS, NAME, THE, WordClasses, word_classes
from workbench.parallel import in_order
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
    finder = _Finder(classes, SpanKeys.folded(classes), SpanKeys.exact(len(words)), noun_phrases())

    total, parts = Total(), [(shard.start, tokens[shard]) for shard in shards]
    for candidates in tracked(in_order(executor, finder.candidates, parts), "Finding concepts", len(parts), progress):
        total.add(candidates)
    keys = finder.established(total.take(), tokens, counts, min_mentions)
    found, finding = [], in_order(executor, partial(finder.mentions, keys), parts)
    for mentions, of_forms in tracked(finding, "Finding mentions", len(parts), progress):
        found.append(mentions)
        total.add(of_forms)

    forms: list[dict[str, int]] = [{} for _ in keys]
    categories: list[Counter[str]] = [Counter() for _ in keys]
    written = total.take()
    for at in np.argsort(-written.counts, kind="stable").tolist():
        start, length, concept = written.examples[at].tolist()
        span = tokens[start : start + length].tolist()
        forms[concept][joined(words[word] for word in span)[:LONGEST_FORM]] = int(written.counts[at])
        # A name is hardly ever written in lower case, so a form that is counts for more.
        category = _category(classes, span)
        categories[concept][category] += int(written.counts[at]) * (1 if category == "name" else 3)
    order = sorted((at for at in range(len(keys)) if forms[at]), key=lambda at: next(iter(forms[at])))
    numbers = np.zeros(len(keys), np.int32)
    numbers[order] = np.arange(len(order))
    concepts = [Concept(forms[at], categories[at].most_common(1)[0][0]) for at in order]
    del tokens, parts
    return concepts, Mentions.grouped(found, numbers, len(concepts))


def _category(classes: WordClasses, span: list[int]) -> str:
    first, last = classes.classes[span[0]], classes.classes[span[-1]]
    if first == last == NAME and (len(span) > 1 or not classes.common[span[0]]):
        return "name"
    return "adjective" if last == ADJECTIVE else "noun"


@dataclass(frozen=True)
class _Finder:
    """A shard is the position of its first token, and its tokens."""

    classes: WordClasses
    folded: SpanKeys
    exact: SpanKeys
    phrases: Bools

    def _spans(self, tokens: Ints) -> Ints:
        return spans(self.classes.classes.take(tokens), self.classes.parts.take(tokens), self.phrases)

    def candidates(self, shard: tuple[int, Ints]) -> Tally:
        start, tokens = shard
        found = self._spans(tokens)
        # Sorted by kind, a key's example is a word if it is ever written as one.
        order = np.argsort(np.array([0, 3, 1, 2], np.uint8)[found[:, 2]], kind="stable")
        found = found.take(order[found[order, 1] <= LONGEST_NAME], axis=0)
        counted = Tally.of(self.folded.of(tokens, found[:, 0], found[:, 1]), found)
        counted.examples[:, 0] += start
        return counted

    def established(self, found: Tally, tokens: Ints, word_counts: Ints, min_mentions: int) -> Ints:
        """The keys that are frequent and cohesive enough to be concepts."""
        starts, lengths, kinds = found.examples.T
        kept = found.counts >= np.where(kinds == PHRASE, max(2 * min_mentions - 2, 2), min_mentions)

        phrases = np.flatnonzero(kept & (kinds == PHRASE))
        together = found.counts[phrases] / len(tokens)
        first = word_counts[tokens[starts[phrases]]] / len(tokens)
        last = word_counts[tokens[starts[phrases] + lengths[phrases] - 1]] / len(tokens)
        needed = np.where(found.counts[phrases] >= 5 * min_mentions, SET_PHRASE_ASSOCIATION, PHRASE_ASSOCIATION)
        kept[phrases] = np.log(together / (first * last)) >= -needed * np.log(together)

        compounds = np.flatnonzero(kept & (kinds == COMPOUND))
        inside, owners = (
            ranges(starts[compounds].astype(np.int64), lengths[compounds]),
            np.repeat(compounds, lengths[compounds]),
        )
        is_and = self.classes.parts[tokens[inside]] == AND
        ands, lists = inside[is_and], owners[is_and]
        after = ands + 1 + (self.classes.parts[tokens[ands + 1]] == THE)
        left = found.count(self.folded.of(tokens, starts[lists], ands - starts[lists]))
        right = found.count(self.folded.of(tokens, after, starts[lists] + lengths[lists] - after))
        loose = found.counts[lists] < np.maximum(COMPOUND_COHESION * np.minimum(left, right), 3)
        kept[lists[loose]] = False
        return found.keys[kept]

    def mentions(self, keys: Ints, shard: tuple[int, Ints]) -> tuple[Found, Tally]:
        """The shard's mentions of the concepts with these keys, and a tally of their forms."""
        start, tokens = shard
        starts, lengths, kinds = self._spans(tokens).T.astype(np.int64, order="C")
        concepts = find(keys, self.folded.of(tokens, starts, lengths))
        rows = [np.column_stack([starts, lengths, concepts])[concepts >= 0]]

        # A run of capitals that is no concept hides nothing: take the longest names within it, from the left.
        unknown = (concepts < 0) & (kinds == SEGMENT) & (lengths > 1)
        starts, ends = starts[unknown], (starts + lengths)[unknown]
        while len(starts):
            best = np.column_stack([starts, np.ones_like(starts), np.full_like(starts, -1)])
            for length in range(1, min(int((ends - starts).max()), LONGEST_NAME) + 1):
                fits = np.flatnonzero((ends - starts >= length) & (self.classes.classes[tokens[starts]] == NAME))
                concepts = find(keys, self.folded.of(tokens, starts[fits], np.full(len(fits), length)))
                best[fits[concepts >= 0], 1], best[fits[concepts >= 0], 2] = length, concepts[concepts >= 0]
            rows.append(best[best[:, 2] >= 0])
            starts = starts + best[:, 1]
            starts, ends = starts[starts < ends], ends[starts < ends]

        starts, lengths, concepts = np.concatenate(rows).T
        found = Found.of(concepts, starts + start, lengths)
        examples = np.column_stack([found.positions, found.lengths, np.repeat(found.concepts, found.counts)])
        return found, Tally.of(self.exact.of(tokens, found.positions - start, found.lengths), examples)
