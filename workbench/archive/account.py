"""What became of every file and row of an ingest."""

from collections import Counter
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple


class Outcome(StrEnum):
    ADDED = "added"
    UPDATED = "updated"
    UNCHANGED = "unchanged"
    DUPLICATE = "duplicate"
    EMPTY = "empty"
    UNSUPPORTED = "unsupported"
    FAILED = "failed"
    IGNORED = "ignored"
    MISSING = "missing"


DOCUMENTS = (Outcome.ADDED, Outcome.UPDATED, Outcome.UNCHANGED)
"""The outcomes after which the archive holds the document."""
PROBLEMS = (Outcome.FAILED, Outcome.UNSUPPORTED, Outcome.EMPTY)
HEADINGS = ("read", "undated", *(outcome.value for outcome in Outcome))
"""What an account can be listed by."""


class Note(NamedTuple):
    outcome: Outcome
    name: str
    reason: str | None = None
    """For a document, why it has no date or what was updated."""
    date: str | None = None
    source: str | None = None
    line: int | None = None
    """Its row in a table, or where it starts in a file of many documents."""
    origin: str = ""

    @property
    def place(self) -> str:
        return f"{self.name}, row {self.line}" if self.line else self.name

    def is_under(self, heading: str) -> bool:
        """Whether it is listed under one of `HEADINGS`."""
        if heading == "undated":
            return self.outcome in DOCUMENTS and self.date is None
        return self.outcome in (Outcome.ADDED, Outcome.UPDATED) if heading == "read" else self.outcome == heading


@dataclass
class Account:
    notes: list[Note] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    barren: list[str] = field(default_factory=list)
    """A line for each path that held nothing readable."""

    def counts(self) -> Counter[str]:
        """The number of notes under each of `HEADINGS`."""
        counts = Counter(note.outcome.value for note in self.notes)
        counts["read"] = counts[Outcome.ADDED] + counts[Outcome.UPDATED]
        counts["undated"] = sum(note.date is None and note.is_under("undated") for note in self.notes)
        return counts
