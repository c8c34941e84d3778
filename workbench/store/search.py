"""What a search reads of an index: the postings of stems, and each passage's length and date."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np
from sqlalchemy import Connection, and_, select

from workbench.arrays import Ints, offsets, pack, shards, unpack
from workbench.dates import first_day, last_day
from workbench.language.corpus import Corpus
from workbench.parallel import in_order, threads
from workbench.store import bulk
from workbench.store.arrays import load_array, save_arrays
from workbench.store.database import Database
from workbench.store.tables.archive import documents, passages
from workbench.store.tables.runs import forms
from workbench.store.tables.search import stem_postings, stems

if TYPE_CHECKING:
    from scipy.sparse import csc_array

BLOCK_POSTINGS = 16_384


@dataclass(frozen=True)
class Layout:
    """An index's passages, each known by its place in date order, the undated last."""

    index_id: int
    stop_words: frozenset[str]
    lengths: Ints
    """Of each passage, in tokens."""
    first_ids: Ints
    """Of each document's passages."""
    sizes: Ints
    first_days: Ints
    """Of each document's date, as an ordinal; 0 if it has none."""
    last_days: Ints

    @cached_property
    def _starts(self) -> Ints:
        return offsets(self.sizes)

    @cached_property
    def _by_id(self) -> Ints:
        return np.argsort(self.first_ids)

    def documents(self, places: Ints) -> Ints:
        return np.searchsorted(self._starts, places, side="right") - 1

    def ids(self, places: Ints) -> Ints:
        owners = self.documents(places)
        return self.first_ids[owners] + places - self._starts[owners]

    def places(self, ids: Ints) -> Ints:
        owners = self._by_id[np.searchsorted(self.first_ids[self._by_id], ids, side="right") - 1]
        return self._starts[owners] + ids - self.first_ids[owners]


def save_layout(database: Database, index_id: int, corpus: Corpus, stop_words: list[str]) -> None:
    days = [(first_day(date), last_day(date)) if date else (0, 0) for date in corpus.dates]
    table = np.column_stack([corpus.first_passage_ids, np.diff(corpus.document_passages), days])
    lengths = np.diff(corpus.passage_starts).clip(max=2**16 - 1).astype(np.uint16)
    save_arrays(database, index_id, {"stop_words": np.array(stop_words), "lengths": lengths, "documents": table})


def load_layout(database: Database, index_id: int) -> Layout:
    stops, lengths, table = (load_array(database, index_id, name) for name in ("stop_words", "lengths", "documents"))
    return Layout(index_id, frozenset(stops.tolist()), lengths, *table.T)


def save_stems(database: Database, index_id: int, names: list[str], counts: "csc_array") -> None:
    """A block holds the steps between its stems' places, then their counts."""
    starts, blocks = counts.indptr, shards(counts.indptr, BLOCK_POSTINGS)

    def packed(runs: list[slice]) -> list[bytes]:
        spans = (slice(starts[run.start], starts[run.stop]) for run in runs)
        # A step back wraps around, and so does the sum that undoes it.
        return [pack(np.concatenate([np.diff(counts.indices[at], prepend=0), counts.data[at]])) for at in spans]

    if not names:
        return
    with threads() as executor:
        groups = [blocks[at : at + 32] for at in range(0, len(blocks), 32)]
        blobs = [blob for group in in_order(executor, packed, groups) for blob in group]
    bulk.load(database, stem_postings, {"run_id": index_id, "block_id": range(len(blobs)), "postings": blobs})
    block = np.repeat(np.arange(len(blocks)), [run.stop - run.start for run in blocks])
    first = starts[:-1] - starts[[run.start for run in blocks]][block]
    order = sorted(range(len(names)), key=names.__getitem__)
    rows = {"block_id": block[order], "first_posting": first[order], "passage_count": np.diff(starts)[order]}
    bulk.load(database, stems, {"run_id": index_id, "stem": sorted(names), **rows})


def holding(connection: Connection, index_id: int, stem: str) -> tuple[Ints, Ints]:
    """The places, ascending, of the passages that hold the stem, and how often each does."""
    in_block = and_(stem_postings.c.run_id == stems.c.run_id, stem_postings.c.block_id == stems.c.block_id)
    query = select(stems.c.first_posting, stems.c.passage_count, stem_postings.c.postings)
    query = query.join_from(stems, stem_postings, in_block).where(stems.c.run_id == index_id, stems.c.stem == stem)
    row = connection.execute(query).first()
    if row is None:
        return np.empty(0, np.int64), np.empty(0, np.int64)
    steps, counts = unpack(row.postings).reshape(2, -1)
    own = slice(row.first_posting, row.first_posting + row.passage_count)
    return np.cumsum(steps, dtype=np.uint32)[own].astype(np.int64), counts[own]


def known_keys(connection: Connection, index_id: int | None, keys: Collection[str]) -> set[str]:
    """Those of the finding keys that some form has."""
    query = select(forms.c.finding_key).where(forms.c.run_id == index_id)
    batches = bulk.batches(list(keys))
    return {key for batch in batches for key in connection.scalars(query.where(forms.c.finding_key.in_(batch)))}


def texts(connection: Connection, passage_ids: Sequence[int]) -> Iterable[tuple[int, str]]:
    for batch in bulk.batches(passage_ids):
        yield from connection.execute(select(passages.c.id, passages.c.body).where(passages.c.id.in_(batch))).all()


def cited(connection: Connection, passage_ids: Sequence[int]) -> dict[int, tuple[str, str | None, str | None, str]]:
    """By id, each passage's document, date, source and text. One that has since been replaced is missing."""
    query = select(passages.c.id, documents.c.name, documents.c.dated, documents.c.source, passages.c.body)
    query = query.join_from(passages, documents, passages.c.document_id == documents.c.id)
    return {
        row.id: (row.name, row.dated, row.source, row.body)
        for batch in bulk.batches(passage_ids)
        for row in connection.execute(query.where(passages.c.id.in_(batch)))
    }
