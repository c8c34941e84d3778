"""Tolerance classes: for each term, the terms that go with it in passages (Nagai, sections 3.5.4 and 4.3)."""

from collections.abc import Iterable
from concurrent.futures import Executor
from dataclasses import dataclass
from functools import partial
from math import log, log2

import numpy as np
from scipy.sparse import csc_array, csr_array

from workbench.arrays import Bools, Floats, Ints, ranks_within, shards
from workbench.compiled import compiled
from workbench.errors import WorkbenchError
from workbench.parallel import in_order
from workbench.progress import Progress, silent, tracked
from workbench.settings.passages import Recipe

SURVEYED = {
    "frequency": (30, 50, 100, 150, 200, 250, 300),
    "chi2": (50, 100, 150, 200, 250, 300),
    "pmi": (3, 5, 7, 10, 13, 15),
    "wpmi": (5, 7, 10, 15, 20),
}
"""The rows of Table 5.3, in the order in which `_associate` knows the measures."""
MOST_LINKS = 10_000_000

_LEVELS = np.array([[*levels, *[np.inf] * (8 - len(levels))] for levels in SURVEYED.values()])


@dataclass(frozen=True)
class Links:
    """Pairs of tolerant terms, each in both directions, in order."""

    terms: Ints
    others: Ints
    strengths: Floats
    """By the run's measure; 0 where only the analyst links them."""
    accepted: Bools


@compiled
def chi_square(both: int, first: int, second: int, total: int) -> float:
    """Of two terms' 2×2 table, or 0 unless they attract and every cell expects 5 or more (section 4.3.2)."""
    excess = both * total - first * second
    if excess <= 0 or min(first, total - first) * min(second, total - second) < 5 * total:
        return 0.0
    return float(excess) * excess * total / (float(first) * second * (total - first) * (total - second))


@compiled
def pmi(both: int, first: int, second: int, total: int) -> float:
    """Pointwise mutual information, in bits (section 4.3.3)."""
    return log2(both * total / (first * second))


@compiled
def wpmi(both: int, information: float) -> float:
    """PMI weighted by the natural logarithm of the frequency (section 4.3.4)."""
    return log(both) * information if both > 1 else 0.0


def find_links(
    counts: csr_array,
    recipe: Recipe,
    accepted: Iterable[tuple[int, int]],
    executor: Executor,
    progress: Progress = silent,
) -> tuple[Links, dict[str, Ints]]:
    """The tolerant pairs, counted over all of a passage's terms; and each term's class size at other thresholds."""
    size, postings = counts.shape[1], counts.tocsc()
    runs = shards(postings.indptr, max(counts.nnz // 16, 100_000))
    found, degrees = [_accepted_links(list(accepted))], np.zeros((size, *_LEVELS.shape), np.int32)
    shard_links = in_order(executor, partial(_link_shard, counts, postings, recipe), runs)
    for links, shard_degrees in tracked(shard_links, "Finding tolerance classes", len(runs), progress):
        found.append(links)
        degrees += shard_degrees
        if sum(len(each.terms) for each in found) > MOST_LINKS:
            raise WorkbenchError(
                f"At {recipe.tolerance} {recipe.tolerance_threshold:g}, over {MOST_LINKS:,} pairs of terms are "
                "tolerant. Raise passages.tolerance_threshold."
            )
    survey = {
        f"{name}_{level}": degrees[:, measure, at:].sum(axis=1) + 1
        for measure, (name, levels) in enumerate(SURVEYED.items())
        for at, level in enumerate(levels)
    }
    return _merged(found, size, recipe.most_tolerant), survey


def _link_shard(counts: csr_array, postings: csc_array, recipe: Recipe, run: slice) -> tuple[Links, Ints]:
    degrees = np.zeros((counts.shape[1], *_LEVELS.shape), np.int32)
    arrays = (counts.indptr, counts.indices, postings.indptr, postings.indices)
    measure, threshold = list(SURVEYED).index(recipe.tolerance), float(recipe.tolerance_threshold)
    found = _associate(*arrays, run.start, run.stop, measure, threshold, _LEVELS, degrees)
    terms, others, strengths = np.array(found).reshape(-1, 3).T
    return Links(terms.astype(np.int64), others.astype(np.int64), strengths, np.zeros(len(terms), bool)), degrees


@compiled
def _associate(
    row_starts: Ints,
    row_terms: Ints,
    posting_starts: Ints,
    postings: Ints,
    start: int,
    stop: int,
    measure: int,
    threshold: float,
    levels: Floats,
    degrees: Ints,
) -> list[float]:
    """Term, later term and strength of each tolerant pair. `degrees` counts pairs by the highest level they reach."""
    total, size = len(row_starts) - 1, len(posting_starts) - 1
    together, met, strengths = np.zeros(size, np.int32), np.zeros(size + 1, np.int32), np.zeros(4, np.float64)
    found = []
    for term in range(start, stop):
        count = 0
        for posting in range(posting_starts[term], posting_starts[term + 1]):
            at = row_starts[postings[posting] + 1] - 1
            while row_terms[at] != term:
                other = row_terms[at]
                met[count] = other
                count += together[other] == 0
                together[other] += 1
                at -= 1
        first = posting_starts[term + 1] - posting_starts[term]
        for at in range(count):
            other = met[at]
            both, second = int(together[other]), posting_starts[other + 1] - posting_starts[other]
            together[other] = 0
            strengths[0] = both
            strengths[1] = chi_square(both, first, second, total)
            strengths[2] = pmi(both, first, second, total)
            strengths[3] = wpmi(both, strengths[2])
            for each in range(4):
                level = 0
                while strengths[each] >= levels[each, level]:
                    level += 1
                if level:
                    degrees[term, each, level - 1] += 1
                    degrees[other, each, level - 1] += 1
            if strengths[measure] >= threshold:
                found.append(float(term))
                found.append(float(other))
                found.append(strengths[measure])
    return found


def _accepted_links(pairs: list[tuple[int, int]]) -> Links:
    """Names of one thing chain: each is linked to all the others."""
    chains: dict[int, set[int]] = {}
    for old, new in pairs:
        chain = chains.get(old, {old}) | chains.get(new, {new})
        chains |= dict.fromkeys(chain, chain)
    linked = [(term, other) for term, chain in chains.items() for other in chain if term < other]
    first, second = np.array(linked, np.int64).reshape(-1, 2).T
    return Links(first, second, np.zeros(len(first)), np.ones(len(first), bool))


def _merged(found: list[Links], size: int, most: int) -> Links:
    """From pairs in one direction. With `most`, a mined pair stays if each term is among the other's strongest."""
    first, second, strengths, accepted = (
        np.concatenate([getattr(each, name) for each in found]) for name in ("terms", "others", "strengths", "accepted")
    )
    terms, others = np.concatenate([first, second]), np.concatenate([second, first])
    strengths, accepted = np.tile(strengths, 2), np.tile(accepted, 2)
    if most:
        order, near = np.lexsort((others, -strengths, terms)), np.zeros(len(terms), bool)
        near[order] = ranks_within(terms[order]) < most
        kept = accepted | (near & np.roll(near, len(first)))
        terms, others, strengths, accepted = terms[kept], others[kept], strengths[kept], accepted[kept]
    cells, which = np.unique(terms * size + others, return_inverse=True)
    return Links(
        cells // size, cells % size, np.bincount(which, strengths).astype(float), np.bincount(which, accepted) > 0
    )
