"""The ranked list: a run's pairs, joined with what the analyst has said, a page at a time."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from typing import Any

from sqlalchemy import ColumnElement, Connection, Select, Subquery, and_, exists, func, null, or_, select, union_all

from workbench.errors import WorkbenchError
from workbench.store import scoring
from workbench.store.tables.log import curations
from workbench.store.tables.pairs import SIGNAL_NAMES, pairs

KINDS = ("rename", "respelling", "wording", "succession", "merger", "split")
STATUSES = ("unreviewed", "accepted", "rejected", "unsure")
SORTS = ("score", "old", "new", "when", "importance", *SIGNAL_NAMES)

_DATES = ("handed_over", "old_from", "old_to", "new_from", "new_to")


@dataclass(frozen=True)
class View:
    """Which pairs are listed, and in what order."""

    kind: str | None = None
    status: str | None = None
    text: str = ""
    """Part of either name."""
    sort: str = "score"
    variants: bool = False
    """Also the unreviewed pairs that repeat a better one."""

    def __post_init__(self) -> None:
        for title, value, allowed in (
            ("kind", self.kind, KINDS),
            ("status", self.status, STATUSES),
            ("sort", self.sort, SORTS),
        ):
            check_choice(title, value, allowed)


def check_choice(title: str, value: str | None, allowed: Sequence[str]) -> None:
    if value is not None and value not in allowed:
        raise WorkbenchError(f"“{value}” is no {title}. Choose from: {', '.join(allowed)}.")


@dataclass(frozen=True)
class Pair:
    """A row of the list. One that the current run does not propose has no score or dates."""

    rank: int
    old: str
    new: str
    kind: str
    score: float | None
    importance: int
    status: str
    handed_over: str | None
    old_from: str | None
    old_to: str | None
    new_from: str | None
    new_to: str | None
    reviewer: str | None
    note: str | None


def _listing(run_id: int | None, *extra: str) -> Subquery:
    """The run's pairs, and the curated pairs that it lacks."""
    same = and_(pairs.c.old_name == curations.c.old_name, pairs.c.new_name == curations.c.new_name)
    said = (
        func.coalesce(curations.c.status, "unreviewed").label("status"),
        curations.c.importance.label("set_importance"),
        curations.c.reviewer,
        curations.c.note,
    )
    mined = ("variant_of", *_DATES, *extra)
    proposed = (
        select(
            pairs.c.old_name,
            pairs.c.new_name,
            func.coalesce(curations.c.kind, pairs.c.kind).label("kind"),
            scoring.merit(pairs).label("merit"),
            *said,
            *(pairs.c[name] for name in mined),
        )
        .outerjoin_from(pairs, curations, same)
        .where(pairs.c.run_id == run_id)
    )
    added = select(
        curations.c.old_name,
        curations.c.new_name,
        func.coalesce(curations.c.kind, KINDS[0]),
        null(),
        *said,
        *(null() for _ in mined),
    ).where(curations.c.status.is_not(None), ~exists().where(pairs.c.run_id == run_id, same))
    return union_all(proposed, added).subquery("listing")


def _shown(rows: Subquery, view: View) -> list[ColumnElement[bool]]:
    conditions = [rows.c[name] == value for name, value in (("kind", view.kind), ("status", view.status)) if value]
    if view.text:
        conditions.append(
            or_(*(rows.c[name].icontains(view.text, autoescape=True) for name in ("old_name", "new_name")))
        )
    if not view.variants:
        conditions.append(or_(rows.c.variant_of.is_(None), rows.c.status != "unreviewed"))
    return conditions


def _select(rows: Subquery) -> Select[*tuple[Any, ...]]:
    score = scoring.score(rows.c.merit)
    computed = {
        "old": rows.c.old_name,
        "new": rows.c.new_name,
        "score": score,
        "importance": func.coalesce(rows.c.set_importance, scoring.importance(score)),
    }
    names = [field.name for field in fields(Pair)][1:]
    return select(*((computed[name] if name in computed else rows.c[name]).label(name) for name in names))


def page(
    connection: Connection, run_id: int | None, view: View, offset: int = 0, limit: int | None = None
) -> list[Pair]:
    rows = _listing(run_id, *([view.sort] if view.sort in SIGNAL_NAMES else []))
    query = _select(rows).where(*_shown(rows, view))
    orders: dict[str, list[ColumnElement[Any]]] = {
        "old": [func.lower(rows.c.old_name)],
        "new": [func.lower(rows.c.new_name)],
        "when": [rows.c.handed_over.nulls_last()],
        "importance": [query.selected_columns.importance],
        "score": [],
    }
    first = orders[view.sort] if view.sort in orders else [rows.c[view.sort].desc().nulls_last()]
    ordered = query.order_by(*first, rows.c.merit.desc().nulls_last(), rows.c.old_name, rows.c.new_name)
    found = connection.execute(ordered.offset(offset).limit(limit))
    return [Pair(rank, *row) for rank, row in enumerate(found, offset + 1)]


def count(connection: Connection, run_id: int | None, view: View) -> int:
    rows = _listing(run_id)
    return connection.execute(select(func.count()).select_from(rows).where(*_shown(rows, view))).scalar_one()


def one(connection: Connection, run_id: int | None, old: str, new: str) -> Pair | None:
    """The pair with these labels, unranked."""
    rows = _listing(run_id)
    row = connection.execute(_select(rows).where(rows.c.old_name == old, rows.c.new_name == new)).first()
    return Pair(0, *row) if row else None


def status_counts(connection: Connection) -> dict[str, int]:
    query = select(curations.c.status, func.count()).where(curations.c.status.is_not(None)).group_by(curations.c.status)
    return {row[0]: row[1] for row in connection.execute(query)}


def signals(
    connection: Connection, run_id: int, *, old: str | None, new: str | None, default: bool = False
) -> list[dict[str, Any]]:
    """All that is stored of the run's pairs with this old name, this new name or both, with their scores."""
    named = [pairs.c[side] == name for side, name in (("old_name", old), ("new_name", new)) if name is not None]
    query = select(pairs, scoring.score(scoring.merit(pairs, default=default)).label("score"))
    return [dict(row) for row in connection.execute(query.where(pairs.c.run_id == run_id, *named)).mappings()]


def judged(connection: Connection, run_id: int) -> list[tuple[bool, list[float]]]:
    """For each of the run's pairs that was accepted or rejected: whether it was accepted, and its signals."""
    same = and_(
        pairs.c.run_id == run_id, pairs.c.old_name == curations.c.old_name, pairs.c.new_name == curations.c.new_name
    )
    query = select(curations.c.status, *(pairs.c[name] for name in SIGNAL_NAMES)).join_from(curations, pairs, same)
    rows = connection.execute(query.where(curations.c.status.in_(["accepted", "rejected"])).order_by(pairs.c.id))
    return [(status == "accepted", list(values)) for status, *values in rows]


def unprompted(connection: Connection, run_id: int, limit: int) -> list[tuple[int, int]]:
    """The concepts of the top pairs as a new database would list them: default weights, and no verdicts."""
    query = select(pairs.c.old_id, pairs.c.new_id).where(pairs.c.run_id == run_id, pairs.c.variant_of.is_(None))
    ordered = query.order_by(scoring.merit(pairs, default=True).desc(), pairs.c.old_name, pairs.c.new_name)
    return [(old, new) for old, new in connection.execute(ordered.limit(limit))]
