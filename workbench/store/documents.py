"""Storing and listing documents."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Connection, delete, func, select, update

from workbench.store import bulk
from workbench.store.database import Database
from workbench.store.tables.archive import archive_state, document_fields, document_tokens, documents, passages, words


@dataclass(frozen=True)
class Placement:
    """What is known of a document without reading its text."""

    name: str
    origin: str
    date: str | None
    fields: dict[str, str]
    file_digest: str

    @property
    def source(self) -> str | None:
        """The field that says who wrote it: the one called `source`, or else the first that is no number."""
        wordy = (content for _, content in sorted(self.fields.items()) if not content.isdigit())
        return self.fields.get("source") or next(wordy, None)


@dataclass(frozen=True)
class StoredDocument:
    id: int
    placement: Placement
    text_digest: str


@dataclass(frozen=True)
class NewDocument:
    placement: Placement
    text_digest: str
    passages: list[str]
    token_count: int
    tokens: bytes
    replaces: int | None


def revision(connection: Connection) -> int:
    """A number that rises whenever the documents change."""
    return int(connection.execute(select(archive_state.c.revision)).scalar_one())


def stored(database: Database) -> list[StoredDocument]:
    """Every document, without its text."""
    with database.read() as connection:
        fields = _fields(connection)
        return [
            StoredDocument(
                row.id, Placement(row.name, row.origin, row.dated, fields[row.id], row.file_digest), row.text_digest
            )
            for row in connection.execute(select(documents).order_by(documents.c.id))
        ]


def listing(database: Database, *, undated: bool = False, limit: int | None = None) -> list[dict[str, Any]]:
    """The documents by date, the undated last."""
    query = select(documents).order_by(documents.c.dated.nulls_last(), documents.c.name, documents.c.id).limit(limit)
    with database.read() as connection:
        fields = _fields(connection)
        return [
            {
                "name": row.name,
                "date": row.dated,
                "source": row.source,
                "passages": row.passage_count,
                "fields": fields[row.id],
            }
            for row in connection.execute(query.where(documents.c.dated.is_(None)) if undated else query)
        ]


def dates(database: Database) -> list[str | None]:
    """Each document's date."""
    with database.read() as connection:
        return list(connection.scalars(select(documents.c.dated)))


def origins(database: Database) -> list[str]:
    with database.read() as connection:
        return list(connection.scalars(select(documents.c.origin).distinct()))


def count(database: Database) -> int:
    with database.read() as connection:
        return connection.execute(select(func.count()).select_from(documents)).scalar_one()


class Vocabulary:
    """Gives words their ids, which only ever grow in number."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._ids: dict[str, int] = {}
        with database.read() as connection:
            self._catch_up(connection)

    def ids(self, wanted: Sequence[str]) -> list[int]:
        with bulk.turn(self._database) as connection:
            self._catch_up(connection)
            new = [word for word in wanted if word not in self._ids]
            numbers = range(len(self._ids), len(self._ids) + len(new))
            bulk.insert(connection, words, {"id": numbers, "word": new})
        self._ids.update(zip(new, numbers, strict=True))
        return [self._ids[word] for word in wanted]

    def _catch_up(self, connection: Connection) -> None:
        later = select(words.c.word, words.c.id).where(words.c.id >= len(self._ids))
        self._ids.update(connection.execute(later).all())


def add(database: Database, new: Sequence[NewDocument]) -> None:
    """Store whole documents in one transaction, each in place of the one it replaces."""
    with bulk.turn(database) as connection:
        for document in new:
            if document.replaces is not None:
                _remove(connection, document.replaces)
        state = connection.execute(select(archive_state)).one()
        ids = range(state.next_document_id, state.next_document_id + len(new))
        owners = [at for at, document in zip(ids, new, strict=True) for _ in document.passages]
        rows, first_passage_id = [], state.next_passage_id
        for at, document in zip(ids, new, strict=True):
            rows.append(
                _placed(document.placement)
                | {"id": at, "text_digest": document.text_digest, "token_count": document.token_count}
                | {"first_passage_id": first_passage_id, "passage_count": len(document.passages)}
            )
            first_passage_id += len(document.passages)
        bulk.insert(connection, documents, {name: [row[name] for row in rows] for name in rows[0]})
        bulk.insert(connection, document_tokens, {"document_id": ids, "tokens": [d.tokens for d in new]})
        bulk.insert(
            connection,
            passages,
            {
                "id": range(state.next_passage_id, first_passage_id),
                "document_id": owners,
                "body": [passage for document in new for passage in document.passages],
            },
        )
        _add_fields(connection, {at: document.placement for at, document in zip(ids, new, strict=True)})
        connection.execute(
            update(archive_state).values(
                revision=state.revision + 1, next_document_id=ids.stop, next_passage_id=first_passage_id
            )
        )


def move(database: Database, moves: Sequence[tuple[StoredDocument, Placement]]) -> None:
    """Record where documents now are, and what their names now say."""
    for start in range(0, len(moves), 50):
        with bulk.turn(database) as connection:
            for document, placement in moves[start : start + 50]:
                connection.execute(update(documents).where(documents.c.id == document.id), _placed(placement))
                if (placement.date, placement.fields) != (document.placement.date, document.placement.fields):
                    connection.execute(delete(document_fields).where(document_fields.c.document_id == document.id))
                    _add_fields(connection, {document.id: placement})
                    connection.execute(update(archive_state).values(revision=archive_state.c.revision + 1))


def _placed(placement: Placement) -> dict[str, Any]:
    return {
        "name": placement.name,
        "origin": placement.origin,
        "dated": placement.date,
        "source": placement.source,
        "file_digest": placement.file_digest,
    }


def _fields(connection: Connection) -> dict[int, dict[str, str]]:
    fields: dict[int, dict[str, str]] = defaultdict(dict)
    for document_id, field, content in connection.execute(select(document_fields)):
        fields[document_id][field] = content
    return fields


def _add_fields(connection: Connection, placements: dict[int, Placement]) -> None:
    rows = [(at, *field) for at, placement in placements.items() for field in placement.fields.items()]
    if rows:
        bulk.insert(
            connection, document_fields, dict(zip(document_fields.c.keys(), zip(*rows, strict=True), strict=True))
        )


def _remove(connection: Connection, document_id: int) -> None:
    if row := connection.execute(select(documents).where(documents.c.id == document_id)).first():
        last = row.first_passage_id + row.passage_count - 1
        connection.execute(delete(passages).where(passages.c.id.between(row.first_passage_id, last)))
        for column in (document_fields.c.document_id, document_tokens.c.document_id, documents.c.id):
            connection.execute(delete(column.table).where(column == document_id))
