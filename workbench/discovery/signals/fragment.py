"""A piece of a longer name, or a name with words wrapped around it, is not a name of its own."""

import numpy as np

from workbench.arrays import Floats, Ints
from workbench.discovery.candidates import Candidates
from workbench.discovery.profiles import NAME, Profiles
from workbench.discovery.signals.signal import Reason, Signal


def _enclosed(profiles: Profiles) -> Floats:
    """The share of each concept's mentions that lie within one and the same longer concept."""
    nested = profiles.rows("nested")
    most = np.zeros(len(profiles.mentions), nested.values.dtype)
    np.maximum.at(most, np.repeat(np.arange(len(most)), np.diff(nested.starts)), nested.values)
    return np.asarray(np.minimum(most / np.maximum(profiles.mentions, 1), 1))


def _wrapped(profiles: Profiles) -> Ints:
    """For a name that is a rare way to mention a shorter one (Republic of X, X), the shorter; otherwise -1."""
    nested, mentions, is_name = profiles.rows("nested"), profiles.mentions, profiles["categories"] == NAME
    inner, outer = np.repeat(np.arange(len(mentions)), np.diff(nested.starts)), nested.columns
    wraps = is_name[inner] & (mentions[inner] > 4 * mentions[outer])
    wrapped = np.full(len(mentions), -1)
    wrapped[outer[wraps]] = inner[wraps]
    return wrapped


def measure(pairs: Candidates) -> Floats:
    nested, enclosed = pairs.profiles.rows("nested"), pairs.profiles.derived(_enclosed)
    one_in_other = (nested.at(pairs.old, pairs.new) > 0) | (nested.at(pairs.new, pairs.old) > 0)
    wrapping = pairs.profiles.derived(_wrapped) >= 0
    unusual = np.maximum(enclosed**3, 0.5 * wrapping)
    return np.asarray(np.maximum(one_in_other, np.maximum(unusual[pairs.old], unusual[pairs.new])))


def explain(profiles: Profiles, old: int, new: int) -> Reason:
    labels, nested = profiles.labels, profiles.rows("nested")
    for inner, outer in ((old, new), (new, old)):
        if outer in nested.row(inner):
            return Reason(f"“{labels[outer]}” is itself a mention of “{labels[inner]}”")
    share, inner = max((profiles.derived(_enclosed)[concept], concept) for concept in (old, new))
    if share < 0.3:
        wrapped = profiles.derived(_wrapped)
        said = (
            f"“{labels[at]}” is a rare way to mention “{labels[wrapped[at]]}”" for at in (old, new) if wrapped[at] >= 0
        )
        return Reason(next(said, "both mostly stand alone"))
    outers = nested.row(inner)
    return Reason(f"{share:.0%} of “{labels[inner]}” is within “{labels[max(outers, key=outers.__getitem__)]}”")


SIGNAL = Signal("fragment", "fragment", "One is mostly a piece of a longer name, or of the other", measure, explain)
