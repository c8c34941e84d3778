"""Capitals that mean nothing are taken out: those that open a sentence, and those of a line in capitals."""

from concurrent.futures import Executor
from dataclasses import dataclass
from functools import partial

import numpy as np

from workbench.arrays import Bools, Ints
from workbench.language.corpus import Corpus
from workbench.language.parts_of_speech import is_modifier, penn_tags
from workbench.language.tokens import PASSAGE_END
from workbench.parallel import in_order

_OPENERS = frozenset([PASSAGE_END, *".?!:\"“'•*)]", "--", "—"])


@dataclass(frozen=True)
class _Capitals:
    """What each word says of its own capital and of its neighbours'."""

    opens: Bools
    capital: Bools
    shouted: Bools
    modifier: Bools

    @classmethod
    def of(cls, words: list[str]) -> "_Capitals":
        shouted = np.array([word.isupper() and len(word) > 1 for word in words])
        return cls(
            opens=np.array([word in _OPENERS for word in words]),
            capital=np.array([word[0].isupper() for word in words]),
            shouted=shouted,
            # Where a sentence opens with "Northern Rhodesia", the first capital is the name's own.
            modifier=np.array([is_modifier(word.lower()) for word in words]) & ~shouted,
        )

    def _doubtful(self, tokens: Ints) -> Bools:
        words = tokens.astype(np.intp)  # Converted once, and not at each look-up.
        loud = self.shouted[words]
        titled = self.capital[words] & ~loud
        in_name = self.modifier[words] & np.roll(titled, -1)
        opening = np.roll(self.opens[words], 1) & titled & ~in_name
        return np.asarray(opening | (loud & (np.roll(loud, 1) | np.roll(loud, -1))))

    def count_trusted(self, tokens: Ints) -> Ints:
        return np.bincount(tokens[~self._doubtful(tokens)], minlength=len(self.opens))

    def respell(self, respelt: Ints, tokens: Ints) -> Ints:
        cased, doubtful = tokens.copy(), self._doubtful(tokens)
        cased[doubtful] = respelt[tokens[doubtful]]
        return cased


def true_case(corpus: Corpus, executor: Executor) -> tuple[list[str], Ints]:
    """The corpus's words and tokens, with each doubtful token spelt as the archive spells it mid-sentence."""
    words, shards = corpus.words, corpus.shards()
    capitals, parts = _Capitals.of(words), [corpus.tokens[shard] for shard in shards]
    trusted = sum(in_order(executor, capitals.count_trusted, parts), np.zeros(len(words), np.int64))
    usual = {words[at].lower(): words[at] for at in np.argsort(trusted, kind="stable") if trusted[at]}
    numbers = {word: at for at, word in enumerate(words)}
    respelt = np.array([numbers.setdefault(_usual(word, usual), len(numbers)) for word in words], np.int32)
    cased = np.empty_like(corpus.tokens)
    for shard, tokens in zip(shards, in_order(executor, partial(capitals.respell, respelt), parts), strict=True):
        cased[shard] = tokens
    return list(numbers), cased


def _usual(word: str, usual: dict[str, str]) -> str:
    lower, known = word.lower(), penn_tags()
    if lower in usual:
        # A name stays a name in an archive that also has it, carelessly, in lower case or in capitals.
        return usual[lower] if lower in known or usual[lower] != lower else word
    if not known.get(lower, "NNP").startswith("NNP"):
        return lower
    return word.title() if word.isupper() and word not in known else word
