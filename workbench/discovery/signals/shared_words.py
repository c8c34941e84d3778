"""Part of the name is kept: War Department, Defense Department."""

import numpy as np

from workbench.arrays import Floats
from workbench.discovery.candidates import Candidates
from workbench.discovery.profiles import NAME, Profiles
from workbench.discovery.signals.signal import Reason, Signal
from workbench.language.folding import finding_key


def measure(pairs: Candidates) -> Floats:
    words = pairs.profiles.rows("label_words")
    sizes, products = np.diff(words.starts), words.unit(pairs.old).multiply(words.unit(pairs.new)).tocsr()
    # Common phrases share words all the time, and so does any name with its own short form.
    are_names = np.maximum(*pairs.both("categories")) == NAME
    word_replaced = np.diff(products.indptr) < np.minimum(sizes[pairs.old], sizes[pairs.new])
    telling = np.where(are_names & word_replaced, 1, 0.4) * (sizes[pairs.old] + sizes[pairs.new] > 2)
    return np.asarray(products.sum(axis=1) * telling)


def explain(profiles: Profiles, old: int, new: int) -> Reason:
    stems = {finding_key(word)[:6] for word in profiles.labels[old].replace("-", " ").split()}
    kept = [word for word in profiles.labels[new].replace("-", " ").split() if finding_key(word)[:6] in stems]
    return Reason(f"both have “{' '.join(kept)}”" if kept else "no word in common")


SIGNAL = Signal("shared_words", "shared words", "The two labels have a telling word in common", measure, explain)
