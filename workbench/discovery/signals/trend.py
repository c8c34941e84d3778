"""The correlation of the two curves. A name and its successor move against each other."""

import numpy as np

from workbench.arrays import Floats
from workbench.discovery.candidates import Candidates
from workbench.discovery.profiles import Profiles
from workbench.discovery.signals.signal import Reason, Signal, alone


def measure(pairs: Candidates) -> Floats:
    """This serves the shortlist; the stored figure is computed in SQL."""
    rates = pairs.timeline.standardised
    return np.asarray(np.einsum("ij,ij->i", rates[pairs.old_place], rates[pairs.new_place]))


def explain(profiles: Profiles, old: int, new: int) -> Reason:
    correlation = measure(alone(profiles, old, new))[0]
    moves = "against each other" if correlation < -0.1 else "together" if correlation > 0.1 else "independently"
    return Reason(f"the curves move {moves} (r = {correlation:.2f})")


SIGNAL = Signal("trend", "trend", "The correlation of the two names' rates over the periods", measure, explain)
