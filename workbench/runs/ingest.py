"""Bringing the stored archive up to date with folders, tars, zips and files."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path, PurePosixPath
from tempfile import TemporaryFile, gettempdir

from workbench import parallel
from workbench.archive import balance, labelling
from workbench.archive.account import DOCUMENTS, PROBLEMS, Account, Note, Outcome
from workbench.archive.documents import Content, Text, read_batch
from workbench.archive.files import cause
from workbench.archive.listing import Entry, Lister, Listing
from workbench.archive.options import Options
from workbench.archive.placement import Placement, one_line
from workbench.arrays import offsets, shards
from workbench.errors import WorkbenchError
from workbench.progress import Progress, silent
from workbench.runs.matching import Matches
from workbench.store import accounts, documents
from workbench.store.database import Database
from workbench.store.documents import StoredDocument
from workbench.store.shelving import NewDocument, Shelver

BATCH_BYTES = 2_000_000
PROCESS_BYTES = 20_000_000
"""Below this, starting processes costs more than it saves."""

_Job = tuple[Entry, StoredDocument | None]


def ingest(
    database: Database,
    paths: Sequence[Path],
    options: Options,
    *,
    dry_run: bool = False,
    prune: bool = False,
    progress: Progress = silent,
) -> Account:
    """Add what is new and update what changed. Every path is listed, and its dates read, before anything is stored."""
    for path in [*paths, *map(Path, filter(None, [options.metadata]))]:
        if not path.exists():
            raise WorkbenchError(f"{path}: no such file or folder.")
    shelver = Shelver(database, dry_run=dry_run)
    stored = documents.stored(database)
    account = Account()
    # Beside the database, since the system's folder for temporary files may be small or held in memory.
    folder = database.path.parent if database.path else Path(gettempdir())
    with TemporaryFile(dir=folder) as scratch:
        placements = [document.placement for document in stored]
        listings = Lister(options, placements, scratch, folder, progress).listings(paths)
        account.notes += [note for listing in listings for note in listing.notes]
        entries = _documents(listings)
        matches = Matches(entries, stored, (listing.root for listing in listings))
        others = _label(entries, matches, listings, options, account)
        if options.metadata and not _is_used(listings[-1], account):
            raise WorkbenchError(_why_barren(listings[-1], account))
        repeated = matches.duplicates()
        for at, twin in repeated.items():
            account.notes.append(entries[at].note(Outcome.DUPLICATE, f"it repeats {twin.path}{twin.part}"))

        jobs = [job for at, job in enumerate(zip(entries, matches.known, strict=True)) if at not in repeated]
        _keep(shelver, [job for job in jobs if _is_as_stored(job)], account)
        _read(shelver, [job for job in jobs if not _is_as_stored(job)], account, progress)
    relabelled = [(entry, known) for entry, known in others if known.id in matches.free]
    _keep(shelver, [job for job in relabelled if job[0].placement != job[1].placement], account)

    barren = [listing for listing in listings[: len(paths)] if not _is_used(listing, account)]
    account.barren = [_why_barren(listing, account) for listing in barren]
    missing = _missing(matches, barren, account)
    account.notes += [_note(document.placement, "removed" if prune else "kept") for document in missing]
    shelver.remove([document.id for document in missing if prune])
    account.notes.sort(key=lambda note: (note.origin, note.line is not None, note.line or 0, note.name))
    if not dry_run:
        accounts.save(database, account.notes)
        account.warnings += balance.warnings(documents.sizes(database))
    if len(barren) == len(paths):
        raise WorkbenchError(" ".join(account.barren[:3]) or "Name a folder or a file to ingest.")
    return account


def _documents(listings: Sequence[Listing]) -> list[Entry]:
    """Each once, although one path may lie within another."""
    found = (entry for listing in listings for entry in listing.entries if not entry.describes)
    return list({(entry.placement.path, entry.placement.part): entry for entry in found}.values())


def _label(
    entries: list[Entry], matches: Matches, listings: Sequence[Listing], options: Options, account: Account
) -> list[tuple[Entry, StoredDocument]]:
    """Date the entries. New names and new metadata can also say more of the other stored documents: return those."""
    for entry, known in zip(entries, matches.known, strict=True):
        if known:
            entry.placement = entry.placement.after(known.placement)
    labelling.apply_options(entries, options)
    others = [(Entry(known.placement, 0, _no_content), known) for known in matches.free.values()]
    everything = [*entries, *(entry for entry, _ in others)]
    placements, account.warnings = labelling.guess([entry.placement for entry in everything])
    for entry, placement in zip(everything, placements, strict=True):
        entry.placement = placement
    for listing in listings:
        tables = defaultdict(list)
        for row in listing.entries:
            if row.describes:
                tables[row.placement.file].append(row)
        for file, rows in tables.items():
            # A table within a folder describes that folder; one named by itself, what came with it or else the archive.
            is_named = listing.root == f"{rows[0].placement.path}/"
            folder = f"{PurePosixPath(listing.origin, file).parent}/"
            near = [entry for entry in entries if is_named or entry.placement.path.startswith(listing.root)]
            beside = [entry for entry in near if entry.placement.path.startswith(folder) and not is_named]
            account.notes += labelling.apply_metadata(rows, beside or near or (everything if is_named else []))
    continued = (*zip(entries, matches.known, strict=True), *others)
    account.warnings += labelling.lost_dates((known.placement, entry.placement) for entry, known in continued if known)
    return others


def _no_content() -> Content:
    return Content(b"", True, None)


def _is_as_stored(job: _Job) -> bool:
    return job[1] is not None and job[1].placement.digest == job[0].placement.digest


def _keep(shelver: Shelver, jobs: Sequence[_Job], account: Account) -> None:
    """Account for documents whose text is as stored, and record where they are now."""
    pairs = [(entry, known) for entry, known in jobs if known]
    for entry, known in pairs:
        if entry.placement.label == known.placement.label:
            account.notes.append(entry.note(Outcome.UNCHANGED, _why_undated(entry)))
        else:
            account.notes.append(entry.note(Outcome.UPDATED, _why_undated(entry) or "its date or fields changed"))
    shelver.move([(known, entry.placement) for entry, known in pairs if entry.placement != known.placement])


def _why_undated(entry: Entry) -> str | None:
    if entry.placement.date:
        return None
    return f"“{one_line(entry.written_date, 60)}” is not a date" if entry.written_date else "no date was found"


def _read(shelver: Shelver, jobs: Sequence[_Job], account: Account, progress: Progress) -> None:
    if not jobs:
        return
    starts = offsets([entry.size + 200 for entry, _ in jobs])
    batches = shards(starts, BATCH_BYTES)
    failures: dict[int, str] = {}

    def contents(batch: slice) -> Iterator[Content]:
        for entry, _ in jobs[batch]:
            try:
                yield entry.content()
            except OSError as error:
                failures[id(entry)] = cause(error)
                yield _no_content()

    progress("Reading documents", 0, len(jobs))
    with parallel.processes() if starts[-1] > PROCESS_BYTES else parallel.threads() as executor:
        results = parallel.in_order(executor, read_batch, (list(contents(batch)) for batch in batches))
        for batch, (words, texts) in zip(batches, results, strict=True):
            new, kept = [], []
            for (entry, known), text in zip(jobs[batch], texts, strict=True):
                if text is None or not text.passages:
                    account.notes.append(_unread(entry, known, text, failures.get(id(entry))))
                elif known and known.text_digest == text.digest:
                    kept.append((entry, known))
                else:
                    new.append(NewDocument(entry.placement, text, known.id if known else None))
                    reason = _why_undated(entry) or (known and "its text changed")
                    account.notes.append(entry.note(Outcome.UPDATED if known else Outcome.ADDED, reason))
            shelver.add(words, new)
            _keep(shelver, kept, account)
            progress("Reading documents", batch.stop, len(jobs))


def _unread(entry: Entry, known: StoredDocument | None, text: Text | None, failure: str | None) -> Note:
    outcome = Outcome.FAILED if failure else Outcome.EMPTY if text else Outcome.UNSUPPORTED
    reason = failure or ("it has no text" if text else "it is not text")
    return entry.note(outcome, reason + "; the stored version is kept" * bool(known))


def _within(listing: Listing, account: Account) -> Iterator[Note]:
    """The notes on one path."""
    names = {entry.placement.name for entry in listing.entries} | {e.placement.file for e in listing.entries}
    yield from (note for note in account.notes if note.origin == listing.origin and note.name in names)
    yield from listing.notes


def _is_used(listing: Listing, account: Account) -> bool:
    is_metadata = bool(listing.entries) and all(entry.describes for entry in listing.entries)
    wanted = (Outcome.IGNORED,) if is_metadata else (*DOCUMENTS, Outcome.DUPLICATE)
    return any(note.outcome in wanted and note not in listing.notes for note in _within(listing, account))


def _why_barren(listing: Listing, account: Account) -> str:
    problems = list(dict.fromkeys(note for note in _within(listing, account) if note.outcome in PROBLEMS))
    if not problems:
        return f"{listing.path}: it holds no documents."
    first = min(problems, key=lambda note: PROBLEMS.index(note.outcome))
    if len(problems) == 1 and first.place.rpartition("/")[2] == listing.path.name:
        return f"{listing.path}: {first.reason}."
    more = f", and {len(problems) - 1:,} more" * (len(problems) > 1)
    return f"{listing.path}: nothing in it can be read ({first.place}: {first.reason}{more})."


def _missing(matches: Matches, barren: Sequence[Listing], account: Account) -> list[StoredDocument]:
    """Stored documents that their paths no longer hold. What could not be read is not known to be missing."""
    unread = (note for note in account.notes if note.outcome in PROBLEMS)
    unsure = (*(f"{n.origin.rstrip('/')}/{n.name}".rstrip("/") + "/" for n in unread), *(each.root for each in barren))
    return [
        document
        for document in matches.free.values()
        if matches.is_covered(document.placement) and not f"{document.placement.path}/".startswith(unsure)
    ]


def _note(placement: Placement, fate: str) -> Note:
    return Entry(placement, 0, _no_content).note(Outcome.MISSING, f"it is no longer there, and is {fate}")
