"""The compiled loops that count features in windows."""

import math

import numpy as np

from workbench.arrays import Floats, Ints
from workbench.compiled import compiled


@compiled
def strongest(
    features: Ints, rates: Floats, groups: Ints, windows: Ints, eras: Ints, most: int, by_ratio: bool
) -> tuple[Ints, Floats]:
    """For each group of windows, the features that most exceed what the windows' eras would give.

    A window is a row of (first, start of the mention, its end, last). A feature seen in `a` windows where `e` were
    expected weighs the root of its deviance, sqrt(a ln(a/e) - (a - e)); or, by ratio, ln(a/e) (1 + ln a).
    """
    columns = np.zeros((len(groups) - 1, most), np.int32)
    weights = np.zeros((len(groups) - 1, most), np.float32)
    counts, seen_in = np.zeros(len(rates), np.int32), np.full(len(rates), -1, np.int32)
    met = np.empty(len(rates) + 1, np.uint32)
    for group in range(len(groups) - 1):
        exposure = np.zeros(rates.shape[1], np.float32)
        size = 0
        for window in range(groups[group], groups[group + 1]):
            for side in (0, 2):
                exposure[eras[window]] += windows[window, side + 1] - windows[window, side]
                for at in range(windows[window, side], windows[window, side + 1]):
                    feature = met[size] = np.uint32(features[at])  # Unsigned indexes need no check for wrapping.
                    size += counts[feature] == 0
                    counts[feature] += seen_in[feature] != window
                    seen_in[feature] = window
        # Features seen once come second, for most often they can then be passed over all together.
        for once in (False, True):
            if once and weights[group, -1] >= _weight(1, 0.0, by_ratio):
                break
            for feature in met[:size]:
                if (counts[feature] == 1) != once:
                    continue
                expected = np.float32(0)
                for era in range(len(exposure)):
                    expected += exposure[era] * rates[feature, era]
                weight, place = _weight(counts[feature], float(expected), by_ratio), most - 1
                if weight > weights[group, place]:
                    while place > 0 and weights[group, place - 1] < weight:
                        weights[group, place] = weights[group, place - 1]
                        columns[group, place] = columns[group, place - 1]
                        place -= 1
                    weights[group, place], columns[group, place] = weight, feature
        for feature in met[:size]:
            counts[feature] = 0
    return columns, weights


@compiled
def _weight(seen: int, expected: float, by_ratio: bool) -> float:
    if seen <= expected + 0.1:
        return 0.0
    if by_ratio:
        return math.log((seen + 0.3) / (expected + 0.3)) * (1 + math.log(seen))
    return math.sqrt(max(seen * math.log(seen / (expected + 0.1)) - (seen - expected - 0.1), 0.0))
