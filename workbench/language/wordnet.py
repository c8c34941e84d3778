"""The shipped table of WordNet 3.0's facts (Princeton University; see data/WORDNET-LICENSE)."""

from dataclasses import dataclass
from functools import cache, cached_property
from importlib.resources import files

import numpy as np

from workbench.arrays import Ints, offsets

PERSON_TOPIC = 18
"""The lexicographer file `noun.person`."""


@dataclass(frozen=True)
class WordNet:
    """A sense is one lemma in one synonym set (synset)."""

    lemmas: list[str]
    """Of each sense, with its capitals."""
    synsets: Ints
    """Of each sense, ascending."""
    sense_numbers: Ints
    """Of each sense: 1 for the lemma's most usual meaning in that part of speech."""
    sense_counts: Ints
    """Of each sense: how often it was tagged in WordNet's concordance."""
    parts_of_speech: Ints
    """Of each synset: the code of `n`, `v`, `a` or `r`."""
    topics: Ints
    """Of each synset: its lexicographer file."""
    hypernym_starts: Ints
    hypernyms: Ints
    irregular: dict[tuple[str, str], str]
    """The base form, by part of speech and inflected form."""

    def hypernyms_of(self, synset: int) -> list[int]:
        found: list[int] = self.hypernyms[self.hypernym_starts[synset] : self.hypernym_starts[synset + 1]].tolist()
        return found

    @cached_property
    def known(self) -> frozenset[str]:
        return frozenset(self.lemmas)


@cache
def wordnet() -> WordNet:
    """The table, read once."""
    with (files("workbench.language") / "data" / "wordnet.npz").open("rb") as file:
        table = dict(np.load(file))
    irregular = (line.split() for line in table["irregular"].tobytes().decode().splitlines())
    return WordNet(
        lemmas=table["lemmas"].tobytes().decode().splitlines(),
        synsets=np.repeat(np.arange(len(table["synset_sizes"])), table["synset_sizes"]),
        sense_numbers=table["sense_numbers"],
        sense_counts=table["sense_counts"],
        parts_of_speech=table["parts_of_speech"],
        topics=table["topics"],
        hypernym_starts=offsets(table["hypernym_counts"]),
        hypernyms=table["hypernyms"],
        irregular={(part, form): base for part, form, base, *_ in irregular},
    )
