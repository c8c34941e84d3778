"""An old name has one successor, and a new name one predecessor: mutual best matches beat hubs.

A pair's merit is the weighted sum of the other signals, under the default weights.
"""

import numpy as np

from workbench.arrays import Floats, Ints, ranks_within
from workbench.discovery.candidates import Candidates
from workbench.discovery.profiles import Arrays, Profiles
from workbench.discovery.signals.signal import Reason, Signal

DECISIVE = 3.0
"""The lead in merit beyond which a rival no longer matters."""


def contenders(pairs: Candidates, merits: Floats) -> Arrays:
    """For each concept as an old name and as a new one, its two best partners and their merits."""
    size = len(pairs.profiles.mentions)
    partners, best = np.full((2, size, 2), -1, np.int32), np.full((2, size, 2), -np.inf, np.float32)
    for side, (own, other) in enumerate(((pairs.old, pairs.new), (pairs.new, pairs.old))):
        order = np.lexsort((other, -merits, own))
        ranks = ranks_within(own[order])
        order, ranks = order[ranks < 2], ranks[ranks < 2]
        partners[side, own[order], ranks], best[side, own[order], ranks] = other[order], merits[order]
    return {"rivals": partners, "rival_merits": best}


def _rival(profiles: Profiles, side: int, own: Ints, other: Ints) -> tuple[Ints, Floats]:
    place = (profiles["rivals"][side, own, 0] == other).astype(np.intp)
    return profiles["rivals"][side, own, place], profiles["rival_merits"][side, own, place]


def lead(pairs: Candidates, merits: Floats) -> Floats:
    """The pair's lead over the old name's best other successor and the new name's best other predecessor."""
    rivals = (_rival(pairs.profiles, 0, pairs.old, pairs.new)[1], _rival(pairs.profiles, 1, pairs.new, pairs.old)[1])
    return np.asarray(np.mean([np.clip((merits - rival) / DECISIVE, -1, 1) for rival in rivals], axis=0))


def explain(profiles: Profiles, old: int, new: int) -> Reason:
    rivals = (
        _rival(profiles, 0, np.array([old]), np.array([new])),
        _rival(profiles, 1, np.array([new]), np.array([old])),
    )
    (successor,), (predecessor,) = (partners for partners, _ in rivals)
    shown = [
        f"{profiles.labels[one]} → {profiles.labels[other]}"
        for one, other in ((old, successor), (predecessor, new))
        if min(one, other) >= 0
    ]
    return Reason(f"closest rivals: {'; '.join(shown)}" if shown else "neither has another candidate")


SIGNAL = Signal("rivalry", "beats rivals", "Each is the other's best match, by a clear lead", None, explain)
