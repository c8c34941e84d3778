"""From typed terms to labels, building the index if the archive has outgrown it."""

import unicodedata

from workbench.progress import Progress, silent
from workbench.settings.index import IndexSettings
from workbench.store import documents, names, runs
from workbench.store.database import Database


def label(database: Database, term: str, progress: Progress = silent, *, as_typed: bool = False) -> str:
    """The label of the concept that the term means. If there is none: an error, or the term as it was typed."""
    term = unicodedata.normalize("NFC", " ".join(term.split()))
    with database.read() as connection:
        index_id = names.naming_index(connection)
        if index_id is not None and (found := names.find(connection, index_id, term)):
            return found.label
    if as_typed:
        return term
    index_id = current_index(database, progress)
    with database.read() as connection:
        return names.require(connection, index_id, term).label


def current_index(database: Database, progress: Progress = silent) -> int:
    """The id of an index of the archive as it is now."""
    with database.read() as connection:
        newest, revision = runs.current(connection, runs.INDEX), documents.revision(connection)
    if newest and newest.archive_revision == revision:
        return newest.id
    from workbench.runs.indexing import fresh_index
    from workbench.runs.lifecycle import tidy
    from workbench.store.corpus import load_corpus

    index_id = fresh_index(database, *load_corpus(database), IndexSettings(), progress)[1]
    tidy(database)
    return index_id
