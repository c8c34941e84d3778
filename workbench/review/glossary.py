"""The analyst's domain glossary: terms that mean the same, which count beside WordNet from the next run on."""

from itertools import combinations
from pathlib import Path

from workbench.archive.sheets import read_rows
from workbench.errors import WorkbenchError
from workbench.review import journal, state
from workbench.review.verdicts import LONGEST_NAME
from workbench.store.database import Database
from workbench.store.log import Entry

MOST_TERMS = 50


def add(database: Database, reviewer: str, file: Path) -> str:
    """Add a CSV file in which each row lists terms that mean the same."""
    groups = []
    for number, row in read_rows(file):
        terms = sorted({term for term in row if term})
        if len(terms) > MOST_TERMS or any(len(term) > LONGEST_NAME for term in terms):
            raise WorkbenchError(f"{file}, row {number}: the limit is {MOST_TERMS} terms of {LONGEST_NAME} characters.")
        if len(terms) > 1 and not row[0].startswith("#") and [term.lower() for term in terms] != ["new", "old"]:
            groups.append(terms)
    if not groups:
        raise WorkbenchError(f"{file}: no row has two terms. Put terms that mean the same on one row, between commas.")
    entries = [Entry(state.GLOSSARY, *pair, "same", "yes") for terms in groups for pair in combinations(terms, 2)]
    return journal.record(database, reviewer, f"Added {len(groups):,} glossary rows from {file.name}", entries)


def clear(database: Database, reviewer: str) -> str:
    with database.read() as connection:
        entries = [Entry(state.GLOSSARY, *pair, "same", None) for pair in state.glossary(connection)]
    return journal.record(database, reviewer, "Cleared the glossary", entries)
