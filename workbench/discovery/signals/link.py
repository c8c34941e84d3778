"""A sentence says so: "the former A, now B", "B (A)", "A was replaced by B"."""

import numpy as np

from workbench.arrays import Floats
from workbench.discovery.candidates import Candidates
from workbench.discovery.profiles import Profiles
from workbench.discovery.signals.signal import Reason, Signal


def measure(pairs: Candidates) -> Floats:
    strengths = pairs.profiles.rows("linked").at(pairs.old, pairs.new)
    # Two frequent concepts meet beside "now" or "became" by chance, so they need more such sentences.
    rarer = np.minimum(pairs.profiles.mentions[pairs.old], pairs.profiles.mentions[pairs.new])
    return np.asarray(np.minimum(np.log1p(strengths) / np.log(np.e + rarer / 10) / 1.5, 1))


def explain(profiles: Profiles, old: int, new: int) -> Reason:
    linked = profiles.rows("linked")
    partners = list(linked.row(old))
    if new not in partners:
        return Reason("no sentence links them")
    passage_id, first, length = profiles["link_examples"][linked.starts[old] + partners.index(new)].tolist()
    return Reason("a sentence links them", (passage_id, first, length))


SIGNAL = Signal(
    "link", "linking sentence", "A sentence joins the two with “now”, “formerly” or the like", measure, explain
)
