"""The other names that a name in a query stands for."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from workbench.review.chains import joins
from workbench.review.years import Span
from workbench.store.pairs import Pair

WEIGHTS = {1: 1.0, 2: 0.8, 3: 0.6}
"""What a mention counts for, by the importance of the pair that leads to it."""


@dataclass(frozen=True)
class Reached:
    weight: float = 1.0
    only: tuple[Span, ...] = ()
    """The analyst's dates, outside which the name means something else."""


def synonyms(typed: str, touching: Mapping[str, Sequence[Pair]]) -> dict[str, Reached]:
    """The name and, nearest first, those that same-thing pairs lead to. A chain weighs what its weakest pair does.

    A pair that does not chain leads from the typed name to its other name, and no further.
    """
    found, level = {typed: Reached()}, [typed]
    while level:
        links: dict[str, list[tuple[Pair, float]]] = {}
        for name in level:
            for pair in filter(joins, touching[name]):
                if (other := _other(pair, name)) not in found:
                    links.setdefault(other, []).append((pair, found[name].weight))
        found |= {name: _reached(name, own) for name, own in links.items()}
        level = list(links)
    for pair in touching[typed]:
        other = _other(pair, typed)
        found.setdefault(other, _reached(other, [(pair, 1.0)]))
    return found


def _other(pair: Pair, name: str) -> str:
    return pair.new if pair.old == name else pair.old


def _reached(name: str, links: Sequence[tuple[Pair, float]]) -> Reached:
    spans = [(pair.valid_from, pair.valid_to) if pair.old == name else (None, None) for pair, _ in links]
    weight = max(min(before, WEIGHTS[pair.importance]) for pair, before in links)
    return Reached(weight, () if (None, None) in spans else tuple(dict.fromkeys(spans)))
