"""What sort of change a pair is, and when it happened."""

from functools import lru_cache

import numpy as np
from rapidfuzz.distance import Levenshtein

from workbench.arrays import Ints
from workbench.discovery.profiles import NAME
from workbench.discovery.shortlist import Measured
from workbench.discovery.signals import handover
from workbench.discovery.signals.routine import house_style
from workbench.language.folding import fold

STRAYS = 0.02
"""The share of a name's mentions, at either end, that is left out of its period of use."""


def describe(measured: Measured) -> dict[str, list[str]]:
    """For each pair: its names, its kind, its hand-over date, and each name's period of use."""
    pairs, signals, profiles = measured.pairs, measured.signals, measured.pairs.profiles
    starts, ends = (np.array(profiles.strings(name)) for name in ("period_starts", "period_ends"))
    used = pairs.timeline.counts.cumsum(axis=1)

    def period_at(share: float) -> Ints:
        return np.asarray((used < share * used[:, -1:]).sum(axis=1))

    first, last = starts[period_at(STRAYS)], ends[period_at(1 - STRAYS)]
    old_category, new_category = pairs.both("categories")
    is_code = np.maximum(*pairs.both("numbered")) | np.minimum(*pairs.both("abbreviated"))
    respelt = (pairs.by_label(_is_respelt) > 0) & ~is_code
    kinds = np.select(
        [respelt, signals["succession"] >= 0.5, (old_category == NAME) & (new_category == NAME)],
        ["respelling", "succession", "rename"],
        "wording",
    )
    return {
        "old_name": [profiles.labels[at] for at in pairs.old.tolist()],
        "new_name": [profiles.labels[at] for at in pairs.new.tolist()],
        "kind": kinds.tolist(),
        "handed_over": starts[handover.periods(pairs)].tolist(),
        "old_from": first[pairs.old_place].tolist(),
        "old_to": last[pairs.old_place].tolist(),
        "new_from": first[pairs.new_place].tolist(),
        "new_to": last[pairs.new_place].tolist(),
    }


def _is_respelt(old: str, new: str) -> bool:
    """A letter or two of a word may change, but a name that gains a syllable or a word is another name."""
    olds, news = _words(old), _words(new)
    return len(olds) == len(news) and all(
        one_style == other_style
        or (
            Levenshtein.distance(one, other) <= 1 + (one[:1] == other[:1] and len(one) > 3)
            and abs(len(one) - len(other)) <= 1
        )
        for (one, one_style), (other, other_style) in zip(olds, news, strict=True)
    )


@lru_cache(1 << 15)
def _words(label: str) -> list[tuple[str, str]]:
    """Each word folded, and in the house style."""
    return [(word, house_style(word)) for word in map(fold, label.replace("-", " ").split())]
