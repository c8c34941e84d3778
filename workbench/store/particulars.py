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
    ids = _concept_ids(connection, index_id, labels)
    query = select(forms.c.concept_id, forms.c.form, forms.c.mentions).where(forms.c.run_id == index_id)
    found = defaultdict(list)
    for batch in bulk.batches(sorted(set(ids.values()))):
        rows = connection.execute(query.where(forms.c.concept_id.in_(batch)))
        for row in sorted(rows, key=lambda row: (-row.mentions, row.form)):
            found[row.concept_id].append(row.form)
    return {label: found[ids[label]] if label in ids else [label] for label in labels}


def mentions_by_label(connection: Connection, index_id: int | None, labels: Collection[str]) -> dict[str, Postings]:
    ids = _concept_ids(connection, index_id, labels)
    query = select(postings.c.concept_id, postings.c.mentions).where(postings.c.run_id == index_id)
    found = {
        concept_id: Postings.read(blob)
        for batch in bulk.batches(sorted(set(ids.values())))
        for concept_id, blob in connection.execute(query.where(postings.c.concept_id.in_(batch)))
    }
    return {label: found[concept_id] for label, concept_id in ids.items()}


def signals_by_pair(
    connection: Connection, run_id: int | None, named: Sequence[tuple[str, str]]
) -> dict[tuple[str, str], dict[str, float]]:
    """For those of up to a few hundred pairs that the run proposes."""
    wanted = (and_(pairs.c.run_id == run_id, pairs.c.old_name == old, pairs.c.new_name == new) for old, new in named)
    query = select(pairs.c.old_name, pairs.c.new_name, *(pairs.c[name] for name in SIGNAL_NAMES)).where(or_(*wanted))
    return {(old, new): dict(zip(SIGNAL_NAMES, values, strict=True)) for old, new, *values in connection.execute(query)}


def _concept_ids(connection: Connection, index_id: int | None, labels: Collection[str]) -> dict[str, int]:
    """A query of its own: joined to another table, SQLite may look up every label for each of that table's rows."""
    query = select(forms.c.form, forms.c.concept_id).where(forms.c.run_id == index_id)
    batches = bulk.batches(list(labels))
    return {form: at for batch in batches for form, at in connection.execute(query.where(forms.c.form.in_(batch)))}
