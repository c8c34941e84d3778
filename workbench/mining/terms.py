"""Terms: an archive's words without the stop words, and with the forms of a word as one (Nagai, section 4.2)."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from workbench.arrays import Ints, ranges
from workbench.language.corpus import Corpus
from workbench.language.folding import fold
from workbench.language.stemming import stem_finder
from workbench.settings.passages import Recipe

NO_TERM = -1


@dataclass(frozen=True)
class Name:
    """A concept, with its mentions as spans of the corpus's tokens."""

    label: str
    positions: Ints
    lengths: Ints


@dataclass(frozen=True)
class Terms:
    stems: list[str]
    labels: list[str]
    """What is shown for each: its most frequent word."""
    of_tokens: Ints
    of_names: dict[str, int]
    """By label, the names that are terms of their own."""


def find_terms(corpus: Corpus, recipe: Recipe, names: Sequence[Name] = ()) -> Terms:
    """The archive's terms. Each mention of the given names is one term, however many words it has."""
    word_stems = list(map(cache(stem_finder(recipe)), map(str.lower, corpus.words)))
    by_frequency = np.argsort(corpus.word_counts, kind="stable").tolist()
    shown = {word_stems[word]: corpus.words[word] for word in by_frequency if word_stems[word]}
    stems = sorted(shown)
    numbers = {stem: number for number, stem in enumerate(stems)}
    of_tokens = np.array([numbers.get(stem, NO_TERM) for stem in word_stems], np.int32)[corpus.tokens]

    named = {name.label: name for name in names}
    # Mentions nest, and the longer name is written last, over the one inside it.
    labels = sorted(named, key=lambda label: (len(label), label))
    of_names = {label: len(stems) + at for at, label in enumerate(labels)}
    for label, term in of_names.items():
        positions = named[label].positions.astype(np.int64)
        of_tokens[ranges(positions, named[label].lengths.astype(np.int64))] = NO_TERM
        of_tokens[positions] = term
    return Terms([*stems, *map(fold, labels)], [*(shown[stem] for stem in stems), *labels], of_tokens, of_names)
