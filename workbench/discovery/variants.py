"""One row for each change: "Government of A" to "Government of B" only repeats A to B."""

from collections import defaultdict
from functools import cache

from workbench.arrays import Floats
from workbench.discovery.candidates import Candidates
from workbench.discovery.profiles import NAME
from workbench.discovery.signals.abbreviation import abbreviates
from workbench.discovery.wording import main_words

RETURN = 0.45
"""The hand-over that both directions need before a name counts as having gone and come back."""


def variants(pairs: Candidates, handovers: Floats) -> list[int | None]:
    """For pairs in descending order, the place of the pair that each one repeats, if it repeats one."""
    profiles, labels = pairs.profiles, pairs.profiles.labels
    nested, linked = profiles.rows("nested"), profiles.rows("linked")
    outers = {concept: set(nested.row(concept)) for concept in pairs.concepts.tolist()}
    inners = defaultdict(set)
    for inner, around in outers.items():
        for outer in around:
            inners[outer].add(inner)

    @cache
    def aliases(concept: int) -> set[int]:
        """Itself, and its abbreviations or full names, as sentences give them."""
        return {concept, *(other for other in linked.row(concept) if abbreviates(profiles, concept, other))}

    def wrapping(outer: int, inner: int) -> set[str]:
        return set(main_words(labels[outer])) - set(main_words(labels[inner]))

    places = {pair: at for at, pair in enumerate(zip(pairs.old.tolist(), pairs.new.tolist(), strict=True))}
    heads: list[int | None] = [None] * len(places)

    def head(at: int) -> int:
        while (repeated := heads[at]) is not None:
            at = repeated
        return at

    for (old, new), at in places.items():
        same = [(one, other) for one in aliases(old) for other in aliases(new)]
        # Words wrapped around one name, or the same words around both.
        same += [(one, new) for one in inners[old] - {new}] + [(old, other) for other in inners[new] - {old}]
        same += [
            (one, other) for one in inners[old] for other in inners[new] if wrapping(old, one) == wrapping(new, other)
        ]
        back = places.get((new, old), at)
        if profiles["categories"][old] != NAME or min(handovers[at], handovers[back]) < RETURN:
            same.append((new, old))
        for place in sorted(places[pair] for pair in same if pair in places):
            better, worse = sorted((place, at))
            # A pair joins a group once, so that a chain of resemblances cannot merge different changes.
            if better != worse and heads[worse] is None:
                heads[worse] = better
    return [None if repeated is None else head(repeated) for repeated in heads]
