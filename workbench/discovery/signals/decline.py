"""The old name goes out of use for good."""

import numpy as np

from workbench.arrays import Floats
from workbench.discovery.candidates import Candidates
from workbench.discovery.profiles import Profiles
from workbench.discovery.signals.signal import Reason, Signal, alone


def measure(pairs: Candidates) -> Floats:
    timeline = pairs.timeline
    return np.asarray(np.maximum(-timeline.changes(timeline.reaches[-1]).min(axis=1), 0)[pairs.old_place] ** 2)


def explain(profiles: Profiles, old: int, new: int) -> Reason:
    pair = alone(profiles, old, new)
    period = pair.timeline.period_at(0.95)[pair.old_place[0]]
    return Reason(f"95% of the old name's use is over by {profiles.strings('period_ends')[period]}")


SIGNAL = Signal("decline", "old fades", "The old name's rate drops and stays down", measure, explain)
