"""Reading mined passages: their text, keywords and strongest edges, and the tolerance classes of their terms."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import chain
from typing import Any

from sqlalchemy import Connection, Row, and_, select

from workbench.language.tokens import token_spans
from workbench.store import bulk
from workbench.store.tables.archive import documents, passages
from workbench.store.tables.passages import edges, keywords, spans, terms, tolerances


@dataclass(frozen=True)
class Passage:
    id: int
    document: str
    date: str | None
    source: str | None
    keywords: list[str]
    support: int
    """The documents that hold a match, its own among them."""
    text: str
    similarity: float | None = None
    """To the passage that it was found from."""


@dataclass(frozen=True)
class Tolerant:
    """A member of a tolerance class. The term itself has no strength, nor has one that only the analyst linked."""

    term: str
    passages: int
    strength: float | None
    accepted: bool


def read(connection: Connection, run_id: int, ids: Sequence[int]) -> dict[int, Passage]:
    """By id. A passage whose document has been replaced since the run is left out."""
    last = spans.c.passage_id + spans.c.passage_count - 1
    query = (
        select(spans, documents.c.name, documents.c.dated, documents.c.source, passages.c.body)
        .join_from(spans, passages, passages.c.id.between(spans.c.passage_id, last))
        .join(documents, documents.c.id == passages.c.document_id)
        .where(spans.c.run_id == run_id)
        .order_by(spans.c.id, passages.c.id)
    )
    parts: dict[int, list[Row[Any]]] = defaultdict(list)
    for batch in bulk.batches(ids):
        for row in connection.execute(query.where(spans.c.id.in_(batch))):
            parts[row.id].append(row)
    words = keywords_of(connection, run_id, list(parts))
    return {
        at: Passage(at, first.name, first.dated, first.source, words[at], first.support, _text([first, *rest]))
        for at, (first, *rest) in parts.items()
    }


def _text(rows: list[Row[Any]]) -> str:
    first, left, pieces = rows[0].first_token, rows[0].token_count, []
    for row in rows:
        marked = token_spans(row.body)[first : first + left]
        pieces.append(row.body[marked[0][0] : marked[-1][1]] if marked else "")
        first, left = 0, left - len(marked) - 1
    return " ".join(pieces)


def keywords_of(connection: Connection, run_id: int, ids: Sequence[int]) -> dict[int, list[str]]:
    """The repeated ones first, and then the rarest."""
    query = (
        select(keywords.c.span_id, terms.c.label)
        .join_from(keywords, terms, and_(terms.c.run_id == keywords.c.run_id, terms.c.id == keywords.c.term_id))
        .where(keywords.c.run_id == run_id)
        .order_by(keywords.c.span_id, keywords.c.occurrences.desc(), terms.c.passage_count, terms.c.id)
    )
    found = defaultdict(list)
    for batch in bulk.batches(ids):
        for span_id, label in connection.execute(query.where(keywords.c.span_id.in_(batch))).all():
            found[span_id].append(label)
    return found


def ranked(connection: Connection, run_id: int, similar: Sequence[tuple[int, float]]) -> list[Passage]:
    """The passages with these ids and similarities, in this order."""
    found = read(connection, run_id, [at for at, _ in similar])
    return [replace(found[at], similarity=similarity) for at, similarity in similar if at in found]


def strongest(connection: Connection, run_id: int, span_id: int) -> list[tuple[int, float]]:
    query = select(edges.c.other_id, edges.c.thousandths).where(edges.c.run_id == run_id, edges.c.span_id == span_id)
    rows = connection.execute(query.order_by(edges.c.thousandths.desc(), edges.c.other_id))
    return [(other, thousandths / 1000) for other, thousandths in rows]


# Without statistics, SQLite uses an index on a clustered table only if it holds all that the query selects. So the
# look-ups below find ids first, and read the rows by id.


def of_document(connection: Connection, run_id: int, name: str) -> list[int]:
    """The ids of a document's mined passages, in order."""
    named = select(documents.c.first_passage_id, documents.c.passage_count).where(documents.c.name == name)
    ids = [first + at for first, count in connection.execute(named) for at in range(count)]
    return _starting_in(connection, run_id, ids)


def _starting_in(connection: Connection, run_id: int, passage_ids: Sequence[int]) -> list[int]:
    query = select(spans.c.id).where(spans.c.run_id == run_id)
    batches = (connection.scalars(query.where(spans.c.passage_id.in_(batch))) for batch in bulk.batches(passage_ids))
    return sorted(chain.from_iterable(batches))


def starting_in(connection: Connection, run_id: int, passage_ids: Sequence[int]) -> list[Row[int, int, int, int]]:
    """The id, archive passage, first token and token count of the spans that start in these archive passages."""
    query = select(spans.c.id, spans.c.passage_id, spans.c.first_token, spans.c.token_count).order_by(spans.c.id)
    return [
        row
        for batch in bulk.batches(_starting_in(connection, run_id, passage_ids))
        for row in connection.execute(query.where(spans.c.run_id == run_id, spans.c.id.in_(batch))).all()
    ]


def find_term(connection: Connection, run_id: int, stem: str) -> int | None:
    """Where a word and an accepted name have one stem, the name, which is numbered later."""
    if not stem:
        return None
    return max(
        connection.scalars(select(terms.c.id).where(terms.c.run_id == run_id, terms.c.stem == stem)), default=None
    )


def tolerance_class(connection: Connection, run_id: int, term_id: int) -> list[Tolerant]:
    """The term, the names that the analyst linked to it, and then the strongest first."""
    described = select(terms.c.label, terms.c.passage_count).where(terms.c.run_id == run_id)
    label, count = connection.execute(described.where(terms.c.id == term_id)).one()
    linked = (
        described.add_columns(tolerances.c.strength, tolerances.c.accepted)
        .where(tolerances.c.run_id == run_id, tolerances.c.term_id == term_id, tolerances.c.other_id == terms.c.id)
        .order_by(tolerances.c.accepted.desc(), tolerances.c.strength.desc(), tolerances.c.other_id)
    )
    others = (Tolerant(row[0], row[1], row[2] or None, bool(row[3])) for row in connection.execute(linked))
    return [Tolerant(label, count, None, False), *others]


def links(connection: Connection, run_id: int) -> Sequence[Row[int, int]]:
    """Every pair of tolerant terms."""
    query = select(tolerances.c.term_id, tolerances.c.other_id).where(tolerances.c.run_id == run_id)
    return connection.execute(query).all()


def frequencies(connection: Connection, run_id: int) -> list[int]:
    """Of every term, in passages."""
    return list(connection.scalars(select(terms.c.passage_count).where(terms.c.run_id == run_id).order_by(terms.c.id)))
