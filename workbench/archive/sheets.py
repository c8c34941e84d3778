"""Small tables that an analyst keeps in a spreadsheet or types by hand."""

import csv
import io
import unicodedata
from pathlib import Path

from workbench.archive.documents import decode
from workbench.errors import WorkbenchError

LARGEST_SHEET = 50 * 2**20


def read_rows(file: Path) -> list[tuple[int, list[str]]]:
    """The line number and trimmed cells of each row that is not empty, whether commas, semicolons or tabs part them."""
    try:
        if file.stat().st_size > LARGEST_SHEET:
            raise WorkbenchError(f"{file} is larger than {LARGEST_SHEET // 2**20} MB.")
        text = decode(file.read_bytes())
        if text is None:
            raise WorkbenchError(f"{file} is not text. Save it as CSV.")
        text = unicodedata.normalize("NFC", text)
        delimiter = max(",;\t", key=lambda mark: sum(mark in line for line in text.splitlines()))
        reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)
        rows = [(reader.line_num, [" ".join(cell.split()) for cell in row]) for row in reader]
    except (OSError, csv.Error) as error:
        raise WorkbenchError(f"{file} cannot be read: {getattr(error, 'strerror', None) or error}.") from error
    return [(number, row) for number, row in rows if any(row)]


def read_columns(file: Path, *titles: str) -> list[tuple[int, list[str]]]:
    """The line number and those columns of each row below the header that names them."""
    rows = read_rows(file)
    for at, (_, row) in enumerate(rows):
        header = [cell.lower() for cell in row]
        if set(titles) <= set(header):
            places = [header.index(title) for title in titles]
            below = [
                (number, cells) for number, cells in rows[at + 1 :] if not cells[0].startswith("#") and cells != row
            ]
            return [
                (number, [cells[place] if place < len(cells) else "" for place in places]) for number, cells in below
            ]
    raise WorkbenchError(f"{file} has no header row with the columns {' and '.join(titles)}.")
