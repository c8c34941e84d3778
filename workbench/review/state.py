"""The present state of the analyst's work, which is always what replaying the log gives."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from workbench.discovery.weights import default_weights
from workbench.language.folding import folded_pair
from workbench.store import log, names
from workbench.store.database import Connection
from workbench.store.log import Entry, Step

PAIR, CONCEPT, RULE, WEIGHT, GLOSSARY = "pair", "concept", "rule", "weight", "glossary"

# A pair's attributes, beside `status` and `settled`, with the type of each.
ATTRIBUTES = {
    "kind": str,
    "importance": int,
    "note": str,
    "handed_over": str,
    "valid_from": str,
    "valid_to": str,
    "chains": int,
    "hand_merit": float,
}

_FEW = 20


def replay(connection: Connection, changed: Sequence[Entry] | None = None) -> None:
    """Bring the state up to date: all of it, or what these entries bear on."""
    subjects = {PAIR, CONCEPT, RULE, WEIGHT} if changed is None else {entry.subject for entry in changed}
    index_id = names.naming_index(connection)
    if WEIGHT in subjects:
        chosen = {name: float(weight) for (name, _), weight in _latest(connection, WEIGHT).items()}
        log.replace_weights(connection, default_weights(), chosen)
    if CONCEPT in subjects:
        _replay_stop_concepts(connection, index_id)
    if RULE in subjects:
        log.replace_pruned_rules(connection, [(part, key) for key, part in _latest(connection, RULE)])
    if PAIR in subjects:
        old_names = {entry.name for entry in changed or () if entry.subject == PAIR}
        _replay_pairs(connection, index_id, old_names if 0 < len(old_names) <= _FEW else None)


def glossary(connection: Connection) -> list[tuple[str, str]]:
    """The analyst's own pairs of terms that mean the same."""
    return list(_latest(connection, GLOSSARY))


def verdicts(said: Sequence[tuple[Step, Entry]]) -> dict[str, str]:
    """Each reviewer's standing verdict, from one pair's entries. Settling a pair sets all earlier verdicts aside."""
    standing: dict[str, str | None] = {}
    for step, entry in said:
        if entry.attribute == "settled":
            standing.clear()
        if entry.attribute in ("status", "settled"):
            standing[step.reviewer] = entry.content
    return {reviewer: status for reviewer, status in standing.items() if status}


def pair_entries(
    connection: Connection, index_id: int | None, old_labels: Sequence[str] | None
) -> dict[tuple[str, str], list[tuple[Step, Entry]]]:
    """The entries that count, by the labels that their names now have: all of them, or those with these old names."""
    spellings = old_labels and [form for label in old_labels for form in names.forms_of(connection, index_id, label)]
    live = log.live_entries(connection, PAIR, spellings)
    label = names.labels_of(connection, index_id, (name or "" for _, e in live for name in (e.name, e.other_name)))
    found = defaultdict(list)
    for step, entry in live:
        old, new = label[entry.name], label[entry.other_name or ""]
        if old == new:  # They now fold into one concept, but what was said of them stands.
            new = next(name for name in (entry.other_name, entry.name) if name and name != old)
        found[old, new].append((step, entry))
    return found


def _latest(connection: Connection, subject: str) -> dict[tuple[str, str], str]:
    latest = {(e.name, e.other_name or ""): e.content for _, e in log.live_entries(connection, subject)}
    return {named: content for named, content in latest.items() if content}


def _replay_stop_concepts(connection: Connection, index_id: int | None) -> None:
    stopped = {}
    for _, entry in log.live_entries(connection, CONCEPT):
        # Found as a typed term is, for it may have been listed before there was an index to spell it by.
        found = None if index_id is None else names.find(connection, index_id, entry.name)
        stopped[found.label if found else entry.name] = entry.content
    log.replace_stop_concepts(connection, [label for label, content in stopped.items() if content])


def _replay_pairs(connection: Connection, index_id: int | None, old_names: set[str] | None) -> None:
    labels = None if old_names is None else sorted(set(names.labels_of(connection, index_id, old_names).values()))
    rows = [curation(*pair, said) for pair, said in pair_entries(connection, index_id, labels).items()]
    log.replace_curations(connection, rows, labels)


def curation(old: str, new: str, said: list[tuple[Step, Entry]]) -> dict[str, Any]:
    """The row of `curations` that one pair's entries give."""
    standing = verdicts(said)
    # A doubt does not dispute a decision.
    decided = set(standing.values()) - {"unsure"} or set(standing.values())
    status = "disputed" if len(decided) > 1 else next(iter(decided), "unreviewed")
    reviewers = [reviewer for reviewer, verdict in standing.items() if verdict in decided] or [said[-1][0].reviewer]
    latest = {entry.attribute: entry.content for _, entry in said}
    # An imported verdict keeps its own reviewer's name, until the pair gets a newer one.
    last_word = [entry for _, entry in said if entry.attribute in ("status", "settled", "credit")][-1:]
    if len(reviewers) == 1:
        reviewers = [entry.content for entry in last_word if entry.attribute == "credit" and entry.content] or reviewers
    row = {name: read(value) if (value := latest.get(name)) else None for name, read in ATTRIBUTES.items()}
    return row | {
        "old_name": old,
        "new_name": new,
        "folded_names": folded_pair(old, new),
        "status": status,
        "chains": int(row["chains"] != 0),
        "reviewer": ", ".join(reviewers)[:1000],
        "reviewed_at": said[-1][0].made_at,
    }
