"""All that an analyst needs for a verdict on one pair."""

from dataclasses import dataclass, field

import numpy as np

from workbench.discovery.signals import SIGNALS
from workbench.review.lookup import scored_pair
from workbench.review.mined import Mined
from workbench.store import log, names, usage
from workbench.store.database import Connection
from workbench.store.tables.pairs import SIGNAL_NAMES
from workbench.store.usage import Line, Point


@dataclass(frozen=True)
class Use:
    """How one name is used. A name that the archive lacks has nothing but its label."""

    label: str
    forms: list[str] = field(default_factory=list)
    curve: list[Point] = field(default_factory=list)
    users: list[tuple[str, int]] = field(default_factory=list)
    """Its main sources, with their mentions."""
    longer_names: list[tuple[str, int]] = field(default_factory=list)
    """The concepts that its mentions most often lie within."""
    lines: list[Line] = field(default_factory=list)

    @property
    def mentions(self) -> int:
        return sum(point.mentions for point in self.curve)


@dataclass(frozen=True)
class Finding:
    """What one signal says."""

    signal: str
    title: str
    value: float
    effect: float
    """On the weighted sum, against the run's average pair."""
    text: str
    line: Line | None


@dataclass(frozen=True)
class Evidence:
    old: Use
    new: Use
    score: float | None = None
    handed_over: str | None = None
    findings: list[Finding] = field(default_factory=list)
    """The most favourable first."""


def evidence(mined: Mined, old: str, new: str, *, lines: int = 3, signals: bool = True) -> Evidence:
    """For the pair with these labels, proposed or not, with that many lines for each name."""
    with mined.database.read() as connection:
        found = [names.find(connection, mined.index_id, label) for label in (old, new)]
        # The old name's later lines and the new name's earlier ones lie nearest to the change.
        uses = [
            _use(connection, mined, named, np.linspace(*reach, lines)) if named else Use(label)
            for label, named, reach in zip((old, new), found, ((0.2, 0.9), (0.1, 0.8)), strict=True)
        ]
        ids = [named.id for named in found if named and mined.profiles.mentions[named.id]]
        if len(set(ids)) < 2 or not signals:
            return Evidence(uses[0], uses[1])
        row, weights = scored_pair(connection, mined, *ids), log.current_weights(connection)
        findings = []
        for name, typical in zip(SIGNAL_NAMES, mined.profiles["typical_signals"].tolist(), strict=True):
            reason = SIGNALS[name].explain(mined.profiles, *ids)
            line = next(iter(usage.lines(connection, [reason.span])), None) if reason.span else None
            effect = weights[name] * (row[name] - typical)
            findings.append(Finding(name, SIGNALS[name].title, row[name], effect, reason.text, line))
    findings.sort(key=lambda finding: -finding.effect)
    return Evidence(uses[0], uses[1], row["score"], row["handed_over"], findings)


def _use(connection: Connection, mined: Mined, named: names.Named, quantiles: np.ndarray) -> Use:
    profiles = mined.profiles
    mentions = usage.mentions(connection, mined.index_id, named.id)
    chosen = np.unique((quantiles * (profiles.mentions[named.id] or len(mentions.offsets))).astype(int))
    spans = np.column_stack([mentions.passage_ids[chosen], mentions.offsets[chosen], mentions.lengths[chosen]])

    def main(rows: str, labels: list[str]) -> list[tuple[str, int]]:
        counts = profiles.rows(rows).row(named.id)
        return [(labels[at], counts[at]) for at in sorted(counts, key=lambda at: -counts[at])[:3]]

    return Use(
        label=named.label,
        forms=names.forms_of(connection, mined.index_id, named.label),
        curve=usage.curve(connection, mined.index_id, named.id),
        users=main("users", profiles.strings("sources")),
        longer_names=main("nested", profiles.labels),
        lines=usage.lines(connection, [tuple(span) for span in spans.tolist()]),
    )
