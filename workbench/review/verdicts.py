"""What an analyst can say of pairs. Each function takes one step, however many pairs it touches."""

from collections.abc import Mapping, Sequence
from typing import Any

from workbench.dates import first_day, last_day, typed_date
from workbench.errors import WorkbenchError
from workbench.review import journal, state
from workbench.review.state import PAIR
from workbench.store import names
from workbench.store.database import Database
from workbench.store.log import Entry
from workbench.store.pairs import KINDS, Pair, check_choice

LONGEST_NAME = 200
LONGEST_NOTE = 1000

_SAID = {"accepted": "Accepted", "rejected": "Rejected", "unsure": "Unsure of", "unreviewed": "Withdrew the verdict on"}
_DATES = ("handed_over", "valid_from", "valid_to")


def unlisted(old: str, new: str) -> Pair:
    """A pair that is neither proposed nor curated yet."""
    if old == new:
        raise WorkbenchError(f"Both names are “{old}”: forms of one concept are no pair.")
    if not (old and new) or max(len(old), len(new)) > LONGEST_NAME:
        raise WorkbenchError(f"A name has from 1 to {LONGEST_NAME} characters.")
    return Pair(0, old, new, "rename" if old[0].isupper() and new[0].isupper() else "wording")


def pair_entries(pair: Pair, status: str | None = None, *, settle: bool = False, **changes: Any) -> list[Entry]:
    """The entries for a verdict, for changes to attributes, or both. None or "" gives an attribute its default."""
    contents = _checked(pair, changes)
    if status is not None:
        check_choice("verdict", status, list(_SAID))
        contents["settled" if settle else "status"] = None if status == "unreviewed" else status
        # The verdict is on the pair as it was shown, so a later run cannot change its kind.
        contents.setdefault("kind", pair.kind)
    return [Entry(PAIR, pair.old, pair.new, attribute, content) for attribute, content in contents.items()]


def curate(
    database: Database,
    reviewer: str,
    pairs: Sequence[Pair],
    status: str | None = None,
    *,
    settle: bool = False,
    **changes: Any,
) -> str:
    """Give the pairs a verdict, change their attributes, or both. Settling sets other reviewers' verdicts aside."""
    entries = [entry for pair in pairs for entry in pair_entries(pair, status, settle=settle, **changes)]
    if not entries:
        raise WorkbenchError("There is nothing to change." if pairs else "No pair is selected.")
    which = f"{pairs[0].old} → {pairs[0].new}" if len(pairs) == 1 else f"{len(pairs):,} pairs"
    done = _SAID[status] if status else f"Set {', '.join(name.replace('_', ' ') for name in changes)} of"
    return journal.record(database, reviewer, f"{done} {which}{', settling it' * settle}", entries)


def supersede(database: Database, reviewer: str, wrong: Pair, right: Pair) -> str:
    """Accept one pair in place of another: the other way round, or with another counterpart. The note goes along."""
    entries = pair_entries(wrong, "rejected") + pair_entries(right, "accepted", note=right.note or wrong.note)
    summary = f"Accepted {right.old} → {right.new} in place of {wrong.old} → {wrong.new}"
    return journal.record(database, reviewer, summary, entries)


def move_past(database: Database, reviewer: str, pair: Pair, neighbour: Pair) -> str:
    """Exchange the places of two pairs in the order by score. Both keep theirs through later runs and weights."""
    upwards = (-neighbour.merit, neighbour.old, neighbour.new) < (-pair.merit, pair.old, pair.new)
    # Where they tie, the smallest of steps still puts one above the other.
    nudge = (1e-9 if upwards else -1e-9) * (pair.merit == neighbour.merit)
    entries = pair_entries(pair, hand_merit=neighbour.merit + nudge) + pair_entries(neighbour, hand_merit=pair.merit)
    summary = f"Moved {pair.old} → {pair.new} {'above' if upwards else 'below'} {neighbour.old} → {neighbour.new}"
    return journal.record(database, reviewer, summary, entries)


def by_reviewer(database: Database, old: str, new: str) -> dict[str, str]:
    """Each reviewer's standing verdict on the pair."""
    with database.read() as connection:
        return state.verdicts(state.pair_entries(connection, names.naming_index(connection), [old]).get((old, new), []))


def _checked(pair: Pair, changes: Mapping[str, Any]) -> dict[str, str | None]:
    contents: dict[str, str | None] = {}
    for name, value in changes.items():
        check_choice("attribute", name, list(state.ATTRIBUTES))
        content = (
            "" if value is None else str(int(value) if isinstance(value, bool) else value).replace("\0", "").strip()
        )
        contents[name] = (typed_date(content) if name in _DATES else content) if content else None
    check_choice("kind", contents.get("kind"), KINDS)
    check_choice("importance", contents.get("importance"), ("1", "2", "3"))
    check_choice("value for chains", contents.get("chains"), ("0", "1"))
    if len(note := contents.get("note") or "") > LONGEST_NOTE:
        raise WorkbenchError(f"The note has {len(note):,} characters; the limit is {LONGEST_NOTE:,}.")
    if merit := contents.get("hand_merit"):
        _check_number(merit)
    since, until = contents.get("valid_from", pair.valid_from), contents.get("valid_to", pair.valid_to)
    if since and until and first_day(since) > last_day(until):
        raise WorkbenchError(f"The pair would hold from {since} to {until}, which is earlier.")
    return contents


def _check_number(text: str) -> None:
    try:
        usable = abs(float(text)) < 1e6
    except ValueError:
        usable = False
    if not usable:
        raise WorkbenchError(f"“{text}” is no place in the order: that is a number.")
