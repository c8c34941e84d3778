"""Listing documents."""

from collections import defaultdict
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, func, select

from workbench.archive.placement import Basis, Placement
from workbench.store.database import Database
from workbench.store.tables.archive import archive_state, document_fields, documents


class StoredDocument(NamedTuple):
    id: int
    placement: Placement
    text_digest: str


def revision(connection: Connection) -> int:
    """A number that rises whenever the documents change."""
    return int(connection.execute(select(archive_state.c.revision)).scalar_one())


def stored(database: Database) -> list[StoredDocument]:
    """Every document, without its text."""
    names = "id text_digest origin name part file_digest file_stamp dated dated_by fields_by".split()
    query = select(*(documents.c[name] for name in names)).order_by(documents.c.id)
    with database.read() as connection:
        fields, rows = _fields(connection), connection.execute(query).all()
    bases, found = {basis.value: basis for basis in Basis}, []
    for at, text_digest, origin, name, part, digest, stamp, date, dated_by, fields_by in rows:
        where = origin, name.removesuffix(part or ""), part or ""
        placement = Placement(*where, digest, stamp, date, bases[dated_by], fields[at], bases[fields_by])
        found.append(StoredDocument(at, placement, text_digest))
    return found


def listing(database: Database, *, undated: bool = False, limit: int | None = None) -> list[dict[str, Any]]:
    """The documents by date, the undated last."""
    query = select(documents).order_by(documents.c.dated.nulls_last(), documents.c.name, documents.c.id).limit(limit)
    query = query.where(documents.c.dated.is_(None)) if undated else query
    with database.read() as connection:
        fields = _fields(connection, document_fields.c.document_id.in_(query.with_only_columns(documents.c.id)))
        return [
            {
                "name": row.name,
                "date": row.dated,
                "source": row.source,
                "passages": row.passage_count,
                "fields": fields[row.id],
                "id": row.id,
                "origin": row.origin,
            }
            for row in connection.execute(query)
        ]


def dates(database: Database) -> list[str | None]:
    """Each document's date."""
    with database.read() as connection:
        return list(connection.scalars(select(documents.c.dated)))


def sizes(database: Database) -> list[tuple[str, int, int]]:
    """Each date, with its number of documents and of tokens."""
    query = select(documents.c.dated, func.count(), func.sum(documents.c.token_count)).group_by(documents.c.dated)
    with database.read() as connection:
        return [(date, int(count), int(tokens)) for date, count, tokens in connection.execute(query) if date]


def _fields(connection: Connection, *conditions: ColumnElement[bool]) -> dict[int, dict[str, str]]:
    fields: dict[int, dict[str, str]] = defaultdict(dict)
    for document_id, field, content in connection.execute(select(document_fields).where(*conditions)).all():
        fields[document_id][field] = content
    return fields


def count(database: Database) -> int:
    with database.read() as connection:
        return connection.execute(select(func.count()).select_from(documents)).scalar_one()
