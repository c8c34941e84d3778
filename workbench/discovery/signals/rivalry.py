"""An old name has one successor, and a new name one predecessor: mutual best matches beat hubs.

A pair's match is a weighted sum of the other signals, under fixed weights of its own.
"""

import numpy as np

from workbench.arrays import Floats, Ints, ranks_within
from workbench.discovery.candidates import Candidates
from workbench.discovery.profiles import Arrays, Profiles
from workbench.discovery.signals.signal import Reason, Signal
from workbench.discovery.weights import match_weights

DECISIVE = 4.0
"""The lead in match beyond which a rival no longer matters."""


def match(signals: dict[str, Floats]) -> Floats:
    return np.asarray(sum(weight * signals[name] for name, weight in match_weights().items()), np.float32)


def contenders(pairs: Candidates, matches: Floats) -> Arrays:
    """For each concept as an old name and as a new one, its two best partners and their matches."""
    size = len(pairs.profiles.mentions)
    partners, best = np.full((2, size, 2), -1, np.int32), np.full((2, size, 2), -np.inf, np.float32)
    for side, (own, other) in enumerate(((pairs.old, pairs.new), (pairs.new, pairs.old))):
        order = np.lexsort((other, -matches, own))
        ranks = ranks_within(own[order])
        order, ranks = order[ranks < 2], ranks[ranks < 2]
        partners[side, own[order], ranks], best[side, own[order], ranks] = other[order], matches[order]
    return {"rivals": partners, "rival_matches": best}


def _rival(known: Arrays | Profiles, side: int, own: Ints, other: Ints) -> tuple[Ints, Floats]:
    place = (known["rivals"][side, own, 0] == other).astype(np.intp)
    return known["rivals"][side, own, place], known["rival_matches"][side, own, place]


def lead(pairs: Candidates, matches: Floats) -> Floats:
    """The pair's lead over the old name's best other successor and the new name's best other predecessor.

    Rivals are the run's candidates, and the other pairs given here.
    """
    leads, at_hand = [], contenders(pairs, matches)
    for side, (own, other) in enumerate(((pairs.old, pairs.new), (pairs.new, pairs.old))):
        rival = np.maximum(*(_rival(known, side, own, other)[1] for known in (pairs.profiles, at_hand)))
        leads.append(np.clip((matches - rival) / DECISIVE, -1, 1))
    return np.asarray(np.mean(leads, axis=0))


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
