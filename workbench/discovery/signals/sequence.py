"""The old name comes first, and the new one follows without a long silence between them."""

import numpy as np

from workbench.arrays import Floats
from workbench.discovery.candidates import Candidates
from workbench.discovery.profiles import Profiles
from workbench.discovery.signals.signal import Reason, Signal, alone
from workbench.discovery.timeline import Timeline

CLEAR = 0.8
"""Beyond this chance, more separation says nothing: true renames overlap, and unrelated names often do not."""


def elapsed(timeline: Timeline) -> Floats:
    """The share of each concept's use that precedes the middle of each period."""
    return np.asarray(timeline.shares.cumsum(axis=1) - timeline.shares / 2)


def _chance(pairs: Candidates) -> Floats:
    """That a mention of the new name is later than one of the old."""
    return np.asarray(
        np.einsum("ij,ij->i", elapsed(pairs.timeline)[pairs.old_place], pairs.timeline.shares[pairs.new_place])
    )


def measure(pairs: Candidates) -> Floats:
    timeline = pairs.timeline
    silence = np.maximum(timeline.period_at(0.05)[pairs.new_place] - timeline.period_at(0.95)[pairs.old_place] - 1, 0)
    in_order = np.minimum((_chance(pairs) - 0.5) / (CLEAR - 0.5), 1)
    # The right order is common, and says little; the wrong one says much.
    in_favour = 0.2 * (np.maximum(in_order, 0) - 4 * silence / len(timeline.sizes))
    return np.asarray(np.maximum(np.minimum(in_order, 0) + in_favour, -1))


def explain(profiles: Profiles, old: int, new: int) -> Reason:
    return Reason(
        f"of one mention of each, the new name's is the later {_chance(alone(profiles, old, new))[0]:.0%} of the time"
    )


SIGNAL = Signal(
    "sequence",
    "old first",
    "Mentions of the old name come before those of the new, but not long before",
    measure,
    explain,
)
