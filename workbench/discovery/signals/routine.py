"""House style is the same word, but seldom news: labor and labour, St. and Saint, Caspian and Caspian Sea."""

import re

import numpy as np

from workbench.arrays import Floats
from workbench.discovery.candidates import Candidates
from workbench.discovery.profiles import Profiles
from workbench.discovery.signals.signal import Reason, Signal, alone

_SPELLINGS = re.compile(
    r"(?<=\wo)u(?=r|vr)|(?<=l)l|(?<=gram)me|(?<=og)ue|(?<=dg)e(?=m)|(?<=ic)al\b|\.|\b(?:of|the|and)\b"
    r"|(?<= )(?:sea|ocean|river|city)$"
)
_ENDINGS = (
    ("is(?=e|ing|ation)", "iz"),
    ("(?<=[tb])re(?=s?\\b)", "er"),
    ("(?<=en|ti)c(?=e)", "s"),
    ("\\bsaint\\b", "st"),
)


def house_style(label: str) -> str:
    """What a label has in common with its British, American and reordered forms."""
    plain = label.lower().replace("-", " ")
    for pattern, replacement in _ENDINGS:
        plain = re.sub(pattern, replacement, plain)
    return " ".join(sorted(word.removesuffix("s") for word in _SPELLINGS.sub("", plain).split()))


def measure(pairs: Candidates) -> Floats:
    return np.asarray(np.equal(*pairs.both("house_styles")), np.float32)


def explain(profiles: Profiles, old: int, new: int) -> Reason:
    is_routine = measure(alone(profiles, old, new))[0]
    return Reason("they differ only in house style" if is_routine else "they differ in more than house style")


SIGNAL = Signal(
    "routine", "house style", "They differ as British and American forms do, or in word order", measure, explain
)
