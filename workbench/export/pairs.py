"""The curated table of pairs, which the CSV, XLSX, JSON Lines and database exports share."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from workbench.export.rows import Rows
from workbench.review import chains
from workbench.store import names, particulars, runs, usage
from workbench.store.database import Connection
from workbench.store.pairs import Pair, View
from workbench.store.postings import Postings

COLUMNS: dict[str, type] = {
    "rank": int,
    **dict.fromkeys(["old", "new", "kind", "status", "entity", "handed_over", "valid_from", "valid_to"], str),
    "chains": bool,
    **dict.fromkeys(["importance", "hand_rank"], int),
    **dict.fromkeys(["score", "merit"], float),
    **dict.fromkeys(["reviewer", "note", "old_from", "old_to", "new_from", "new_to"], str),
    **dict.fromkeys(["old_forms", "new_forms"], list),
    **dict.fromkeys(["quote", "quote_document", "quote_date"], str),
    "signals": dict,
}

QUOTE_WIDTH = 240
_BATCH = 200

_Span = tuple[int, int, int]
"""A passage's id, a token's place in it, and a number of tokens."""


def exported(connection: Connection, view: View) -> tuple[list[Pair], list[str]]:
    """The view's pairs, without the disputed ones unless it asks for just those, and a note on what that leaves out."""
    listed = chains.listed(connection, view)
    kept = [pair for pair in listed if pair.status != "disputed" or view.status == "disputed"]
    if view == View(status="accepted"):
        disputed = len(chains.listed(connection, View(status="disputed")))
    else:
        disputed = len(listed) - len(kept)
    notes = [f"Left out as disputed: {disputed:,}. `sitac pairs --status disputed` lists them."] * bool(disputed)
    if view == View(status="accepted") and not kept:
        notes.append("No pair is accepted yet. Pass --status all to export every pair.")
    return kept, notes


def pair_table(connection: Connection, pairs: Sequence[Pair]) -> Rows:
    return Rows(list(COLUMNS), ([row[name] for name in COLUMNS] for row in _described(connection, pairs)))


def _described(connection: Connection, pairs: Sequence[Pair]) -> Iterator[dict[str, Any]]:
    index_id, run = names.naming_index(connection), runs.current(connection, "pairs")
    entity_ids = {(pair.old, pair.new): entity.id for entity in chains.entities(connection) for pair in entity.pairs}
    for start in range(0, len(pairs), _BATCH):
        batch = pairs[start : start + _BATCH]
        labels = {name for pair in batch for name in (pair.old, pair.new)}
        forms = particulars.forms_by_label(connection, index_id, labels)
        mentions = particulars.mentions_by_label(connection, index_id, labels)
        signals = particulars.signals_by_pair(connection, run.id if run else None, [(p.old, p.new) for p in batch])
        spans = [_telling(mentions.get(pair.old), mentions.get(pair.new)) for pair in batch]
        for pair, line in zip(batch, _quotes(connection, spans), strict=True):
            yield vars(pair) | {
                "entity": entity_ids.get((pair.old, pair.new)),
                "old_forms": forms[pair.old],
                "new_forms": forms[pair.new],
                "quote": line and "".join(line.excerpt(QUOTE_WIDTH)),
                "quote_document": line and line.document,
                "quote_date": line and line.date,
                "signals": signals.get((pair.old, pair.new)),
            }


def _quotes(connection: Connection, spans: Sequence[_Span | None]) -> list[usage.Line | None]:
    """The line of each span, or None where there is no span or its passage has left the archive."""
    lines = usage.lines(connection, list(filter(None, spans)))
    present, each = {line.passage_id for line in lines}, iter(lines)
    return [next(each) if span and span[0] in present else None for span in spans]


def _telling(old: Postings | None, new: Postings | None) -> _Span | None:
    """The mention to quote: the old name where the new one is nearest, or else the middle one of either."""
    quoted = old or new
    if quoted is None:
        return None
    at = len(quoted.passage_ids) // 2
    if old and new:
        _, in_old, in_new = np.intersect1d(old.passage_ids, new.passage_ids, return_indices=True)
        if len(in_old):
            at = in_old[np.argmin(np.abs(old.offsets[in_old].astype(int) - new.offsets[in_new]))]
    return int(quoted.passage_ids[at]), int(quoted.offsets[at]), int(quoted.lengths[at])
