"""The two are spelt nearly alike."""

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import Indel, Levenshtein

from workbench.arrays import Floats
from workbench.discovery.candidates import Candidates
from workbench.discovery.profiles import Profiles
from workbench.discovery.signals.signal import Reason, Signal


def measure(pairs: Candidates) -> Floats:
    folded = pairs.profiles.strings("folded")
    olds, news = [folded[at] for at in pairs.old.tolist()], [folded[at] for at in pairs.new.tolist()]
    alike = process.cpdist(olds, news, scorer=Indel.normalized_similarity, dtype=np.float32)
    # Long labels are alike as soon as they share a word, which is another signal's business.
    few_edits = process.cpdist(olds, news, scorer=Levenshtein.distance, score_cutoff=3) <= 3
    # Two everyday words are mostly alike by chance: policy and police.
    by_chance = np.minimum(*pairs.both("everyday"))
    return np.asarray(np.maximum(2 * alike - 1, 0) * few_edits * np.where(by_chance, 0.25, 1))


def explain(profiles: Profiles, old: int, new: int) -> Reason:
    edits = Levenshtein.distance(profiles.strings("folded")[old], profiles.strings("folded")[new])
    return Reason(f"{edits} letter{'s' * (edits != 1)} apart")


SIGNAL = Signal("spelling", "spelling", "The two differ in a few letters only", measure, explain)
