"""A reviewer's steps. Each is on disk before the call returns."""

from collections.abc import Sequence

from workbench.errors import WorkbenchError
from workbench.review import state
from workbench.store import log
from workbench.store.database import Database, retried
from workbench.store.log import Entry


@retried
def record(database: Database, reviewer: str, summary: str, entries: Sequence[Entry]) -> str:
    """Add the entries as one step, and return its summary."""
    with database.write() as connection:
        log.append(connection, reviewer, summary, entries)
        state.replay(connection, entries)
    return summary


@retried
def undo(database: Database, reviewer: str) -> str:
    """Take back the reviewer's last step, and say what it was."""
    with database.write() as connection:
        edit = log.last_edit(connection, reviewer)
        if edit is None:
            raise WorkbenchError(f"{reviewer} has nothing to undo.")
        summary, entries = f"Undid: {edit.summary}", log.entries_of(connection, edit.id)
        log.append(connection, reviewer, summary, undoes=edit.id)
        state.replay(connection, entries)
    return summary


@retried
def redo(database: Database, reviewer: str) -> str:
    """Take back the reviewer's last undo, and say what it restored."""
    with database.write() as connection:
        undone = log.last_undo(connection, reviewer)
        if undone is None or undone.undoes is None:
            raise WorkbenchError(f"{reviewer} has nothing to redo.")
        edit = log.step(connection, undone.undoes)
        summary, entries = f"Redid: {edit.summary}", log.entries_of(connection, edit.id)
        log.append(connection, reviewer, summary, undoes=undone.id)
        state.replay(connection, entries)
    return summary
