"""One is the other with something added: a word, or an ending that makes another word of it (Gabon, Gabonese)."""

from workbench.arrays import Floats
from workbench.discovery.candidates import Candidates
from workbench.discovery.profiles import Profiles
from workbench.discovery.signals.signal import Reason, Signal


def _derived(one: str, other: str) -> float:
    short, long = (one, other) if len(one) < len(other) else (other, one)
    if len(long) - len(short) < 2 or len(short) < 3:
        return 0
    return float(short in long or (len(short) > 4 and long.startswith(short[:-1])))


def measure(pairs: Candidates) -> Floats:
    return pairs.by_label(_derived, "folded")


def explain(profiles: Profiles, old: int, new: int) -> Reason:
    folded = profiles.strings("folded")
    return Reason(
        "one is built on the other" if _derived(folded[old], folded[new]) else "neither is built on the other"
    )


SIGNAL = Signal("derivation", "built on it", "One is the other with a word or an ending added", measure, explain)
