"""The first pass of an ingest: every document that the paths hold, found before anything is stored."""

import os
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from pathlib import Path
from typing import IO

from workbench.archive import formats, limits
from workbench.archive.account import Note, Outcome
from workbench.archive.documents import Content, digest
from workbench.archive.files import UNREADABLE, File, Spoilt, cause, files, is_packed, readable
from workbench.archive.formats import Format
from workbench.archive.formats.columns import NoColumnError
from workbench.archive.formats.record import Problem, Record
from workbench.archive.names import whole_date
from workbench.archive.options import Options
from workbench.archive.placement import Basis, Placement, kept, one_line
from workbench.archive.written_dates import read_dates
from workbench.progress import Progress


@dataclass(slots=True)
class Entry:
    """A document to be. Its text stays on disk until it is wanted."""

    placement: Placement
    size: int
    content: Callable[[], Content]
    line: int | None = None
    written_date: str = ""
    column: str = ""
    """Where that date stands, as a message would begin. Dates that share it are read together."""
    describes: str = ""
    """Set in a row of metadata, which is no document: the file that it is about."""

    def note(self, outcome: Outcome, reason: str | None = None) -> Note:
        placement = self.placement
        return Note(outcome, placement.name, reason, placement.date, placement.source, self.line, placement.origin)


@dataclass
class Listing:
    """Of one path."""

    path: Path
    origin: str
    prefix: str
    """Of its files' names within the origin."""
    entries: list[Entry] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)

    @cached_property
    def root(self) -> str:
        """With which the path of every document in it starts, once a slash is put after that."""
        if is_packed(self.path):
            return f"{self.origin}/"
        folder = f"{self.origin.rstrip('/')}/{self.prefix}"
        return folder if self.path.is_dir() else f"{folder}{readable(self.path.name)}/"


class Lister:
    """Lists paths. Text that is not simply a file on disk is set aside in one scratch file."""

    def __init__(
        self, options: Options, stored: Collection[Placement], scratch: IO[bytes], folder: Path, progress: Progress
    ) -> None:
        self._options, self._scratch, self._folder, self._progress = options, scratch, folder, progress
        self._origins = {placement.origin for placement in stored}
        is_usual = replace(options, pattern=None, metadata=None) == Options()
        self._stamped = {placement.stamp: placement for placement in stored if placement.stamp and is_usual}
        self._count = 0

    def listings(self, paths: Sequence[Path]) -> list[Listing]:
        """One for each path, and last for the table of metadata."""
        self._origins |= {_absolute(path).rstrip("/") + "/" for path in paths if path.is_dir()}
        found = [self._listing(path, as_metadata=False) for path in paths]
        if self._options.metadata:
            found.append(self._listing(Path(self._options.metadata), as_metadata=True))
        _read_dates((entry for listing in found for entry in listing.entries), self._options)
        return found

    def _listing(self, path: Path, *, as_metadata: bool) -> Listing:
        listing = Listing(path, *self._origin(path))
        is_named = path.is_file() and not is_packed(path)
        for found in files(path, self._folder):
            if isinstance(found, File):
                name = listing.prefix + found.name
                if formats.describes_the_archive(name) and not is_named:
                    listing.notes.append(Note(Outcome.IGNORED, name, "it describes the archive"))
                else:
                    self._add(listing, found, name, as_metadata=as_metadata)
                continue
            if isinstance(found, Spoilt):
                within = listing.prefix + found.prefix
                listing.entries = [entry for entry in listing.entries if not entry.placement.file.startswith(within)]
                listing.notes = [note for note in listing.notes if not note.name.startswith(within)]
            note = found.note if isinstance(found, Spoilt) else found
            listing.notes.append(note._replace(name=listing.prefix + note.name))
        if is_packed(path):
            _unwrap(listing)
        listing.notes = [note._replace(origin=listing.origin) for note in listing.notes]
        return listing

    def _origin(self, path: Path) -> tuple[str, str]:
        """A path within a folder that was ingested keeps the names that it has there."""
        if is_packed(path):
            return _absolute(path), ""
        folder = _absolute(path if path.is_dir() else path.parent).rstrip("/") + "/"
        outer = [origin for origin in self._origins if origin.endswith("/") and folder.startswith(origin)]
        return (origin := min(outer, key=len), folder.removeprefix(origin)) if outer else (folder[:-1] or "/", "")

    def _add(self, listing: Listing, file: File, name: str, *, as_metadata: bool) -> None:
        self._tick()
        known = self._stamped.get(file.stamp or "")
        if known and (known.origin, known.file) == (listing.origin, name) and not as_metadata:
            listing.entries.append(Entry(known, file.size, partial(_content_of, file)))
            return
        if refusal := formats.refusal(name):
            listing.notes.append(Note(Outcome.UNSUPPORTED, name, refusal))
            return
        blank = Placement(listing.origin, name, "", "", file.stamp, None, Basis.NAME, {}, Basis.NAME)
        try:
            with file.open() as stream:
                head = stream.read(formats.HEAD_BYTES)
                kind = formats.format_of(name, head, self._options)
                if kind == Format.TEXT and not as_metadata:
                    limits.check_size(file.size, limits.LARGEST_DOCUMENT, "split it into documents")
                    data = head + stream.read()
                    content = (
                        partial(_content_of, file) if file.on_disk else self._set_aside(Content(data, False, None))
                    )
                    listing.entries.append(Entry(blank._replace(digest=digest(data)), len(data), content))
                else:
                    records = formats.read(kind, stream, name, self._options, as_metadata=as_metadata)
                    self._add_records(listing, blank, records)
        except UNREADABLE as error:
            outcome = Outcome.UNSUPPORTED if isinstance(error, NoColumnError) else Outcome.FAILED
            listing.notes.append(Note(outcome, name, cause(error)))

    def _add_records(self, listing: Listing, blank: Placement, records: Iterable[Record | Problem]) -> None:
        """All of a file's records, or none if reading it fails."""
        entries: list[Entry] = []
        notes, ids = [], []
        for record in records:
            self._tick()
            if isinstance(record, Problem):
                outcome = Outcome.FAILED if record.is_failure else Outcome.IGNORED
                notes.append(Note(outcome, blank.file, record.reason, line=record.line))
                continue
            data = record.text.encode(errors="replace")
            limits.check_size(len(data), limits.LARGEST_DOCUMENT)
            fields = kept({"title": record.title, "source": record.source})
            placement = blank._replace(
                part="" if record.is_whole_file else f":{len(entries) + 1}",
                digest=digest(data),
                stamp=blank.stamp if record.is_whole_file else None,
                fields=fields,
                fields_by=Basis.CONTENT if fields or not record.is_whole_file else Basis.NAME,
            )
            column = f"{listing.path if record.is_whole_file else blank.file}: the dates in {record.column}"
            content = self._set_aside(Content(data, True, record.markup))
            entries.append(Entry(placement, len(data), content, record.line, record.date, column, record.describes))
            ids.append("" if record.is_whole_file else one_line(record.id, 150))
        uses, is_dated = Counter(ids), any(entry.written_date for entry in entries)
        for entry, own_id in zip(entries, ids, strict=True):
            entry.placement = entry.placement._replace(
                part=f"#{own_id}" if own_id and uses[own_id] == 1 else entry.placement.part,
                dated_by=Basis.CONTENT if is_dated else Basis.NAME,
            )
        listing.entries += entries
        listing.notes += notes if entries or notes else [Note(Outcome.EMPTY, blank.file, "it holds no documents")]

    def _set_aside(self, content: Content) -> Callable[[], Content]:
        start = self._scratch.tell()
        size = self._scratch.write(content.data)
        return partial(_take_back, self._scratch, start, size, content._replace(data=b""))

    def _tick(self) -> None:
        if self._count % 64 == 0:
            self._progress("Listing documents", self._count, 0)
        self._count += 1


def _absolute(path: Path) -> str:
    return readable(os.path.realpath(path))


def _content_of(file: File) -> Content:
    with file.open() as stream:
        return Content(stream.read(), False, None)


def _take_back(scratch: IO[bytes], start: int, size: int, kind: Content) -> Content:
    scratch.seek(start)
    return kind._replace(data=scratch.read(size))


def _unwrap(listing: Listing) -> None:
    """A tar of a folder names its files as the folder does, unless the folder's name is their date."""
    tops = {"".join(entry.placement.file.partition("/")[:2]) for entry in listing.entries}
    if len(tops) == 1 and (top := tops.pop()).endswith("/") and not whole_date(top[:-1]):
        for entry in listing.entries:
            entry.placement = entry.placement._replace(file=entry.placement.file.removeprefix(top))
        listing.notes = [note._replace(name=note.name.removeprefix(top)) for note in listing.notes]


def _read_dates(entries: Iterable[Entry], options: Options) -> None:
    columns = defaultdict(list)
    for entry in entries:
        if entry.written_date:
            columns[entry.placement.origin, entry.column].append(entry)
    for (_, column), members in columns.items():
        dates = read_dates({entry.written_date for entry in members}, column, options)
        for entry in members:
            date = dates[entry.written_date]
            # A page whose own date is unreadable may still have one in its name.
            basis = Basis.CONTENT if date or entry.placement.part else Basis.NAME
            entry.placement = entry.placement._replace(date=date, dated_by=basis)
