"""When and where a concept is used: its curve over the periods, and its lines in context."""

from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import Connection, and_, func, select

from workbench.errors import WorkbenchError
from workbench.language.tokens import token_spans
from workbench.store import bulk
from workbench.store.postings import Postings
from workbench.store.tables.archive import documents, passages
from workbench.store.tables.runs import concept_counts, periods, postings


@dataclass(frozen=True)
class Point:
    """A concept in one period."""

    starts: str
    ends: str
    mentions: int
    per_million: float


@dataclass(frozen=True)
class Line:
    """A passage, with one span of its text marked."""

    passage_id: int
    document: str
    date: str | None
    source: str | None
    text: str
    start: int
    end: int

    def excerpt(self, width: int) -> tuple[str, str, str]:
        """What comes before the span, the span and what follows, in about that many characters."""
        before, marked, after = self.text[: self.start], self.text[self.start : self.end], self.text[self.end :]
        room = max(width - len(marked), 2)
        left = min(len(before), max(room // 2, room - len(after)))
        right = room - left
        return (
            before if left == len(before) else "…" + before[len(before) - left + 1 :],
            marked,
            after if right >= len(after) else after[: max(right - 1, 0)] + "…",
        )


@dataclass(frozen=True)
class Document:
    name: str
    date: str | None
    source: str | None
    first_passage_id: int
    passage_count: int
    passages: dict[int, str]
    """Those that were asked for, by id."""


def first_passage(connection: Connection, document_id: int) -> int:
    """Its id, or one that no passage has if the document is gone."""
    found = connection.execute(select(documents.c.first_passage_id).where(documents.c.id == document_id)).first()
    return int(found[0]) if found else -1


def document(connection: Connection, passage_id: int, reach: int) -> Document:
    """The passage's document, with up to that many passages on either side."""
    owner = select(passages.c.document_id).where(passages.c.id == passage_id).scalar_subquery()
    row = connection.execute(select(documents).where(documents.c.id == owner)).first()
    if row is None:
        raise WorkbenchError("That passage has left the archive. Mine again to bring the run up to date.")
    near = select(passages.c.id, passages.c.body).where(
        passages.c.document_id == row.id, passages.c.id.between(passage_id - reach, passage_id + reach)
    )
    bodies = {passage.id: passage.body for passage in connection.execute(near.order_by(passages.c.id))}
    return Document(row.name, row.dated, row.source, row.first_passage_id, row.passage_count, bodies)


def curve(connection: Connection, index_id: int, concept_id: int) -> list[Point]:
    """One point for each period that holds a document."""
    counts = concept_counts.c
    counted = and_(
        counts.run_id == periods.c.run_id, counts.concept_id == concept_id, counts.period == periods.c.period
    )
    query = (
        select(periods.c.starts, periods.c.ends, func.coalesce(counts.mentions, 0), periods.c.token_count)
        .outerjoin_from(periods, concept_counts, counted)
        .where(periods.c.run_id == index_id)
        .order_by(periods.c.period)
    )
    return [Point(starts, ends, n, n * 1e6 / tokens) for starts, ends, n, tokens in connection.execute(query)]


def mentions(connection: Connection, index_id: int, concept_id: int) -> Postings:
    query = select(postings.c.mentions).where(postings.c.run_id == index_id, postings.c.concept_id == concept_id)
    return Postings.read(connection.execute(query).scalar_one())


def lines(connection: Connection, spans: Sequence[tuple[int, int, int]]) -> list[Line]:
    """The line of each (passage id, first token, tokens). Passages replaced since the index was built give none."""
    query = select(passages.c.id, documents.c.name, documents.c.dated, documents.c.source, passages.c.body).join_from(
        passages, documents, passages.c.document_id == documents.c.id
    )
    rows = {
        row.id: row
        for batch in bulk.batches([passage_id for passage_id, _, _ in spans])
        for row in connection.execute(query.where(passages.c.id.in_(batch)))
    }
    found = []
    for passage_id, first, length in spans:
        if row := rows.get(passage_id):
            marked = token_spans(row.body)[first : first + length]
            found.append(Line(row.id, row.name, row.dated, row.source, row.body, marked[0][0], marked[-1][1]))
    return found
