"""Evidence for a pair: passages from two eras that match but for the name."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from math import sqrt

import numpy as np

from workbench.language.folding import fold
from workbench.store import names, passage_spans, usage
from workbench.store.database import Connection
from workbench.store.postings import Postings
from workbench.store.usage import Line

SAMPLED_MENTIONS = 200
FEWEST_SHARED = 2


@dataclass(frozen=True)
class EraMatch:
    old: Line
    new: Line
    shared: list[str]
    """The keywords that both have, besides the names."""
    similarity: float
    """The cosine of their keywords, with the two names as one."""


@dataclass(frozen=True)
class _Use:
    """A mined passage that mentions a name."""

    span_id: int
    mention: tuple[int, int, int]
    keywords: list[str]


def era_matches(connection: Connection, run_id: int, index_id: int, old: str, new: str, limit: int) -> list[EraMatch]:
    """The closest first. The old name's passage is the earlier, neither has the other name, and none is used twice."""
    concepts = [names.find(connection, index_id, name) for name in (old, new)]
    postings = [usage.mentions(connection, index_id, concept.id) for concept in concepts if concept]
    if len(postings) < 2:
        return []
    forms = (form for concept in concepts if concept for form in names.forms_of(connection, index_id, concept.label))
    naming = {fold(word) for form in forms for word in (form, *form.split())}
    earlier, later = (_uses(connection, run_id, own, other, naming) for own, other in (postings, postings[::-1]))

    holding = defaultdict(list)
    for at, use in enumerate(later):
        for word in use.keywords:
            holding[word].append(at)
    scored = [
        ((shared + 1) / sqrt((len(use.keywords) + 1) * (len(later[at].keywords) + 1)), use, later[at])
        for use in earlier
        for at, shared in Counter(at for word in use.keywords for at in holding.get(word, ())).items()
        # Passages are numbered in date order.
        if shared >= FEWEST_SHARED and use.span_id < later[at].span_id
    ]
    found: list[EraMatch] = []
    used: set[int] = set()
    for similarity, first, second in sorted(scored, key=lambda each: -each[0]):
        if len(found) >= limit:
            break
        if used.isdisjoint([first.mention[0], second.mention[0]]):
            lines = usage.lines(connection, [first.mention, second.mention])
            if len(lines) == 2 and lines[0].date and lines[1].date and lines[0].date < lines[1].date:
                used |= {first.mention[0], second.mention[0]}
                shared_words = [word for word in first.keywords if word in second.keywords]
                found.append(EraMatch(lines[0], lines[1], shared_words, similarity))
    return found


def _uses(connection: Connection, run_id: int, own: Postings, other: Postings, naming: set[str]) -> list[_Use]:
    """Spread evenly over the name's mentions."""
    alone = np.flatnonzero(~np.isin(own.passage_ids, other.passage_ids))
    sample = alone[:: len(alone) // SAMPLED_MENTIONS + 1]
    rows = zip(*(column[sample].tolist() for column in (own.passage_ids, own.offsets, own.lengths)), strict=True)
    mentions = {row[0]: row for row in rows}
    spans = {
        span_id: mentions[passage_id]
        for span_id, passage_id, first, size in passage_spans.starting_in(connection, run_id, list(mentions))
        if first <= mentions[passage_id][1] < first + size
    }
    keywords = passage_spans.keywords_of(connection, run_id, list(spans))
    named = {word for word in set().union(*keywords.values()) if fold(word) in naming}
    return [
        _Use(span_id, mention, [word for word in keywords[span_id] if word not in named])
        for span_id, mention in spans.items()
    ]
