"""Bringing the stored archive up to date with folders, tars, zips and files."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO

import numpy as np

from workbench import parallel
from workbench.archive.documents import digest, read_batch
from workbench.archive.files import UNREADABLE, files, is_packed, readable
from workbench.archive.names import labels
from workbench.arrays import offsets, pack, shards
from workbench.errors import WorkbenchError
from workbench.progress import Progress, silent
from workbench.runs.matching import match
from workbench.store import documents
from workbench.store.database import Database
from workbench.store.documents import NewDocument, Placement, StoredDocument

BATCH_BYTES = 2_000_000
PROCESS_BYTES = 20_000_000
"""Below this, starting processes costs more than it saves."""


@dataclass
class Account:
    """What became of every file."""

    added: int = 0
    updated: int = 0
    unchanged: int = 0
    undated: int = 0
    """Of those three."""
    skipped: list[tuple[str, str]] = field(default_factory=list)
    """Each file that is no document, and why."""


@dataclass(frozen=True)
class _Listed:
    size: int
    digest: str
    read: Callable[[], bytes]


@dataclass(frozen=True)
class _Job:
    file: _Listed
    placement: Placement
    known: StoredDocument | None


def ingest(
    database: Database, paths: Sequence[Path], *, pattern: str | None = None, progress: Progress = silent
) -> Account:
    """Add what is new and update what changed. Every path is listed before anything is stored."""
    account = Account()
    origins: dict[Path, dict[str, _Listed]] = {}
    known_origins = {Path(origin) for origin in documents.origins(database)}
    # Dates come from the whole set of names, so a tar or zip is unpacked to one scratch file while it is listed.
    with TemporaryFile(dir=database.path.parent) as scratch:
        for path in paths:
            listed = _list(path, scratch, account, progress)
            origin, names = _names(path, list(listed), known_origins)
            origins.setdefault(origin, {}).update(zip(names, listed.values(), strict=True))
        for origin, named in origins.items():
            _read(database, _plan(database, origin, named, pattern, account), account, progress)
    if not account.added + account.updated + account.unchanged:
        example = "".join(f" ({name}: {reason})" for name, reason in account.skipped[:1])
        raise WorkbenchError(f"{', '.join(map(str, paths))}: no text files to read{example}.")
    return account


def _list(path: Path, scratch: IO[bytes], account: Account, progress: Progress) -> dict[str, _Listed]:
    listed: dict[str, _Listed] = {}
    packed = is_packed(path)
    for file in files(path):
        progress("Listing files", len(listed), 0)
        if refusal := file.refusal():
            account.skipped.append((file.name, refusal))
            continue
        try:
            content = file.read()
        except UNREADABLE as error:
            account.skipped.append((file.name, f"it cannot be read ({getattr(error, 'strerror', None) or error})"))
            continue
        listed[file.name] = _Listed(
            len(content), digest(content), _set_aside(content, scratch) if packed else file.read
        )
    return listed


def _set_aside(content: bytes, scratch: IO[bytes]) -> Callable[[], bytes]:
    start, size = scratch.tell(), scratch.write(content)

    def read() -> bytes:
        scratch.seek(start)
        return scratch.read(size)

    return read


def _names(path: Path, members: list[str], known_origins: set[Path]) -> tuple[Path, list[str]]:
    """The origin of the path's files, and their names within it."""
    if is_packed(path):
        # A tar of a folder names its files as the folder does, unless the folder's name is their date.
        tops = {"".join(member.partition("/")[:2]) for member in members}
        top = tops.pop() if len(tops) == 1 else ""
        is_wrapping = top.endswith("/") and labels([""], folder=top[:-1])[0].date is None
        return Path(readable(str(path.resolve()))), [name.removeprefix(top if is_wrapping else "") for name in members]
    folder = Path(readable(str((path if path.is_dir() else path.parent).resolve())))
    origin = next((parent for parent in (folder, *folder.parents) if parent in known_origins), folder)
    within = folder.relative_to(origin)
    return origin, [(within / member).as_posix() for member in members]


def _plan(
    database: Database, origin: Path, named: dict[str, _Listed], pattern: str | None, account: Account
) -> list[_Job]:
    """The files that have to be read. The rest are accounted for."""
    stored = documents.stored(database)
    peers = [document.placement.name for document in stored]
    found = labels(list(named), pattern=pattern, peers=peers, folder=origin.name if origin.is_dir() else "")
    placements = [
        Placement(name, str(origin), label.date, label.fields, file.digest)
        for (name, file), label in zip(named.items(), found, strict=True)
    ]
    jobs: list[_Job] = []
    kept: list[_Job] = []
    for placement, known in zip(placements, match(placements, stored), strict=True):
        if known and pattern is None:
            placement = _inherit(placement, known.placement)
        job = _Job(named[placement.name], placement, known)
        (kept if known and known.placement.file_digest == placement.file_digest else jobs).append(job)
    _keep(database, kept, account)
    return jobs


def _inherit(now: Placement, before: Placement) -> Placement:
    """What an earlier pattern said of a name stands until another pattern, or another name, says otherwise."""
    first, second = (before, now) if now.name == before.name else (now, before)
    return replace(now, date=first.date or second.date, fields=first.fields or second.fields)


def _keep(database: Database, jobs: list[_Job], account: Account) -> None:
    """Account for documents whose text is as stored, and record where they are now."""
    pairs = [(job.known, job.placement) for job in jobs if job.known]
    for known, placement in pairs:
        relabelled = (placement.date, placement.fields) != (known.placement.date, known.placement.fields)
        account.updated += relabelled
        account.unchanged += not relabelled
        account.undated += placement.date is None
    documents.move(database, [(known, placement) for known, placement in pairs if placement != known.placement])


def _read(database: Database, jobs: list[_Job], account: Account, progress: Progress) -> None:
    if not jobs:
        return
    vocabulary = documents.Vocabulary(database)
    starts = offsets([job.file.size for job in jobs])
    batches = shards(starts, BATCH_BYTES)
    contents = ([job.file.read() for job in jobs[batch]] for batch in batches)
    progress("Reading documents", 0, len(jobs))
    with parallel.processes() if starts[-1] > PROCESS_BYTES else parallel.threads() as executor:
        for batch, (words, texts) in zip(batches, parallel.in_order(executor, read_batch, contents), strict=True):
            ids = np.array(vocabulary.ids(words), np.uint32)
            new, kept = [], []
            for job, text in zip(jobs[batch], texts, strict=True):
                if text is None or not text.passages:
                    account.skipped.append((job.placement.name, "it is empty" if text else "it is not text"))
                elif job.known and job.known.text_digest == text.digest:
                    kept.append(job)
                else:
                    tokens, replaces = pack(ids[text.tokens]), job.known.id if job.known else None
                    new.append(
                        NewDocument(job.placement, text.digest, text.passages, len(text.tokens), tokens, replaces)
                    )
                    account.updated += job.known is not None
                    account.added += job.known is None
                    account.undated += job.placement.date is None
            if new:
                documents.add(database, new)
            _keep(database, kept, account)
            progress("Reading documents", batch.stop, len(jobs))
