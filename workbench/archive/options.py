"""What an analyst can tell an ingest, where the files do not make it plain."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal, get_args

from workbench.errors import WorkbenchError

DateOrder = Literal["dmy", "mdy", "ymd"]


@dataclass(frozen=True, kw_only=True)
class Options:
    pattern: str | None = None
    """How to read file names, such as `{source}_{session}_{year}.txt`."""
    text_column: str | None = None
    date_column: str | None = None
    title_column: str | None = None
    source_column: str | None = None
    id_column: str | None = None
    metadata: Path | str | None = None
    """A table with a row for each file."""
    date_order: DateOrder | None = None
    century: int | None = None
    """The first of the hundred years in which two-digit years fall."""
    split: bool | None = None
    """Whether to split text files at dated headings; by default, those that are plainly collections."""

    def __post_init__(self) -> None:
        if self.date_order not in (None, *get_args(DateOrder)):
            raise WorkbenchError(f"“{self.date_order}” is no date order. Use dmy, mdy or ymd.")
        if self.century is not None and not 1000 <= self.century <= 2100:
            raise WorkbenchError("--century takes a year: 1900 reads 75 as 1975, and 1950 also reads 05 as 2005.")

    def column(self, role: str) -> str | None:
        """The column that was named for the text, date, title, source or id."""
        named: str | None = getattr(self, f"{role}_column", None)
        return named
