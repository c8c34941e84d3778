"""Siblings are listed together; a thing and its new name are not."""

import numpy as np

from workbench.arrays import Floats
from workbench.discovery.candidates import Candidates
from workbench.discovery.profiles import Profiles
from workbench.discovery.signals.signal import Reason, Signal


def measure(pairs: Candidates) -> Floats:
    rarer = np.minimum(pairs.profiles.mentions[pairs.old], pairs.profiles.mentions[pairs.new])
    return np.asarray(np.minimum(3 * np.sqrt(pairs.profiles.rows("listed").at(pairs.old, pairs.new) / (rarer + 5)), 1))


def explain(profiles: Profiles, old: int, new: int) -> Reason:
    times = profiles.rows("listed").row(old).get(new, 0)
    return Reason(f"listed side by side {times:,} time{'s' * (times > 1)}" if times else "never listed side by side")


SIGNAL = Signal("siblings", "listed together", "They stand side by side in lists, as two things do", measure, explain)
