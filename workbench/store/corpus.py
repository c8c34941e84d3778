"""Reading the archive's tokens."""

import numpy as np
from sqlalchemy import select

from workbench.arrays import offsets, unpack
from workbench.errors import WorkbenchError
from workbench.language.corpus import Corpus
from workbench.store.database import Database
from workbench.store.documents import revision
from workbench.store.tables.archive import document_tokens, documents, words


def load_corpus(database: Database) -> tuple[Corpus, int]:
    """The whole archive, and its revision at that moment."""
    with database.read() as connection:
        current = revision(connection)
        rows = connection.execute(select(documents)).all()
        rows = sorted(rows, key=lambda row: (row.dated is None, row.dated or "", row.text_digest, row.source or ""))
        starts = offsets([row.token_count for row in rows])
        places = {row.id: slice(starts[at], starts[at + 1]) for at, row in enumerate(rows)}
        vocabulary = list(connection.scalars(select(words.c.word).order_by(words.c.id)))
        tokens = np.empty(starts[-1], np.int32)
        used = np.zeros(len(vocabulary), bool)
        for document_id, blob in connection.execute(select(document_tokens).execution_options(yield_per=500)):
            if place := places.get(document_id):
                tokens[place] = unpack(blob)
                used[tokens[place]] = True
        if revision(connection) != current:  # Oracle's statements each have a snapshot of their own.
            raise WorkbenchError("The archive changed while it was being read. Mine again when the ingest has ended.")

    order = sorted(np.flatnonzero(used).tolist(), key=vocabulary.__getitem__)
    numbers = np.zeros(len(vocabulary), np.int32)
    numbers[order] = np.arange(len(order))
    for place in places.values():
        tokens[place] = numbers[tokens[place]]
    corpus = Corpus(
        words=[vocabulary[at] for at in order],
        tokens=tokens,
        document_starts=starts,
        document_ids=np.array([row.id for row in rows], np.int64),
        first_passage_ids=np.array([row.first_passage_id for row in rows], np.int64),
        dates=[row.dated for row in rows],
        sources=[row.source for row in rows],
    )
    return corpus, current
