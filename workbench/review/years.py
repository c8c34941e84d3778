"""The years in which a name stood for its entity."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate

from workbench.store import names, usage
from workbench.store.database import Connection
from workbench.store.pairs import Pair

Span = tuple[str | None, str | None]
"""From one date to another. None leaves that end open."""

STRAY_SHARE = 0.02


@dataclass(frozen=True)
class Name:
    label: str
    spans: tuple[Span, ...]
    """When it was the entity's name. A name that returned has several."""

    @property
    def years(self) -> str:
        return ", ".join(map(span_text, self.spans))

    def __str__(self) -> str:
        return f"{self.label} ({self.years})" if self.years else self.label


def span_text(span: Span) -> str:
    since, until = span
    if since and until:
        return since if since == until else f"{since}–{until}"
    return f"from {since}" if since else f"until {until}" if until else ""


def dated_name(
    connection: Connection, index_id: int | None, label: str, own: Sequence[Pair], *, current: bool = False
) -> Name:
    """The name's years: between its pairs' hand-overs, as the analyst's dates bound them, or else its years of use."""
    arrivals = sorted(pair.handed_over or "" for pair in own if pair.new == label)
    leaving = [pair for pair in own if pair.old == label]
    departures = sorted((pair.valid_to or pair.handed_over or "", pair.valid_from or "") for pair in leaving)
    used = next((span for pair in own if all(span := _mined_use(pair, label))), None)
    if not used:
        used = _use(connection, index_id, label)
    spans: list[Span] = []
    ended = ""
    for until, since in departures:
        arrival = next((date for date in arrivals if ended <= date < (until or "~") and date), None)
        if until and spans and not (arrival or since):  # It has not returned: this is a second successor.
            spans[-1] = (spans[-1][0], until)
        elif until or since or not spans:
            start, end = since or arrival or used[0], until or (None if current else used[1])
            spans.append((None if start and end and start[: len(end)] > end else start, end))
        ended = until or ended
    returned = next((date for date in arrivals if date and date >= ended), None)
    if not leaving or (current and returned):
        spans.append((returned or used[0], None))
    return Name(label, tuple(spans))


def _mined_use(pair: Pair, label: str) -> Span:
    return (pair.old_from, pair.old_to) if pair.old == label else (pair.new_from, pair.new_to)


def _use(connection: Connection, index_id: int | None, label: str) -> Span:
    """The first and last period that mention the name, strays apart."""
    if index_id is None or not (named := names.find(connection, index_id, label)):
        return None, None
    points = [point for point in usage.curve(connection, index_id, named.id) if point.mentions]
    if not points:
        return None, None
    sums = list(accumulate(point.mentions for point in points))
    first, last = (sum(n < share * sums[-1] for n in sums) for share in (STRAY_SHARE, 1 - STRAY_SHARE))
    return points[first].starts, points[last].ends
