"""The compiled loops that count features in windows."""

import math

import numpy as np

from workbench.arrays import Floats, Ints
from workbench.compiled import compiled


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
    met, exposure = np.empty(len(rates) + 1, np.uint32), np.empty(rates.shape[1], np.float32)
    _fill(features, rates, groups, windows, eras, by_ratio, counts, seen_in, met, exposure, columns, weights)
    return columns, weights


@compiled
def _fill(
    features: Ints,
    rates: Floats,
    groups: Ints,
    windows: Ints,
    eras: Ints,
    by_ratio: bool,
    counts: Ints,
    seen_in: Ints,
    met: Ints,
    exposure: Floats,
    columns: Ints,
    weights: Floats,
) -> None:
    last = weights.shape[1] - 1
    for group in range(len(groups) - 1):
        for era in range(len(exposure)):
            exposure[era] = 0
        size = 0
        for window in range(groups[group], groups[group + 1]):
            for side in range(0, 4, 2):
                exposure[eras[window]] += windows[window, side + 1] - windows[window, side]
                for at in range(windows[window, side], windows[window, side + 1]):
                    feature = met[size] = np.uint32(features[at])  # Unsigned indexes need no check for wrapping.
                    size += counts[feature] == 0
                    counts[feature] += seen_in[feature] != window
                    seen_in[feature] = window
        # Features seen once come second, for most often they can then be passed over all together.
        for once in range(2):
            if once and weights[group, last] >= _weight(np.int32(once), np.float32(0), by_ratio):
                break
            for at in range(size):
                feature = met[at]
                if (counts[feature] == 1) != once:
                    continue
                expected = np.float32(0)
                for era in range(len(exposure)):
                    expected += exposure[era] * rates[feature, era]
                weight, place = _weight(counts[feature], expected, by_ratio), last
                if weight > weights[group, place]:
                    while place > 0 and weights[group, place - 1] < weight:
                        weights[group, place] = weights[group, place - 1]
                        columns[group, place] = columns[group, place - 1]
                        place -= 1
                    weights[group, place], columns[group, place] = weight, feature
        for at in range(size):
            counts[met[at]] = 0


@compiled
def _weight(seen: np.int32, expected: np.float32, by_ratio: bool) -> float:
    if seen <= expected + 0.1:
        return 0.0
    if by_ratio:
        return math.log((seen + 0.3) / (expected + 0.3)) * (1 + math.log(seen))
    deviance = seen * math.log(seen / (expected + 0.1)) - (seen - expected - 0.1)
    return math.sqrt(deviance) if deviance > 0 else 0.0
