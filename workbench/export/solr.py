"""Synonyms in Solr's format, which Elasticsearch and OpenSearch also read."""

import re
from collections.abc import Mapping, Sequence
from typing import IO

from workbench.language.folding import fold
from workbench.review.chains import by_name, groups, joins
from workbench.store.pairs import SAME_THING, Pair
from workbench.terminal import printable


def write_solr(file: IO[str], pairs: Sequence[Pair], forms: Mapping[str, Sequence[str]]) -> tuple[int, list[str]]:
    """Write a line of equivalent names for each chain. Return the number of pairs in them, and notes on the rest.

    A mapping, `a => b`, would drop `a` from the query. Lucene does not follow chains from line to line, so they are
    resolved here, and a pair that must not chain can have a line of its own.
    """
    left_out: dict[str, list[Pair]] = {}
    kept = []
    for pair in pairs:
        if reason := _obstacle(pair):
            left_out.setdefault(reason, []).append(pair)
        else:
            kept.append(pair)
    notes = [
        f"Left out, as {reason}: {', '.join(f'{pair.old} → {pair.new}' for pair in own[:5])}"
        + (f" and {len(own) - 5:,} more." if len(own) > 5 else ".")
        for reason, own in left_out.items()
    ]
    lines = set()
    for group in [*groups(list(filter(joins, kept))), *([pair] for pair in kept if not joins(pair))]:
        written = {form.lower(): form for label in by_name(group) for form in (*reversed(forms[label]), label)}
        lines.add(", ".join(_escaped(written[key]) for key in sorted(written)))
    file.writelines(f"{line}\n" for line in [*(f"# {printable(note)}" for note in notes), *sorted(lines)])
    return len(kept), notes


def _obstacle(pair: Pair) -> str | None:
    if pair.kind not in SAME_THING:
        return "the names are not of one thing"
    if pair.valid_from or pair.valid_to:
        return "this format has no dates"
    # One such name makes Lucene refuse the whole file.
    return None if fold(pair.old) and fold(pair.new) else "a name has no letter or digit"


def _escaped(name: str) -> str:
    return re.sub(r"[\\,]|=(?=>)|^#", r"\\\g<0>", printable(name).strip())
