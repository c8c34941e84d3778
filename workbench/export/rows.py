"""Any table, as CSV, JSON Lines or a workbook."""

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from io import BytesIO
from itertools import count
from typing import IO, Any

from workbench.errors import WorkbenchError
from workbench.export.delimited import write_csv

Row = Sequence[Any]
Writer = Callable[[IO[str], Sequence[str], Iterable[Row]], None]

MOST_SHEET_ROWS = 1_048_575


@dataclass(frozen=True)
class Rows:
    """A cell is None, a number, a truth value, text, or a list or dictionary of these. The rows may be streamed."""

    columns: Sequence[str]
    rows: Iterable[Row]


def write_jsonl(file: IO[str], columns: Sequence[str], rows: Iterable[Row]) -> None:
    # Some readers end a line at these, too.
    breaks = {code: f"\\u{code:04x}" for code in (0x85, 0x2028, 0x2029)}
    for row in rows:
        file.write(json.dumps(dict(zip(columns, row, strict=True)), ensure_ascii=False).translate(breaks) + "\n")


def write_xlsx(file: IO[str], columns: Sequence[str], rows: Iterable[Row]) -> None:
    """Text goes into text cells, which no spreadsheet runs or turns into a date, even when they are edited."""
    from xlsxwriter import Workbook  # type: ignore[import-untyped, unused-ignore]

    if not hasattr(file, "buffer"):
        raise WorkbenchError("A workbook is not text. Name a file to write it to.")
    content = BytesIO()
    with Workbook(content, {"in_memory": True}) as book:
        sheet, text = book.add_worksheet("sitac"), book.add_format({"num_format": "@"})
        sheet.write_row(0, 0, columns, book.add_format({"bold": True}))
        number = 0
        for number, row in enumerate(rows, 1):
            if number > MOST_SHEET_ROWS:
                raise WorkbenchError(f"A sheet holds {MOST_SHEET_ROWS:,} rows at most. Export CSV instead.")
            for column, value in enumerate(row):
                cell = json.dumps(value, ensure_ascii=False) if isinstance(value, list | dict) else value
                if not isinstance(cell, str):
                    sheet.write(number, column, cell, text if cell is None else None)
                elif cell.startswith("<r>") and cell.endswith("</r>"):  # XlsxWriter would take it for its own markup.
                    sheet.write_rich_string(number, column, cell[0], cell[1], cell[2:], text)
                else:
                    sheet.write_string(number, column, cell, text)
        sheet.freeze_panes(1, 0)
        sheet.autofilter(0, 0, number, len(columns) - 1)
        sheet.autofit(300)
    file.buffer.write(content.getvalue())


WRITERS: dict[str, Writer] = {"csv": write_csv, "jsonl": write_jsonl, "xlsx": write_xlsx}


def encoding(style: str) -> str:
    """Without a byte order mark, Excel reads a CSV file as another encoding. Other readers want none."""
    return "utf-8-sig" if style == "csv" else "utf-8"


def write_rows(file: IO[str], style: str, table: Rows) -> int:
    """Write the table in one of the `WRITERS`' formats, and return the number of rows."""
    numbers = count()
    rows: Iterator[Row] = (row for row, _ in zip(table.rows, numbers, strict=False))
    WRITERS[style](file, table.columns, rows)
    return next(numbers)
