"""Cosine, correlation and the weighted score, as queries over stored rows."""

import math
from functools import cache
from typing import Any

import numpy as np
from sqlalchemy import (
    ColumnElement,
    Connection,
    FromClause,
    Table,
    and_,
    case,
    cast,
    exists,
    func,
    insert,
    select,
    type_coerce,
    union,
    update,
)

from workbench.arrays import Floats, Ints
from workbench.discovery.profiles import Profiles, Rows
from workbench.discovery.spaces import spread
from workbench.discovery.weights import BIAS
from workbench.store import bulk, rankings
from workbench.store.scratch import created, filled
from workbench.store.tables import scratch
from workbench.store.tables.columns import Real, quotient
from workbench.store.tables.log import weights
from workbench.store.tables.pairs import COMPUTED, SIGNAL_NAMES, SPACES, pairs, run_weights, vectors
from workbench.store.tables.runs import concept_counts, periods
from workbench.store.tables.scratch import pairs as scratch_pairs

IN_SQL = (*SPACES, "trend")
"""The signals that are vector arithmetic."""


@cache
def merit(rows: FromClause, *, default: bool = False) -> ColumnElement[float]:
    """The weighted sum of the rows' signals, under the analyst's weights or the default ones."""
    column = weights.c.default_weight if default else weights.c.weight

    def weight(name: str) -> ColumnElement[float]:
        return select(column).where(weights.c.signal == name).scalar_subquery()

    return sum((weight(name) * rows.c[name] for name in SIGNAL_NAMES), weight(BIAS))


def current_merit(connection: Connection, run_id: int | None) -> ColumnElement[float]:
    """Of a run's pairs: as stored and indexed while the weights are still the run's, and summed afresh otherwise."""
    same = and_(
        run_weights.c.run_id == run_id,
        run_weights.c.signal == weights.c.signal,
        run_weights.c.weight == weights.c.weight,
    )
    changed = connection.execute(select(weights.c.signal).where(~exists().where(same)).limit(1)).first()
    return merit(pairs) if changed else pairs.c.merit


def merit_of(of_score: float) -> float:
    """The inverse of `score`."""
    return math.log(of_score) - math.log(max(1 - of_score, 1e-12))


def score(of_merit: ColumnElement[float]) -> ColumnElement[float]:
    """From 0 to 1: the logistic function."""
    return type_coerce(1.0 / (1.0 + func.exp(-of_merit, type_=Real)), Real)


def importance(of_score: ColumnElement[float]) -> ColumnElement[int]:
    return case((of_score >= 0.8, 1), (of_score >= 0.5, 2), else_=3)


def vector_rows(rows: Rows, concepts: Ints, run_id: int, *, weighted: bool = True) -> bulk.Columns:
    """Those concepts' vectors, or just their sets of features, as the rows of a table."""
    owners, cells = rows.cells(concepts)
    columns = {"run_id": run_id, "concept_id": concepts[owners], "feature": rows.columns[cells]}
    return columns | {"weight": rows.values[cells]} if weighted else columns


def score_stored(
    connection: Connection, run_id: int, index_id: int, old: Ints, new: Ints, signals: dict[str, Floats]
) -> dict[str, list[Any]]:
    """The signals, rankings and merit, under the analyst's weights, of pairs whose vectors the run has stored."""
    with created(connection, scratch_pairs, scratch.moments):
        _compute(connection, vectors, run_id, index_id, old, new, signals)
        rankings.rank(connection, run_id, index_id)
        query = select(merit(scratch_pairs), *(scratch_pairs.c[name] for name in COMPUTED))
        rows = connection.execute(query.order_by(scratch_pairs.c.id)).all()
    return {name: [row[at] for row in rows] for at, name in enumerate(("merit", *COMPUTED))}


def score_afresh(
    connection: Connection,
    profiles: Profiles,
    index_id: int,
    old: Ints,
    new: Ints,
    signals: dict[str, Floats],
    *,
    default: bool = False,
) -> list[dict[str, Any]]:
    """The score and signals of any pairs, in the same order, by the queries that a run uses. Nothing is stored."""
    with created(connection, scratch_pairs, scratch.moments, *scratch.vectors.values()):
        for space, table in scratch.vectors.items():
            bulk.insert(connection, table, vector_rows(profiles.rows(space), np.union1d(old, new), 0))
        filled(connection, *scratch.vectors.values())
        _compute(connection, scratch.vectors, 0, index_id, old, new, signals)
        columns = (
            score(merit(scratch_pairs, default=default)).label("score"),
            *(scratch_pairs.c[name] for name in SIGNAL_NAMES),
        )
        return [dict(row) for row in connection.execute(select(*columns).order_by(scratch_pairs.c.id)).mappings()]


def _compute(
    connection: Connection,
    tables: dict[str, Table],
    run_id: int,
    index_id: int,
    old: Ints,
    new: Ints,
    signals: dict[str, Floats],
) -> None:
    """Fill the scratch pairs: with the signals that are given, and then with those `IN_SQL`."""
    given = {name: values for name, values in signals.items() if name not in IN_SQL}
    bulk.insert(connection, scratch_pairs, {"id": range(len(old)), "old_id": old, "new_id": new, **given})
    filled(connection, scratch_pairs)
    for space, table in tables.items():
        amount = cast(table.c.weight, Real).label("amount")  # Products overflow a small integer.
        rows = select(table.c.concept_id, table.c.feature, amount).where(table.c.run_id == run_id)
        cosine = _similarity(connection, rows.subquery, None)
        connection.execute(update(scratch_pairs).values({space: spread(space, cosine)}))

    counts = concept_counts.c
    rates = (
        select(
            counts.concept_id,
            counts.period.label("feature"),
            quotient(cast(counts.mentions, Real), periods.c.token_count).label("amount"),
        )
        .join_from(concept_counts, periods, and_(periods.c.run_id == counts.run_id, periods.c.period == counts.period))
        .where(counts.run_id == index_id)
    )
    size = connection.execute(select(func.count()).where(periods.c.run_id == index_id)).scalar_one()
    connection.execute(update(scratch_pairs).values(trend=_similarity(connection, rates.subquery, size)))


def _similarity(connection: Connection, rows: Any, size: int | None) -> ColumnElement[float]:
    """For each scratch pair, the cosine of two sparse vectors or, given their full size, Pearson's correlation.

    `rows` makes an alias of (concept_id, feature, amount). A vector that is zero, or constant, is like no other.
    """
    own, wanted = rows(), union(select(scratch_pairs.c.old_id), select(scratch_pairs.c.new_id))
    moments = select(own.c.concept_id, func.sum(own.c.amount), func.sum(own.c.amount * own.c.amount))
    connection.execute(scratch.moments.delete())
    connection.execute(
        insert(scratch.moments).from_select(
            scratch.moments.c.keys(), moments.where(own.c.concept_id.in_(wanted)).group_by(own.c.concept_id)
        )
    )

    one, other = rows(), rows()
    product = (
        select(func.coalesce(func.sum(one.c.amount * other.c.amount), 0))
        .join_from(one, other, one.c.feature == other.c.feature)
        .where(one.c.concept_id == scratch_pairs.c.old_id, other.c.concept_id == scratch_pairs.c.new_id)
        .correlate(scratch_pairs)
        .scalar_subquery()
    )
    old, new = scratch.moments.alias("old_moments"), scratch.moments.alias("new_moments")
    centring = 1 / size if size else 0.0
    spreads = [side.c.squares - side.c.total * side.c.total * centring for side in (old, new)]
    similarity = (
        select(quotient(product - old.c.total * new.c.total * centring, func.sqrt(func.abs(spreads[0] * spreads[1]))))
        .select_from(old.join(new, new.c.concept_id == scratch_pairs.c.new_id))
        .where(
            old.c.concept_id == scratch_pairs.c.old_id,
            spreads[0] > 1e-10 * old.c.squares,
            spreads[1] > 1e-10 * new.c.squares,
        )
        .correlate(scratch_pairs)
        .scalar_subquery()
    )
    return func.coalesce(similarity, 0.0)
