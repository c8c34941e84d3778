"""The new name was not in use from the start."""

import numpy as np

from workbench.arrays import Floats
from workbench.discovery.candidates import Candidates
from workbench.discovery.profiles import Profiles
from workbench.discovery.signals.signal import Reason, Signal, alone


def measure(pairs: Candidates) -> Floats:
    timeline = pairs.timeline
    return np.asarray(np.maximum(timeline.changes(timeline.reaches[-1]).max(axis=1), 0)[pairs.new_place] ** 2)


def explain(profiles: Profiles, old: int, new: int) -> Reason:
    pair = alone(profiles, old, new)
    period = pair.timeline.period_at(0.05)[pair.new_place[0]]
    return Reason(f"95% of the new name's use is from {profiles.strings('period_starts')[period]} on")


SIGNAL = Signal("arrival", "new arrives", "The new name's rate rises and stays up", measure, explain)
