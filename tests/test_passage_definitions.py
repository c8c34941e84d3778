"""Each step against a plain reading of the thesis's definitions, on small random inputs."""

import random
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction
from itertools import combinations, pairwise, permutations
from math import ceil, log, log2, sqrt

import numpy as np
import pytest
from pytest import approx
from scipy.sparse import csr_array

from workbench.mining import approximation, tolerance
from workbench.mining.closed_sets import closed_sets
from workbench.mining.edges import Graph
from workbench.mining.keywords import select_keywords
from workbench.mining.matching import Matcher, distinct_nodes, join
from workbench.mining.similarity import least_shared
from workbench.settings.passages import WEIGHTED_MEASURES, Recipe

TERMS = 14


@pytest.fixture(scope="module")
def executor():
    with ThreadPoolExecutor(2) as pool:
        yield pool


def bags(seed, count, longest=6, terms=TERMS):
    """Passages as counts of terms, which cluster around a random centre."""
    chance = np.random.default_rng(seed)
    return [
        Counter(((chance.integers(terms) + chance.geometric(0.3, chance.integers(1, longest + 1))) % terms).tolist())
        for _ in range(count)
    ]


def matrix(passages, terms=TERMS):
    return csr_array(np.array([[passage[term] for term in range(terms)] for passage in passages], np.int16))


def rows(sparse):
    return [set(sparse.indices[start:end].tolist()) for start, end in pairwise(sparse.indptr)]


def random_classes(seed):
    """As sets, and as the matrix."""
    linked = np.random.default_rng(seed).random((TERMS, TERMS)) < 0.04
    terms, others = np.nonzero((linked | linked.T) & ~np.eye(TERMS, dtype=bool))
    classes = [{term, *others[terms == term].tolist()} for term in range(TERMS)]
    return classes, approximation.tolerance_classes(terms, others, TERMS)


def test_chi_square_matches_the_thesis():
    assert tolerance.chi_square(785, 10_549, 6_409, 126_157) == approx(133.11, abs=0.01)
    assert tolerance.chi_square(575, 10_549, 6_281, 126_157) == approx(5.42, abs=0.01)


@pytest.mark.parametrize("way", ["top", "words", "score"])
@pytest.mark.parametrize("seed", range(3))
def test_keywords_are_the_best_by_tf_idf(executor, way, seed):
    passages = bags(seed, 60, longest=30, terms=40)
    frequencies = Counter(term for passage in passages for term in passage)
    recipe = Recipe(keywords=way, percent=55, min_keywords=3, most_keywords=7, min_frequency=9, min_words=2)

    def chosen(passage):
        scores = {t: n * log(60 / frequencies[t]) for t, n in passage.items() if frequencies[t] >= 9}
        best = sorted(scores, key=lambda term: (-scores[term], term))
        reach = next(n for n in range(41) if sum(map(scores.get, best[:n])) >= 0.55 * sum(scores.values()))
        size = {"top": 7, "words": ceil(Fraction(55, 100) * len(best)), "score": reach}[way]
        return set(best[: min(max(size, 3), 7)]) if len(best) >= 2 else set()

    counted = np.array([frequencies[term] for term in range(40)])
    keywords, _ = select_keywords(matrix(passages, 40), counted, recipe, executor)
    assert rows(keywords) == list(map(chosen, passages))


def association(measure, passages, first, second):
    cells = Counter((first in passage, second in passage) for passage in passages)
    both, total = cells[True, True], len(passages)
    expected = {
        (a, b): Fraction((cells[a, True] + cells[a, False]) * (cells[True, b] + cells[False, b]), total)
        for a in (True, False)
        for b in (True, False)
    }
    if measure == "frequency" or not both:
        return both
    if measure == "chi2":
        is_tested = min(expected.values()) >= 5 and both > expected[True, True]
        return is_tested and float(sum((cells[cell] - value) ** 2 / value for cell, value in expected.items()))
    return log2(both / expected[True, True]) * (log(both) if measure == "wpmi" else 1)


@pytest.mark.parametrize(("measure", "threshold"), [("frequency", 12), ("chi2", 3), ("pmi", 0.7), ("wpmi", 2)])
@pytest.mark.parametrize("most", [0, 2])
def test_tolerance_follows_each_measure(executor, measure, threshold, most):
    passages = bags(most, 150)
    every = {pair: association(measure, passages, *pair) for pair in permutations(range(TERMS), 2)}
    wanted = {pair: strength for pair, strength in every.items() if strength >= threshold}
    if most:
        order = sorted(wanted, key=lambda pair: (-wanted[pair], pair))
        best = {pair for term in range(TERMS) for pair in [pair for pair in order if pair[0] == term][:most]}
        wanted = {pair: wanted[pair] for pair in best if pair[::-1] in best}

    recipe = Recipe(tolerance=measure, tolerance_threshold=threshold, most_tolerant=most)
    links, _ = tolerance.find_links(matrix(passages), recipe, [], executor)
    assert 0 < len(wanted) < len(every)
    assert dict(zip(zip(links.terms, links.others, strict=True), links.strengths, strict=True)) == approx(wanted)


@pytest.mark.parametrize(("measure", "level"), [("frequency", 30), ("chi2", 100), ("pmi", 3), ("wpmi", 7)])
def test_the_survey_gives_the_class_sizes_of_a_run_at_that_threshold(executor, measure, level):
    counts = matrix(bags(1, 2_000, longest=12, terms=80) + [Counter([0, 1])] * 5 + [Counter([80, 81])] * 9, 82)
    _, survey = tolerance.find_links(counts, Recipe(tolerance_threshold=99), [], executor)
    recipe = Recipe(tolerance=measure, tolerance_threshold=level, most_tolerant=0)
    links, _ = tolerance.find_links(counts, recipe, [], executor)
    assert len(links.terms)
    assert survey[f"{measure}_{level}"].tolist() == (np.bincount(links.terms, minlength=82) + 1).tolist()


def test_accepted_names_chain(executor):
    links, _ = tolerance.find_links(matrix(bags(0, 9)), Recipe(tolerance_threshold=99), [(1, 5), (9, 5)], executor)
    assert set(zip(links.terms, links.others, strict=True)) == set(permutations([1, 5, 9], 2))


def upper(passage, classes):
    return {term for term in range(TERMS) if classes[term] & set(passage)}


def lower(passage, classes):
    return {term for term in range(TERMS) if classes[term] <= set(passage)}


def weights(passage, terms, idf):
    own = {term: (1 + log(count)) * idf[term] for term, count in passage.items()}
    every = {term: own.get(term, min(own.values()) * idf[term] / (1 + idf[term])) for term in terms}
    return {term: weight / sqrt(sum(w * w for w in every.values())) for term, weight in every.items()}


@pytest.mark.parametrize("seed", range(3))
def test_approximations_and_their_weights(seed):
    passages, (classes, class_matrix), idf = bags(seed, 40), random_classes(seed), np.linspace(0.5, 4, TERMS)
    keywords = matrix(passages)
    enriched = approximation.upper_approximation(keywords, class_matrix)
    assert rows(enriched) == [upper(passage, classes) for passage in passages]
    assert rows(approximation.lower_approximation(keywords, class_matrix)) == [lower(p, classes) for p in passages]
    for row, passage in zip(approximation.term_weights(keywords, enriched, idf).toarray(), passages, strict=True):
        assert {term: row[term] for term in np.flatnonzero(row)} == approx(
            weights(passage, upper(passage, classes), idf)
        )


def reaches(measure, threshold, x, y):
    """The similarity of two vectors, if it reaches the threshold. Sets are vectors of ones, and are judged exactly."""
    dot, xx, yy = (Fraction(sum(a[term] * b.get(term, 0) for term in a)) for a, b in ((x, y), (x, x), (y, y)))
    if measure == "cosine":
        return dot**2 / (xx * yy) >= threshold**2 and sqrt(dot**2 / (xx * yy))
    value = {
        "inner": dot,
        "dice": 2 * dot / (xx + yy),
        "jaccard": dot / (xx + yy - dot),
        "inclusion": dot / xx,
        "subsumption": dot / yy,
        "overlap": dot / min(xx, yy),
        "hard": x == y,
    }[measure]
    return value >= threshold and float(value)


MEASURES = [(name, False) for name in (*WEIGHTED_MEASURES, "inclusion", "subsumption", "overlap", "hard")]


@pytest.mark.parametrize("guard", [False, True])
@pytest.mark.parametrize("enrich", ["none", "one", "both"])
@pytest.mark.parametrize(("measure", "weighted"), MEASURES + [(name, True) for name in WEIGHTED_MEASURES])
def test_matches_follow_each_measure(executor, measure, weighted, enrich, guard):
    seed = len(measure) + len(enrich)
    passages, (classes, class_matrix), idf = bags(seed, 30), random_classes(seed), np.linspace(0.5, 4, TERMS)
    passages += passages[:2]
    threshold = 2 if measure == "inner" and not weighted else Fraction(1, 2)

    def vector(passage, enriched):
        terms = upper(passage, classes) if enriched and measure != "hard" else set(passage)
        return weights(passage, terms, idf) if weighted else dict.fromkeys(terms, 1)

    recipe = Recipe(measure=measure, weighted=weighted, enrich=enrich, guard=guard, threshold=float(threshold))
    nodes, keywords = distinct_nodes(matrix(passages), weighted=weighted)
    edges = join(Matcher.of(keywords, class_matrix, idf, recipe), executor).toarray()
    seconds = [vector(passage, enrich == "both") for passage in passages]
    for at, passage in enumerate(passages):
        first = vector(passage, enrich != "none")
        for other, second in enumerate(seconds):
            if passage == passages[other] or (set(passage) == set(passages[other]) and not weighted):
                assert edges[nodes[at], nodes[other]] > 0
            else:
                is_allowed = not guard or lower(passage, classes) <= set(second)
                wanted = is_allowed and reaches(measure, threshold, first, second)
                assert abs(edges[nodes[at], nodes[other]] - wanted) < 1e-6


def test_thresholds_are_compared_in_whole_numbers():
    assert least_shared("inclusion", 0.28, np.array([25]), np.array([30])).item() == 7
    assert least_shared("cosine", 0.5, np.array([2, 3]), np.array([2, 12])).diagonal().tolist() == [1, 3]


@pytest.mark.parametrize(("measure", "enrich"), [("subsumption", "one"), ("cosine", "both"), ("inner", "none")])
def test_a_large_archive_finds_the_same_matches_with_its_commonest_terms_unindexed(
    executor, monkeypatch, measure, enrich
):
    chance = random.Random(0)
    subjects = [chance.sample(range(3, 3000), 7) for _ in range(200)]
    passages = [
        {*chance.sample(chance.choice(subjects), chance.randint(4, 6)), chance.randrange(3)} for _ in range(900)
    ]
    keywords = csr_array(np.array([np.bincount(list(passage), minlength=3000) for passage in passages]))
    classes = approximation.tolerance_classes(*np.array([pair for s in subjects for pair in (s[:2], s[1::-1])]).T, 3000)
    recipe = Recipe(measure=measure, enrich=enrich, threshold=5 if measure == "inner" else 0.8)
    plain = Matcher.of(keywords, classes, None, recipe)
    wanted = join(plain, executor)
    monkeypatch.setattr("workbench.mining.matching.MANY_NODES", 0)
    large = Matcher.of(keywords, classes, None, recipe)
    assert large.work.sum() * 10 < plain.work.sum()
    assert wanted.nnz > 900 + 100
    assert (join(large, executor) != wanted).nnz == 0


def test_a_join_with_more_matches_than_its_buffer_finds_them_all(executor):
    size = 800
    keywords = csr_array(np.hstack([np.ones((size, 2)), np.eye(size)]).astype(np.int16))
    classes = approximation.tolerance_classes(np.zeros(0), np.zeros(0), size + 2)
    matcher = Matcher.of(keywords, classes, np.ones(size + 2), Recipe(threshold=0.5))
    assert matcher.matches(np.arange(size)).nnz == size * (size - 1)


def random_graph(seed, documents):
    """And each passage's supporting documents, by the definition of sim-support."""
    chance = np.random.default_rng(seed)
    homes = np.repeat(np.arange(documents), chance.integers(1, 8, documents))
    nodes = np.unique(chance.integers(len(homes), size=len(homes)), return_inverse=True)[1]
    size = nodes.max() + 1
    strengths = chance.random((size, size)) * (chance.random((size, size)) < 0.25) + np.eye(size)
    holders = [{homes[other] for other in np.flatnonzero(strengths[node, nodes])} for node in nodes]
    return Graph(csr_array(strengths.astype(np.float32)), nodes, homes, documents), holders


@pytest.mark.parametrize(
    ("seed", "documents", "min_support"), [*((seed, 9, 2 + seed % 3) for seed in range(9)), (0, 150, 30)]
)
def test_closed_sets_are_those_of_the_definition(seed, documents, min_support):
    graph, holders = random_graph(seed, documents)
    wanted = {}
    for document in range(documents):
        items = {graph.nodes[at]: holders[at] for at in np.flatnonzero(graph.documents == document)}
        for chosen in (chosen for size in range(2, 8) for chosen in combinations(items, size)):
            shared = set.intersection(*map(items.get, chosen))
            if len(shared) >= min_support and not any(shared <= items[node] for node in items if node not in chosen):
                wanted[document, frozenset(chosen)] = len(shared)

    sets = closed_sets(graph, np.arange(len(graph.nodes)), min_support, 1_000)
    members = [sets.passages[sets.members[start:end]] for start, end in pairwise(sets.starts)]
    names = [(graph.documents[each[0]], frozenset(graph.nodes[each])) for each in members]
    assert len(names) == len(wanted) > 0
    assert dict(zip(names, sets.supports, strict=True)) == wanted
    assert sets.passage_supports.tolist() == list(map(len, holders))
    assert sets.cut_short == 0

    bounded = closed_sets(graph, np.arange(len(graph.nodes)), min_support, 1)
    sizes = Counter(document for document, _ in wanted)
    assert (len(bounded.supports), bounded.cut_short) == (len(sizes), sum(size > 1 for size in sizes.values()))


def test_the_strongest_edges_lead_to_other_documents():
    graph, _ = random_graph(0, 9)
    passages, others, strengths = graph.strongest(3)
    dense = graph.edges.toarray()[graph.nodes][:, graph.nodes] * (graph.documents[:, None] != graph.documents)
    assert strengths.tolist() == dense[passages, others].tolist()
    for at, row in enumerate(dense):
        assert sorted(strengths[passages == at]) == sorted(row[row > 0])[-3:]
