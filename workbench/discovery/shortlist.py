"""From profiles to the pairs that are worth scoring in SQL."""

from collections.abc import Iterator
from concurrent.futures import Executor
from dataclasses import dataclass
from functools import partial

import numpy as np

from workbench.arrays import Floats, Ints, tally
from workbench.discovery.candidates import Candidates
from workbench.discovery.nomination import Nominator
from workbench.discovery.profiles import NAME, Arrays, Profiles
from workbench.discovery.signals import SIGNALS, rivalry
from workbench.discovery.timeline import Timeline
from workbench.discovery.weights import BIAS, default_weights
from workbench.parallel import in_order
from workbench.progress import Progress, silent, tracked

NOMINEES = 24
LOOKUP_NOMINEES = 400
LEAST_BREADTH = 10_000
BLOCK_CELLS = 6_000_000
TIMELINE_CELLS = 200_000

_Block = tuple[Ints, Ints, dict[str, Floats]]
"""Old concepts, new concepts, and the signals of those pairs."""


@dataclass(frozen=True)
class Measured:
    pairs: Candidates
    signals: dict[str, Floats]

    def merits(self, weights: dict[str, float]) -> Floats:
        terms = (weights[name] * values for name, values in self.signals.items())
        return np.asarray(sum(terms, np.float32(weights[BIAS])), np.float32)

    def best(self, weights: dict[str, float], most: int, *, for_rules: int = 0) -> "Measured":
        """That many, in descending order, with up to `for_rules` places kept for pairs that rules propose."""
        order = np.lexsort((self.pairs.new, self.pairs.old, -self.merits(weights)))
        reserved = np.zeros(len(order), bool)
        reserved[np.flatnonzero(self.signals["rule"][order])[:for_rules]] = True
        kept = order[reserved | (np.cumsum(~reserved) <= most - reserved.sum())]
        return Measured(self.pairs.only(kept), {name: values[kept] for name, values in self.signals.items()})

    def with_rivalry(self) -> "Measured":
        lead = rivalry.lead(self.pairs, rivalry.match(self.signals))
        return Measured(self.pairs, self.signals | {rivalry.SIGNAL.name: lead})


def measure(pairs: Candidates) -> Measured:
    """Every signal but rivalry."""
    signals = {name: s.measure(pairs).astype(np.float32) for name, s in SIGNALS.items() if s.measure}
    return Measured(pairs, signals)


def shortlist(arrays: Arrays, executor: Executor, *, most: int, progress: Progress = silent) -> Measured:
    """The best pairs of all, in descending order. Adds each concept's rivals to the arrays."""
    profiles = Profiles(arrays.__getitem__)
    progress("Finding candidates", 0, 0)
    nominators: list[Nominator] = []
    blocks = []
    for olds, news in _changing(profiles, max(most, LEAST_BREADTH)):
        size = BLOCK_CELLS // max(len(news), 5_000) + 1
        blocks += [(len(nominators), olds[start : start + size]) for start in range(0, len(olds), size)]
        nominators.append(Nominator(profiles, news))
    work = in_order(executor, partial(_measure_block, nominators), blocks)
    rules = profiles.rows("rules")
    by_rules = Candidates(profiles, np.repeat(np.arange(len(rules.starts) - 1), np.diff(rules.starts)), rules.columns)
    parts: list[_Block] = [(by_rules.old, by_rules.new, measure(by_rules).signals)]
    parts += tracked(work, "Finding candidates", len(blocks), progress)
    keys, first, _ = tally(np.concatenate([old << 32 | new for old, new, _ in parts]))
    pairs = Candidates(profiles, keys >> 32, keys & 0xFFFFFFFF)
    found = Measured(pairs, {name: np.concatenate([part[2][name] for part in parts])[first] for name in parts[0][2]})
    arrays |= rivalry.contenders(pairs, rivalry.match(found.signals))
    return found.with_rivalry().best(default_weights(), most, for_rules=most // 5)


def _measure_block(nominators: list[Nominator], block: tuple[int, Ints]) -> _Block:
    """The candidates of some old names and their signals, without the profiles that `Measured` would carry along."""
    nominate, olds = nominators[block[0]], block[1]
    pairs = Candidates(nominate.profiles, *nominate(olds, NOMINEES))
    return pairs.old, pairs.new, measure(pairs).signals


def counterparts(profiles: Profiles, concepts: Ints, *, earlier: bool = False) -> list[Measured]:
    """For each concept, shortlisted or not, its candidates for a later name or for an earlier one."""
    nominate = Nominator(profiles, np.flatnonzero(profiles.mentions), earlier=earlier)
    found = []
    for concept in concepts:
        own, other = nominate(np.array([concept]), LOOKUP_NOMINEES)
        found.append(measure(Candidates(profiles, *((other, own) if earlier else (own, other)))).with_rivalry())
    return found


def _changing(profiles: Profiles, breadth: int) -> Iterator[tuple[Ints, Ints]]:
    """For names, then for common words: those that fall most surely, and those that rise most surely."""
    is_name = profiles["categories"] == NAME
    for group in (is_name, ~is_name):
        concepts = np.flatnonzero(group & (profiles.mentions > 0))
        if not len(concepts):
            continue
        blocks = np.array_split(concepts, len(concepts) * len(profiles["period_sizes"]) // TIMELINE_CELLS + 1)
        moves = np.hstack([_falls_and_rises(Timeline.of(profiles, block)) for block in blocks])
        # A fall within one document is an episode, not a change of name.
        spread = np.minimum(profiles["documents"][concepts] / 4, 1)
        olds, news = (
            np.sort(concepts[np.argsort(-spread * sureness, kind="stable")[: int(share * breadth)]])
            for sureness, share in zip(moves, (0.6, 0.9), strict=True)
        )
        yield olds, news


def _falls_and_rises(timeline: Timeline) -> Floats:
    changes = [timeline.changes(reach) for reach in timeline.reaches[1:]]
    return np.asarray(np.array([(-change.min(axis=1), change.max(axis=1)) for change in changes]).sum(axis=0))
