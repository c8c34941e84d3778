"""Terms: an archive's words without the stop words, and with the forms of a word as one (Nagai, section 4.2)."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from workbench.arrays import Ints, ranges
from workbench.language.folding import fold
from workbench.language.index import Index
from workbench.language.stemming import stem_finder
from workbench.settings.passages import Recipe

NO_TERM = -1


@dataclass(frozen=True)
class Terms:
    stems: list[str]
    labels: list[str]
    """What is shown for each: its most frequent word."""
    of_tokens: Ints
    of_concepts: dict[int, int]
    """The concepts that are terms of their own."""


def find_terms(index: Index, recipe: Recipe, concepts: Sequence[int] = ()) -> Terms:
    """The archive's terms. Each mention of the given concepts is one term, however many words it has."""
    corpus = index.corpus
    word_stems = list(map(cache(stem_finder(recipe)), map(str.lower, corpus.words)))
    by_frequency = np.argsort(corpus.word_counts, kind="stable").tolist()
    shown = {word_stems[word]: corpus.words[word] for word in by_frequency if word_stems[word]}
    stems = sorted(shown)
    numbers = {stem: number for number, stem in enumerate(stems)}
    of_tokens = np.array([numbers.get(stem, NO_TERM) for stem in word_stems], np.int32)[corpus.tokens]

    names = {concept: index.concepts[concept].label for concept in concepts}
    # Mentions nest, and the longer name is written last, over the one inside it.
    ordered = sorted(names, key=lambda concept: (len(names[concept]), concept))
    of_concepts = {concept: len(stems) + at for at, concept in enumerate(ordered)}
    for concept, term in of_concepts.items():
        within = index.mentions.within(slice(concept, concept + 1))
        positions = index.mentions.positions[within].astype(np.int64)
        of_tokens[ranges(positions, index.mentions.lengths[within].astype(np.int64))] = NO_TERM
        of_tokens[positions] = term
    labels = [names[concept] for concept in ordered]
    return Terms([*stems, *map(fold, labels)], [*(shown[stem] for stem in stems), *labels], of_tokens, of_concepts)
