"""A successor is a name in its own right, not a passing variant."""

import numpy as np

from workbench.arrays import Floats
from workbench.discovery.candidates import Candidates
from workbench.discovery.profiles import Profiles
from workbench.discovery.signals.signal import Reason, Signal

ESTABLISHED = 300


def of_mentions(mentions: Floats) -> Floats:
    return np.asarray(np.log1p(np.minimum(mentions, ESTABLISHED)) / np.log1p(ESTABLISHED), np.float32)


def measure(pairs: Candidates) -> Floats:
    return of_mentions(pairs.profiles.mentions[pairs.new].astype(np.float32))


def explain(profiles: Profiles, old: int, new: int) -> Reason:
    return Reason(f"the new name has {profiles.mentions[new]:,} mentions")


SIGNAL = Signal("prominence", "new is common", "How often the new name is mentioned", measure, explain)
