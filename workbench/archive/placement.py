"""What is known of a document without reading its text."""

from enum import StrEnum
from typing import NamedTuple
from unicodedata import normalize

from workbench.archive.limits import LONGEST_FIELD

_INVISIBLE = dict.fromkeys(map(ord, "\0\xad\u200b\ufeff"))


class Basis(StrEnum):
    """Where a date, or a set of fields, came from."""

    NAME = "name"
    """Guessed from all the names in the archive, and so guessed again when they change."""
    CONTENT = "content"
    TOLD = "told"
    """By a pattern or a table of metadata. It stands until it is told again."""
    HAND = "hand"
    """It stands whatever is ingested."""


class Placement(NamedTuple):
    origin: str
    """The tar, zip or folder within which the file has its name. A folder that was ingested whole ends in a slash."""
    file: str
    part: str
    """In a file of many documents, `#` and this one's id, or `:` and its number; otherwise empty."""
    digest: str
    """Of the text as it was found."""
    stamp: str | None
    date: str | None
    dated_by: Basis
    fields: dict[str, str]
    fields_by: Basis

    @property
    def name(self) -> str:
        return self.file + self.part

    @property
    def path(self) -> str:
        return f"{self.origin.rstrip('/')}/{self.file}"

    @property
    def file_name(self) -> str:
        return self.file.rpartition("/")[2]

    @property
    def source(self) -> str | None:
        return self.fields.get("source")

    @property
    def label(self) -> tuple[str | None, dict[str, str]]:
        return self.date, self.fields

    def told(self, date: str | None, fields: dict[str, str]) -> "Placement":
        """With what a pattern or a table of metadata says of it."""
        found = self._replace(date=date, dated_by=Basis.TOLD) if date and self.dated_by != Basis.HAND else self
        return found._replace(fields=self.fields | fields, fields_by=Basis.TOLD) if fields else found

    def after(self, before: "Placement") -> "Placement":
        """With what the analyst said of the document when it was stored before."""
        found = self
        if before.dated_by in (Basis.TOLD, Basis.HAND):
            found = found._replace(date=before.date, dated_by=before.dated_by)
        if before.fields_by == Basis.TOLD:
            found = found._replace(fields=before.fields, fields_by=Basis.TOLD)
        return found


def kept(fields: dict[str, str]) -> dict[str, str]:
    """Fields as they are stored: on one line, not too long, and none empty."""
    return {title: short for title, value in fields.items() if (short := one_line(value))}


def one_line(value: str, longest: int = LONGEST_FIELD) -> str:
    line = " ".join(value.split())
    if not (line.isascii() and line.isprintable()):
        line = normalize("NFC", line.encode(errors="replace").decode().translate(_INVISIBLE))
    return line[:longest]
