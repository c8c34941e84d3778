"""Reading back an export, or a plain list of pairs, into rows of text under known titles."""

import json
import re
import unicodedata
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from workbench.archive.sheets import read_rows
from workbench.errors import WorkbenchError
from workbench.export.delimited import unguarded
from workbench.review.claims import Record

LARGEST_JSON = 200 * 2**20

_LOG = {"step", "reviewer", "subject", "name", "attribute", "content"}
_SIDES = (("old", "new"), ("former", "current"), ("from", "to"), ("before", "after"), ("earlier", "later"))
_ALIASES = {"verdict": "status", "when": "handed_over", "notes": "note", "comment": "note"}
_ARROW = re.compile(r"\s*(?:→|[-=]+>)\s*")


def records(file: Path) -> tuple[list[Record], list[str]]:
    """The file's rows, and notes on any that were passed over."""
    try:
        with file.open("rb") as stream:
            opening = stream.read(64)
    except OSError as error:
        raise WorkbenchError(f"{file} cannot be read: {error.strerror}.") from error
    if re.match(rb'\W*\{\s*"', opening.replace(b"\0", b"")) or file.suffix.lower() in (".jsonl", ".json"):
        return list(_from_json(file)), []
    rows = read_rows(file)
    if not opening.startswith(b"PK\x03\x04"):  # A workbook's text cells needed no guard.
        rows = [(number, [unguarded(cell) for cell in cells]) for number, cells in rows]
    rows = [(number, cells) for number, cells in rows if not re.match(r"#+(\s|$)", cells[0]) or _titles(cells)]
    for at, (_, header) in enumerate(rows):
        if titles := _titles(header):
            if twice := next((title for title in titles if title and titles.count(title) > 1), None):
                raise WorkbenchError(f"{file} has two columns called {twice}. Remove or rename one.")
            return [_record(number, titles, cells) for number, cells in rows[at + 1 :] if _titles(cells) != titles], []
    return _from_list(file, rows)


def _titles(cells: list[str]) -> list[str] | None:
    """The columns' titles, if this row is the header of a table of pairs or of a log."""
    titles = [re.sub(r"[\W_]+", "_", cell.lower()).strip("_") for cell in cells]
    if set(titles) >= _LOG:
        return titles
    titles = [_ALIASES.get(title) or re.sub(r"_(name|term)s?$", "", title) for title in titles]
    for old, new in _SIDES:
        if old in titles and new in titles:
            return [{old: "old", new: "new"}.get(title, title) for title in titles]
    return None


def _record(number: int, titles: list[str], cells: list[str]) -> Record:
    return Record(number, dict(zip(titles, cells + [""] * len(titles), strict=False)))


def _from_list(file: Path, rows: list[tuple[int, list[str]]]) -> tuple[list[Record], list[str]]:
    found: list[Record] = []
    notes = []
    for number, cells in rows:
        filled = [cell for cell in cells if cell]
        names = _ARROW.split(filled[0]) if len(filled) == 1 else filled
        if len(names) == 2:
            found.append(_record(number, ["old", "new"], names))
        elif len(names) == 1 and not any(cells[1:]) and (not found or cells[0].startswith("#")):
            notes.append(f"Row {number} is no pair, and was taken for a heading: {cells[0][:60]}")
        else:
            raise WorkbenchError(
                f"{file}, row {number}: a list has an old and a new name on each row, not {len(names)}. "
                "For more columns, add a header row that titles two of them old and new."
            )
    return found, notes


def _from_json(file: Path) -> Iterator[Record]:
    """JSON Lines, or the one array that a listing prints."""
    if file.stat().st_size > LARGEST_JSON:
        raise WorkbenchError(f"{file} is larger than {LARGEST_JSON // 2**20} MB.")
    content, number = file.read_bytes(), 1
    try:
        text = content.decode(json.detect_encoding(content))
        decoder, at, filler = json.JSONDecoder(), 0, re.compile(r"[\s,\[\]\ufeff]*")
        while (start := filler.match(text, at).end()) < len(text):  # type: ignore[union-attr]
            row, end = decoder.raw_decode(text, start)
            number += text.count("\n", at, start)
            if not (isinstance(row, dict) and (titles := _titles(list(row)))):
                raise WorkbenchError(f"{file}, row {number}: it is no object with the keys old and new.")
            yield _record(number, titles, [_text(value) for value in row.values()])
            number, at = number + text.count("\n", start, end), end
    except json.JSONDecodeError as error:
        raise WorkbenchError(f"{file}, row {error.lineno}: it is not JSON ({error.msg}).") from error
    except (UnicodeError, RecursionError) as error:
        raise WorkbenchError(f"{file} is not JSON in UTF-8. Export it again.") from error


def _text(value: Any) -> str:
    # Encoding refuses the half of a character that an escape can spell.
    return "" if value is None else unicodedata.normalize("NFC", str(value).encode().decode().strip())
