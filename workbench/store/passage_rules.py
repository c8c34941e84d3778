"""Reading passage rules, a page at a time, and the passages that support them."""

from collections import defaultdict
from dataclasses import dataclass

from sqlalchemy import ColumnElement, Connection, func, select

from workbench.store import bulk, passage_spans
from workbench.store.log import is_pruned
from workbench.store.passage_spans import Passage
from workbench.store.tables.passages import passage_rule_evidence as evidence
from workbench.store.tables.passages import passage_rule_sides as sides
from workbench.store.tables.passages import passage_rules as rules

NOT_MINED = "No passages have been mined yet. Run `sitac mine passages`."


@dataclass(frozen=True)
class Shown:
    """Which rules are listed."""

    text: str = ""
    beating_chance: bool = False
    pruned: bool = False
    """The rules that were pruned, in place of the others."""


@dataclass(frozen=True)
class PassageRule:
    rank: int
    key: str
    """Its keywords, sorted: the same in any run that finds the rule with the same keywords."""
    passages: list[list[str]]
    """The keywords of each side. The last is the consequent."""
    count: int
    confidence: float
    expected: float
    score: float
    beats_chance: bool | None
    """None if no shuffled archive was mined."""
    first_date: str | None
    last_date: str | None
    sources: int


@dataclass(frozen=True)
class Support:
    """One document that supports a rule, with its passage for each side."""

    document: str
    date: str | None
    source: str | None
    passages: list[Passage]


def _shown(run_id: int | None, shown: Shown) -> list[ColumnElement[bool]]:
    words = [rules.c.rule_key.icontains(word, autoescape=True) for word in shown.text.lower().split()]
    return [
        rules.c.run_id == run_id,
        *words,
        is_pruned("passages", rules.c.rule_key, shown.pruned),
        *[rules.c.beats_chance == 1] * shown.beating_chance,
    ]


def page(connection: Connection, run_id: int | None, shown: Shown, offset: int, limit: int | None) -> list[PassageRule]:
    return _read(connection, run_id, _shown(run_id, shown), offset, limit)


def count(connection: Connection, run_id: int | None, shown: Shown) -> int:
    query = select(func.count()).select_from(rules).where(*_shown(run_id, shown))
    return connection.execute(query).scalar_one()


def one(connection: Connection, run_id: int, rule: int | str) -> PassageRule | None:
    """By its rank or its key."""
    named = rules.c.id == rule if isinstance(rule, int) else rules.c.rule_key == rule
    return next(iter(_read(connection, run_id, [rules.c.run_id == run_id, named], 0, 1)), None)


def _read(
    connection: Connection, run_id: int | None, conditions: list[ColumnElement[bool]], offset: int, limit: int | None
) -> list[PassageRule]:
    rows = connection.execute(select(rules).where(*conditions).order_by(rules.c.id).offset(offset).limit(limit)).all()
    labels = defaultdict(list)
    for batch in bulk.batches([row.id for row in rows]):
        query = select(sides.c.rule_id, sides.c.label).where(sides.c.run_id == run_id, sides.c.rule_id.in_(batch))
        for rule_id, label in connection.execute(query.order_by(sides.c.rule_id, sides.c.side)):
            labels[rule_id].append(label.split("\t"))
    return [
        PassageRule(
            rank=row.id,
            key=row.rule_key,
            passages=labels[row.id],
            count=row.support,
            confidence=row.confidence,
            expected=row.expected,
            score=row.score,
            beats_chance=None if row.beats_chance is None else bool(row.beats_chance),
            first_date=row.first_dated,
            last_date=row.last_dated,
            sources=row.source_count,
        )
        for row in rows
    ]


def support(connection: Connection, run_id: int, rank: int, offset: int, limit: int | None) -> list[Support]:
    """In date order. A document that has been replaced since the run is left out."""
    query = select(evidence.c.ordinal, evidence.c.span_id).where(
        evidence.c.run_id == run_id, evidence.c.rule_id == rank, evidence.c.ordinal > offset
    )
    if limit is not None:
        query = query.where(evidence.c.ordinal <= offset + limit)
    rows = connection.execute(query.order_by(evidence.c.ordinal, evidence.c.side)).all()
    found = passage_spans.read(connection, run_id, sorted({row.span_id for row in rows}))
    by_document = defaultdict(list)
    for ordinal, span_id in rows:
        if span_id in found:
            by_document[ordinal].append(found[span_id])
    return [Support(each[0].document, each[0].date, each[0].source, each) for each in by_document.values()]


def count_support(connection: Connection, run_id: int, rank: int) -> int:
    query = select(func.max(evidence.c.ordinal)).where(evidence.c.run_id == run_id, evidence.c.rule_id == rank)
    return connection.scalar(query) or 0
