"""The ranked list: a run's pairs, joined with what the analyst has said, a page at a time."""

from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from typing import Any

from sqlalchemy import (
    ColumnElement,
    Connection,
    Select,
    and_,
    case,
    exists,
    false,
    func,
    literal,
    null,
    or_,
    select,
    union_all,
)

from workbench.dates import typed_date
from workbench.errors import WorkbenchError
from workbench.language.folding import fold
from workbench.store import scoring
from workbench.store.tables.log import curations, stop_concepts
from workbench.store.tables.pairs import MEASURES, pairs

KINDS = ("rename", "respelling", "wording", "succession", "merger", "split")
SAME_THING = KINDS[:3]
STATUSES = ("unreviewed", "accepted", "rejected", "unsure", "disputed")
SORTS = ("score", "old", "new", "when", "importance", *MEASURES)

UNSCORED = -1000.0
"""The merit of a pair that the run does not propose, which puts it last."""


def check_choice(title: str, value: str | None, allowed: Sequence[str]) -> None:
    if value is not None and value not in allowed:
        raise WorkbenchError(f"“{value}” is no {title}. Choose from: {', '.join(allowed)}.")


@dataclass(frozen=True)
class View:
    """Which pairs are listed, and in what order."""

    kind: str | None = None
    status: str | None = None
    text: str = ""
    """Part of either name, whatever its case and accents."""
    sort: str = "score"
    variants: bool = False
    """Also the unreviewed pairs that repeat a better one."""
    since: str | None = None
    """Bounds on the hand-over date."""
    until: str | None = None
    min_score: float | None = None

    def __post_init__(self) -> None:
        check_choice("kind", self.kind, KINDS)
        check_choice("status", self.status, STATUSES)
        check_choice("sort", self.sort, SORTS)
        for bound in ("since", "until"):
            object.__setattr__(self, bound, typed_date(getattr(self, bound)) if getattr(self, bound) else None)
        if self.min_score is not None and not 0 <= self.min_score <= 1:
            raise WorkbenchError("A score lies between 0 and 1.")


@dataclass(frozen=True)
class Pair:
    """A row of the list. One that the current run does not propose has no score and no mined dates."""

    rank: int
    old: str
    new: str
    kind: str
    score: float | None = None
    importance: int = 3
    status: str = "unreviewed"
    handed_over: str | None = None
    old_from: str | None = None
    old_to: str | None = None
    new_from: str | None = None
    new_to: str | None = None
    valid_from: str | None = None
    """With `valid_to`, the dates between which the old name means the new one, if the analyst has set them."""
    valid_to: str | None = None
    chains: bool = True
    hand_rank: int | None = None
    """Its place among the pairs that were moved by hand."""
    merit: float = UNSCORED
    """What orders the list: the weighted sum behind the score, or the place that it was moved to."""
    reviewer: str | None = None
    note: str | None = None
    sorted_by: float | None = None
    """The value of the signal or ranking that the view is sorted by."""


_Columns = dict[str, ColumnElement[Any]]
_FIELDS = [field.name for field in fields(Pair)][1:]


class _Listing:
    """The list has two parts: mined pairs of which nothing was said, and curated ones, mined or not.

    Each is a query of its own, so that the first, which may be long, can follow an index.
    """

    def __init__(self, connection: Connection, run_id: int | None, view: View) -> None:
        self.view = view
        self.of_run = pairs.c.run_id == run_id
        self.same = and_(pairs.c.old_name == curations.c.old_name, pairs.c.new_name == curations.c.new_name)
        merit = scoring.current_merit(connection, run_id)
        score = scoring.score(merit)
        self.mined: _Columns = {
            name: pairs.c[name] if name in pairs.c else null() for name in (*_FIELDS, "folded_names")
        }
        self.mined |= {
            "old": pairs.c.old_name,
            "new": pairs.c.new_name,
            "score": score,
            "importance": scoring.importance(score),
            "status": literal(STATUSES[0]),
            "chains": literal(1),
            "merit": merit,
            "weighted": merit,
            "sorted_by": pairs.c[view.sort] if view.sort in MEASURES else null(),
        }
        others = curations.alias("others")
        ahead = select(func.count()).where(others.c.hand_merit >= curations.c.hand_merit).scalar_subquery()
        self.curated = self.mined | {name: curations.c[name] for name in self.mined if name in curations.c}
        self.curated |= {
            "old": curations.c.old_name,
            "new": curations.c.new_name,
            "kind": func.coalesce(curations.c.kind, pairs.c.kind, KINDS[0]),
            "importance": func.coalesce(curations.c.importance, scoring.importance(score)),
            "handed_over": func.coalesce(curations.c.handed_over, pairs.c.handed_over),
            "hand_rank": case((curations.c.hand_merit.is_not(None), ahead)),
            "merit": func.coalesce(curations.c.hand_merit, merit, UNSCORED),
        }
        self.has_stops = connection.execute(select(stop_concepts).limit(1)).first() is not None

    def of_mined(self, *columns: ColumnElement[Any]) -> Select[*tuple[Any, ...]]:
        """Over the mined pairs that the view would show if nothing had been said of any."""
        shown = [self.of_run, *self._filters(self.mined), *self._unpruned()]
        return (
            select(*columns).select_from(pairs).where(*shown if self.view.status in (None, STATUSES[0]) else [false()])
        )

    def of_curated(self, *columns: ColumnElement[Any]) -> Select[*tuple[Any, ...]]:
        status = curations.c.status
        shown = [*self._filters(self.curated), or_(status != STATUSES[0], and_(self.of_run, *self._unpruned()))]
        query = select(*columns).outerjoin_from(curations, pairs, and_(self.of_run, self.same)).where(*shown)
        return query.where(status == self.view.status) if self.view.status else query

    def _filters(self, columns: _Columns) -> list[ColumnElement[bool]]:
        view = self.view
        conditions = (
            [columns["folded_names"].contains(fold(view.text) or "-", autoescape=True)] if view.text.strip() else []
        )
        if view.kind:
            conditions.append(columns["kind"] == view.kind)
        if view.since:  # A hand-over in 1976 may have come after any day of that year.
            conditions.append(columns["handed_over"].concat("-99") >= view.since)
        if view.until:
            conditions.append(columns["handed_over"] <= f"{view.until}-99")
        if view.min_score:
            conditions.append(columns["weighted"] >= scoring.merit_of(view.min_score))
        return conditions

    def _unpruned(self) -> list[ColumnElement[bool]]:
        conditions = [] if self.view.variants else [pairs.c.variant_of.is_(None)]
        names = (pairs.c.old_name, pairs.c.new_name) if self.has_stops else ()
        return [*conditions, *(name.not_in(select(stop_concepts.c.label)) for name in names)]


def page(
    connection: Connection, run_id: int | None, view: View, offset: int = 0, limit: int | None = None
) -> list[Pair]:
    listing = _Listing(connection, run_id, view)
    first = {"old": "folded_names", "new": "new", "when": "handed_over", "importance": "importance"}.get(view.sort)
    names = [*_FIELDS, "folded_names"]
    both = union_all(
        listing.of_mined(*(listing.mined[name].label(name) for name in names)).where(~exists().where(listing.same)),
        listing.of_curated(*(listing.curated[name].label(name) for name in names)),
    )
    columns = both.selected_columns
    order = [columns[first]] if first else [columns.sorted_by.desc().nulls_last()] if view.sort in MEASURES else []
    ordered = both.order_by(*order, columns.merit.desc(), columns.old, columns.new)
    return [
        _pair(rank, row) for rank, row in enumerate(connection.execute(ordered.offset(offset).limit(limit)), offset + 1)
    ]


def count(connection: Connection, run_id: int | None, view: View) -> int:
    listing = _Listing(connection, run_id, view)
    mined, curated = listing.of_mined(func.count()), listing.of_curated(func.count())
    # Counting the few that are curated, to take them off, saves a look-up for each of the many.
    in_both = (
        select(func.count()).select_from(curations).where(exists(listing.of_mined(pairs.c.id).where(listing.same)))
    )
    counts = [connection.execute(query).scalar_one() for query in (mined, curated, in_both)]
    return int(counts[0] + counts[1] - counts[2])


def one(connection: Connection, run_id: int | None, old: str, new: str) -> Pair | None:
    """The pair with these labels, unranked, if it is proposed or has a verdict."""
    listing = _Listing(connection, run_id, View(variants=True))
    listing.has_stops = False
    for columns, query in ((listing.curated, listing.of_curated), (listing.mined, listing.of_mined)):
        named = query(*(columns[name].label(name) for name in _FIELDS)).where(
            columns["old"] == old, columns["new"] == new
        )
        if row := connection.execute(named).first():
            return _pair(0, row)
    return None


def status_counts(connection: Connection) -> dict[str, int]:
    query = (
        select(curations.c.status, func.count()).where(curations.c.status != STATUSES[0]).group_by(curations.c.status)
    )
    return {row[0]: row[1] for row in connection.execute(query)}


def _pair(rank: int, row: Sequence[Any]) -> Pair:
    pair = Pair(rank, *row[: len(_FIELDS)])
    return replace(pair, chains=bool(pair.chains))
