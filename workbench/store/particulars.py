"""The forms, mentions and signals of many pairs at once, for an export."""

from collections import defaultdict
from collections.abc import Collection, Sequence

from sqlalchemy import Connection, and_, or_, select

from workbench.store import bulk
from workbench.store.postings import Postings
from workbench.store.tables.pairs import SIGNAL_NAMES, pairs
from workbench.store.tables.runs import forms, postings


def forms_by_label(connection: Connection, index_id: int | None, labels: Collection[str]) -> dict[str, list[str]]:
    """Every way that each name is written, the most frequent first; just itself if the index lacks it."""
    own = forms.alias("own")
    same = and_(own.c.run_id == forms.c.run_id, own.c.concept_id == forms.c.concept_id)
    query = select(own.c.form.label("label"), forms.c.form, forms.c.mentions).join_from(own, forms, same)
    found = defaultdict(list)
    for batch in bulk.batches(list(labels)):
        rows = connection.execute(query.where(own.c.run_id == index_id, own.c.form.in_(batch)))
        for row in sorted(rows, key=lambda row: (-row.mentions, row.form)):
            found[row.label].append(row.form)
    return {label: found.get(label, [label]) for label in labels}


def mentions_by_label(connection: Connection, index_id: int | None, labels: Collection[str]) -> dict[str, Postings]:
    same = and_(postings.c.run_id == forms.c.run_id, postings.c.concept_id == forms.c.concept_id)
    query = select(forms.c.form, postings.c.mentions).join_from(forms, postings, same).where(forms.c.run_id == index_id)
    return {
        label: Postings.read(blob)
        for batch in bulk.batches(list(labels))
        for label, blob in connection.execute(query.where(forms.c.form.in_(batch)))
    }


def signals_by_pair(
    connection: Connection, run_id: int | None, named: Sequence[tuple[str, str]]
) -> dict[tuple[str, str], dict[str, float]]:
    """For those of up to a few hundred pairs that the run proposes."""
    wanted = (and_(pairs.c.run_id == run_id, pairs.c.old_name == old, pairs.c.new_name == new) for old, new in named)
    query = select(pairs.c.old_name, pairs.c.new_name, *(pairs.c[name] for name in SIGNAL_NAMES)).where(or_(*wanted))
    return {(old, new): dict(zip(SIGNAL_NAMES, values, strict=True)) for old, new, *values in connection.execute(query)}
