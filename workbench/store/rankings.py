"""The rankings of Roychoudhury 2009, as queries over a run's stored rows."""

from typing import Any

from sqlalchemy import ColumnElement, Connection, Integer, Table, and_, cast, func, insert, select, union, update

from workbench.store.scratch import created
from workbench.store.tables.columns import quotient
from workbench.store.tables.pairs import concept_meanings, concept_topics, vectors
from workbench.store.tables.runs import concept_counts, periods
from workbench.store.tables.scratch import pairs as scratch_pairs
from workbench.store.tables.scratch import peaks as _peaks


def rank(connection: Connection, run_id: int, index_id: int) -> None:
    """Fill the scratch pairs' `paper_cosine`, `ontology`, `intersection` and `correlation`, and their peak periods."""
    pairs = scratch_pairs.c
    with created(connection, _peaks):
        _find_peaks(connection, index_id)
        old, new = _peaks.alias("old_peak"), _peaks.alias("new_peak")
        both = old.join(new, new.c.concept_id == pairs.new_id)
        lengths = (old.c.x * old.c.x + old.c.y * old.c.y) * (new.c.x * new.c.x + new.c.y * new.c.y)
        cosine = quotient(old.c.x * new.c.x + old.c.y * new.c.y, func.sqrt(lengths))
        values = {
            name: select(value)
            .select_from(both)
            .where(old.c.concept_id == pairs.old_id)
            .correlate(scratch_pairs)
            .scalar_subquery()
            for name, value in (("paper_cosine", cosine), ("old_peak", old.c.starts), ("new_peak", new.c.starts))
        }
        connection.execute(update(scratch_pairs).values(values))

    # Section 2.3. O is Jaccard's coefficient over a concept's meanings in the lexicon and its context words together.
    sets = (concept_meanings, vectors["context"])
    shared = _shared(sets[0], run_id) + _shared(sets[1], run_id)
    sizes = [_size(table, run_id, side) for table in sets for side in (pairs.old_id, pairs.new_id)]
    connection.execute(update(scratch_pairs).values(ontology=shared, intersection=_shared(concept_topics, run_id)))
    jaccard = quotient(pairs.ontology, sum(sizes[1:], sizes[0]) - pairs.ontology)
    connection.execute(update(scratch_pairs).where(pairs.ontology > 0).values(ontology=jaccard))

    # S = k I O, with the k that gives the run's best pair 1.
    best = connection.scalar(select(func.max(pairs.intersection * pairs.ontology))) or 1
    connection.execute(update(scratch_pairs).values(correlation=pairs.intersection * pairs.ontology / float(best)))


def _find_peaks(connection: Connection, index_id: int) -> None:
    """The point that stands for a concept: its busiest period, in decades from the first, and its mentions there."""
    counts, of_index = concept_counts.c, periods.c.run_id == index_id
    whole_date = periods.c.starts.concat("-01-01")
    year, month, day = (cast(func.substr(whole_date, start, size), Integer) for start, size in ((1, 4), (6, 2), (9, 2)))
    decades = (year + (month - 1) / 12.0 + (day - 1) / 365.0) / 10.0
    first = float(connection.execute(select(func.min(decades)).where(of_index)).scalar_one())
    wanted = union(select(scratch_pairs.c.old_id), select(scratch_pairs.c.new_id))
    place = func.row_number().over(partition_by=counts.concept_id, order_by=(counts.mentions.desc(), counts.period))
    ranked = (
        select(counts.concept_id, counts.period, counts.mentions, place.label("place"))
        .where(counts.run_id == index_id, counts.concept_id.in_(wanted))
        .subquery()
    )
    peaks = select(ranked.c.concept_id, periods.c.starts, decades - first, ranked.c.mentions).join_from(
        ranked, periods, and_(of_index, periods.c.period == ranked.c.period)
    )
    connection.execute(insert(_peaks).from_select(_peaks.c.keys(), peaks.where(ranked.c.place == 1)))


def _shared(table: Table, run_id: int) -> ColumnElement[int]:
    """How many features a scratch pair's two concepts both have."""
    one, other = table.alias(), table.alias()
    same = and_(
        other.c.run_id == run_id, other.c.concept_id == scratch_pairs.c.new_id, other.c.feature == one.c.feature
    )
    own = (one.c.run_id == run_id, one.c.concept_id == scratch_pairs.c.old_id)
    return select(func.count()).join_from(one, other, same).where(*own).correlate(scratch_pairs).scalar_subquery()


def _size(table: Table, run_id: int, concept: ColumnElement[Any]) -> ColumnElement[int]:
    own = (table.c.run_id == run_id, table.c.concept_id == concept)
    return select(func.count()).where(*own).correlate(scratch_pairs).scalar_subquery()
