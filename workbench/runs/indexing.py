"""The index of concepts, rebuilt from the token arrays when it is next needed after the archive changes."""

from concurrent.futures import Executor
from contextlib import nullcontext

import msgspec

from workbench import parallel
from workbench.dates import PeriodLength, period_length
from workbench.errors import WorkbenchError
from workbench.language.concepts import find_concepts, usual_min_mentions
from workbench.language.corpus import Corpus
from workbench.language.index import Index, Periods
from workbench.progress import Progress
from workbench.runs.lifecycle import running
from workbench.search.stems import stem_counts, stop_words
from workbench.settings.index import IndexSettings
from workbench.store import runs
from workbench.store.database import Database
from workbench.store.index import load_concepts, save_index
from workbench.store.search import save_layout, save_stems

EMPTY = "The archive is empty. Add documents with `sitac ingest PATH`."

RECIPE = 1
"""Rises when the same tokens would give other concepts, so that indexes built by older versions are not reused."""


def periods_of(corpus: Corpus, settings: IndexSettings) -> tuple[Periods, PeriodLength]:
    if not corpus.dates:
        raise WorkbenchError(EMPTY)
    length = period_length([date for date in corpus.dates if date], settings.period)
    return Periods.of(corpus, length), length


def fresh_index(
    database: Database,
    corpus: Corpus,
    revision: int,
    settings: IndexSettings,
    progress: Progress,
    given: Executor | None = None,
) -> tuple[Index, int]:
    """The index of this revision of the archive, and its id. It is built on the given executor, or else on threads."""
    periods, length = periods_of(corpus, settings)
    min_mentions = settings.min_mentions or usual_min_mentions(len(corpus.tokens))
    recipe = {"period": str(length), "min_mentions": min_mentions, "recipe": RECIPE}
    for run in runs.every(database):
        is_usable = (run.part, run.status, run.archive_revision) == (runs.INDEX, "complete", revision)
        if is_usable and msgspec.json.decode(run.settings) == recipe:
            progress("Loading the index", 0, 0)
            return Index(corpus, *load_concepts(database, run.id, corpus), periods), run.id
    with (
        running(database, runs.INDEX, recipe, revision, progress) as building,
        nullcontext(given) if given else parallel.threads() as executor,
    ):
        found = find_concepts(corpus, executor, min_mentions=min_mentions, progress=building.progress)
        index = Index(corpus, *found, periods)
        save_index(database, building.id, index, building.progress)
        building.progress("Indexing words", 0, 0)
        stops = stop_words()
        save_stems(database, building.id, *stem_counts(corpus, frozenset(stops), executor))
        save_layout(database, building.id, corpus, stops)
    return index, building.id
