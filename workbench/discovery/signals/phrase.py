"""The same things are said of both names: the words within a few places of them agree."""

from workbench.discovery.profiles import Profiles
from workbench.discovery.signals.signal import Reason, Signal, likeness, shared_features


def explain(profiles: Profiles, old: int, new: int) -> Reason:
    words = [profiles.strings("words")[word] for word in shared_features(profiles, "phrase", old, new)]
    return Reason(f"both right beside: {', '.join(words)}" if words else "no telling word is right beside both")


SIGNAL = Signal("phrase", "same phrases", "The same words stand out right beside both", likeness("phrase"), explain)
