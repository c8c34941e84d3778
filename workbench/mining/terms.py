"""Terms: an archive's words without the stop words, and with the forms of a word as one (Nagai, section 4.2)."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from workbench.arrays import Ints, ranges
from workbench.language.folding import fold
from workbench.language.index import Index
from workbench.language.parts_of_speech import is_content_word
from workbench.language.stemming import stemmer
from workbench.settings.passages import Recipe

NO_TERM = -1

_CONTRACTIONS = ("n't", "'ve", "'re", "'ll", "'d", "'m")


@dataclass(frozen=True)
class Terms:
    stems: list[str]
    labels: list[str]
    """What is shown for each: its most frequent word."""
    of_tokens: Ints
    of_concepts: dict[int, int]
    """The concepts that are terms of their own."""


def stem_finder(recipe: Recipe) -> Callable[[str], str]:
    """A function from a word to its term's stem, whatever its case, accents and hyphens. A stop word's is empty."""
    stem = stemmer(recipe.stemming)
    ignored = {fold(stem(word)) for word in recipe.ignore.lower().replace(",", " ").split()}

    def stem_of(word: str) -> str:
        lower = word.lower()
        is_stop_word = not is_content_word(lower) or lower.endswith(_CONTRACTIONS)
        counts = not is_stop_word if recipe.stop_words else lower[0].isalnum()
        found = fold(stem(lower)) if counts else ""
        return "" if found in ignored else found

    return stem_of


def find_terms(index: Index, recipe: Recipe, concepts: Sequence[int] = ()) -> Terms:
    """The archive's terms. Each mention of the given concepts is one term, however many words it has."""
    corpus = index.corpus
    word_stems = list(map(stem_finder(recipe), corpus.words))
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
