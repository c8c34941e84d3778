"""Sense entropy: how many bits of doubt a rule's words leave about what they mean (Nagai, section 5.5)."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from math import log2
from statistics import fmean

import numpy as np

from workbench.arrays import Floats, ranges
from workbench.language.stemming import light_stem
from workbench.language.wordnet import wordnet


@dataclass(frozen=True)
class Entropy:
    """In bits."""

    plain: float
    """Without disambiguation."""
    local: float
    """Each word disambiguated by the others of its passage."""
    whole: float
    """Each word disambiguated by all others of the rule, which the thesis calls global."""


def entropy(counts: Sequence[int]) -> float:
    """Of senses that were seen so many times each, smoothed by Lidstone's law (eq. 5.1)."""
    shares = [(count + 1 / len(counts)) / (sum(counts) + 1) for count in counts]
    return sum(share * log2(1 / share) for share in shares)


def rule_entropy(passages: Sequence[Sequence[str]]) -> Entropy:
    """The sum over a rule's words. Where the passages are single words, it is a word-level rule."""
    words = [word for passage in passages for word in passage]
    return Entropy(
        plain=sum(word_entropy(word) for word in words),
        local=sum(word_entropy(word, passage) for passage in passages for word in passage),
        whole=sum(word_entropy(word, words) for word in words),
    )


def word_entropy(word: str, context: Sequence[str] = ()) -> float:
    """Over the senses that the context leaves: the mean over their parts of speech, and 0 for an unknown word."""
    net, counts = wordnet(), defaultdict(list)
    for sense in likeliest_senses(word, context):
        counts[net.parts_of_speech[net.synsets[sense]]].append(int(net.sense_counts[sense]))
    return fmean(map(entropy, counts.values())) if counts else 0.0


def likeliest_senses(word: str, context: Sequence[str]) -> list[int]:
    """Those with the highest sum of Lin similarities to the nearest sense of each other word; all, if none is near."""
    senses, synsets = senses_of(word), wordnet().synsets
    others = [_hierarchy(synsets[senses_of(other)].tolist()) for other in context if other != word]
    scores = [sum(_nearest(int(synsets[sense]), other) for other in others) for sense in senses]
    return [sense for sense, score in zip(senses, scores, strict=True) if score == max(scores)]


def senses_of(word: str) -> list[int]:
    known = _senses()
    return known.get(word.lower()) or known.get(light_stem(word.lower()), [])


def lin(first: int, second: int) -> float:
    """Twice the information of two synsets' most telling common ancestor, over the sum of their own."""
    return _nearest(first, _hierarchy([second]))


def _nearest(synset: int, hierarchy: dict[int, float]) -> float:
    content = _information()
    shared = (above for above in _ancestors(synset) if above in hierarchy and content[above] > 0)
    return max((float(2 * content[above] / (content[synset] + hierarchy[above])) for above in shared), default=0.0)


def _hierarchy(synsets: Iterable[int]) -> dict[int, float]:
    """For each ancestor of these synsets, the least information among those of them that it covers."""
    content = _information()
    ordered = sorted(synsets, key=lambda synset: -content[synset])
    return {above: float(content[synset]) for synset in ordered for above in _ancestors(synset)}


def _ancestors(synset: int) -> set[int]:
    """With the synset itself."""
    net, found, waiting = wordnet(), set(), [synset]
    while waiting:
        if (at := waiting.pop()) not in found:
            found.add(at)
            waiting += net.hypernyms[net.hypernym_starts[at] : net.hypernym_starts[at + 1]].tolist()
    return found


@cache
def _senses() -> dict[str, list[int]]:
    senses = defaultdict(list)
    for sense, lemma in enumerate(wordnet().lemmas):
        senses[lemma.lower()].append(sense)
    return dict(senses)


@cache
def _information() -> Floats:
    """Of each synset: -ln of the share of its part of speech's tagged uses, plus one a synset, that fall under it."""
    net = wordnet()
    size, fan = len(net.parts_of_speech), np.diff(net.hypernym_starts)
    own = np.bincount(net.synsets, net.sense_counts) + 1
    # Pairs of a synset and an ancestor, as one number. The hierarchy has diamonds and a cycle: each pair counts once.
    links = reached = np.arange(size, dtype=np.int64) * (size + 1)
    while len(reached):
        below, above = np.divmod(reached, size)
        higher = np.repeat(below, fan[above]) * size + net.hypernyms[ranges(net.hypernym_starts[above], fan[above])]
        higher.sort()
        is_known = links[np.searchsorted(links, higher)] == higher
        reached = higher[~is_known & (np.diff(higher, prepend=-1) > 0)]
        links = np.sort(np.concatenate([links, reached]), kind="stable")
    below, above = np.divmod(links, size)
    totals = np.bincount(net.parts_of_speech, own)[net.parts_of_speech]
    content: Floats = np.log(totals / np.bincount(above, own[below]))
    return content
