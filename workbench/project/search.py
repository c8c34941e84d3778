"""Calls that put accepted pairs to work: entities, translated queries and their hits."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from workbench.progress import Progress, silent
from workbench.project.base import Base
from workbench.store import documents
from workbench.store.pairs import Pair

if TYPE_CHECKING:
    from workbench.review.chains import Entity
    from workbench.search.query import Translation
    from workbench.search.retrieval import Results
    from workbench.store.search import Layout


class SearchCalls(Base):
    _known_layout: "Layout | None" = None

    def entities(self) -> list["Entity"]:
        """The things that accepted pairs give several names, by their current ones."""
        from workbench.review.chains import entities

        with self.database.read() as connection:
            return entities(connection)

    def chain_warning(self, pairs: Sequence[Pair], status: str | None = "accepted", **changes: Any) -> str | None:
        """A warning if this verdict leaves two names in one entity although their pair is rejected.

        It takes what `curate` takes, and says the same before that call as after it.
        """
        from workbench.review.chains import warning

        relevant = {"kind": changes["kind"]} if changes.get("kind") else {}
        if "chains" in changes:
            relevant["chains"] = changes["chains"] not in (0, "0")
        with self.database.read() as connection:
            return warning(connection, [replace(pair, **relevant) for pair in pairs], status)

    def translate(self, query: str, *, any_term: bool = False, progress: Progress = silent) -> "Translation":
        """The query, with every name that each of its names has had."""
        from workbench.search.translation import translate

        layout = self._layout(progress) if documents.count(self.database) else None
        with self.database.read() as connection:
            return translate(connection, layout, query, any_term=any_term)

    def search(
        self,
        query: str,
        *,
        since: str | None = None,
        until: str | None = None,
        offset: int = 0,
        limit: int | None = 20,
        expand: bool = True,
        any_term: bool = False,
        progress: Progress = silent,
    ) -> "Results":
        """The passages that answer the query, the best first. If the archive has changed, it is indexed first."""
        from workbench.search.retrieval import period, retrieve
        from workbench.search.translation import translate

        within, layout = period(since, until), self._layout(progress)
        with self.database.read() as connection:
            translation = translate(connection, layout, query, expand=expand, any_term=any_term)
            return retrieve(connection, layout, translation, within, offset, limit)

    def _layout(self, progress: Progress) -> "Layout":
        from workbench.runs.naming import current_index
        from workbench.store.search import load_layout

        index_id = current_index(self.database, progress)
        if self._known_layout is None or self._known_layout.index_id != index_id:
            self._known_layout = load_layout(self.database, index_id)
        return self._known_layout
