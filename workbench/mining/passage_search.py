"""The search for closed sets over all documents, in shards."""

from collections.abc import Iterator
from concurrent.futures import Executor
from dataclasses import dataclass
from functools import partial

import numpy as np

from workbench.arrays import Ints, offsets, shards
from workbench.mining.closed_sets import closed_sets
from workbench.mining.edges import Graph
from workbench.mining.surprise import Background, Candidates, score_sets
from workbench.parallel import in_order
from workbench.progress import Progress, silent, tracked
from workbench.settings.passages import Recipe

SHARD_PASSAGES = 4_000
SAMPLED_DOCUMENTS = 50
CANDIDATES_PER_RULE = 40
"""Most good sets repeat a better one, as each supporting document finds the same association again."""


@dataclass(frozen=True)
class Search:
    candidates: Candidates
    """The best first."""
    support_counts: Ints
    """How many closed sets have each support."""
    passage_supports: Ints
    cut_short: int
    """Documents that had more closed sets than the bound."""
    is_complete: bool = True
    """Whether there was room for every document's candidates."""


def estimate_sets(graph: Graph, recipe: Recipe) -> int:
    """How many closed sets the search will meet, from evenly spaced documents."""
    stride = max(graph.document_count // SAMPLED_DOCUMENTS, 20)
    sample = np.flatnonzero(graph.documents % stride == stride // 2)
    return len(closed_sets(graph, sample, recipe.min_support, recipe.most_sets).supports) * stride


def search(
    graph: Graph,
    background: Background,
    recipe: Recipe,
    executor: Executor,
    progress: Progress = silent,
    stage: str = "Mining closed sets",
) -> Search:
    pool = recipe.most_rules * CANDIDATES_PER_RULE
    each = max(pool // graph.document_count, 20) if background.sifted else recipe.most_rules
    parts = list(_shards(graph))
    found = in_order(executor, partial(_search_shard, graph, background, recipe, each), parts)
    best: list[Candidates] = []
    support_counts, supports = np.zeros(graph.document_count + 1, np.int64), np.zeros(len(graph.nodes), np.int64)
    cut_short = 0
    for passages, part in zip(parts, tracked(found, stage, len(parts), progress), strict=True):
        merged = Candidates.total([*best, part.candidates])
        best = [merged[merged.order(sifted=background.sifted)[:pool]]]
        support_counts += part.support_counts
        supports[passages] = part.passage_supports
        cut_short += part.cut_short
    return Search(best[0], support_counts, supports, cut_short, len(best[0].sizes) < pool)


def _shards(graph: Graph) -> Iterator[Ints]:
    by_document, starts = np.argsort(graph.documents, kind="stable"), offsets(np.bincount(graph.documents))
    return (by_document[starts[run.start] : starts[run.stop]] for run in shards(starts, SHARD_PASSAGES))


def _search_shard(graph: Graph, background: Background, recipe: Recipe, each: int, passages: Ints) -> Search:
    sets = closed_sets(graph, passages, recipe.min_support, recipe.most_sets)
    support_counts = np.bincount(sets.supports, minlength=graph.document_count + 1)
    return Search(score_sets(sets, graph, background, each), support_counts, sets.passage_supports, sets.cut_short)
