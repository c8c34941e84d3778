"""WordNet, or the analyst's glossary, gives both the same meaning."""

import numpy as np

from workbench.arrays import Floats
from workbench.discovery.candidates import Candidates
from workbench.discovery.profiles import Profiles
from workbench.discovery.signals.signal import Reason, Signal


def measure(pairs: Candidates) -> Floats:
    return np.asarray(np.minimum(pairs.profiles.rows("synonyms").at(pairs.old, pairs.new), 1))


def explain(profiles: Profiles, old: int, new: int) -> Reason:
    strength = profiles.rows("synonyms").row(old).get(new, 0)
    if strength > 1:
        return Reason("the glossary has them as one term")
    if strength:
        sense = "their usual sense" if strength == 1 else "a less usual sense or as a short form"
        return Reason(f"WordNet has them as synonyms, in {sense}")
    return Reason("the lexicon does not join them" if len(profiles.rows("synonyms").values) else "no lexicon was used")


SIGNAL = Signal("lexicon", "lexicon", "WordNet or the glossary gives both the same meaning", measure, explain)
