"""Passage-level association mining, from an index to ranked rules (Nagai, Figure 4.1)."""

from collections.abc import Sequence
from concurrent.futures import Executor
from dataclasses import dataclass, field, replace

import numpy as np
from scipy.sparse import csr_array

from workbench.arrays import Bools, Ints
from workbench.language.corpus import Corpus
from workbench.mining import scaling
from workbench.mining.approximation import tolerance_classes
from workbench.mining.edges import Graph
from workbench.mining.keywords import inverse_frequency, select_keywords
from workbench.mining.matching import Matcher, distinct_nodes, join
from workbench.mining.passage_rules import Rule, choose_rules
from workbench.mining.passage_search import estimate_sets, search
from workbench.mining.spans import Spans, cut
from workbench.mining.surprise import Background, greetings, shuffled, stratify
from workbench.mining.terms import Name, find_terms
from workbench.mining.tolerance import Links, find_links
from workbench.progress import Progress, silent
from workbench.settings.passages import Recipe

Histograms = dict[tuple[str, str], Ints]
"""By topic and variant: how often each value occurs."""

HEAVY_EDGES, HEAVY_POSTINGS, HEAVY_SETS = 30_000_000, 30_000_000_000, 10_000_000
"""Beyond these, a stage says how much lies ahead."""


@dataclass(frozen=True)
class Represented:
    """The passages that have keywords, and the terms that they are made of."""

    recipe: Recipe
    spans: Spans
    keywords: csr_array
    stems: list[str]
    labels: list[str]
    frequencies: Ints
    """Of each term, in passages."""
    total: int
    """Passages, with those that have no keywords."""
    links: Links
    classes: csr_array
    histograms: Histograms

    def within(self, documents: Bools, recipe: Recipe) -> "Represented":
        """Those of these documents. Terms and their classes remain the whole archive's."""
        kept = np.flatnonzero(documents[self.spans.documents])
        return replace(self, recipe=recipe, spans=self.spans[kept], keywords=self.keywords[kept])


@dataclass(frozen=True)
class Associations:
    passages: Represented
    """Those that were matched."""
    graph: Graph | None = None
    supports: Ints = field(default_factory=lambda: np.zeros(0, np.int64))
    """The sim-support of each passage."""
    rules: list[Rule] = field(default_factory=list)
    chance: float | None = None
    """The best score in any shuffled archive."""
    bounds: list[str] = field(default_factory=list)
    """Each bound that was hit, in words."""
    histograms: Histograms = field(default_factory=dict)


def represent(
    corpus: Corpus,
    recipe: Recipe,
    accepted: Sequence[tuple[Name, Name]],
    executor: Executor,
    progress: Progress = silent,
) -> Represented:
    """Passages, keywords and tolerance classes. `accepted` are pairs of concepts that name one thing."""
    progress("Stemming", 0, 0)
    terms = find_terms(corpus, recipe, [name for pair in accepted for name in pair])
    spans, counts = cut(corpus, terms, recipe, executor, progress)
    stems, labels = terms.stems, terms.labels
    same = [(terms.of_names[old.label], terms.of_names[new.label]) for old, new in accepted]
    del terms  # It holds a number for every token.
    recipe = scaling.suited(recipe, counts, len(corpus.dates))
    frequencies = np.bincount(counts.indices, minlength=counts.shape[1])
    keywords, keyword_sizes = select_keywords(counts, frequencies, recipe, executor, progress)
    links, class_sizes = find_links(counts, recipe, same, executor, progress)
    classes = tolerance_classes(links.terms, links.others, counts.shape[1])
    histograms: Histograms = {
        **{("keywords", name): np.bincount(sizes[sizes > 0]) for name, sizes in keyword_sizes.items()},
        **{
            ("classes", name): np.bincount(sizes[sizes > 1])
            for name, sizes in {"run": np.diff(classes.indptr), **class_sizes}.items()
        },
    }
    kept = np.flatnonzero(np.diff(keywords.indptr))
    vocabulary = (stems, labels, frequencies, len(spans))
    return Represented(recipe, spans[kept], keywords[kept], *vocabulary, links, classes, histograms)


def associate(
    passages: Represented, periods: Ints, executor: Executor, progress: Progress = silent, *, may_sample: bool = False
) -> Associations:
    """Matches, closed sets and rules, given each document's period. `may_sample` lets it match fewer, to fit."""
    progress("Estimating", 0, 0)
    recipe, bounds = passages.recipe, []
    while True:
        in_sample = scaling.sampled(recipe, len(periods))
        if recipe.sample:
            passages = passages.within(in_sample, recipe)
        if not len(passages.spans):
            return Associations(passages)
        nodes, matcher = _matcher(passages)
        if (edges := scaling.estimate_edges(matcher)) <= recipe.most_edges:
            break
        size = scaling.smaller_sample(recipe, edges, int(in_sample.sum()), may_sample=may_sample)
        recipe = replace(recipe, sample=size)
        bounds = [f"matched a random {size:,} of {len(periods):,} documents to stay within most_edges"]
    postings = int(matcher.work.sum())
    is_heavy = edges > HEAVY_EDGES or postings > HEAVY_POSTINGS
    stage = "Matching" + f" (heavy: about {edges:,} edges from {postings:,} postings)" * is_heavy
    graph = Graph(join(matcher, executor, progress, stage), nodes, passages.spans.documents, len(periods))

    progress("Estimating", 0, 0)
    sets = estimate_sets(graph, recipe)
    stage = "Mining closed sets" + f" (heavy: about {sets:,}; a higher min_support gives fewer)" * (sets > HEAVY_SETS)
    sifted = recipe.ranking == "surprise"
    strata = stratify(periods, np.bincount(graph.documents, minlength=len(periods)), in_sample)
    background = Background(strata, matcher.first, passages.spans, greetings(graph), sifted)
    found = search(graph, background, recipe, executor, progress, stage)
    if found.cut_short:
        bounds.append(f"{found.cut_short:,} documents stopped at most_sets, {recipe.most_sets:,} closed sets each")

    progress("Choosing rules", 0, 0)
    described = (passages.keywords, passages.labels, recipe)
    rules = choose_rules(found.candidates, graph, *described, recipe.most_rules + 1)
    if len(rules) > recipe.most_rules:
        bounds.append("more rules lie beyond most_rules")
    elif not found.is_complete:
        bounds.append(f"rules come from the best {len(found.candidates.sizes):,} closed sets")

    chance = []
    for seed in range(recipe.shuffles if rules else 0):
        dealt = shuffled(graph, strata, seed)
        candidates = search(dealt, background, recipe, executor, progress, "Shuffling").candidates
        by_chance = choose_rules(candidates, dealt, *described, 1 if sifted else recipe.most_rules)
        chance.append(max((rule.score for rule in by_chance), default=0.0))
    histograms = {
        ("matches", "run"): np.bincount(graph.among_matches(np.ones(len(nodes))).astype(np.int64) - 1),
        ("support", "passages"): np.bincount(found.passage_supports),
        ("support", "closed sets"): found.support_counts,
    }
    best = max(chance, default=None)
    return Associations(passages, graph, found.passage_supports, rules[: recipe.most_rules], best, bounds, histograms)


def _matcher(passages: Represented) -> tuple[Ints, Matcher]:
    """Each passage's node, and the matcher of the nodes."""
    nodes, keywords = distinct_nodes(passages.keywords, weighted=passages.recipe.weighted)
    scaling.check_enrichment(keywords, passages.classes, passages.recipe)
    idf = inverse_frequency(passages.frequencies, passages.total)
    return nodes, Matcher.of(keywords, passages.classes, idf, passages.recipe)
