"""Entities: the names that accepted same-thing pairs join, directly or through one another."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from hashlib import sha256

from workbench.language.folding import finding_key
from workbench.review import state
from workbench.review.years import Name, dated_name
from workbench.store import log, names, pairs, runs
from workbench.store.database import Connection
from workbench.store.log import Entry, Step
from workbench.store.pairs import SAME_THING, Pair, View


@dataclass(frozen=True)
class Entity:
    id: str
    current: Name
    former: tuple[Name, ...]
    """The earliest first."""
    pairs: tuple[Pair, ...]
    """The first is the one that the id comes from."""

    @property
    def names(self) -> tuple[Name, ...]:
        return (self.current, *self.former)


def joins(pair: Pair) -> bool:
    """Whether the pair, once accepted, makes one entity of its names."""
    return pair.chains and pair.kind in SAME_THING


def listed(connection: Connection, view: View) -> list[Pair]:
    run = runs.current(connection, "pairs")
    return pairs.page(connection, run.id if run else None, view)


def accepted(connection: Connection) -> list[Pair]:
    return listed(connection, View(status="accepted"))


def by_name(links: Iterable[Pair]) -> dict[str, list[Pair]]:
    """The pairs that each name is in."""
    touching = defaultdict(list)
    for pair in links:
        touching[pair.old].append(pair)
        touching[pair.new].append(pair)
    return dict(touching)


def reach(start: str, onward: Callable[[str], Iterable[str]]) -> dict[str, str]:
    """Breadth first, every name that the start leads to, with the name before it on a shortest way there."""
    before, queue = {start: start}, [start]
    for name in queue:
        for following in onward(name):
            if following not in before:
                before[following] = name
                queue.append(following)
    return before


def groups(links: Sequence[Pair]) -> list[list[Pair]]:
    """The pairs of each connected set of names. Groups and their pairs keep the given order."""
    touching = by_name(links)
    root: dict[str, str] = {}
    found = defaultdict(list)
    for pair in links:
        if pair.old not in root:
            root |= dict.fromkeys(reach(pair.old, partial(_neighbours, touching)), pair.old)
        found[root[pair.old]].append(pair)
    return list(found.values())


def founding_id(*labels: str) -> str:
    """The id that these names give an entity, whatever their order, case, accents or number."""
    return exact_id(*sorted(map(finding_key, labels)))


def exact_id(*texts: str) -> str:
    return "E" + sha256("\n".join(texts).encode()).hexdigest()[:12]


def first_accepted(
    said: Sequence[tuple[Step, Entry]], labels_of: Callable[[set[str]], dict[str, str]]
) -> dict[frozenset[str], tuple[int, str, str]]:
    """By a pair's labels, either way round: its first acceptance's place among all, and the names that it used."""
    logged = [
        (entry.name, entry.other_name or "")
        for _, entry in said
        if entry.attribute in ("status", "settled") and entry.content == "accepted"
    ]
    label = labels_of({name for both in logged for name in both})
    return {frozenset((label[old], label[new])): (at, old, new) for at, (old, new) in reversed(list(enumerate(logged)))}


def entities(connection: Connection, links: Sequence[Pair] | None = None) -> list[Entity]:
    """The entities that the accepted pairs make, or that these would, by their current names.

    An entity's id comes from its oldest pair, by the names under which the log first accepted it. So the id needs no
    storing, outlives runs and relabelling, returns with an undo, and is the older one's when two entities merge.
    """
    index_id = names.naming_index(connection)
    first = first_accepted(log.live_entries(connection, state.PAIR), partial(names.labels_of, connection, index_id))

    def age(pair: Pair) -> tuple[float, str, str]:
        return first.get(frozenset((pair.old, pair.new)), (math.inf, pair.old, pair.new))

    joining = sorted(filter(joins, accepted(connection) if links is None else links), key=age)
    found: dict[str, Entity] = {}
    for group in groups(joining):
        founders = age(group[0])[1:]
        # Turkey and turkey may each found an entity.
        entity_id = exact_id(*founders, "") if founding_id(*founders) in found else founding_id(*founders)
        current = _current(group)
        dated = {
            label: dated_name(connection, index_id, label, own, current=label == current)
            for label, own in by_name(group).items()
        }
        last = dated.pop(current)
        former = sorted(dated.values(), key=lambda name: (name.spans[0][1] or "~", name.spans[0][0] or "", name.label))
        found[entity_id] = Entity(entity_id, last, tuple(former), tuple(group))
    return sorted(found.values(), key=lambda entity: (entity.current.label.casefold(), entity.id))


def warning(connection: Connection, judged: Sequence[Pair], status: str | None) -> str | None:
    """What to tell a reviewer if, with this verdict, two names whose pair is rejected would be one entity."""
    after = {
        (pair.old, pair.new): pair for pair in (*accepted(connection), *listed(connection, View(status="rejected")))
    }
    touched = {(pair.old, pair.new): replace(pair, status=status or pair.status) for pair in judged}
    after |= touched
    links = [pair for pair in after.values() if pair.status == "accepted" and joins(pair)]
    with_them, without = (_roots(chosen) for chosen in (links, [p for p in links if (p.old, p.new) not in touched]))
    clashes = [
        (old, new)
        for (old, new), pair in after.items()
        if pair.status == "rejected"
        and with_them.get(old, old) == with_them.get(new, new)
        and ((old, new) in touched or without.get(old, old) != without.get(new, new))
        # That is how turning a pair round is logged.
        and not ((new, old) in after and after[new, old].status == "accepted")
    ]
    if not clashes:
        return None
    old, new = clashes[0]
    before, way = reach(new, partial(_neighbours, by_name(links))), [old]
    while way[-1] != new:
        way.append(before[way[-1]])
    more = f", like {len(clashes) - 1:,} more" if len(clashes) > 1 else ""
    return (
        f"{old} → {new} is rejected{more}, yet accepted pairs make the two one entity: {' = '.join(way)}. "
        "Reject one of those pairs, or mark it “do not chain”."
    )


def _neighbours(touching: dict[str, list[Pair]], name: str) -> list[str]:
    return [pair.new if pair.old == name else pair.old for pair in touching[name]]


def _roots(links: Sequence[Pair]) -> dict[str, str]:
    return {name: group[0].old for group in groups(links) for name in by_name(group)}


def _current(group: Sequence[Pair]) -> str:
    """The name that arrived last, among those that never gave way or that came back."""
    touching = by_name(group)

    def successors(name: str) -> list[str]:
        return [pair.new for pair in touching[name] if pair.old == name]

    def stands(arrival: Pair) -> bool:
        left = [pair.handed_over or "" for pair in touching[arrival.new] if pair.old == arrival.new]
        return not left or (max(left) <= (arrival.handed_over or "~") and arrival.old in reach(arrival.new, successors))

    def claim(arrival: Pair) -> tuple[bool, str, bool, bool, str]:
        # A full name beats an abbreviation. Where no date tells, a cycle ends with the name that it began with.
        name = arrival.new
        return not name.isupper(), arrival.handed_over or "", not successors(name), name == group[0].old, name

    ranked = sorted(group, key=claim, reverse=True)
    return next(filter(stands, ranked), ranked[0]).new
