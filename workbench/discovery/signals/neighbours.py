"""Both names keep the same company: the same capital, leader or neighbours."""

from workbench.discovery.profiles import Profiles
from workbench.discovery.signals.signal import Reason, Signal, likeness, shared_features


def explain(profiles: Profiles, old: int, new: int) -> Reason:
    names = [profiles.labels[concept] for concept in shared_features(profiles, "neighbours", old, new, 4)]
    return Reason(f"both with: {', '.join(names)}" if names else "no other name is near both")


SIGNAL = Signal("neighbours", "same company", "The same other names occur near both", likeness("neighbours"), explain)
