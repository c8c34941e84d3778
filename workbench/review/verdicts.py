"""Accepting and rejecting pairs."""

from workbench.errors import WorkbenchError
from workbench.review import journal
from workbench.review.state import PAIR
from workbench.store import pairs, runs
from workbench.store.database import Database
from workbench.store.log import Entry
from workbench.store.pairs import KINDS, STATUSES, check_choice

LONGEST_NAME = 200
LONGEST_NOTE = 1000

_SAID = {"accepted": "Accepted", "rejected": "Rejected", "unsure": "Unsure of"}


def judge(
    database: Database,
    reviewer: str,
    old: str,
    new: str,
    status: str,
    *,
    kind: str | None = None,
    importance: int | None = None,
    note: str | None = None,
) -> str:
    """Record a verdict on the pair with these labels, and say what was done."""
    check_choice("verdict", status, STATUSES[1:])
    check_choice("kind", kind, KINDS)
    check_choice("importance", None if importance is None else str(importance), ("1", "2", "3"))
    if old == new:
        raise WorkbenchError(f"Both names are “{old}”: forms of one concept are no pair.")
    if not (old and new) or max(len(old), len(new)) > LONGEST_NAME:
        raise WorkbenchError(f"A name has from 1 to {LONGEST_NAME} characters.")
    if note and len(note) > LONGEST_NOTE:
        raise WorkbenchError(f"The note has {len(note):,} characters; the limit is {LONGEST_NOTE:,}.")
    if kind is None:
        # The verdict is on the pair as it was shown, so a later run cannot change its kind.
        with database.read() as connection:
            run = runs.current(connection, "pairs")
            shown = pairs.one(connection, run.id if run else None, old, new)
        kind = shown.kind if shown else KINDS[0] if old[0].isupper() and new[0].isupper() else "wording"
    said = {"status": status, "kind": kind, "importance": importance, "note": note}
    entries = [Entry(PAIR, old, new, name, str(value) or None) for name, value in said.items() if value is not None]
    return journal.record(database, reviewer, f"{_SAID[status]} {old} → {new}", entries)
