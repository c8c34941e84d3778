"""Changing the stored archive, in short transactions that each leave only whole documents."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import accumulate
from typing import Any, NamedTuple

import numpy as np
from sqlalchemy import Connection, bindparam, delete, func, select, update

from workbench.archive.documents import Text
from workbench.archive.placement import Placement
from workbench.arrays import pack
from workbench.errors import WorkbenchError
from workbench.store import bulk
from workbench.store.database import Database
from workbench.store.documents import StoredDocument
from workbench.store.tables.archive import archive_state, document_fields, document_tokens, documents, passages, words

_MOVES_AT_ONCE = 500
_REMOVALS_AT_ONCE = 50


class NewDocument(NamedTuple):
    placement: Placement
    text: Text
    replaces: int | None


class Shelver:
    """Makes changes that were planned on the archive as it stood, and so refuses if another has changed it since."""

    def __init__(self, database: Database, *, dry_run: bool = False) -> None:
        self._database, self._dry_run = database, dry_run
        with database.read() as connection:
            self._state = dict(connection.execute(select(archive_state)).one()._mapping)
            last_word = connection.scalar(select(func.max(words.c.id)))
        self._older_words = self._next_word = 0 if last_word is None else last_word + 1
        self._word_ids: dict[str, int] = {}

    def add(self, vocabulary: Sequence[str], new: Sequence[NewDocument]) -> None:
        """Store documents whose tokens are numbers into the vocabulary, each in place of the one it replaces."""
        if self._dry_run or not new:
            return
        first_word, new_words = self._next_word, self._learn(vocabulary)
        word_ids = np.fromiter(map(self._word_ids.__getitem__, vocabulary), np.uint32, len(vocabulary))
        blobs = [pack(word_ids[document.text.tokens]) for document in new]
        ids = range(self._state["next_document_id"], self._state["next_document_id"] + len(new))
        sizes = [len(document.text.passages) for document in new]
        starts = list(accumulate(sizes, initial=self._state["next_passage_id"]))
        rows = [_placed(document.placement) for document in new]
        described = {name: [row[name] for row in rows] for name in rows[0]} | {
            "text_digest": [document.text.digest for document in new],
            "token_count": [len(document.text.tokens) for document in new],
            "first_passage_id": starts[:-1],
            "passage_count": sizes,
        }
        bodies = [passage for document in new for passage in document.text.passages]
        with self._change(next_document_id=ids.stop, next_passage_id=starts[-1]) as connection:
            _remove(connection, [document.replaces for document in new if document.replaces is not None])
            bulk.insert(connection, words, {"id": range(first_word, self._next_word), "word": new_words})
            bulk.insert(connection, documents, {"id": ids, **described})
            bulk.insert(connection, document_tokens, {"document_id": ids, "tokens": blobs})
            owners = np.repeat(ids, sizes)
            bulk.insert(
                connection, passages, {"id": range(starts[0], starts[-1]), "document_id": owners, "body": bodies}
            )
            _add_fields(connection, {at: document.placement for at, document in zip(ids, new, strict=True)})

    def move(self, moves: Sequence[tuple[StoredDocument, Placement]]) -> None:
        """Record where documents now are, and their dates and fields."""
        for start in range(0, 0 if self._dry_run else len(moves), _MOVES_AT_ONCE):
            batch = moves[start : start + _MOVES_AT_ONCE]
            relabelled = {known.id: now for known, now in batch if now.label != known.placement.label}
            with self._change(is_material=bool(relabelled)) as connection:
                rows = [_placed(now) | {"wanted": known.id} for known, now in batch]
                connection.execute(update(documents).where(documents.c.id == bindparam("wanted")), rows)
                connection.execute(delete(document_fields).where(document_fields.c.document_id.in_(relabelled)))
                _add_fields(connection, relabelled)

    def remove(self, ids: Sequence[int]) -> None:
        for start in range(0, 0 if self._dry_run else len(ids), _REMOVALS_AT_ONCE):
            with self._change() as connection:
                _remove(connection, ids[start : start + _REMOVALS_AT_ONCE])

    @contextmanager
    def _change(self, *, is_material: bool = True, **values: int) -> Iterator[Connection]:
        """A material change is one that makes runs stale."""
        before = self._state["revision"]
        values["revision"] = before + is_material
        with bulk.turn(self._database) as connection:
            if not connection.execute(update(archive_state).where(archive_state.c.revision == before), values).rowcount:
                raise WorkbenchError("Another command is changing the archive. Run this again when it has finished.")
            yield connection
        self._state |= values
        self._database.unanalysed |= {documents, passages, words}

    def _learn(self, vocabulary: Sequence[str]) -> list[str]:
        """Find each word's id, and return the words that get a new one."""
        unmet = [word for word in vocabulary if word not in self._word_ids]
        if self._older_words:
            query = select(words.c.word, words.c.id).where(words.c.word.in_(bindparam("wanted", expanding=True)))
            with self._database.read() as connection:
                for batch in bulk.batches(sorted(unmet)):
                    self._word_ids.update(connection.execute(query, {"wanted": batch}).all())
        new = [word for word in unmet if word not in self._word_ids]
        self._word_ids.update(zip(new, range(self._next_word, self._next_word + len(new)), strict=True))
        self._next_word += len(new)
        return new


def _placed(placement: Placement) -> dict[str, Any]:
    return {
        "name": placement.name,
        "origin": placement.origin,
        "part": placement.part or None,
        "dated": placement.date,
        "dated_by": placement.dated_by.value,
        "fields_by": placement.fields_by.value,
        "source": placement.source,
        "file_digest": placement.digest,
        "file_stamp": placement.stamp,
    }


def _add_fields(connection: Connection, placements: dict[int, Placement]) -> None:
    rows = [(at, *field) for at, placement in placements.items() for field in placement.fields.items()]
    if rows:
        columns = dict(zip(document_fields.c.keys(), zip(*rows, strict=True), strict=True))
        bulk.insert(connection, document_fields, columns)


def _remove(connection: Connection, ids: Sequence[int]) -> None:
    for batch in bulk.batches(ids):
        spans = select(documents.c.first_passage_id, documents.c.passage_count).where(documents.c.id.in_(batch))
        for first, size in connection.execute(spans).all():
            connection.execute(delete(passages).where(passages.c.id.between(first, first + size - 1)))
        for column in (document_fields.c.document_id, document_tokens.c.document_id, documents.c.id):
            connection.execute(delete(column.table).where(column.in_(batch)))
