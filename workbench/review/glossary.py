"""The analyst's domain glossary: terms that mean the same, which count beside WordNet from the next run on."""

import re
from collections.abc import Iterator
from itertools import combinations
from pathlib import Path

from workbench.archive.sheets import read_rows
from workbench.errors import WorkbenchError
from workbench.review import journal, state
from workbench.review.verdicts import LONGEST_NAME
from workbench.store.database import Database
from workbench.store.log import Entry

MOST_TERMS = 50

_TITLE = re.compile(
    r"(?:(?:old|new|former|current|preferred|other)(?: (?:name|term))?|term|name|word|synonym|variant|alias(?:es)?"
    r"|abbreviation|acronym|same as)s? ?\d*",
    re.IGNORECASE,
)


def add(database: Database, reviewer: str, file: Path) -> str:
    """Add a CSV file in which each row lists terms that mean the same."""
    groups = []
    for number, row in _term_cells(file):
        terms = sorted({term for term in row if term})
        if len(terms) > MOST_TERMS or any(len(term) > LONGEST_NAME for term in terms):
            raise WorkbenchError(f"{file}, row {number}: the limit is {MOST_TERMS} terms of {LONGEST_NAME} characters.")
        if len(terms) > 1:
            groups.append(terms)
    if not groups:
        raise WorkbenchError(f"{file}: no row has two terms. Put terms that mean the same on one row, between commas.")
    entries = [Entry(state.GLOSSARY, *pair, "same", "yes") for terms in groups for pair in combinations(terms, 2)]
    summary = f"Added {len(groups):,} glossary row{'s' * (len(groups) != 1)} from {file.name}"
    return journal.record(database, reviewer, summary, entries)


def _term_cells(file: Path) -> Iterator[tuple[int, list[str]]]:
    """Each row's terms. Under a header, only the columns that it titles as terms hold any: the rest are remarks."""
    header: list[str] = []
    places: list[int] | None = None
    for number, row in read_rows(file):
        if row[0].startswith("#") or row == header:
            continue
        cells = [cell.replace("\0", "") for cell in row]
        if places is None and sum(map(bool, cells)) > 1:
            places = [at for at, cell in enumerate(cells) if _TITLE.fullmatch(cell.replace("_", " "))]
            if len(places) > 1:
                header = row
                continue
        yield number, [cell for at, cell in enumerate(cells) if not header or at in (places or ()) or at >= len(header)]


def clear(database: Database, reviewer: str) -> str:
    with database.read() as connection:
        entries = [Entry(state.GLOSSARY, *pair, "same", None) for pair in state.glossary(connection)]
    return journal.record(database, reviewer, "Cleared the glossary", entries)
