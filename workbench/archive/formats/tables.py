"""CSV, TSV and workbooks, with one document a row."""

from collections.abc import Iterator
from itertools import chain, islice
from typing import IO

from workbench.archive.formats.columns import TITLES, NoColumnError, Row, plain_title, records
from workbench.archive.formats.record import Problem, Record
from workbench.archive.limits import UnreadableError
from workbench.archive.options import Options
from workbench.archive.sheets import Rows, below, sheets
from workbench.archive.written_dates import is_date

ROWS_ABOVE_HEADER = 30

_USUAL_TITLES = frozenset(chain.from_iterable(TITLES.values()))


def read(stream: IO[bytes], name: str, options: Options, *, as_metadata: bool = False) -> Iterator[Record | Problem]:
    """The rows of every sheet that has documents, and a word on each sheet that has none."""
    refusals: dict[int, UnreadableError] = {}
    is_barren = True
    for number, rows in enumerate(sheets(stream, name), 1):
        try:
            for record in records(_named(rows, options), options, as_metadata=as_metadata):
                is_barren = False
                yield record
        except NoColumnError as error:
            refusals[number] = error
    if refusals and is_barren:
        raise next(iter(refusals.values()))
    yield from (Problem(f"sheet {number} is left out: {error}", is_failure=False) for number, error in refusals.items())


def _named(rows: Rows, options: Options) -> Iterator[Row]:
    """The rows below the header, which may stand under a title or notes."""
    first = list(islice(rows, ROWS_ABOVE_HEADER))
    if not first:
        return
    wanted = _USUAL_TITLES | {plain_title(named) for role in TITLES if (named := options.column(role))}

    def likeness(cells: list[str]) -> tuple[bool, int, int]:
        filled = [cell for cell in cells if cell.strip()]
        if any(len(cell) > 80 or is_date(cell) for cell in filled):
            return False, 0, 0
        return True, min(sum(plain_title(cell) in wanted for cell in filled), 2), len(filled)

    at = max(range(len(first)), key=lambda at: likeness(first[at][1]))
    is_header, usual, _ = likeness(header := first[at][1])
    if not is_header or (not usual and any(len(cell) > 200 for _, cells in first[:at] for cell in cells[1:])):
        raise NoColumnError("it has no header row; add one that names the text and date columns")
    titles: list[str] = []
    for place, cell in enumerate(header, 1):
        title = " ".join(cell.split())
        titles.append(title if title and title not in titles else f"column {place}")
    for number, cells in below(header, chain(first[at + 1 :], rows)):
        if any(map(str.strip, cells[len(titles) :])):
            raise UnreadableError(
                f"row {number} has more cells than the header; put quotation marks around text that holds the delimiter"
            )
        yield number, dict(zip(titles, cells, strict=False))
