"""The pairs on which two runs differ."""

from dataclasses import dataclass

from sqlalchemy import Connection, Subquery, and_, case, exists, func, literal, null, select, union_all

from workbench.store import scoring
from workbench.store.tables.pairs import pairs

NOTICEABLE = 0.05
"""The least change of score that counts."""


@dataclass(frozen=True)
class Change:
    change: str
    """came, went, rose or fell."""
    old: str
    new: str
    before: float | None
    after: float | None


def changes(connection: Connection, before: int, after: int, limit: int | None) -> tuple[dict[str, int], list[Change]]:
    """How many changes there are of each sort, and the largest. Both runs are scored by the present weights."""

    def listed(run_id: int) -> Subquery:
        score = scoring.score(scoring.current_merit(connection, run_id))
        columns = select(pairs.c.old_name, pairs.c.new_name, score.label("score"))
        return columns.where(pairs.c.run_id == run_id, pairs.c.variant_of.is_(None)).subquery()

    one, other = listed(before), listed(after)
    same = and_(one.c.old_name == other.c.old_name, one.c.new_name == other.c.new_name)
    rise = other.c.score - func.coalesce(one.c.score, 0)
    sort = case((one.c.score.is_(None), "came"), (rise > 0, "rose"), else_="fell")
    kept = (
        select(sort.label("sort"), other.c.old_name, other.c.new_name, one.c.score.label("earlier"))
        .add_columns(other.c.score.label("later"), func.abs(rise).label("amount"))
        .outerjoin_from(other, one, same)
        .where(one.c.score.is_(None) | (func.abs(rise) >= NOTICEABLE))
    )
    gone = select(literal("went"), one.c.old_name, one.c.new_name, one.c.score, null(), one.c.score.label("amount"))
    both = union_all(kept, gone.where(~exists().where(same))).subquery()
    counts = connection.execute(select(both.c.sort, func.count()).group_by(both.c.sort).order_by(both.c.sort))
    largest = select(both).order_by(both.c.amount.desc(), both.c.old_name, both.c.new_name).limit(limit)
    return {row[0]: row[1] for row in counts}, [Change(*row[:5]) for row in connection.execute(largest)]
