"""Passages ranked by Okapi BM25, in which a term's names count as one word."""

from dataclasses import dataclass

import numpy as np

from workbench.arrays import Bools, Floats, Ints
from workbench.dates import first_day, last_day, typed_date
from workbench.errors import WorkbenchError
from workbench.review.years import Span
from workbench.search.matching import Mark, Matches, matches
from workbench.search.query import Term, Translation
from workbench.store import search
from workbench.store.database import Connection
from workbench.store.search import Layout
from workbench.store.usage import Line

K1, B = 1.2, 0.75
LEAST_FIT = 0.5
"""What a name counts for far from its years. It still counts, because real names overlap for decades."""
FIT_HALF_LIFE = 0.1
"""The share of the archive's span over which the rest halves."""


@dataclass(frozen=True)
class Hit(Line):
    """A passage whose marked span is a name, if one matched."""

    rank: int
    score: float
    marks: tuple[Mark, ...]
    """Every match, in order and without overlaps."""
    matched: tuple[str, ...]
    """The names and words that it holds."""

    def pieces(self, width: int | None = None) -> list[tuple[str, bool]]:
        """The text, or an excerpt of about that width, in pieces; each says whether it is a match."""
        before, marked, after = self.excerpt(width or 2 * len(self.text) + 2)
        text, shift = before + marked + after, self.start - len(before)
        whole = [(a, b) for a, b in self.marks if a >= shift and text[a - shift : b - shift] == self.text[a:b]]
        cuts = [at - shift for mark in whole for at in mark]
        ends = zip([0, *cuts], [*cuts, len(text)], strict=True)
        return [(text[a:b], bool(at % 2)) for at, (a, b) in enumerate(ends) if a < b]


@dataclass(frozen=True)
class Results:
    translation: Translation
    total: int
    hits: list[Hit]
    relaxed: bool
    """Whether these hold only some of the terms, because no passage holds them all."""


@dataclass(frozen=True)
class _Found:
    text: str
    is_name: bool
    matches: Matches
    places: Ints
    """Those of the matches that the analyst's dates allow."""
    counts: Floats
    """Weighted by importance and by fit."""


def period(since: str | None, until: str | None) -> Span:
    """Typed bounds, checked."""
    start, end = (typed_date(str(bound)) if bound else None for bound in (since, until))
    if start and end and first_day(start) > last_day(end):
        raise WorkbenchError(f"The search would run from {start} to {end}, which is earlier.")
    return start, end


def retrieve(
    connection: Connection, layout: Layout, translation: Translation, within: Span, offset: int, limit: int | None
) -> Results:
    size, average = len(layout.lengths), layout.lengths.mean()
    scores, held = np.zeros(size), np.zeros(size, np.uint8)
    terms = [_find(connection, layout, term) for term in {t.wordings: t for t in translation.sought}.values()]
    for wordings in terms:
        # The largest and not the sum, since one name can lie within another.
        counts = np.zeros(size)
        for found in wordings:
            counts[found.places] = np.maximum(counts[found.places], found.counts)
        places = np.flatnonzero(counts > 0)
        rarity = np.log(1 + (size - len(places) + 0.5) / (len(places) + 0.5))
        damping = K1 * (1 - B + B * layout.lengths[places] / average)
        scores[places] += rarity * counts[places] * (K1 + 1) / (counts[places] + damping)
        held[places] += 1

    places = np.flatnonzero(held > 0)
    if any(within):
        places = places[_overlap(layout, (within,))[layout.documents(places)]]
    complete = places[held[places] == len(terms)]
    relaxed = not translation.any_term and len(places) > len(complete) == 0
    places = places if translation.any_term or relaxed else complete
    page = places[np.argsort(-scores[places], kind="stable")][offset:][:limit]

    ids = layout.ids(page).tolist()
    cited, hits = search.cited(connection, ids), []
    every = sorted((found for wordings in terms for found in wordings), key=lambda found: not found.is_name)
    holds = np.array([np.isin(page, found.places, kind="table") for found in every]).T
    for at, (place, passage_id) in enumerate(zip(page.tolist(), ids, strict=True)):
        if citation := cited.get(passage_id):
            own = [found for found, is_held in zip(every, holds[at], strict=True) if is_held]
            marks = [mark for found in own for mark in found.matches.marks(place, citation[-1])]
            matched = tuple(dict.fromkeys(found.text for found in own))
            score = round(float(scores[place]), 6)
            hits.append(Hit(passage_id, *citation, *marks[0], offset + at + 1, score, _merged(marks), matched))
    return Results(translation, len(places), hits, relaxed)


def _find(connection: Connection, layout: Layout, term: Term) -> list[_Found]:
    found = []
    for at, wording in enumerate(term.wordings):
        matched = matches(connection, layout, wording)
        places, counts = matched.places, matched.counts * wording.weight
        if at:  # What was typed counts in full, whenever it was written.
            owners = layout.documents(places)
            allowed = _overlap(layout, wording.only)[owners] if wording.only else slice(None)
            places, counts = places[allowed], (counts * _fit(layout, wording.spans)[owners])[allowed]
        found.append(_Found(wording.text, wording.is_name or wording.concept_id is not None, matched, places, counts))
    return found


def _gaps(layout: Layout, spans: tuple[Span, ...]) -> Ints:
    """The days between each document and the nearest of the spans."""
    gaps = np.full(len(layout.sizes), np.iinfo(np.int32).max)
    for since, until in spans:
        early = first_day(since) - layout.last_days if since else 0
        late = layout.first_days - last_day(until) if until else 0
        gaps = np.minimum(gaps, np.maximum(np.maximum(early, late), 0))
    return gaps


def _overlap(layout: Layout, spans: tuple[Span, ...]) -> Bools:
    return np.asarray((_gaps(layout, spans) == 0) & (layout.first_days > 0))


def _fit(layout: Layout, spans: tuple[Span, ...]) -> Floats:
    """For each document: 1 within the name's years or without a date, and less the further away it is."""
    dated = layout.first_days > 0
    if not dated.any():
        return np.ones(len(dated))
    half_life = FIT_HALF_LIFE * (layout.last_days.max() - layout.first_days[dated].min() + 1)
    return np.where(dated, LEAST_FIT + (1 - LEAST_FIT) * 0.5 ** (_gaps(layout, spans) / half_life), 1.0)


def _merged(marks: list[Mark]) -> tuple[Mark, ...]:
    merged: list[Mark] = []
    for start, end in sorted(marks):
        if merged and start < merged[-1][1]:
            merged[-1] = (merged[-1][0], max(end, merged[-1][1]))
        else:
            merged.append((start, end))
    return tuple(merged)
