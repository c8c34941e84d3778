"""Settings that suit the archive, and estimates that stop a run before it explodes."""

from dataclasses import replace

import numpy as np
from scipy.sparse import csr_array

from workbench.errors import WorkbenchError
from workbench.mining.matching import Matcher
from workbench.settings.passages import Recipe

SAMPLED_NODES = 500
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


def affordable(matcher: Matcher, most_edges: int, *, may_tighten: bool) -> tuple[Matcher, int]:
    """The matcher, at a higher threshold if it must and may be; and its edges, estimated from evenly spaced nodes."""
    sample = np.arange(0, matcher.size, max(matcher.size // SAMPLED_NODES, 1))
    while True:
        found = sum(matcher.matches(part).nnz for part in np.array_split(sample, -(-len(sample) // 100)))
        edges = found * matcher.size // len(sample)
        if edges <= most_edges:
            return matcher, edges
        counts_terms = matcher.measure == "inner" and not matcher.weighted
        if not may_tighten or (matcher.threshold >= 1 and not counts_terms):
            raise WorkbenchError(
                f"A sample says that {matcher.measure} {matcher.threshold:g} would give about {edges:,} similarity "
                f"edges, and passages.most_edges is {most_edges:,}. Raise passages.threshold, enrich less, or raise "
                "the limit: an edge takes about 25 bytes of memory."
            )
        matcher = replace(matcher, threshold=round(matcher.threshold + (1 if counts_terms else 0.05), 2))
