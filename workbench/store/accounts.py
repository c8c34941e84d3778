"""The account of the last ingest."""

from collections.abc import Sequence

from sqlalchemy import delete, select

from workbench.archive.account import Note, Outcome
from workbench.store import bulk
from workbench.store.database import Database
from workbench.store.tables.archive import ingest_notes

_LONGEST = 1000
_COLUMNS = ("outcome", "name", "reason", "dated", "source", "line_number", "origin")


def save(database: Database, notes: Sequence[Note]) -> None:
    with bulk.turn(database) as connection:
        connection.execute(delete(ingest_notes))
    if notes:
        columns = dict(zip(_COLUMNS, zip(*notes, strict=True), strict=True))
        columns["outcome"] = tuple(map(str, columns["outcome"]))
        for name in ("name", "reason"):
            columns[name] = tuple(text and text[:_LONGEST] for text in columns[name])
        bulk.load(database, ingest_notes, {"id": range(len(notes)), **columns})
    bulk.analyse(database)


def load(database: Database) -> list[Note]:
    query = select(*(ingest_notes.c[name] for name in _COLUMNS)).order_by(ingest_notes.c.id)
    with database.read() as connection:
        return [Note(Outcome(outcome), *rest) for outcome, *rest in connection.execute(query)]
