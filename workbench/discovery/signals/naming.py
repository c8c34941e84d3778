"""Proper names are renamed more often than common words are replaced, for the same evidence."""

import numpy as np

from workbench.arrays import Floats
from workbench.discovery.candidates import Candidates
from workbench.discovery.profiles import NAME, Profiles
from workbench.discovery.signals.signal import Reason, Signal, alone


def measure(pairs: Candidates) -> Floats:
    old, new = pairs.both("categories")
    return np.asarray((old == NAME) & (new == NAME), np.float32)


def explain(profiles: Profiles, old: int, new: int) -> Reason:
    return Reason(
        "both are proper names" if measure(alone(profiles, old, new))[0] else "they are not both proper names"
    )


SIGNAL = Signal("naming", "proper names", "Both are proper names", measure, explain)
