"""What the runs of one mining read. The index is built or loaded only for a run that asks for it."""

from concurrent.futures import Executor

from workbench.language.index import Index
from workbench.runs.indexing import fresh_index, periods_of
from workbench.runs.lifecycle import Underway
from workbench.settings.index import IndexSettings
from workbench.store import runs
from workbench.store.corpus import load_corpus
from workbench.store.database import Database


class Reading:
    def __init__(self, database: Database, settings: IndexSettings, executor: Executor) -> None:
        self.executor = executor
        self.corpus, self.revision = load_corpus(database)
        self.periods, _ = periods_of(self.corpus, settings)
        self._database, self._settings = database, settings
        self._indexed: tuple[Index, int] | None = None

    def index(self, run: Underway) -> tuple[Index, int]:
        """The index and its id, which is recorded as the one that the run read."""
        if self._indexed is None:
            self._indexed = fresh_index(
                self._database, self.corpus, self.revision, self._settings, run.progress, self.executor
            )
        with self._database.write() as connection:
            runs.amend(connection, run.id, index_id=self._indexed[1])
        return self._indexed

    def forget_index(self) -> None:
        """Free its memory, which is more than that of the tokens."""
        self._indexed = None
