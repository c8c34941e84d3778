"""Rows of cells, from delimited text or a workbook, as a spreadsheet saves them or an analyst types them."""

import csv
import re
import unicodedata
import zipfile
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import datetime
from itertools import chain, islice
from pathlib import Path
from typing import IO, Literal

from workbench.archive import limits
from workbench.archive.encodings import lines_of
from workbench.archive.files import UNREADABLE, cause
from workbench.archive.limits import UnreadableError, check_size
from workbench.errors import WorkbenchError

WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods")

Rows = Iterator[tuple[int, list[str]]]
"""The number and cells of each row that is not empty. In text, the number is that of the line on which it starts."""

_LINES_EXAMINED = 60
_DELIMITERS = "\t;,|"


def read_rows(file: Path) -> list[tuple[int, list[str]]]:
    """The rows of a small table, such as a glossary, with their cells trimmed. Of a workbook, those of every sheet."""
    try:
        check_size(file.stat().st_size, limits.LARGEST_SHEET)
        with file.open("rb") as stream:
            return [
                (number, [" ".join(unicodedata.normalize("NFC", cell).split()) for cell in cells])
                for rows in sheets(stream, file.name)
                for number, cells in rows
            ]
    except UNREADABLE as error:
        raise WorkbenchError(f"{file}: {cause(error)}.") from error


def read_columns(file: Path, *titles: str) -> list[tuple[int, list[str]]]:
    """The line number and those columns of each row below the header that names them."""
    rows = iter(read_rows(file))
    for _, row in rows:
        header = [cell.lower() for cell in row]
        if set(titles) <= set(header):
            places = [header.index(title) for title in titles]
            return [
                (number, [cells[place] if place < len(cells) else "" for place in places])
                for number, cells in below(row, rows)
                if not cells[0].startswith("#")
            ]
    raise WorkbenchError(f"{file} has no header row with the columns {' and '.join(titles)}.")


def below(header: list[str], rows: Iterable[tuple[int, list[str]]]) -> Rows:
    """The rows, without the repeats of the header that joining files or printing pages leaves."""
    return ((number, cells) for number, cells in rows if [cells[0].lstrip("\ufeff"), *cells[1:]] != header)


def sheets(stream: IO[bytes], name: str) -> Iterator[Rows]:
    """The visible sheets of a workbook, or delimited text as one sheet. The first bytes tell which, not the name."""
    stream.seek(0)
    if stream.read(4) in (b"PK\x03\x04", b"\xd0\xcf\x11\xe0"):
        yield from _workbook(stream)
    else:
        yield _delimited(lines_of(stream), "\t" if re.search(r"\.(tsv|tab)\b", name.lower()) else ",")


def _delimited(lines: Iterable[str], usual: str) -> Rows:
    csv.field_size_limit(limits.LARGEST_DOCUMENT)
    lines = iter(lines)
    first = list(islice(lines, _LINES_EXAMINED))
    if first and (declared := re.fullmatch(r'\ufeff?"?sep=(.)"?\s*', first[0])):
        delimiter, first[0] = declared[1], "\n"
    else:
        delimiter = max(usual + _DELIMITERS, key=lambda mark: _regularity(first, mark))
    # Tab-separated text is often written with no quoting, so that a cell may merely start with a quotation.
    is_quoted = delimiter != "\t" or _is_well_quoted(first, delimiter)
    ended = []

    def end() -> Iterator[str]:
        ended.append(True)
        yield from ()

    quoting: Literal[0, 3] = csv.QUOTE_MINIMAL if is_quoted else csv.QUOTE_NONE
    reader = csv.reader(chain(first, lines, end()), delimiter=delimiter, skipinitialspace=True, quoting=quoting)
    number = 1
    try:
        for cells in reader:
            if ended:
                raise UnreadableError(f"the quotation mark that opens a cell in row {number} is never closed")
            if any(cell and not cell.isspace() for cell in cells):
                yield number, cells
            number = reader.line_num + 1
    except csv.Error as error:
        raise UnreadableError(f"row {number} has a cell of over {limits.LARGEST_DOCUMENT // limits.MB} MB") from error


def _regularity(lines: list[str], delimiter: str) -> tuple[bool, int]:
    """Whether the delimiter parts some row into short titles, and how many rows it makes as wide as that one."""
    rows = []
    with suppress(csv.Error):
        rows = list(csv.reader(lines, delimiter=delimiter, skipinitialspace=True))
    widths = Counter(len(row) for row in rows if len(row) > 1)
    titled = {len(row) for row in rows[:20] if len(row) > 1 and all(len(cell.split()) <= 4 for cell in row)}
    return bool(titled), max((widths[width] for width in titled or widths), default=0)


def _is_well_quoted(lines: list[str], delimiter: str) -> bool:
    try:
        for _ in csv.reader(lines, delimiter=delimiter, strict=True):
            pass
    except csv.Error as error:
        return "end of data" in str(error) and len(lines) == _LINES_EXAMINED
    return True


def _workbook(stream: IO[bytes]) -> Iterator[Rows]:
    from python_calamine import CalamineError, CalamineWorkbook, PasswordError, SheetVisibleEnum

    if zipfile.is_zipfile(stream):
        with zipfile.ZipFile(stream) as parts:
            size = sum(part.file_size for part in parts.infolist())
            check_size(size, limits.LARGEST_WHOLE, "save it as CSV")
    stream.seek(0)
    try:
        book = CalamineWorkbook.from_filelike(stream)
        for sheet in book.sheets_metadata:
            if sheet.visible == SheetVisibleEnum.Visible:
                rows = enumerate(
                    book.get_sheet_by_name(sheet.name, load_merged_cells=False).to_python(skip_empty_area=False), 1
                )
                texts = ((number, [cell_text(cell) for cell in row]) for number, row in rows)
                yield ((number, cells) for number, cells in texts if any(map(str.strip, cells)))
    except PasswordError as error:
        raise UnreadableError("it has a password; save a copy without one") from error
    except CalamineError as error:
        raise UnreadableError(f"it is damaged, or is no workbook ({error})") from error


def cell_text(cell: object) -> str:
    """A typed cell as it would be written."""
    if isinstance(cell, datetime):
        return cell.date().isoformat()
    if isinstance(cell, float) and cell.is_integer():
        return str(int(cell))
    return "" if cell is None else str(cell)
