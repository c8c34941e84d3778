"""Settings that suit the archive, and estimates that stop a run before it explodes."""

from dataclasses import replace
from math import sqrt

import numpy as np
from scipy.sparse import csr_array

from workbench.arrays import Bools
from workbench.errors import WorkbenchError
from workbench.mining.matching import Matcher
from workbench.settings.passages import Recipe

SAMPLED_NODES = 500
SMALLEST_SAMPLE = 20
"""Documents."""
HEADROOM = 0.8
"""The share of `most_edges` that a sample aims for, since the estimate is rough."""
MOST_ENRICHED_TERMS = 100_000_000


def suited(recipe: Recipe, counts: csr_array, documents: int) -> Recipe:
    """The recipe, with a value for each setting that was left to the archive."""
    passages, sizes = counts.shape[0], np.diff(counts.indptr)
    typical = int(np.median(sizes[sizes > 0])) if counts.nnz else 1
    tolerance = {"frequency": max(passages // 750, 5), "chi2": 150, "pmi": 10, "wpmi": 15}[recipe.tolerance]
    similarity = 1 if recipe.measure == "hard" else 3 if recipe.measure == "inner" and not recipe.weighted else 0.5
    return replace(
        recipe,
        min_words=recipe.min_words or min(typical, 8),
        min_frequency=recipe.min_frequency or (3 if documents >= 20 else 2),
        tolerance_threshold=recipe.tolerance_threshold or tolerance,
        threshold=recipe.threshold or similarity,
        min_support=recipe.min_support or (5 if documents >= 200 else 3 if documents >= 20 else 2),
    )


def check_enrichment(keywords: csr_array, classes: csr_array, recipe: Recipe) -> None:
    terms = int(np.diff(classes.indptr)[keywords.indices].sum())
    if terms > MOST_ENRICHED_TERMS and recipe.enrich != "none" and recipe.measure != "hard":
        raise WorkbenchError(
            f"Enriching would give each passage about {terms // keywords.shape[0]:,} terms, and the limit for all is "
            f"{MOST_ENRICHED_TERMS:,}. Raise passages.tolerance_threshold, or set passages.most_tolerant."
        )


def estimate_edges(matcher: Matcher) -> int:
    """From evenly spaced nodes."""
    sample = np.arange(0, matcher.size, max(matcher.size // SAMPLED_NODES, 1))
    found = sum(matcher.matches(part).nnz for part in np.array_split(sample, -(-len(sample) // 100)))
    return int(found * matcher.size // len(sample))


def sampled(recipe: Recipe, documents: int) -> Bools:
    """The documents that are matched. They are drawn at random, since every n-th could be always the same source."""
    return np.random.default_rng(0).permutation(documents) < (recipe.sample or documents)


def smaller_sample(recipe: Recipe, edges: int, documents: int, *, may_sample: bool) -> int:
    """How many of these documents would fit `most_edges`. A higher threshold would leave only repeats, and no rules."""
    size = int(documents * sqrt(HEADROOM * recipe.most_edges / edges))
    if may_sample and size >= SMALLEST_SAMPLE:
        return size
    raise WorkbenchError(
        f"A sample says that {recipe.measure} {recipe.threshold:g} would give about {edges:,} similarity edges, and "
        f"passages.most_edges is {recipe.most_edges:,}. Raise passages.threshold, enrich less, "
        + f"match fewer documents with passages.sample={size}, " * (size >= SMALLEST_SAMPLE)
        + "or raise the limit: an edge takes about 25 bytes of memory."
    )
