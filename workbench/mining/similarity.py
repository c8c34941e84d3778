"""The measures by which passages match (Nagai, section 3.6)."""

from collections.abc import Callable
from fractions import Fraction
from typing import Any

import numpy as np

from workbench.arrays import Floats, Ints
from workbench.settings.passages import Measure

SYMMETRIC = frozenset(["inner", "cosine", "dice", "jaccard", "overlap", "hard"])
NEVER = 1 << 30

# Each as a numerator and a denominator, from |X ∩ Y|, |X| and |Y|. With weights, those are Σxy, Σx² and Σy².
# The cosine's is its square, which keeps it a ratio of whole numbers.
_RATIOS: dict[str, Callable[[Any, Any, Any], tuple[Any, Any]]] = {
    "inner": lambda shared, x, y: (shared, 1),
    "cosine": lambda shared, x, y: (shared * shared, x * y),
    "dice": lambda shared, x, y: (2 * shared, x + y),
    "jaccard": lambda shared, x, y: (shared, x + y - shared),
    "inclusion": lambda shared, x, y: (shared, x),
    "subsumption": lambda shared, x, y: (shared, y),
    "overlap": lambda shared, x, y: (shared, np.minimum(x, y)),
    "hard": lambda shared, x, y: (2 * shared == x + y, 1),
}


def similarity(measure: Measure, shared: Ints | Floats, first: Ints | Floats, second: Ints | Floats) -> Floats:
    above, below = _RATIOS[measure](shared.astype(np.float64), first, second)
    ratio: Floats = above / np.maximum(below, 1e-300)
    return np.sqrt(ratio) if measure == "cosine" else ratio


def least_shared(measure: Measure, threshold: float, first: Ints, second: Ints) -> Ints:
    """For each size in `first` and each in `second`, how many shared terms reach the threshold, or NEVER.

    It is worked out in whole numbers: in floating point, 0.28 * 25 is above 7.
    """
    level = max(Fraction(threshold).limit_denominator(10_000), Fraction(1, 10_000)) ** (1 + (measure == "cosine"))
    x, y = first.astype(np.int64)[:, None], second.astype(np.int64)[None, :]
    most = np.minimum(x, y)
    low, high = np.ones_like(most), most + 1
    while (low < high).any():  # Every measure rises with the number shared.
        middle = np.minimum((low + high) // 2, most)
        above, below = _RATIOS[measure](middle, x, y)
        reached = above * np.int64(level.denominator) >= below * np.int64(level.numerator)
        low, high = np.where(reached, low, middle + 1), np.where(reached, middle, high)
    return np.where(low <= most, low, NEVER)
