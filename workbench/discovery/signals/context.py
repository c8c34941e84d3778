"""Both names are used among the same words."""

from workbench.discovery.profiles import Profiles
from workbench.discovery.signals.signal import Reason, Signal, likeness, shared_features


def explain(profiles: Profiles, old: int, new: int) -> Reason:
    words = [profiles.strings("words")[word] for word in shared_features(profiles, "context", old, new)]
    return Reason(f"both near: {', '.join(words)}" if words else "no telling word is near both")


SIGNAL = Signal("context", "same context", "The same words stand out around both names", likeness("context"), explain)
