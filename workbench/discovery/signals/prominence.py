"""A successor is a name in its own right, not a passing variant."""

import numpy as np

from workbench.arrays import Floats, Ints
from workbench.discovery.candidates import Candidates
from workbench.discovery.profiles import Profiles
from workbench.discovery.signals.signal import Reason, Signal

ESTABLISHED = 100


def of_concepts(profiles: Profiles, concepts: Ints) -> Floats:
    return np.asarray(
        np.log1p(np.minimum(profiles["documents"][concepts], ESTABLISHED)) / np.log1p(ESTABLISHED), np.float32
    )


def measure(pairs: Candidates) -> Floats:
    return of_concepts(pairs.profiles, pairs.new)


def explain(profiles: Profiles, old: int, new: int) -> Reason:
    return Reason(f"the new name is in {profiles['documents'][new]:,} documents")


SIGNAL = Signal("prominence", "new is common", "How many documents mention the new name", measure, explain)
