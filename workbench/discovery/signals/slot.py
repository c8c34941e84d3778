"""One name can stand where the other stood."""

from workbench.discovery.profiles import Profiles
from workbench.discovery.signals.signal import Reason, Signal, likeness, shared_features

SLOTS = {-1: "{} _", 1: "_ {}", -2: "{} … _", 2: "_ … {}"}
"""Places beside a mention. A feature of the space is `word * len(SLOTS) + place`."""


def explain(profiles: Profiles, old: int, new: int) -> Reason:
    frames = list(SLOTS.values())
    features = (divmod(feature, len(SLOTS)) for feature in shared_features(profiles, "slot", old, new, 4))
    shown = [f"“{frames[place].format(profiles.strings('words')[word])}”" for word, place in features]
    return Reason(f"both in: {', '.join(shown)}" if shown else "they fill no slot in common")


SIGNAL = Signal("slot", "same slot", "The same words come just before and after both", likeness("slot"), explain)
