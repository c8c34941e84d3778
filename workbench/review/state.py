"""The present state of the analyst's work, which is always what replaying the log gives."""

from collections.abc import Sequence
from typing import Any

from workbench.discovery.weights import default_weights
from workbench.store import log, names
from workbench.store.database import Connection
from workbench.store.log import Entry

PAIR, WEIGHT, GLOSSARY = "pair", "weight", "glossary"

_FEW = 20


def replay(connection: Connection, changed: Sequence[Entry] | None = None) -> None:
    """Bring curations and weights up to date: all of them, or those that these entries bear on."""
    if changed is None or any(entry.subject == WEIGHT for entry in changed):
        chosen = {entry.name: entry.content for _, entry in log.live_entries(connection, WEIGHT)}
        log.replace_weights(connection, default_weights(), {name: float(w) for name, w in chosen.items() if w})
    old_names = None if changed is None else {entry.name for entry in changed if entry.subject == PAIR}
    _replay_pairs(connection, old_names if old_names is not None and len(old_names) <= _FEW else None)


def _replay_pairs(connection: Connection, old_names: set[str] | None) -> None:
    index_id = names.naming_index(connection)
    labels = spellings = None
    if old_names is not None:
        labels = sorted(set(names.labels_of(connection, index_id, old_names).values()))
        spellings = [form for label in labels for form in names.forms_of(connection, index_id, label)]
    live = log.live_entries(connection, PAIR, spellings)
    label = names.labels_of(connection, index_id, (name or "" for _, e in live for name in (e.name, e.other_name)))
    rows: dict[tuple[str, str], dict[str, Any]] = {}
    for step, entry in live:
        old, new = label[entry.name], label[entry.other_name or ""]
        if old == new:  # They now fold into one concept, but what was said of them stands.
            new = entry.other_name or new
        row = rows.setdefault((old, new), {"old_name": old, "new_name": new})
        row |= {entry.attribute: entry.content, "reviewer": step.reviewer, "reviewed_at": step.made_at}
    log.replace_curations(connection, list(rows.values()), labels)


def glossary(connection: Connection) -> list[tuple[str, str]]:
    """The analyst's own pairs of terms that mean the same."""
    latest = {(e.name, e.other_name or ""): e.content for _, e in log.live_entries(connection, GLOSSARY)}
    return [terms for terms, content in latest.items() if content]
