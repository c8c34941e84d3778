"""A run's pairs with their signals, for look-ups, learning and evaluation."""

from typing import Any

from sqlalchemy import Connection, and_, select

from workbench.store import scoring
from workbench.store.tables.log import curations
from workbench.store.tables.pairs import SIGNAL_NAMES, pairs


def with_names(
    connection: Connection, run_id: int, *, old: str | None, new: str | None, default: bool = False
) -> list[dict[str, Any]]:
    """All that is stored of the run's pairs with this old name, this new name or both, with their scores."""
    named = [pairs.c[side] == name for side, name in (("old_name", old), ("new_name", new)) if name is not None]
    query = select(pairs, scoring.score(scoring.merit(pairs, default=default)).label("score"))
    return [dict(row) for row in connection.execute(query.where(pairs.c.run_id == run_id, *named)).mappings()]


def judged_pairs(connection: Connection, run_id: int) -> list[tuple[bool, list[float]]]:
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
