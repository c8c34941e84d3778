"""What every format's reader gives."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True, slots=True, kw_only=True)
class Record:
    """One document, as its file has it. Whatever the file does not say is empty."""

    text: str
    date: str = ""
    """As it was written."""
    title: str = ""
    source: str = ""
    id: str = ""
    line: int | None = None
    column: str = ""
    """Where the date was found, for messages."""
    markup: Literal["markdown"] | None = None
    is_whole_file: bool = False
    describes: str = ""
    """In a table of metadata, the file that the row is about. Such a row has no text."""


@dataclass(frozen=True)
class Problem:
    """A part of a file that is no document, in a file whose other parts may be."""

    reason: str
    line: int | None = None
    is_failure: bool = True
    """Otherwise it is left out on purpose."""
