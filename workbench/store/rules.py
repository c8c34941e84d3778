"""A run's association rules, filtered and a page at a time."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Any

from sqlalchemy import ColumnElement, Connection, and_, exists, func, select

from workbench.errors import WorkbenchError
from workbench.language.folding import fold
from workbench.store import bulk
from workbench.store.log import is_pruned
from workbench.store.pairs import check_choice
from workbench.store.tables.log import stop_concepts
from workbench.store.tables.rules import concept_rules, items, rule_items, rule_sets
from workbench.store.tables.runs import runs

RULE_SORTS = ("strength", "count", "confidence", "lift", "antecedent")
NO_RULES = "No rules have been mined yet. Run `sitac mine rules`."

_ITEMS = rule_items.join(items, and_(items.c.run_id == rule_items.c.run_id, items.c.id == rule_items.c.item_id))


@dataclass(frozen=True)
class RuleSet:
    """What a run mined, and at which thresholds."""

    run_id: int
    kind: str
    transaction_count: int
    min_count: int
    min_confidence: float
    conditions: str | None


@dataclass(frozen=True)
class RuleView:
    """Which rules are listed, and in what order."""

    text: str = ""
    """Part of a concept on either side, whatever its case, accents and spacing."""
    antecedent: str = ""
    consequent: str = ""
    min_count: int = 0
    min_confidence: float = 0
    min_lift: float = 0
    sort: str = "strength"
    pruned: bool = False
    """The rules that were pruned, in place of the others."""

    def __post_init__(self) -> None:
        check_choice("sort", self.sort, RULE_SORTS)


@dataclass(frozen=True)
class ConceptRule:
    rank: int
    antecedent: list[str]
    consequent: list[str]
    count: int
    antecedent_count: int
    consequent_count: int
    support: float
    confidence: float
    lift: float
    strength: float
    key: str
    """The same in every run that finds this rule."""


def rule_set(connection: Connection, run_id: int | None = None) -> RuleSet | None:
    """Of that run, which must be a complete run of rules, or of the current one, if there is any."""
    query = select(rule_sets).join(runs, runs.c.id == rule_sets.c.run_id).where(runs.c.status == "complete")
    query = query if run_id is None else query.where(runs.c.id == run_id)
    row = connection.execute(query.order_by(runs.c.id.desc()).limit(1)).first()
    if row is None and run_id is not None:
        raise WorkbenchError(f"Run {run_id} is no complete run of rules. `sitac runs` lists the runs.")
    return RuleSet(*row) if row else None


def _shown(run_id: int, view: RuleView) -> list[ColumnElement[bool]]:
    rules, stopped = concept_rules.c, items.c.label.in_(select(stop_concepts.c.label))
    conditions = [
        rules.run_id == run_id,
        rules.support_count >= view.min_count,
        rules.confidence >= view.min_confidence,
        rules.lift >= view.min_lift,
        is_pruned("rules", rules.rule_key, view.pruned),
        # A concept that was stopped after the run leaves the list at once.
        rules.id.not_in(select(rule_items.c.rule_id).select_from(_ITEMS).where(items.c.run_id == run_id, stopped)),
    ]
    for text, sides in ((view.text, (0, 1)), (view.antecedent, (0,)), (view.consequent, (1,))):
        if text.strip():
            label, _, period = text.partition("@")
            named = items.c.folded.contains(fold(label) or label, autoescape=True)
            dated = [items.c.name.contains("@" + period.strip(), autoescape=True)] if period else []
            own = (rule_items.c.run_id == run_id, rule_items.c.rule_id == rules.id, rule_items.c.implied.in_(sides))
            conditions.append(exists().select_from(_ITEMS).where(*own, named, *dated))
    return conditions


def page(
    connection: Connection, mined: RuleSet, view: RuleView, offset: int = 0, limit: int | None = None
) -> list[ConceptRule]:
    rules = concept_rules.c
    orders: dict[str, list[ColumnElement[Any]]] = {
        "strength": [],
        "count": [rules.support_count.desc()],
        "confidence": [rules.confidence.desc(), rules.support_count.desc()],
        "lift": [rules.lift.desc()],
        "antecedent": [func.lower(rules.rule_key)],
    }
    query = select(concept_rules).where(*_shown(mined.run_id, view)).order_by(*orders[view.sort], rules.id)
    rows = connection.execute(query.offset(offset).limit(limit)).all()
    sides = defaultdict(list)
    named = select(rule_items.c.rule_id, rule_items.c.implied, items.c.name).select_from(_ITEMS)
    for batch in bulk.batches([row.id for row in rows]):
        wanted = named.where(rule_items.c.run_id == mined.run_id, rule_items.c.rule_id.in_(batch))
        for rule_id, implied, name in connection.execute(wanted):
            sides[rule_id, implied].append(name)
    return [
        ConceptRule(
            rank=rank,
            antecedent=sorted(sides[row.id, 0]),
            consequent=sorted(sides[row.id, 1]),
            count=row.support_count,
            antecedent_count=row.antecedent_count,
            consequent_count=row.consequent_count,
            support=row.support_count / mined.transaction_count,
            confidence=row.confidence,
            lift=row.lift,
            strength=row.strength,
            key=row.rule_key,
        )
        for rank, row in enumerate(rows, offset + 1)
    ]


def count(connection: Connection, mined: RuleSet, view: RuleView) -> int:
    query = select(func.count()).select_from(concept_rules).where(*_shown(mined.run_id, view))
    return connection.execute(query).scalar_one()
