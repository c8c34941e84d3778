"""Reading what a run counted in the passages."""

from typing import Any

import msgspec
from sqlalchemy import Connection, select

from workbench.store.tables.passages import passage_facts, passage_histograms


def facts(connection: Connection, run_id: int) -> dict[str, dict[str, Any]]:
    """The run's `settings`, as it applied them, and its `totals`."""
    rows = connection.execute(select(passage_facts).where(passage_facts.c.run_id == run_id))
    return {row.name: msgspec.json.decode(row.content) for row in rows}


def histograms(connection: Connection, run_id: int, topic: str) -> dict[str, dict[int, int]]:
    """For each variant of the topic, how often each value occurs, by rising value."""
    counted = passage_histograms.c
    query = select(counted.variant, counted.amount, counted.frequency).order_by(counted.ordinal, counted.amount)
    found: dict[str, dict[int, int]] = {}
    for variant, amount, frequency in connection.execute(
        query.where(counted.run_id == run_id, counted.topic == topic)
    ).all():
        histogram = found.setdefault(variant, {})
        if frequency:
            histogram[amount] = frequency
    return found
