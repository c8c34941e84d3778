"""A temporal association rule leads from the old name, in one period, to the new name in a later one."""

import numpy as np

from workbench.arrays import Floats
from workbench.discovery.candidates import Candidates
from workbench.discovery.profiles import Profiles
from workbench.discovery.signals.signal import Reason, Signal


def measure(pairs: Candidates) -> Floats:
    return np.asarray(pairs.profiles.rows("rules").at(pairs.old, pairs.new))


def explain(profiles: Profiles, old: int, new: int) -> Reason:
    confidence = profiles.rows("rules").row(old).get(new)
    if confidence is None:
        return Reason("no temporal rule proposes it")
    return Reason(f"{confidence:.0%} of the topics that had the old name have the new one later")


SIGNAL = Signal("rule", "temporal rule", "The confidence of the surest rule from the old to the new", measure, explain)
