"""Removing and re-dating stored documents."""

from collections.abc import Sequence
from fnmatch import fnmatchcase
from os.path import realpath

from workbench.archive.files import readable
from workbench.archive.options import Options
from workbench.archive.placement import Basis
from workbench.archive.written_dates import read_dates
from workbench.errors import WorkbenchError
from workbench.store import documents
from workbench.store.database import Database
from workbench.store.documents import StoredDocument
from workbench.store.shelving import Shelver


def remove(database: Database, names: Sequence[str], *, dry_run: bool = False) -> list[str]:
    """Remove those documents, and return their names. Verdicts stay."""
    shelver = Shelver(database, dry_run=dry_run)
    chosen = _chosen(database, names)
    shelver.remove([document.id for document in chosen])
    return [document.placement.name for document in chosen]


def redate(database: Database, date: str | None, names: Sequence[str]) -> tuple[str | None, list[str]]:
    """Give those documents a date, or none, that stands whatever is ingested later. Return it, and their names."""
    read = None
    if date is not None:
        try:
            read = read_dates([date], "", Options())[date]
        except WorkbenchError:
            raise WorkbenchError(f"“{date}” could be more than one date. Write it like 1975-04-03.") from None
        if read is None:
            raise WorkbenchError(f"“{date}” is not a date. Write it like 1975, 1975-04 or 1975-04-03.")
    shelver = Shelver(database)
    chosen = _chosen(database, names)
    shelver.move([(document, document.placement._replace(date=read, dated_by=Basis.HAND)) for document in chosen])
    return read, [document.placement.name for document in chosen]


def _chosen(database: Database, names: Sequence[str]) -> list[StoredDocument]:
    """By name, id, file, folder, path or pattern. Each must find something, and a bare name only one thing."""
    stored = documents.stored(database)
    chosen: dict[int, StoredDocument] = {}
    for name in map(readable, names):
        found = [document for document in stored if name in (document.placement.name, f"id:{document.id}")]
        if len(found) > 1:
            ways = " or ".join(f"id:{document.id} ({document.placement.origin})" for document in found[:3])
            raise WorkbenchError(f"{len(found)} documents are called “{name}”. Give its whole path, or {ways}.")
        inner, outer = name.rstrip("/") + "/", readable(realpath(name)).rstrip("/") + "/"
        found = found or [
            document
            for document in stored
            if name
            and (
                f"{document.placement.file}/".startswith(inner)
                or f"{document.placement.path}/".startswith(outer)
                or f"{document.placement.path}{document.placement.part}/" == outer
                or fnmatchcase(document.placement.name, name)
            )
        ]
        if not found:
            raise WorkbenchError(f"No document is called “{name}”. `sitac documents` lists them.")
        chosen |= {document.id: document for document in found}
    return list(chosen.values())
