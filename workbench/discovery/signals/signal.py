"""What every signal is."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from workbench.arrays import Floats
from workbench.discovery.candidates import Candidates
from workbench.discovery.profiles import Profiles
from workbench.discovery.spaces import spread


@dataclass(frozen=True)
class Reason:
    """A signal's account of one pair."""

    text: str
    span: tuple[int, int, int] | None = None
    """The words that it rests on: a passage id, a first token and a number of tokens."""


@dataclass(frozen=True)
class Signal:
    name: str
    """Its column among the pairs, and its row among the weights."""
    title: str
    meaning: str
    measure: Callable[[Candidates], Floats] | None
    """From 0 to 1, or from -1 where it can speak either way. None for the signal that is made of the others."""
    explain: Callable[[Profiles, int, int], Reason]


def likeness(space: str) -> Callable[[Candidates], Floats]:
    """The cosine in that space, spread out. This serves the shortlist; the stored figure is computed in SQL."""
    return lambda pairs: spread(space, pairs.profiles.rows(space).cosines(pairs.old, pairs.new))


def shared_features(profiles: Profiles, space: str, old: int, new: int, most: int = 6) -> list[int]:
    """The features that add most to that cosine."""
    one, other = profiles.rows(space).row(old), profiles.rows(space).row(new)
    return sorted(one.keys() & other.keys(), key=lambda feature: (-one[feature] * other[feature], feature))[:most]


def alone(profiles: Profiles, old: int, new: int) -> Candidates:
    return Candidates(profiles, np.array([old]), np.array([new]))
