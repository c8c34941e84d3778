"""A name is replaced by a name, a noun by a noun, and a modifier by a modifier."""

import numpy as np

from workbench.arrays import Floats
from workbench.discovery.candidates import Candidates
from workbench.discovery.profiles import CATEGORIES, Profiles
from workbench.discovery.signals.signal import Reason, Signal


def measure(pairs: Candidates) -> Floats:
    old_role, new_role = np.sqrt(pairs.both("modifying"))
    return np.asarray(0.5 * np.equal(*pairs.both("categories")) + 0.5 * (1 - np.abs(old_role - new_role)))


def explain(profiles: Profiles, old: int, new: int) -> Reason:
    one, other = (CATEGORIES[category] for category in profiles["categories"][[old, new]])
    sorts = f"both are {one}s" if one == other else f"{one} and {other}"
    return Reason(
        "{}; they modify a noun {:.0%} and {:.0%} of the time".format(sorts, *profiles["modifying"][[old, new]])
    )


SIGNAL = Signal("category", "same sort", "Both are the same sort of term, in the same role", measure, explain)
