"""What an imported file says of pairs, whether it is a table of them or a log."""

import math
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import datetime

from workbench.archive.options import Options
from workbench.archive.written_dates import MONTH_NAME, read_dates
from workbench.discovery.weights import default_weights
from workbench.errors import WorkbenchError
from workbench.review import chains, state
from workbench.review.learning import LARGEST_WEIGHT
from workbench.review.verdicts import LONGEST_NAME, LONGEST_NOTE
from workbench.store.log import Entry, Step
from workbench.store.pairs import STATUSES, check_choice

OTHER_SUBJECTS = (state.CONCEPT, state.RULE, state.WEIGHT, state.GLOSSARY)

_TRUTHS = {
    **dict.fromkeys("true yes y 1 wahr vrai verdadero verdadeiro vero waar".split(), True),
    **dict.fromkeys("false no n 0 falsch faux falso onwaar".split(), False),
}
"""A spreadsheet writes them in its own language."""
_DAY_AND_MONTH = re.compile(r"(\d\d?)([./-])(\d\d?)\2(\d{4})(?: 0?0:00(?::00)?)?")
_VERDICTS = {"accept": "accepted", "yes": "accepted", "reject": "rejected", "no": "rejected"}
_DESCRIBING = ("kind", "importance", "handed_over")
"""What a run says of every pair. An empty cell leaves these alone, and clears the others."""


@dataclass(frozen=True)
class Record:
    number: int
    cells: dict[str, str]


@dataclass(frozen=True)
class Claim:
    number: int
    """Of its row."""
    old: str
    new: str
    status: str | None
    attributes: dict[str, str | None] = field(default_factory=dict)
    credit: str = ""
    """The reviewers whose verdict it was."""


@contextmanager
def at_row(file: str, number: int) -> Iterator[None]:
    try:
        yield
    except WorkbenchError as error:
        raise WorkbenchError(f"{file}, row {number}: {error}") from error


def from_table(file: str, records: Sequence[Record], status: str) -> list[Claim]:
    """The rows' claims, with each entity's founding pair first, so that it founds the entity again."""
    founding: list[Claim] = []
    others: list[Claim] = []
    ranked, order = [], _date_order(records)
    for record in records:
        cells = record.cells
        if not (cells["old"] or cells["new"]):
            continue
        with at_row(file, record.number):
            claim = _claim(record, status, order)
            if cells.get("hand_rank") and cells.get("merit"):
                ranked.append((_number(cells["hand_rank"]), -_number(cells["merit"]), record.number, claim))
        (founding if cells.get("entity") == chains.founding_id(claim.old, claim.new) else others).append(claim)
    # The hand-ranked pairs share out their places in the order, so that editing the ranks works too.
    for (*_, claim), merit in zip(sorted(ranked, key=lambda row: row[:3]), sorted(r[1] for r in ranked), strict=True):
        claim.attributes["hand_merit"] = repr(-merit)
    return founding + others


def from_log(file: str, records: Sequence[Record]) -> tuple[list[Claim], list[Entry]]:
    """What replaying the log gives: claims in the order of their first acceptance, and all else that was set."""
    live, order = [], _date_order(records)
    for record in records:
        with at_row(file, record.number):
            if record.cells["subject"] and not _truth(record.cells.get("undone") or "no"):
                live.append((_number(record.cells["step"]), record.number, _entry(record.cells, order), record.cells))
    said = defaultdict(list)
    in_order, numbers, latest = [], {}, {}
    for _, number, entry, cells in sorted(live, key=lambda row: row[:2]):
        if entry.subject == state.PAIR:
            in_order.append((Step(0, cells["reviewer"], datetime.min, "", None), entry))
            said[entry.name, entry.other_name or ""].append(in_order[-1])
            numbers[entry.name, entry.other_name] = number
        else:
            latest[entry.subject, entry.name, entry.other_name] = entry
    first = chains.first_accepted(in_order, lambda names: {name: name for name in names})
    claims = []
    for old, new in sorted(said, key=lambda both: first.get(frozenset(both), (math.inf,))[0]):
        row = state.curation(old, new, said[old, new])
        row["chains"] = None if row["chains"] else 0
        attributes: dict[str, str | None] = {name: str(row[name]) for name in state.ATTRIBUTES if row[name] is not None}
        status = None if row["status"] == "unreviewed" else row["status"]
        claims.append(Claim(numbers[old, new], old, new, status, attributes, row["reviewer"]))
    return claims, [entry for entry in latest.values() if entry.content]


def _claim(record: Record, usual: str, order: str | None) -> Claim:
    cells = record.cells
    if not (cells["old"] and cells["new"]):
        raise WorkbenchError("It needs both an old and a new name.")
    written = cells.get("status", usual).lower() or "unreviewed"
    status = _VERDICTS.get(written, written)
    check_choice("verdict", status, STATUSES)
    # Of a pair without a verdict, these are another run's guesses.
    described = [name for name in _DESCRIBING if cells.get(name) and status != "unreviewed"]
    given = [*described, *(name for name in ("note", "valid_from", "valid_to", "chains") if name in cells)]
    attributes = {name: _content(name, cells[name], order) for name in given}
    verdict = None if status == "unreviewed" else status
    return Claim(record.number, cells["old"], cells["new"], verdict, attributes, cells.get("reviewer", ""))


def _entry(cells: dict[str, str], order: str | None) -> Entry:
    subject, attribute = cells["subject"], cells["attribute"]
    check_choice("subject", subject, (state.PAIR, *OTHER_SUBJECTS))
    name, other = cells["name"], cells.get("other_name")
    if cells.get("label") and cells.get("other_label") and cells["label"] != cells["other_label"]:
        name, other = cells["label"], cells["other_label"]
    if not (name and attribute) or (not other and subject not in (state.CONCEPT, state.WEIGHT)):
        raise WorkbenchError("It lacks a name or the attribute.")
    longest = LONGEST_NAME + 50  # A rule's key may fill its column.
    if max(len(name), len(other or "")) > longest or len(attribute) > 32 or len(cells["content"]) > LONGEST_NOTE:
        raise WorkbenchError("A cell is longer than any that a log holds.")
    content = _content(attribute, cells["content"], order)
    if attribute in ("status", "settled"):
        check_choice("verdict", content, STATUSES[1:])
    if subject == state.WEIGHT and content:
        check_choice("signal", name, list(default_weights()))
        if abs(_number(content)) > 2 * LARGEST_WEIGHT:
            raise WorkbenchError(f"{content} is too large for a weight.")
        content = repr(_number(content))
    return Entry(subject, name, other or None, attribute, content)


def _content(attribute: str, cell: str, order: str | None) -> str | None:
    """The cell as the log would hold it, however a spreadsheet has respelt it."""
    if not cell:
        return None
    if attribute in ("handed_over", "valid_from", "valid_to"):
        return _date(cell, order)
    if attribute == "chains":
        return None if _truth(cell) else "0"
    if attribute == "importance":
        check_choice("importance", level := f"{_number(cell):g}", ("1", "2", "3"))
        return level
    if attribute == "hand_merit":
        return repr(_number(cell))
    return cell.lower() if attribute in ("kind", "status", "settled") else cell


def _truth(cell: str) -> bool:
    if cell.lower() not in _TRUTHS:
        raise WorkbenchError(f"“{cell}” is neither true nor false.")
    return _TRUTHS[cell.lower()]


def _number(cell: str) -> float:
    plain = cell.replace("−", "-").replace(",", "" if "." in cell else ".")
    if not re.fullmatch(r"[-+]?(\d{1,9}\.?\d*|\.\d+)([eE](-\d+|\+?0*\d))?", plain, re.ASCII):
        raise WorkbenchError(f"“{cell}” is no number.")
    return float(plain)


def _date_order(records: Sequence[Record]) -> str | None:
    """Of day and month, where the file's dates show one order and no other."""
    found = filter(None, (_DAY_AND_MONTH.fullmatch(cell) for record in records for cell in record.cells.values()))
    orders = {order for date in found for order, day in (("dmy", date[1]), ("mdy", date[3])) if int(day) > 12}
    return orders.pop() if len(orders) == 1 else None


def _date(cell: str, order: str | None) -> str:
    day = re.sub(r"[ T]0?0:00(:00)?$|(?<=^\d{4})[.,]0+$", "", cell)
    if re.fullmatch(rf"(?i){MONTH_NAME}[- ]\d\d|(\d\d?[./-]){{2}}\d\d", day):
        raise WorkbenchError(
            f"“{cell}” has no century: a spreadsheet may have respelt it. Write it as in 1976-09 or 1976-09-28, "
            "or edit an XLSX export, whose dates stay text."
        )
    if found := _DAY_AND_MONTH.fullmatch(day):
        first, second = int(found[1]), int(found[3])
        if not order and found[2] != "." and first != second and max(first, second) <= 12:
            raise WorkbenchError(f"“{cell}” could be day-first or month-first. Write it as in 1976-09-28.")
        is_month_first = second > 12 or (order == "mdy" and first <= 12)
        return f"{found[4]}-{first}-{second}" if is_month_first else f"{found[4]}-{second}-{first}"
    if re.search(r"[A-Za-z]{3}", day) and re.search(r"\d{4}", day):
        return read_dates([day], "The date", Options())[day] or day
    return day.replace("/", "-") if re.fullmatch(r"\d{4}(/\d\d?){1,2}", day) else day
