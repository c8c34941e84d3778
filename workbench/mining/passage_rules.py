"""From ranked closed sets to rules: labelled, with their confidence and evidence, and without repeats."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import islice

import numpy as np
from scipy.sparse import csr_array

from workbench.arrays import Ints, offsets, ranges
from workbench.mining.edges import Graph
from workbench.mining.surprise import Candidates
from workbench.settings.passages import Recipe

LONGEST_KEY = 250
LABEL_TERMS = range(3, 7)
LABEL_SHARE = 0.4
"""Of a side's supporting passages, that hold a term of its label beyond the first three."""
RULES_PER_TELLING = 20
"""A term may be in a label once for each so many rules."""


@dataclass(frozen=True)
class Side:
    passage: int
    terms: list[int]
    support: int
    confidence: float
    """Of the rule from all other sides to this one."""
    evidence: Ints
    """Its closest match in each of the rule's documents."""


@dataclass(frozen=True)
class Rule:
    key: str
    sides: list[Side]
    """The last is the consequent: the side that the others imply with the most confidence."""
    documents: Ints
    expected: float
    score: float


def rule_key(sides: Iterable[Iterable[str]]) -> str:
    """A rule's name in any run: its keywords, whatever their order and case."""
    key = " | ".join(sorted(" ".join(sorted(word.lower() for word in side)) for side in sides))
    if len(key) <= LONGEST_KEY:
        return key
    return f"{key[: LONGEST_KEY - 17]}#{hashlib.sha256(key.encode()).hexdigest()[:16]}"


def choose_rules(
    candidates: Candidates, graph: Graph, keywords: csr_array, labels: Sequence[str], recipe: Recipe, most: int
) -> list[Rule]:
    """The first candidates that no earlier rule has told. `keywords` are by passage."""
    chosen = partial(_rules, candidates, graph, keywords, labels, recipe)
    rules = list(islice(chosen(rationed=True), most))
    # Terms take turns only where there are enough rules to fill a screen that way.
    return rules if len(rules) >= min(most, RULES_PER_TELLING) else list(islice(chosen(rationed=False), most))


def _rules(
    candidates: Candidates, graph: Graph, keywords: csr_array, labels: Sequence[str], recipe: Recipe, rationed: bool
) -> Iterator[Rule]:
    sifted, told, keys, tried = recipe.ranking == "surprise", _Told(len(graph.nodes), rationed), set(), set()
    closest = lru_cache(1024)(graph.closest)
    starts, every_side = offsets(candidates.sizes).tolist(), candidates.sides.tolist()
    for at, support in enumerate(candidates.supports.tolist()):
        passages = every_side[starts[at] : starts[at + 1]]
        nodes = graph.nodes[passages].tolist()
        if (same := (support, *sorted(nodes))) in tried or told.has_passages(passages):
            continue
        tried.add(same)
        held, matches = zip(*map(closest, nodes), strict=True)
        votes = np.bincount(np.concatenate(held))
        documents = np.flatnonzero(votes == len(passages))
        # Sides that were sifted out may have held the support down; the others then have a closed set of their own.
        if len(documents) != support or (sifted and told.has_documents(documents)):
            continue
        evidence = np.array([found[np.searchsorted(own, documents)] for own, found in zip(held, matches, strict=True)])
        evidence[:, np.searchsorted(documents, graph.documents[passages[0]])] = passages
        if told.has_passages(evidence.ravel()) or (sifted and _is_one_passage(evidence)):
            continue

        sides, lacks_one = [], votes == len(passages) - 1
        for passage, own, found in zip(passages, held, evidence, strict=True):
            antecedent = support + np.count_nonzero(lacks_one) - np.count_nonzero(lacks_one[own])
            terms = _shared_terms(keywords, found) if sifted else _terms(keywords, np.array([passage])).tolist()
            sides.append(Side(passage, terms, len(own), float(support / antecedent), found))
        sides.sort(key=lambda side: (side.confidence, side.passage))
        key = rule_key([labels[term] for term in side.terms] for side in sides)
        if key in keys or sides[-1].confidence < recipe.min_confidence or (sifted and told.has_subjects(sides)):
            continue
        keys.add(key)
        rule = Rule(key, sides, documents, float(candidates.expected[at]), float(candidates.scores[at]))
        if sifted:
            told.add(rule)
        yield rule


def _is_one_passage(evidence: Ints) -> bool:
    """Whether two sides are often halves of a single passage, which is then all that recurs."""
    doubled = (np.diff(np.sort(evidence, axis=0), axis=0) == 0).any(axis=0)
    return bool(doubled.mean() > 0.25)


def _terms(keywords: csr_array, passages: Ints) -> Ints:
    starts = keywords.indptr[passages]
    return keywords.indices[ranges(starts, keywords.indptr[passages + 1] - starts)]


def _shared_terms(keywords: csr_array, passages: Ints) -> list[int]:
    """The keywords that most of these passages have, the commonest first."""
    terms, counts = np.unique(_terms(keywords, passages), return_counts=True)
    size = min(max(int(np.count_nonzero(counts >= LABEL_SHARE * len(passages))), LABEL_TERMS[0]), LABEL_TERMS[-1])
    return list(terms[np.argsort(-counts, kind="stable")[:size]].tolist())


class _Told:
    """What the rules so far cover."""

    def __init__(self, passages: int, rationed: bool) -> None:
        self._rationed = rationed
        self._passages = np.zeros(passages, bool)
        self._by_document: dict[int, list[int]] = defaultdict(list)
        self._by_term: dict[int, list[int]] = defaultdict(list)
        self._rules = 0

    def add(self, rule: Rule) -> None:
        for side in rule.sides:
            self._passages[side.evidence] = True
        for document in rule.documents.tolist():
            self._by_document[document].append(self._rules)
        for term in {term for side in rule.sides for term in side.terms}:
            self._by_term[term].append(self._rules)
        self._rules += 1

    def has_passages(self, passages: Ints | list[int]) -> bool:
        """Whether half of them are already evidence."""
        return bool(np.count_nonzero(self._passages[passages]) * 2 >= len(passages))

    def has_documents(self, documents: Ints) -> bool:
        """Whether one rule has most of them."""
        rules = Counter(rule for document in documents.tolist() for rule in self._by_document.get(document, ()))
        return max(rules.values(), default=0) * 2 > len(documents)

    def has_subjects(self, sides: list[Side]) -> bool:
        """Whether two of the sides have one subject, or one rule has two of them, or a term is due for a rest."""
        terms = [term for side in sides for term in side.terms]
        earlier = [{rule for term in side.terms for rule in self._by_term.get(term, ())} for side in sides]
        is_repeat = len(set().union(*earlier)) < sum(map(len, earlier))
        is_due = any(len(self._by_term.get(term, ())) > self._rules // RULES_PER_TELLING for term in terms)
        return is_repeat or (is_due and self._rationed) or len(set(terms)) < len(terms)
