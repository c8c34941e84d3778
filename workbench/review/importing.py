"""Importing verdicts: first a plan of what would change, then one step that changes it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any

from workbench.errors import WorkbenchError
from workbench.review import chains, claims, journal, state, verdicts
from workbench.review.claims import Claim, Record
from workbench.store import log, names
from workbench.store.database import Connection, Database
from workbench.store.log import Entry, Step
from workbench.store.pairs import Pair, View, check_choice


@dataclass(frozen=True)
class Change:
    subject: str
    old: str
    new: str | None
    was: str | None
    becomes: str | None
    """A pair's status, which is `disputed` if another reviewer here has said otherwise."""
    details: str = ""


@dataclass(frozen=True)
class Plan:
    file: str
    changes: list[Change]
    unchanged: int
    notes: list[str]
    entries: list[Entry]


def plan(
    database: Database,
    reviewer: str,
    file: str,
    records: Sequence[Record],
    notes: Sequence[str],
    *,
    status: str,
    settle: bool,
) -> Plan:
    """What the records would change. Where they give no verdict in a column, each pair gets this status."""
    check_choice("verdict", status, ("accepted", "rejected", "unsure"))
    if not records:
        raise WorkbenchError(f"{file} lists no pairs. Put an old and a new name on each row, with a comma between.")
    if len({"step" in record.cells and "old" not in record.cells for record in records}) > 1:
        raise WorkbenchError(f"{file} mixes rows of a log with pairs. Import each from a file of its own.")
    is_table = "old" in records[0].cells
    claimed, others = (claims.from_table(file, records, status), []) if is_table else claims.from_log(file, records)
    with database.read() as connection:
        planner = _Planner(connection, Step(0, reviewer, datetime.min, "", None), settle)
        for claim in claimed:
            with claims.at_row(file, claim.number):
                planner.add(claim)
        planner.add_others(others)
        remarks = [*notes, chains.warning(connection, planner.judged, None)]
    if absent := sorted(planner.absent):
        more = f" and {len(absent) - 5:,} more" if len(absent) > 5 else ""
        remarks.append(f"Kept as written, being no concepts of this archive: {', '.join(absent[:5])}{more}.")
    unchanged = len(planner.seen) + len(others) - len(planner.changes)
    return Plan(file, planner.changes, unchanged, [remark for remark in remarks if remark], planner.entries)


def apply(database: Database, reviewer: str, planned: Plan) -> str:
    if not planned.entries:
        return f"{planned.file} changes nothing."
    size = len(planned.changes)
    summary = f"Imported {size:,} change{'s' * (size != 1)} from {planned.file.rpartition('/')[2]}"
    return journal.record(database, reviewer, summary, planned.entries)


class _Planner:
    def __init__(self, connection: Connection, step: Step, settle: bool) -> None:
        self.connection, self.step, self.settle = connection, step, settle
        self.index_id = names.naming_index(connection)
        self.listed = {(pair.old, pair.new): pair for pair in chains.listed(connection, View(variants=True))}
        self.said = state.pair_entries(connection, self.index_id, None)
        self.seen: dict[tuple[str, str], Claim] = {}
        self.absent: set[str] = set()
        self.changes: list[Change] = []
        self.entries: list[Entry] = []
        self.judged: list[Pair] = []

    def add(self, claim: Claim) -> None:
        pair = self._pair(claim)
        earlier = self.seen.setdefault((pair.old, pair.new), claim)
        if earlier is not claim:
            if (earlier.status, earlier.attributes) == (claim.status, claim.attributes):
                return
            raise WorkbenchError(f"Row {earlier.number} says otherwise of {pair.old} → {pair.new}. Keep one of them.")
        said = self.said.get((pair.old, pair.new), [])
        given = verdicts.pair_entries(replace(pair, valid_from=None, valid_to=None), settle=False, **claim.attributes)
        changed = {e.attribute: e.content for e in given if _loosely(e.content) != _loosely(_shown(pair, e.attribute))}
        is_own = state.verdicts(said).get(self.step.reviewer) == claim.status and not self.settle
        status = None if claim.status == pair.status or is_own else claim.status
        if not (status or changed):
            return
        # No reviewer can say "disputed", but a dispute elsewhere stays one here until it is decided.
        entries = verdicts.pair_entries(pair, status and "unsure", settle=self.settle, **changed)
        entries = [replace(e, content=status) if e.attribute in ("status", "settled") else e for e in entries]
        if status and claim.credit not in ("", self.step.reviewer):
            entries.append(Entry(state.PAIR, pair.old, pair.new, "credit", claim.credit[: verdicts.LONGEST_NOTE]))
        after = state.curation(pair.old, pair.new, [*said, *((self.step, entry) for entry in entries)])
        details = ", ".join(f"{name} {content or 'cleared'}" for name, content in changed.items())
        self.changes.append(Change(state.PAIR, pair.old, pair.new, pair.status, after["status"], details))
        self.entries += entries
        self.judged.append(
            replace(pair, status=after["status"], kind=after["kind"] or pair.kind, chains=after["chains"])
        )

    def add_others(self, entries: Sequence[Entry]) -> None:
        live = (entry for subject in claims.OTHER_SUBJECTS for _, entry in log.live_entries(self.connection, subject))
        now = {(entry.subject, entry.name, entry.other_name): entry.content for entry in live}
        for entry in entries:
            was = now.get((entry.subject, entry.name, entry.other_name))
            if was != entry.content and not (
                was and entry.subject == state.WEIGHT and repr(float(was)) == entry.content
            ):
                self.changes.append(
                    Change(entry.subject, entry.name, entry.other_name, was, entry.content, entry.attribute)
                )
                self.entries.append(entry)

    def _pair(self, claim: Claim) -> Pair:
        written = (claim.old, claim.new)
        if "\0" in claim.old + claim.new:
            raise WorkbenchError("A name holds a null character. Type it again.")
        if written in self.listed:
            return self.listed[written]
        old, new = (self._label(name, noted=claim.status is not None) for name in written)
        # Two names that are one concept here were a pair there, and the verdict is kept.
        return self.listed.get((old, new)) or verdicts.unlisted(*(written if old == new else (old, new)))

    def _label(self, name: str, *, noted: bool) -> str:
        if self.index_id is None or not name.strip():
            return name
        if found := names.find(self.connection, self.index_id, name):
            return found.label
        if noted:
            self.absent.add(name)
        return name


def _shown(pair: Pair, attribute: str) -> Any:
    if attribute == "hand_merit":
        return pair.merit if pair.hand_rank else None
    return (None if pair.chains else 0) if attribute == "chains" else getattr(pair, attribute)


def _loosely(value: Any) -> str:
    """A sheet's reader evens out spaces, and a spreadsheet keeps 15 digits: neither is an edit."""
    text = "" if value is None else " ".join(str(value).split())
    whole, point, decimals = text.partition(".")
    return f"{float(text):.13g}" if whole.removeprefix("-").isdecimal() and point and decimals.isdecimal() else text
