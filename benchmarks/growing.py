"""An invented archive of any size, whose vocabulary grows with it as a real one's does.

    python -m benchmarks.growing FOLDER TIMES [SEED]

Sentences are strung together from frames such as "of the {adjective} {noun}". Each blank takes a rank from a
heavy-tailed distribution, so words, noun phrases and names all follow Zipf's and Heaps' laws. A blank is filled by
chance, or from the terms of its paragraph's subject, or from those of its document's source. Subjects come and go with
the years, sources favour some of them, and some terms change their names. The rates give about the words, concepts,
mentions and similarity edges of the UN debates at that corpus's size.
"""

import argparse
import re
from collections import Counter
from itertools import pairwise, product
from pathlib import Path
from string import ascii_uppercase

import numpy as np

from workbench.arrays import offsets, ranges, ranks_within
from workbench.language.parts_of_speech import is_content_word, penn_tags
from workbench.language.wordnet import wordnet

YEARS = range(1946, 2023)
SOURCES = 137
"""For each time the size of the UN debates. Every source speaks once a year."""
PARAGRAPHS, SENTENCES, FRAMES = 38, 3.1, 9.9
"""The means: to a document, to a paragraph, and to a sentence."""
OF_SUBJECT, OF_SOURCE, RENAMED = 0.42, 0.06, 0.01
RANKS = 1 << 22

KINDS = ("noun", "adjective", "verb", "name", "phrase")
NOUN, ADJECTIVE, VERB, NAME, PHRASE = range(len(KINDS))
# By kind: ranks up to about the knee fall as 1 / r, and later ones as 1 / r^(1 + tail).
_KNEES, _TAILS = np.array([(1500, 1.1), (500, 1.2), (500, 1.5), (2000, 0.7), (16000, 0.7)]).T
_OPENINGS = {"The {noun}": 4, "We {verb}": 4, "It is {adjective}": 2, "In {name} ,": 1, "Our {phrase}": 1}
_FRAMES = {
    **{"of the {noun}": 8, "the {adjective} {noun}": 4, "and {noun}": 7, "to {verb} the {noun}": 8, "of {phrase}": 7},
    **{"in the {phrase}": 4, "of the {name}": 4, "in {name}": 3, "for {name} and {name}": 0.6, "that we {verb}": 7},
    **{", which is {adjective}": 4, "has been": 2, "with a {noun}": 4, "to {verb}": 6, "as it is": 2, ", and": 5},
    **{"on its {noun} of {noun}": 1, "by {name} ( {name} )": 0.05, "from {name} , now {name} ,": 0.02},
}
_SYLLABLES = ["".join(letters) for letters in product("bdfgklmnprstvz", "aeiou")]
_SOURCE_CODES = ["".join(letters) for letters in product(ascii_uppercase, repeat=3)]


def generate(folder: Path, times: int, seed: int) -> Path:
    """Write an archive `times` as large as the UN debates, in files named like `1946/ABC_01_1946.txt`."""
    writer = Writer(seed)
    for year in YEARS:
        (folder / str(year)).mkdir(parents=True, exist_ok=True)
        for sources in np.arange(SOURCES * times).reshape(times, -1):
            for source, text in zip(sources, writer.documents(sources, year), strict=True):
                name = f"{_SOURCE_CODES[source]}_{year - YEARS[0] + 1:02}_{year}.txt"
                (folder / str(year) / name).write_text(text, "utf-8")
    return folder


class Writer:
    def __init__(self, seed):
        self._chance = np.random.default_rng(seed)
        self._salt = int(self._chance.integers(2**62))
        self._english = _english()
        self._terms = np.empty(len(KINDS) * RANKS, object)
        self._is_spelt = np.zeros(len(self._terms), bool)
        # A frame is a series of pieces: some fixed words, then a blank of some kind, or -1 for none.
        frames = [re.findall(r"(?=.)([^{]*)(?:{(\w+)})?", f" {frame}") for frame in (*_OPENINGS, *_FRAMES)]
        pieces = [piece for frame in frames for piece in frame]
        self._frame_starts = offsets([len(frame) for frame in frames])
        self._fixed = np.array([re.sub(r" (?=[,)])|(?<=\() ", "", fixed) for fixed, _ in pieces], object)
        self._kinds = np.array([KINDS.index(kind) if kind else -1 for _, kind in pieces])

    def documents(self, sources, year):
        """The text of each source in that year."""
        chance = self._chance
        documents = np.repeat(np.arange(len(sources)), 1 + chance.negative_binomial(5, 5 / PARAGRAPHS, len(sources)))
        paragraphs = np.repeat(np.arange(len(documents)), 1 + chance.poisson(SENTENCES - 1, len(documents)))
        sentences = np.repeat(np.arange(len(paragraphs)), 1 + chance.poisson(FRAMES - 1, len(paragraphs)))
        opening, later = (self._choose(odds, len(sentences)) for odds in (_OPENINGS, _FRAMES))
        frames = np.where(ranks_within(sentences) == 0, opening, len(_OPENINGS) + later)
        sizes = np.diff(self._frame_starts)[frames]
        pieces, sentences = ranges(self._frame_starts[frames], sizes), np.repeat(sentences, sizes)

        blanks = np.flatnonzero(self._kinds[pieces] >= 0)
        within, speakers = paragraphs[sentences[blanks]], sources[documents]
        terms = self._fill(self._kinds[pieces[blanks]], self._subjects(speakers, year)[within], speakers[within], year)
        text = np.full((len(pieces), 3), "", object)
        text[:, 0], text[blanks, 1] = self._fixed[pieces], self._written(terms)
        ends = np.flatnonzero(np.diff(sentences, append=-1))
        text[ends, 2] = "."
        text[ends[np.diff(paragraphs, append=-1) != 0], 2] = ".\n\n"
        starts = offsets(np.bincount(documents[paragraphs[sentences]]))
        return ["".join(text[start:stop].ravel().tolist()) for start, stop in pairwise(starts)]

    def _choose(self, odds, size):
        return self._chance.choice(len(odds), size, p=np.array(list(odds.values())) / sum(odds.values()))

    def _fixed_chance(self, *keys):
        """A number from 0 to 1 that depends only on the keys and the seed."""
        mixed = np.uint64(self._salt)
        for key in keys:
            mixed = (mixed + np.asarray(key).astype(np.uint64)) * np.uint64(0x9E3779B97F4A7C15)
            mixed ^= mixed >> np.uint64(29)
        return (mixed * np.uint64(0xBF58476D1CE4E5B9) >> np.uint64(11)) / 2.0**53

    def _subjects(self, sources, year):
        """Of each paragraph. A third are among its source's favourites, which makes subjects recur together."""
        size = len(sources)
        favourite = self._fixed_chance(sources % 60, self._chance.integers(12, size=size), 1)
        ranks = _rank(np.where(self._chance.random(size) < 1 / 3, favourite, self._chance.random(size)), 3000, 0.7)
        lives = 4 + 150 * self._fixed_chance(ranks, 2) ** 2
        return ranks * 64 + ((year - YEARS[0]) / lives + self._fixed_chance(ranks, 3)).astype(int)

    def _fill(self, kinds, subjects, sources, year):
        """A term for each blank, as kind * RANKS + rank."""
        whose, draws = self._chance.random((2, len(kinds)))
        owned = np.flatnonzero(whose < OF_SUBJECT + OF_SOURCE)
        owners = np.where(whose[owned] < OF_SUBJECT, subjects[owned], ~sources[owned])
        # An owner's terms are no commonplaces, and it has a few usual ones among many.
        draws[owned] = self._fixed_chance(owners, kinds[owned], _rank(draws[owned], 4, 1.5)) ** 0.4
        terms = kinds * RANKS + _rank(draws, _KNEES[kinds], _TAILS[kinds]) % (RANKS // 2)
        changes_in = self._fixed_chance(terms, 4) * len(YEARS) / RENAMED + 4 * self._chance.random(len(terms))
        return terms + (changes_in < year - YEARS[0]) * (RANKS // 2)

    def _written(self, terms):
        new = np.unique(terms[~self._is_spelt[terms]])
        kinds, ranks = np.divmod(new, RANKS)
        lengths, first, second = (self._fixed_chance(new, key) for key in (5, 6, 7))
        # Phrases and long names are made of words that also stand alone.
        adjectives, nouns = (
            _rank(draws**0.6, _KNEES[kind], _TAILS[kind]) for draws, kind in ((first, ADJECTIVE), (second, NOUN))
        )
        parts = np.column_stack([kinds, ranks, lengths * 10, adjectives, nouns]).astype(int)
        self._terms[new] = [self._spell(*row) for row in parts.tolist()]
        self._is_spelt[new] = True
        return self._terms[terms]

    def _spell(self, kind, rank, shape, adjective, noun):
        if kind not in (NAME, PHRASE):
            return self._word(kind, rank)
        phrase = f"{self._word(ADJECTIVE, adjective)} {self._word(NOUN, noun)}"
        if kind == PHRASE:
            return phrase
        name = _invented(rank) + "n"
        return (name if shape < 3 else f"{name} {phrase.split()[1]}" if shape < 4 else phrase).title()

    def _word(self, kind, rank):
        english = self._english[kind]
        return english[rank] if rank < len(english) else _invented(rank) + ("t", "lic", "ted")[kind]


def _rank(draws, knee, tail):
    """Ranks from numbers between 0 and 1: evenly spread in their logarithm up to the knee, and Pareto beyond it."""
    head = np.log(knee / 3)
    scaled = draws * (head + 1 / tail)
    beyond = -np.log(np.maximum(1 - np.maximum(scaled - head, 0) * tail, 1e-9)) / tail
    return (3 * np.exp(np.minimum(scaled, head) + beyond) - 3).astype(np.int64)


def _invented(number):
    word = ""
    number += len(_SYLLABLES)
    while number:
        number, digit = divmod(number, len(_SYLLABLES))
        word += _SYLLABLES[digit]
    return word


def _english():
    """Real nouns, adjectives and verbs, the commonest first, so that the lexicon has work to do."""
    counts = Counter()
    for lemma, count in zip(wordnet().lemmas, wordnet().sense_counts.tolist(), strict=True):
        counts[lemma] += count
    words = [word for word, _ in counts.most_common() if word.isalpha() and word.islower() and is_content_word(word)]
    return [[word for word in words if penn_tags().get(word) == tag] for tag in ("NN", "JJ", "VB")]


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path)
    parser.add_argument("times", type=int)
    parser.add_argument("seed", type=int, nargs="?", default=0)
    generate(**vars(parser.parse_args()))


if __name__ == "__main__":
    main()
