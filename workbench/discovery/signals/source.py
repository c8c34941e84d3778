"""A source speaks of itself, under whichever name it has at the time."""

from workbench.discovery.profiles import Profiles
from workbench.discovery.signals.signal import Reason, Signal, likeness, shared_features


def explain(profiles: Profiles, old: int, new: int) -> Reason:
    for source in shared_features(profiles, "source", old, new, 1):
        shares = (profiles.rows("users").row(concept)[source] / profiles.mentions[concept] for concept in (old, new))
        return Reason(
            "{} has {:.0%} of the old name's mentions, {:.0%} of the new's".format(
                profiles.strings("sources")[source], *shares
            )
        )
    return Reason("no source stands out for both")


SIGNAL = Signal(
    "source", "same source", "One source uses both names far more than others do", likeness("source"), explain
)
