"""The whole log as one flat table."""

from collections.abc import Iterator
from typing import Any

from sqlalchemy import select

from workbench.store import log, names
from workbench.store.database import Database
from workbench.store.tables.log import entries, steps

COLUMNS = (
    *("step", "made", "reviewer", "summary", "undoes", "undone"),
    *("subject", "name", "other_name", "attribute", "content", "label", "other_label"),
)


def rows(database: Database) -> Iterator[tuple[Any, ...]]:
    """A row for each entry, and one for each step that has none. A pair's names come with their present labels."""
    query = select(steps.c.id, steps.c.undoes, *(entries.c[name] for name in COLUMNS[6:11]))
    query = query.outerjoin_from(steps, entries, entries.c.step_id == steps.c.id)
    with database.read() as connection:
        made = {step["step"]: step for step in log.history(connection, 0, None)}
        found = connection.execute(query.order_by(steps.c.id, entries.c.ordinal)).all()
        named = (name for row in found if row.subject == "pair" for name in (row.name, row.other_name))
        label = names.labels_of(connection, names.naming_index(connection), named)
    for step_id, undoes, *entry in found:
        step = made[step_id]
        labels = [label[name] for name in entry[1:3]] if entry[0] == "pair" else [None, None]
        yield step_id, step["made"], step["reviewer"], step["summary"], undoes, step["undone"], *entry, *labels
