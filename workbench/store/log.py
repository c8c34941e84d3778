"""Appending to the analyst's log, and reading what still counts."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from datetime import datetime
from typing import Any

from sqlalchemy import ColumnElement, Connection, bindparam, case, delete, exists, func, insert, select

from workbench.store import bulk
from workbench.store.runs import now, position
from workbench.store.tables.log import curations, entries, pruned_rules, steps, stop_concepts, weights


@dataclass(frozen=True)
class Entry:
    """One attribute of one thing, set by the analyst."""

    subject: str
    name: str
    other_name: str | None
    attribute: str
    content: str | None


@dataclass(frozen=True)
class Step:
    id: int
    reviewer: str
    made_at: datetime
    summary: str
    undoes: int | None


def append(
    connection: Connection, reviewer: str, summary: str, made: Sequence[Entry] = (), *, undoes: int | None = None
) -> None:
    """Add one step: what a single undo takes back."""
    step_id = position(connection) + 1
    values = {"id": step_id, "reviewer": reviewer, "made_at": now(), "summary": summary[:1000], "undoes": undoes}
    connection.execute(insert(steps), values)
    columns = {field.name: [getattr(entry, field.name) for entry in made] for field in fields(Entry)}
    bulk.insert(connection, entries, {"step_id": step_id, "ordinal": range(len(made)), **columns})


def _counts() -> ColumnElement[bool]:
    """A step counts unless an undo, itself not undone by a redo, names it."""
    undo, redo = steps.alias("undo_step"), steps.alias("redo_step")
    return ~exists().where(undo.c.undoes == steps.c.id, ~exists().where(redo.c.undoes == undo.c.id))


def live_entries(connection: Connection, subject: str, names: Sequence[str] | None = None) -> list[tuple[Step, Entry]]:
    """The entries that count, oldest first: all of the subject's, or those under up to 1,000 names."""
    query = (
        select(steps, *(entries.c[field.name] for field in fields(Entry)))
        .join_from(entries, steps, entries.c.step_id == steps.c.id)
        .where(entries.c.subject == subject, _counts(), *([] if names is None else [entries.c.name.in_(names)]))
        .order_by(entries.c.step_id, entries.c.ordinal)
    )
    width = len(steps.c)
    return [(Step(*row[:width]), Entry(*row[width:])) for row in connection.execute(query)]


def entries_of(connection: Connection, step_id: int) -> list[Entry]:
    query = select(*(entries.c[field.name] for field in fields(Entry))).where(entries.c.step_id == step_id)
    return [Entry(*row) for row in connection.execute(query.order_by(entries.c.ordinal))]


def step(connection: Connection, step_id: int) -> Step:
    return Step(*connection.execute(select(steps).where(steps.c.id == step_id)).one())


def history(connection: Connection, offset: int, limit: int | None) -> list[dict[str, Any]]:
    query = select(steps, case((_counts(), 0), else_=1).label("undone")).order_by(steps.c.id.desc())
    return [
        {
            "step": row.id,
            "made": f"{row.made_at:%Y-%m-%dT%H:%M:%SZ}",
            "reviewer": row.reviewer,
            "summary": row.summary,
            "undone": bool(row.undone),
        }
        for row in connection.execute(query.offset(offset).limit(limit))
    ]


def count_steps(connection: Connection) -> int:
    return connection.execute(select(func.count()).select_from(steps)).scalar_one()


def last_edit(connection: Connection, reviewer: str) -> Step | None:
    """The step that this reviewer's undo would take back."""
    return _last(connection, steps.c.reviewer == reviewer, steps.c.undoes.is_(None), _counts())


def last_undo(connection: Connection, reviewer: str) -> Step | None:
    """The undo that this reviewer's redo would take back. A new edit leaves none."""
    edits = steps.alias("edits")
    own_edits = (edits.c.reviewer == reviewer, edits.c.undoes.is_(None))
    newest_edit = select(func.max(edits.c.id)).where(*own_edits).scalar_subquery()
    is_undo = steps.c.undoes.in_(select(edits.c.id).where(*own_edits))
    return _last(connection, steps.c.id > newest_edit, is_undo, _counts())


def _last(connection: Connection, *conditions: ColumnElement[bool]) -> Step | None:
    row = connection.execute(select(steps).where(*conditions).order_by(steps.c.id.desc()).limit(1)).first()
    return Step(*row) if row else None


def replace_curations(connection: Connection, rows: list[dict[str, Any]], old_names: Sequence[str] | None) -> None:
    """Put these rows in place of all curations, or of those with these old names."""
    if old_names is None:
        connection.execute(delete(curations))
    elif old_names:
        gone = delete(curations).where(curations.c.old_name == bindparam("name"))
        connection.execute(gone, [{"name": name} for name in old_names])
    if rows:
        connection.execute(insert(curations), rows)


def replace_stop_concepts(connection: Connection, labels: list[str]) -> None:
    connection.execute(delete(stop_concepts))
    bulk.insert(connection, stop_concepts, {"label": labels})


def stopped(connection: Connection) -> list[str]:
    """The labels of the stop-concepts."""
    return sorted(connection.scalars(select(stop_concepts.c.label)), key=str.lower)


def replace_pruned_rules(connection: Connection, rules: list[tuple[str, str]]) -> None:
    """By part and key."""
    connection.execute(delete(pruned_rules))
    bulk.insert(connection, pruned_rules, {"part": [part for part, _ in rules], "rule_key": [key for _, key in rules]})


def is_pruned(part: str, rule_key: ColumnElement[str], wanted: bool) -> ColumnElement[bool]:
    """The condition that a rule was pruned or, if that is not wanted, that it was not."""
    keys = select(pruned_rules.c.rule_key).where(pruned_rules.c.part == part)
    return rule_key.in_(keys) if wanted else rule_key.not_in(keys)


def replace_weights(connection: Connection, defaults: dict[str, float], chosen: dict[str, float]) -> None:
    connection.execute(delete(weights))
    rows = [
        {"signal": name, "weight": chosen.get(name, usual), "default_weight": usual} for name, usual in defaults.items()
    ]
    connection.execute(insert(weights), rows)


def current_weights(connection: Connection, *, default: bool = False) -> dict[str, float]:
    return {row.signal: row.default_weight if default else row.weight for row in connection.execute(select(weights))}
