"""A name and its own abbreviation are not a change of name, and an abbreviation is succeeded by another."""

import numpy as np
from rapidfuzz.distance import Indel

from workbench.arrays import Floats
from workbench.discovery.candidates import Candidates
from workbench.discovery.profiles import Profiles
from workbench.discovery.signals.signal import Reason, Signal, alone


def abbreviates(profiles: Profiles, one: int, other: int) -> bool:
    """Whether one is the other's initials, give or take a letter in a long abbreviation."""
    if profiles["abbreviated"][one] == profiles["abbreviated"][other]:
        return False
    initials = profiles.strings("initials")
    return (
        min(len(initials[one]), len(initials[other])) > 1
        and Indel.normalized_similarity(initials[one], initials[other]) >= 0.72
    )


def measure(pairs: Candidates) -> Floats:
    mixed = np.flatnonzero(np.not_equal(*pairs.both("abbreviated")))
    values = np.zeros(len(pairs), np.float32)
    own = [
        abbreviates(pairs.profiles, *pair)
        for pair in zip(pairs.old[mixed].tolist(), pairs.new[mixed].tolist(), strict=True)
    ]
    values[mixed] = np.where(own, 1, 0.3)
    return values


def explain(profiles: Profiles, old: int, new: int) -> Reason:
    if abbreviates(profiles, old, new):
        return Reason("one is the other's initials")
    return Reason(
        "only one is an abbreviation" if measure(alone(profiles, old, new))[0] else "neither abbreviates the other"
    )


SIGNAL = Signal("abbreviation", "abbreviation", "One is an abbreviation and the other is not", measure, explain)
