"""Capitals that mean nothing are taken out: those that open a sentence, and those of a line in capitals."""

from concurrent.futures import Executor

import numpy as np

from workbench.arrays import Bools, Ints
from workbench.language.corpus import Corpus
from workbench.language.parts_of_speech import is_modifier, penn_tags
from workbench.language.tokens import PASSAGE_END

_OPENERS = frozenset([PASSAGE_END, *".?!:\"“'•*)]", "--", "—"])


def true_case(corpus: Corpus, executor: Executor) -> tuple[list[str], Ints]:
    """The corpus's words and tokens, with each doubtful token spelt as the archive spells it mid-sentence."""
    words = corpus.words
    opens = np.array([word in _OPENERS for word in words])
    capital = np.array([word[0].isupper() for word in words])
    shouted = np.array([word.isupper() and len(word) > 1 for word in words])
    # Where a sentence opens with "Northern Rhodesia", the first capital is the name's own.
    modifier = np.array([is_modifier(word.lower()) for word in words]) & ~shouted

    def doubtful(tokens: Ints) -> Bools:
        loud = shouted[tokens]
        in_name = modifier[tokens] & np.roll(capital[tokens] & ~loud, -1)
        opening = np.roll(opens[tokens], 1) & capital[tokens] & ~loud & ~in_name
        return np.asarray(opening | (loud & (np.roll(loud, 1) | np.roll(loud, -1))))

    def count_trusted(shard: slice) -> Ints:
        tokens = corpus.tokens[shard]
        return np.bincount(tokens[~doubtful(tokens)], minlength=len(words))

    trusted = np.zeros(len(words), np.int64)
    for counts in executor.map(count_trusted, corpus.shards()):
        trusted += counts
    usual = {words[at].lower(): words[at] for at in np.argsort(trusted, kind="stable") if trusted[at]}
    numbers = {word: at for at, word in enumerate(words)}
    respelt = np.array([numbers.setdefault(_usual(word, usual), len(numbers)) for word in words], np.int32)
    cased = np.empty_like(corpus.tokens)

    def rewrite(shard: slice) -> None:
        tokens = corpus.tokens[shard]
        cased[shard] = np.where(doubtful(tokens), respelt[tokens], tokens)

    list(executor.map(rewrite, corpus.shards()))
    return list(numbers), cased


def _usual(word: str, usual: dict[str, str]) -> str:
    lower, known = word.lower(), penn_tags()
    if lower in usual:
        # A name stays a name in an archive that also has it, carelessly, in lower case or in capitals.
        return usual[lower] if lower in known or usual[lower] != lower else word
    if not known.get(lower, "NNP").startswith("NNP"):
        return lower
    return word.title() if word.isupper() and word not in known else word
