"""Each passage's keywords, by tf-idf (Nagai, section 3.5)."""

from concurrent.futures import Executor
from functools import partial

import numpy as np
from scipy.sparse import csr_array, vstack

from workbench.arrays import Floats, Ints, offsets, ranges, shards
from workbench.compiled import compiled
from workbench.parallel import in_order
from workbench.progress import Progress, silent, tracked
from workbench.settings.passages import Recipe, Selection

IDF_UNITS = 1 << 20
"""Scores are whole numbers of these parts, so that ties and shares of a total are exact."""

SURVEYED: dict[str, tuple[Selection, int]] = {
    **{f"wr{percent}": ("words", percent) for percent in (80, 60, 40, 20)},
    **{f"sr{percent}": ("score", percent) for percent in (80, 60, 40, 20)},
}
"""The rows of Table 5.2."""
THESIS_MINIMUM = 3


def inverse_frequency(frequencies: Ints, passages: int) -> Floats:
    return np.log(passages / np.maximum(frequencies, 1))


def select_keywords(
    counts: csr_array, frequencies: Ints, recipe: Recipe, executor: Executor, progress: Progress = silent
) -> tuple[csr_array, dict[str, Ints]]:
    """The counts of the keywords alone, and how many keywords each way of choosing would give each passage."""
    idf = np.rint(inverse_frequency(frequencies, max(counts.shape[0], 1)) * IDF_UNITS).astype(np.int64)
    idf[frequencies < recipe.min_frequency] = -1
    runs = shards(counts.indptr, 500_000) or [slice(0, 0)]
    found = in_order(executor, partial(_select, idf, recipe), (counts[run] for run in runs))
    keywords, surveys = zip(*tracked(found, "Choosing keywords", len(runs), progress), strict=True)
    survey = {name: np.concatenate([each[name] for each in surveys]) for name in surveys[0]}
    return vstack(keywords, format="csr"), survey


def _select(idf: Ints, recipe: Recipe, counts: csr_array) -> tuple[csr_array, dict[str, Ints]]:
    scores = counts.data * idf[counts.indices]
    order = _best_first(counts.indptr.astype(np.int64), scores)
    starts, ends = counts.indptr[:-1], counts.indptr[1:]
    running, allowed = offsets(np.maximum(scores[order], 0)), offsets(scores >= 0)
    available = allowed[ends] - allowed[starts]

    def sizes(selection: Selection, percent: int, fewest: int) -> Ints:
        wanted = available
        if selection == "words":
            wanted = -(-available * percent // 100)
        elif selection == "score":
            share = -(-(running[ends] - running[starts]) * percent // 100)
            wanted = np.searchsorted(running, running[starts] + share) - starts
        bounded: Ints = np.minimum(np.maximum(wanted, fewest), available)
        return bounded

    kept = np.minimum(sizes(recipe.keywords, recipe.percent, recipe.min_keywords), recipe.most_keywords)
    kept[available < recipe.min_words] = 0
    at = np.sort(order[ranges(starts, kept)])
    keywords = csr_array((counts.data[at], counts.indices[at], offsets(kept).astype(np.int32)), shape=counts.shape)
    survey = {name: sizes(*way, THESIS_MINIMUM) for name, way in SURVEYED.items()}
    return keywords, {"run": kept, "original": ends - starts, **survey}


@compiled
def _best_first(starts: Ints, scores: Ints) -> Ints:
    """The order that sorts each row by falling score, and leaves ties as they are. Rows are short."""
    order = np.empty(len(scores), np.int64)
    for row in range(len(starts) - 1):
        for entry in range(starts[row], starts[row + 1]):
            at = entry
            while at > starts[row] and scores[order[at - 1]] < scores[entry]:
                order[at] = order[at - 1]
                at -= 1
            order[at] = entry
    return order
