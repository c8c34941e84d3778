"""One office holder, session or programme after another: the role goes on, but they are not the same thing."""

import numpy as np

from workbench.arrays import Bools, Floats
from workbench.discovery.candidates import Candidates
from workbench.discovery.profiles import NAME, Profiles
from workbench.discovery.signals.signal import Reason, Signal, alone

_OCCASIONS = frozenset(
    "accord accords act agenda agreement agreements conference congress convention decade declaration exposition "
    "fair games goals meeting mission plan program programme protocol round session strategy summit treaty war "
    "year".split()
)


def _occasions(pairs: Candidates) -> Bools:
    """Which of their concepts name an event, a text or a programme, as the last word before any preposition tells."""
    labels = map(pairs.profiles.labels.__getitem__, pairs.concepts.tolist())
    heads = (label.split(" of ")[0].split(" on ")[0].split(" for ")[0].rpartition(" ") for label in labels)
    return np.array([head.lower() in _OCCASIONS for _, _, head in heads], bool)


def _causes(pairs: Candidates) -> dict[str, Floats]:
    old_category, new_category = pairs.both("categories")
    occasions = _occasions(pairs)
    has_name = (old_category == NAME) | (new_category == NAME)
    return {
        "a person, by the titles used": has_name * np.minimum(np.maximum(*pairs.both("titled")) * 4, 1),
        "a numbered one in a series": np.maximum(*pairs.both("numbered")) * 1.0,
        "events, texts or programmes, which follow one another": has_name
        * (occasions[pairs.old_place] & occasions[pairs.new_place])
        * 1.0,
    }


def measure(pairs: Candidates) -> Floats:
    return np.asarray(np.max(list(_causes(pairs).values()), axis=0))


def explain(profiles: Profiles, old: int, new: int) -> Reason:
    value, cause = max((values[0], cause) for cause, values in _causes(alone(profiles, old, new)).items())
    return Reason(cause if value > 0.2 else "no sign of persons or of a series")


SIGNAL = Signal("succession", "succession", "They look like persons, or like members of a series", measure, explain)
