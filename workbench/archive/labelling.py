"""Giving documents their dates and fields: from their names, a pattern or a table of metadata."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence

from workbench.archive import names
from workbench.archive.account import Note, Outcome
from workbench.archive.listing import Entry
from workbench.archive.options import Options
from workbench.archive.placement import Basis, Placement, one_line


def guess(placements: Sequence[Placement]) -> tuple[list[Placement], list[str]]:
    """The placements, with what their names suggest where nothing better is known, and any warning."""
    origins = defaultdict(set)
    for placement in placements:
        origins[placement.origin].add(placement.file)
    labels = names.guessed(origins)
    found, doubtful = [], []
    for placement in placements:
        label = labels[placement.origin, placement.file]
        date = label.date if placement.dated_by == Basis.NAME else placement.date
        fields = label.fields if placement.fields_by == Basis.NAME else placement.fields
        found.append(placement if (date, fields) == placement.label else placement._replace(date=date, fields=fields))
        if label.lacks_order and placement.dated_by == Basis.NAME:
            doubtful.append(placement.file)
    warning = (
        "Names such as {} could be day-first or month-first, so only their year is used. Pass --date-order dmy or mdy."
    )
    return found, [warning.format(min(doubtful))] if doubtful else []


def lost_dates(changes: Iterable[tuple[Placement, Placement]]) -> list[str]:
    """A warning if, from a document's stored placement to its new one, the same name has ceased to give a date."""
    lost = [
        now.file
        for before, now in changes
        if before.date and not now.date and before.dated_by == Basis.NAME and before.file == now.file
    ]
    warning = (
        "Names such as {} no longer give a date: among the names like them, the number looks like a serial number. "
        "If it is a date, ingest again with a pattern, as in --pattern 'speech_{{year}}.txt'."
    )
    return [warning.format(min(lost))] if lost else []


def apply_options(entries: Sequence[Entry], options: Options) -> None:
    """Label the entries by the pattern or the order of day and month, if there is one."""
    labels = names.told({entry.placement.file for entry in entries}, options)
    for entry in entries:
        if label := labels.get(entry.placement.file):
            placement = entry.placement
            if label.fields and placement.fields_by != Basis.CONTENT:
                placement = placement._replace(fields={})
            entry.placement = placement.told(label.date if placement.dated_by != Basis.CONTENT else None, label.fields)


def apply_metadata(rows: Iterable[Entry], entries: Sequence[Entry]) -> list[Note]:
    """Label the entries that the rows of one table describe, and account for the table."""
    named: dict[str, list[Entry]] = defaultdict(list)
    for entry in entries:
        steps = _plain(entry.placement.path).split("/")
        endings = ("/".join(steps[at:]) for at in range(len(steps)))
        for key in {key for ending in endings for key in (ending, re.sub(r"(\.[a-z]\w{0,7})+$", "", ending))}:
            named[key].append(entry)
    notes, used, table = [], 0, None
    for row in rows:
        table, wanted = row.placement, _plain(row.describes)
        # A row may give a path on the machine where the table was made.
        steps = wanted.split("/")
        found = next(filter(None, (named.get("/".join(steps[at:])) for at in range(len(steps)))), [])
        paths = {entry.placement.path for entry in found}
        if len(paths) > 1:
            beside = _plain(table.path.rpartition("/")[0] + "/" + wanted)
            found = named.get(beside, [])
        for entry in found:
            entry.placement = entry.placement.told(table.date, table.fields)
            entry.written_date = entry.written_date or row.written_date
        used += bool(found)
        if not found:
            reason = f"“{one_line(row.describes)}” names {f'{len(paths)} files' if paths else 'no file that was read'}"
            notes.append(Note(Outcome.FAILED, table.file, reason, line=row.line, origin=table.origin))
    if table and not used:
        reason = "it has no text column, and describes no file that was read; pass --text-column or --id-column"
        return [Note(Outcome.UNSUPPORTED, table.file, reason, origin=table.origin)]
    if table:
        notes.append(Note(Outcome.IGNORED, table.file, f"it is the metadata of {used:,} files", origin=table.origin))
    return notes


def _plain(path: str) -> str:
    return one_line(path, 2000).replace("\\", "/").casefold()
