"""Weights: set by hand, learned from verdicts, or reset. Each change is a step in the log, and can be undone."""

from typing import Any

import numpy as np

from workbench.arrays import Bools, Floats
from workbench.discovery.weights import BIAS, default_weights
from workbench.errors import WorkbenchError
from workbench.review import journal
from workbench.review.state import WEIGHT
from workbench.store import log
from workbench.store.database import Database
from workbench.store.log import Entry
from workbench.store.pairs import check_choice
from workbench.store.signals import judged_pairs
from workbench.store.tables.pairs import SIGNAL_NAMES

LARGEST_WEIGHT = 25.0
"""Keeps the weighted sum within what `exp` can take on any database. The bias may be twice as large."""
TRUST_IN_DEFAULTS = 0.3


def refit(signals: Floats, accepted: Bools, defaults: Floats) -> Floats:
    """Logistic regression with a normal prior centred on the defaults (the bias first), by damped Newton steps."""
    # Centred, so that pulling one weight towards its default does not drag the bias along.
    centre = signals.mean(axis=0)
    rows = np.column_stack([np.ones(len(signals)), signals - centre])
    prior = np.concatenate([[defaults[0] + defaults[1:] @ centre], defaults[1:]])
    weights = prior.copy()
    for _ in range(200):
        scores = 1 / (1 + np.exp(-rows @ weights))
        slope = rows.T @ (scores - accepted) + TRUST_IN_DEFAULTS * (weights - prior)
        curvature = (rows.T * (scores * (1 - scores))) @ rows + TRUST_IN_DEFAULTS * np.eye(len(prior))
        step = np.linalg.solve(curvature, slope)
        weights -= step / max(np.abs(rows @ step).max(), 1)
        if np.abs(step).max() < 1e-6:
            break
    return np.concatenate([[weights[0] - weights[1:] @ centre], weights[1:]])


def learn(database: Database, reviewer: str, run_id: int) -> str:
    """Refit all weights to the accepted and rejected pairs of the run."""
    with database.read() as connection:
        judged = judged_pairs(connection, run_id)
    accepted = np.array([verdict for verdict, _ in judged], bool)
    if accepted.all() or not accepted.any():
        raise WorkbenchError("Learning needs at least one accepted and one rejected pair among those proposed.")
    names = (BIAS, *SIGNAL_NAMES)
    defaults = np.array([default_weights()[name] for name in names])
    limits = np.array([_limit(name) for name in names])
    learned = np.clip(refit(np.array([signals for _, signals in judged]), accepted, defaults), -limits, limits)
    entries = [Entry(WEIGHT, name, None, "weight", f"{value:.4f}") for name, value in zip(names, learned, strict=True)]
    summary = f"Learned weights from {accepted.sum():,} accepted and {(~accepted).sum():,} rejected pairs"
    return journal.record(database, reviewer, summary, entries)


def set_weight(database: Database, reviewer: str, signal: str, weight: float) -> str:
    check_choice("signal", signal, list(default_weights()))
    if not abs(weight) <= _limit(signal):
        raise WorkbenchError(f"The weight of {signal} must lie between -{_limit(signal):g} and {_limit(signal):g}.")
    entry = Entry(WEIGHT, signal, None, "weight", repr(float(weight)))
    return journal.record(database, reviewer, f"Set the weight of {signal} to {weight:g}", [entry])


def reset(database: Database, reviewer: str) -> str:
    entries = [Entry(WEIGHT, name, None, "weight", None) for name in default_weights()]
    return journal.record(database, reviewer, "Reset the weights", entries)


def listing(database: Database) -> list[dict[str, Any]]:
    from workbench.discovery.signals import SIGNALS

    with database.read() as connection:
        chosen, defaults = (
            log.current_weights(connection),
            default_weights() | log.current_weights(connection, default=True),
        )
    meanings = {BIAS: "Added to every pair's sum"} | {name: signal.meaning for name, signal in SIGNALS.items()}
    return [
        {"signal": name, "weight": chosen.get(name, usual), "default": usual, "meaning": meanings[name]}
        for name, usual in defaults.items()
    ]


def _limit(signal: str) -> float:
    return LARGEST_WEIGHT * (2 if signal == BIAS else 1)
