"""What can be read off the concepts' labels: their words, their meanings in the lexicon, and their initials."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache

import numpy as np

from workbench.arrays import Ints
from workbench.discovery.profiles import Arrays, Rows, strings
from workbench.discovery.signals.routine import house_style
from workbench.language.concepts import Concept
from workbench.language.folding import finding_key, fold
from workbench.language.parts_of_speech import is_function_word, is_number, penn_tags
from workbench.language.wordnet import wordnet

_ROMAN = re.compile(r"(?=[IVX]{2})X{0,3}(IX|IV|V?I{0,3})")


@lru_cache(1 << 17)
def main_words(label: str) -> tuple[str, ...]:
    """The label's words, folded, without "of", "the" and the like."""
    words = label.replace("-", " ").split()
    return tuple(finding_key(word) for word in words if not (word.islower() and is_function_word(word)))


def initials(label: str) -> str:
    """What the label's abbreviation would be; for an abbreviation, its own letters."""
    if is_abbreviation(label):
        return fold(label.removesuffix("s"))
    return "".join(word[0] for word in main_words(label))


def is_abbreviation(label: str) -> bool:
    return " " not in label and label.removesuffix("s").isupper()


def is_numbered(label: str) -> bool:
    return any(is_number(word.lower()) or _ROMAN.fullmatch(word) for word in re.split("[ -]", label) if word)


def word_vectors(labels: Sequence[str]) -> Arrays:
    """In `label_words`, each label's main words, the rarer among labels the heavier."""
    numbers: dict[str, int] = {}
    # Six letters are enough to tell words apart, and join Argentine with Argentina.
    cells = {
        (at, numbers.setdefault(word[:6], len(numbers)))
        for at, label in enumerate(labels)
        for word in main_words(label)
    }
    rows, columns = np.array(sorted(cells), np.int64).reshape(-1, 2).T
    weights = np.sqrt(np.log((len(labels) + 1) / np.bincount(columns)[columns])).astype(np.float32)
    return (
        Rows.of(rows, columns, weights, len(labels)).arrays("label_words")
        | strings("folded", [fold(label) for label in labels])
        | strings("initials", [initials(label) for label in labels])
        | {"abbreviated": np.array([is_abbreviation(label) for label in labels])}
        | {"spelling_classes": _classes(re.sub("s$", "", fold(label)) for label in labels)}
        | {"house_styles": _classes(map(house_style, labels))}
        | {"everyday": np.array([label.islower() and set(label.split()) <= penn_tags().keys() for label in labels])}
        | {"numbered": np.array([is_numbered(label) for label in labels])}
    )


def _classes(keys: Iterable[str]) -> Ints:
    numbers: dict[str, int] = {}
    return np.array([numbers.setdefault(key, len(numbers)) for key in keys], np.int32)


def synonyms(concepts: Sequence[Concept], glossary: Iterable[tuple[str, str]] | None) -> Arrays:
    """In `synonyms`, how surely the lexicon gives two concepts one meaning. With no glossary at all, it gives none.

    Sharing their first senses is worth 1, later senses less, and so is a name beside its own short form.
    An entry in the glossary is worth 2. In
    `meanings`, each concept's synsets and their direct hypernyms.
    """
    strengths: dict[tuple[int, int], float] = {}
    meanings: set[tuple[int, int]] = set()
    if glossary is not None:
        # A common word is found in either number; a name only as it is written, for Laos is not the plural of Lao.
        spelt = defaultdict(list)
        for at, concept in enumerate(concepts):
            singular = [finding_key(concept.label)] * (concept.category != "name")
            for key in dict.fromkeys([*map(fold, concept.forms), *singular]):
                spelt[key].append(at)
        for synset, members in _synsets(concepts, spelt).items():
            meanings |= {(at, meaning) for at in members for meaning in (synset, *wordnet().hypernyms_of(synset))}
            for one, one_weight in members.items():
                for other, other_weight in members.items():
                    words = [set(main_words(concepts[at].label)) for at in (one, other)]
                    is_short_form = words[0] < words[1] or words[1] < words[0]
                    strength = one_weight * other_weight * (0.3 if is_short_form else 1)
                    strengths[one, other] = max(strengths.get((one, other), 0), strength)
        for terms in glossary:
            ones, others = (spelt.get(fold(term)) or spelt.get(finding_key(term), []) for term in terms)
            strengths |= {cell: 2 for one in ones for other in others for cell in ((one, other), (other, one))}
    cells = [(*cell, strength) for cell, strength in strengths.items() if cell[0] != cell[1]]
    return _rows(cells, len(concepts)).arrays("synonyms") | _rows(
        [(*cell, 1) for cell in meanings], len(concepts)
    ).arrays("meanings")


def _rows(cells: Sequence[tuple[int, int, float]], size: int) -> Rows:
    rows, columns, values = np.array(cells, np.float64).reshape(-1, 3).T
    return Rows.of(rows.astype(np.int64), columns.astype(np.int64), values.astype(np.float32), size)


def _synsets(concepts: Sequence[Concept], spelt: dict[str, list[int]]) -> dict[int, dict[int, float]]:
    lexicon = wordnet()
    parts = lexicon.parts_of_speech[lexicon.synsets]
    members: dict[int, dict[int, float]] = defaultdict(dict)
    for sense in np.flatnonzero((parts == ord("n")) | (parts == ord("a"))).tolist():
        lemma = lexicon.lemmas[sense]
        for at in spelt.get(fold(lemma), ()):
            category = concepts[at].category
            fits = lemma[0].isupper() if category == "name" else lemma.islower() or " " in lemma
            if fits and (parts[sense] == ord("n") or category != "noun"):
                members[int(lexicon.synsets[sense])][at] = float(lexicon.sense_numbers[sense]) ** -0.35
    return members
