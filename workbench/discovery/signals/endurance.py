"""A new name stays, where an event or an office holder passes."""

import numpy as np

from workbench.arrays import Floats
from workbench.discovery.candidates import Candidates
from workbench.discovery.profiles import Profiles
from workbench.discovery.signals.signal import Reason, Signal, alone


def measure(pairs: Candidates) -> Floats:
    return np.asarray((pairs.timeline.period_at(0.9)[pairs.new_place] + 1) / len(pairs.timeline.sizes))


def explain(profiles: Profiles, old: int, new: int) -> Reason:
    pair = alone(profiles, old, new)
    period = pair.timeline.period_at(0.9)[pair.new_place[0]]
    return Reason(f"the new name is in real use until {profiles.strings('period_ends')[period]}")


SIGNAL = Signal("endurance", "new stays", "How late in the archive the new name is still in use", measure, explain)
