"""Calls that read mined passages and their rules. A rule is named by its rank or by its key."""

from typing import TYPE_CHECKING, Any

from workbench.project.base import Base
from workbench.review import passage_lookup as lookup
from workbench.review import passage_statistics
from workbench.store import names, passage_rules, passage_spans, runs
from workbench.store.passage_rules import PassageRule, Support
from workbench.store.passage_spans import Passage, Tolerant

if TYPE_CHECKING:
    from workbench.mining.matching import Matcher
    from workbench.review.passage_eras import EraMatch


class PassageCalls(Base):
    _matcher: "tuple[int, Matcher] | None" = None

    def passage_rules(
        self,
        text: str = "",
        *,
        beating_chance: bool = False,
        pruned: bool = False,
        offset: int = 0,
        limit: int | None = None,
    ) -> list[PassageRule]:
        """The ranked rules whose keywords hold each word of the text, or a page of them. Empty before a run."""
        run_id = self.current_run(lookup.PART)
        with self.database.read() as connection:
            return passage_rules.page(
                connection, run_id, passage_rules.Shown(text, beating_chance, pruned), offset, limit
            )

    def count_passage_rules(self, text: str = "", *, beating_chance: bool = False, pruned: bool = False) -> int:
        run_id = self.current_run(lookup.PART)
        with self.database.read() as connection:
            return passage_rules.count(connection, run_id, passage_rules.Shown(text, beating_chance, pruned))

    def passage_rule(self, rule: int | str) -> PassageRule:
        run_id = lookup.run_id(self.database)
        with self.database.read() as connection:
            return lookup.rule(connection, run_id, rule)

    def rule_support(self, rule: int | str, *, offset: int = 0, limit: int | None = None) -> list[Support]:
        """The documents that support a rule, in date order, each with its passage for every side."""
        run_id = lookup.run_id(self.database)
        with self.database.read() as connection:
            return passage_rules.support(connection, run_id, lookup.rule(connection, run_id, rule).rank, offset, limit)

    def count_rule_support(self, rule: int | str) -> int:
        """How many of its documents are stored, which is at most the setting `most_evidence`."""
        run_id = lookup.run_id(self.database)
        with self.database.read() as connection:
            return passage_rules.count_support(connection, run_id, lookup.rule(connection, run_id, rule).rank)

    def sense_entropy(self, rule: int | str) -> list[dict[str, Any]]:
        """A row for the rule and one for its word-level counterpart. The first call reads WordNet."""
        return lookup.sense_entropy(self.passage_rule(rule))

    def passage(self, number: int) -> Passage:
        run_id = lookup.run_id(self.database)
        with self.database.read() as connection:
            return lookup.passage(connection, run_id, number)

    def document_passages(self, document: str, *, offset: int = 0, limit: int | None = None) -> list[Passage]:
        """The mined passages of the document with this name, in order."""
        run_id = lookup.run_id(self.database)
        with self.database.read() as connection:
            ids = passage_spans.of_document(connection, run_id, document)[offset:][:limit]
            return list(passage_spans.read(connection, run_id, ids).values())

    def count_document_passages(self, document: str) -> int:
        run_id = lookup.run_id(self.database)
        with self.database.read() as connection:
            return len(passage_spans.of_document(connection, run_id, document))

    def similar_passages(
        self, number: int, *, every: bool = False, offset: int = 0, limit: int | None = None
    ) -> list[Passage]:
        """Its stored edges into other documents, or `every` match. The first such call loads all keywords."""
        run_id = lookup.run_id(self.database)
        similar = self._similar(run_id, number, every)[offset:][:limit]
        with self.database.read() as connection:
            return passage_spans.ranked(connection, run_id, similar)

    def count_similar_passages(self, number: int, *, every: bool = False) -> int:
        return len(self._similar(lookup.run_id(self.database), number, every))

    def _similar(self, run_id: int, number: int, every: bool) -> list[tuple[int, float]]:
        with self.database.read() as connection:
            lookup.passage(connection, run_id, number)
            if not every:
                return passage_spans.strongest(connection, run_id, number)
        from workbench.review.passage_matches import load_matcher, matches

        if not self._matcher or self._matcher[0] != run_id:
            self._matcher = run_id, load_matcher(self.database, run_id)
        return matches(self._matcher[1], number)

    def tolerance_class(self, term: str) -> list[Tolerant]:
        """The term, and then those that are tolerant to it."""
        run_id = lookup.run_id(self.database)
        with self.database.read() as connection:
            return lookup.tolerance_class(connection, run_id, term)

    def era_matches(self, old: str, new: str, *, limit: int = 3) -> list["EraMatch"]:
        """Passages from two eras that match but for these names. Empty before a run, or if a name is unknown."""
        from workbench.review.passage_eras import era_matches

        with self.database.read() as connection:
            run, index_id = runs.current(connection, lookup.PART), names.naming_index(connection)
            return era_matches(connection, run.id, index_id, old, new, limit) if run and index_id else []

    def passage_statistics(self, topic: str = "run", *, run: int | None = None) -> list[dict[str, Any]]:
        """The table of a topic: run, keywords, classes, matches or support."""
        run_id = lookup.run_id(self.database, run)
        with self.database.read() as connection:
            return passage_statistics.table(connection, run_id, topic)

    def passage_histogram(
        self, topic: str, variant: str | None = None, *, run: int | None = None
    ) -> list[dict[str, int]]:
        """The values behind one row of a topic's table, with their frequencies."""
        run_id = lookup.run_id(self.database, run)
        with self.database.read() as connection:
            return passage_statistics.histogram(connection, run_id, topic, variant)
