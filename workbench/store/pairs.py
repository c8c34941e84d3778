"""The ranked list: a run's pairs, joined with what the analyst has said, a page at a time."""

from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from functools import cached_property
from typing import Any

from sqlalchemy import (
    ColumnElement,
    Connection,
    Integer,
    Select,
    Table,
    and_,
    bindparam,
    case,
    cast,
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
_SORTED_FIRST = {"old": "folded_names", "new": "new", "when": "handed_over", "importance": "importance"}


@dataclass(frozen=True)
class Basis:
    """What a list is drawn from: the analyst's present state, unless copies of it are given."""

    run_id: int | None
    merit: ColumnElement[float]
    has_stops: bool
    curations: Table = curations
    stop_concepts: Table = stop_concepts
    matches: Table | None = None
    """The ids of the mined pairs that pass the filters, where they are few and have been set aside."""

    @classmethod
    def present(cls, connection: Connection, run_id: int | None) -> "Basis":
        has_stops = connection.execute(select(stop_concepts).limit(1)).first() is not None
        return cls(run_id, scoring.current_merit(connection, run_id), has_stops)


class Listing:
    """The list has two parts: mined pairs of which nothing was said, and curated ones, mined or not.

    Each is a query of its own, so that the first, which may be long, can follow an index.
    """

    def __init__(self, basis: Basis, view: View) -> None:
        self.basis, self.view = basis, view
        said, merit = basis.curations, basis.merit
        self.of_run = pairs.c.run_id == basis.run_id
        self.same = and_(pairs.c.old_name == said.c.old_name, pairs.c.new_name == said.c.new_name)
        score = scoring.score(merit)
        self.mined: _Columns = {
            name: pairs.c[name] if name in pairs.c else cast(null(), said.c[name].type if name in said.c else Integer)
            for name in (*_FIELDS, "folded_names")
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
            "sorted_by": pairs.c[view.sort] if view.sort in MEASURES else cast(null(), Integer),
        }
        others = said.alias("others")
        ahead = select(func.count()).where(others.c.hand_merit >= said.c.hand_merit).scalar_subquery()
        self.curated = self.mined | {name: said.c[name] for name in self.mined if name in said.c}
        self.curated |= {
            "old": said.c.old_name,
            "new": said.c.new_name,
            "kind": func.coalesce(said.c.kind, pairs.c.kind, KINDS[0]),
            "importance": func.coalesce(said.c.importance, scoring.importance(score)),
            "handed_over": func.coalesce(said.c.handed_over, pairs.c.handed_over),
            "hand_rank": case((said.c.hand_merit.is_not(None), ahead)),
            "merit": func.coalesce(said.c.hand_merit, merit, UNSCORED),
            "weighted": func.coalesce(merit, UNSCORED),
        }

    def of_mined(self, *columns: ColumnElement[Any]) -> Select[*tuple[Any, ...]]:
        """Over the mined pairs that the view would show if nothing had been said of any."""
        shown = [*self._filters(self.mined), *self._unpruned()]
        if self.basis.matches is not None:
            shown = [pairs.c.id.in_(select(self.basis.matches.c.id))]
        if self.view.status not in (None, STATUSES[0]):
            shown = [false()]
        return select(*columns).select_from(pairs).where(self.of_run, *shown)

    def of_curated(self, *columns: ColumnElement[Any]) -> Select[*tuple[Any, ...]]:
        said = self.basis.curations
        status = said.c.status
        shown = [*self._filters(self.curated), or_(status != STATUSES[0], and_(self.of_run, *self._unpruned()))]
        query = select(*columns).outerjoin_from(said, pairs, and_(self.of_run, self.same)).where(*shown)
        return query.where(status == self.view.status) if self.view.status else query

    def page(self, connection: Connection, offset: int, limit: int | None, *, backwards: bool = False) -> list[Pair]:
        """Going backwards, the offset and the ranks count from the end."""
        names = [*_FIELDS, "folded_names"]
        keys = [_SORTED_FIRST[self.view.sort]] if self.view.sort in _SORTED_FIRST else []
        keys += ["sorted_by"] * (self.view.sort in MEASURES) + ["merit", "old", "new"]

        def ordered(columns: Any, keys: list[str]) -> list[ColumnElement[Any]]:
            return [
                columns[key].desc() if (key in ("sorted_by", "merit")) != backwards else columns[key] for key in keys
            ]

        mined = self.of_mined(*(self.mined[name].label(name) for name in names)).where(~exists().where(self.same))
        if limit is not None:
            # A mined pair's importance follows its merit, which has an index.
            own_keys, columns = [key for key in keys if key != "importance"], dict(self.mined)
            if self.basis.matches is not None:
                # Sorting a few rows beats walking a whole index in search of them, and no index holds an expression.
                columns[own_keys[0]] = func.coalesce(columns[own_keys[0]], null())
            mined = select(mined.order_by(*ordered(columns, own_keys)).limit(min(offset + limit, 2**31 - 1)).subquery())
        both = union_all(mined, self.of_curated(*(self.curated[name].label(name) for name in names)))
        order = ordered(both.selected_columns, keys)
        order[0] = order[0].nulls_first() if backwards else order[0].nulls_last()
        rows = connection.execute(both.order_by(*order).offset(offset).limit(limit))
        return [_pair(rank, row) for rank, row in enumerate(rows, offset + 1)]

    def count_mined(self, connection: Connection) -> int:
        """As if nothing had been said of any pair."""
        return int(connection.execute(self.of_mined(func.count())).scalar_one())

    def count_added(self, connection: Connection) -> int:
        """What curating adds to that, which may be less than nothing."""
        # Counting the few that are curated, to take them off, saves a look-up for each of the many.
        listed = Listing(replace(self.basis, matches=None), self.view).of_mined(pairs.c.id).where(self.same)
        in_both = select(func.count()).select_from(self.basis.curations).where(exists(listed))
        curated, twice = (connection.execute(q).scalar_one() for q in (self.of_curated(func.count()), in_both))
        return int(curated - twice)

    def curated_among(self, connection: Connection, old_names: Sequence[str]) -> list[Pair]:
        """The curated pairs with any of up to 1,000 old names, unranked."""
        return [_pair(0, row) for row in connection.execute(self._curated_among, {"old_names": old_names})]

    def as_mined(self, connection: Connection, old: str, new: str) -> Pair | None:
        """The pair as it would be listed if nothing had been said of it, unranked."""
        row = connection.execute(self._as_mined, {"old": old, "new": new}).first()
        return _pair(0, row) if row else None

    @cached_property
    def _curated_among(self) -> Select[*tuple[Any, ...]]:
        query = self.of_curated(*(self.curated[name].label(name) for name in _FIELDS))
        return query.where(self.curated["old"].in_(bindparam("old_names", expanding=True)))

    @cached_property
    def _as_mined(self) -> Select[*tuple[Any, ...]]:
        query = self.of_mined(*(self.mined[name].label(name) for name in _FIELDS))
        return query.where(pairs.c.old_name == bindparam("old"), pairs.c.new_name == bindparam("new"))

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
        names = (pairs.c.old_name, pairs.c.new_name) if self.basis.has_stops else ()
        return [*conditions, *(name.not_in(select(self.basis.stop_concepts.c.label)) for name in names)]


def page(
    connection: Connection, run_id: int | None, view: View, offset: int = 0, limit: int | None = None
) -> list[Pair]:
    return Listing(Basis.present(connection, run_id), view).page(connection, offset, limit)


def count(connection: Connection, run_id: int | None, view: View) -> int:
    listing = Listing(Basis.present(connection, run_id), view)
    return listing.count_mined(connection) + listing.count_added(connection)


def one(connection: Connection, run_id: int | None, old: str, new: str) -> Pair | None:
    """The pair with these labels, unranked, if it is proposed or has a verdict."""
    listing = Listing(Basis(run_id, scoring.current_merit(connection, run_id), has_stops=False), View(variants=True))
    curated = (pair for pair in listing.curated_among(connection, [old]) if pair.new == new)
    return next(curated, None) or listing.as_mined(connection, old, new)


def status_counts(connection: Connection) -> dict[str, int]:
    query = (
        select(curations.c.status, func.count()).where(curations.c.status != STATUSES[0]).group_by(curations.c.status)
    )
    return {row[0]: row[1] for row in connection.execute(query)}


def _pair(rank: int, row: Sequence[Any]) -> Pair:
    pair = Pair(rank, *row[: len(_FIELDS)])
    return replace(pair, chains=bool(pair.chains))
