"""The best later or earlier names for any concept."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from workbench.discovery.candidates import Candidates
from workbench.discovery.description import describe
from workbench.discovery.shortlist import Measured, counterparts, measure
from workbench.review.mined import Mined
from workbench.store import log, scoring, signals
from workbench.store.database import Connection


@dataclass(frozen=True)
class Counterpart:
    term: str
    rank: int
    counterpart: str
    score: float
    kind: str
    handed_over: str


def look_up(
    mined: Mined, concepts: Sequence[int], *, earlier: bool = False, limit: int = 10, default: bool = False
) -> list[list[Counterpart]]:
    """For each concept, its best counterparts, under the analyst's weights or the default ones."""
    side, other = ("new", "old") if earlier else ("old", "new")
    found = []
    candidates = counterparts(mined.profiles, np.array(concepts), earlier=earlier)
    with mined.database.read() as connection:
        weights = log.current_weights(connection, default=default)
        stopped = set() if default else set(log.stopped(connection))
        for concept, measured in zip(concepts, candidates, strict=True):
            label = mined.profiles.labels[concept]
            stored = signals.with_names(connection, mined.run_id, **{side: label, other: None}, default=default)
            fresh = _scored(connection, mined, measured.best(weights, limit + len(stopped)), default)
            rows = {row[f"{other}_name"]: row for row in (*fresh, *stored)}
            best = sorted(rows.keys() - stopped, key=lambda name: (-rows[name]["score"], name))[:limit]
            found.append(
                [
                    Counterpart(label, rank, name, rows[name]["score"], rows[name]["kind"], rows[name]["handed_over"])
                    for rank, name in enumerate(best, 1)
                ]
            )
    return found


def scored_pair(connection: Connection, mined: Mined, old: int, new: int) -> dict[str, Any]:
    """The score, signals and description of one pair: as stored, or as they would be had it been proposed."""
    labels = mined.profiles.labels
    if stored := signals.with_names(connection, mined.run_id, old=labels[old], new=labels[new]):
        return stored[0]
    measured = measure(Candidates(mined.profiles, np.array([old]), np.array([new]))).with_rivalry()
    return _scored(connection, mined, measured, default=False)[0]


def _scored(connection: Connection, mined: Mined, measured: Measured, default: bool) -> list[dict[str, Any]]:
    old, new = measured.pairs.old, measured.pairs.new
    rows = scoring.score_afresh(connection, mined.profiles, mined.index_id, old, new, measured.signals, default=default)
    described = describe(measured)
    return [row | {name: column[at] for name, column in described.items()} for at, row in enumerate(rows)]
