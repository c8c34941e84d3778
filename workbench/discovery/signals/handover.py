"""The old name falls at the moment that the new one rises. Any moment will do, so a name may return later."""

import numpy as np

from workbench.arrays import Floats, Ints
from workbench.discovery.candidates import Candidates
from workbench.discovery.profiles import Profiles
from workbench.discovery.signals.signal import Reason, Signal, alone


def _at_each_cut(pairs: Candidates, reach: int) -> Floats:
    changes = pairs.timeline.changes(reach)
    return np.asarray(np.maximum(-changes, 0)[pairs.old_place] * np.maximum(changes, 0)[pairs.new_place])


def measure(pairs: Candidates) -> Floats:
    abrupt, gradual, _ = (np.sqrt(_at_each_cut(pairs, reach).max(axis=1)) for reach in pairs.timeline.reaches)
    return np.asarray((abrupt + gradual) / 2)


def periods(pairs: Candidates) -> Ints:
    """The first period of the new name's turn, which is one that mentions it.

    It follows the cut with most of the old name's use before it and of the new name's after it; between cuts that do
    about equally well, the sharpest. If the old name came back after that, and gave way again, it is that last turn.
    """
    timeline = pairs.timeline
    shares = timeline.shares.cumsum(axis=1)[:, :-1]
    sharpness = sum(_at_each_cut(pairs, reach) for reach in (1, *timeline.reaches[:2]))
    aptness = shares[pairs.old_place] - shares[pairs.new_place] + sharpness / 2
    is_used = timeline.counts[pairs.new_place] > 0
    first = np.where(is_used[:, 1:], aptness, -2).argmax(axis=1) + 1
    old_end, new_end = (timeline.period_at(0.95)[place] for place in (pairs.old_place, pairs.new_place))
    last = (is_used & (np.arange(is_used.shape[1]) > old_end[:, None])).argmax(axis=1)
    came_back = (timeline.period_at(0.5)[pairs.old_place] > first) & (new_end > old_end)
    return np.asarray(np.where(came_back, last, first))


def explain(profiles: Profiles, old: int, new: int) -> Reason:
    period = periods(alone(profiles, old, new))[0]
    old_counts, new_counts = profiles["counts"][[old, new]]
    return Reason(
        f"at {profiles.strings('period_starts')[period]}: "
        f"old {old_counts[:period].sum():,} → {old_counts[period:].sum():,} mentions, "
        f"new {new_counts[:period].sum():,} → {new_counts[period:].sum():,}"
    )


SIGNAL = Signal("handover", "hand-over", "The old name falls just when the new one rises", measure, explain)
