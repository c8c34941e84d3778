"""CSV in which text stays text when a spreadsheet opens it."""

import csv
import json
import re
from collections.abc import Iterable, Sequence
from typing import IO, Any

_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]|[\t\r\n']")


def as_text(value: Any) -> Any:
    """A cell that a spreadsheet would run as a formula gets a leading apostrophe, as does one that has one already."""
    if isinstance(value, dict | list):
        value = json.dumps(value, ensure_ascii=False)
    return f"'{value}" if isinstance(value, str) and _FORMULA.match(value) else value


def unguarded(cell: str) -> str:
    """The inverse of `as_text`, for text."""
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell, 1) else cell


def write_csv(file: IO[str], columns: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    writer = csv.writer(file)
    writer.writerow(map(as_text, columns))
    writer.writerows(map(as_text, row) for row in rows)
