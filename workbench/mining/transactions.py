"""The three kinds of transactions (Roychoudhury, section 2.2)."""

from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np
from scipy.sparse import csr_array

from workbench.arrays import Bools, Ints
from workbench.language.index import Index
from workbench.mining.key_concepts import key_concepts
from workbench.mining.strongest import entry_rows, marked
from workbench.mining.topics import Query, recurring_topics, retrieve
from workbench.settings.rules import RuleSettings


def concept_transactions(
    index: Index, settings: RuleSettings, documents: Ints, stopped: frozenset[int] = frozenset()
) -> csr_array:
    """Those documents by their key concepts, for rules that know no time. A few documents need more to share any."""
    keep = settings.key_concepts or min(max(1500 // len(documents), 15), 60)
    return marked(key_concepts(index, keep, stopped)[documents], len(index.concepts))


@dataclass(frozen=True)
class Transactions:
    """Those of temporal rules. Each matrix has a row per transaction, and is made when it is first asked for."""

    index: Index
    settings: RuleSettings
    stopped: frozenset[int] = frozenset()
    """Concepts that no transaction holds."""
    given_queries: list[Query] | None = None
    """By default, the recurring topics."""
    chosen: Bools | None = None
    """The documents to use; by default, all that are dated."""

    @cached_property
    def _index_periods(self) -> Ints:
        periods = self.index.periods.of_documents
        return periods if self.chosen is None else np.where(self.chosen, periods, -1)

    @cached_property
    def _cuts(self) -> Ints:
        """Where each period starts among those of the index, and where the last one ends."""
        present = np.unique(self._index_periods[self._index_periods >= 0])
        count = min(self.settings.periods, len(present))
        return np.concatenate([present[np.arange(count) * len(present) // max(count, 1)], present[-1:] + 1])

    @property
    def period_count(self) -> int:
        return max(len(self._cuts) - 1, 0)

    @cached_property
    def spans(self) -> list[tuple[str, str]]:
        """The first and last date of each period."""
        periods = self.index.periods
        return [(periods.starts[first], periods.ends[stop - 1]) for first, stop in pairwise(self._cuts.tolist())]

    @cached_property
    def document_periods(self) -> Ints:
        """Each document's period, or -1 if it is undated or not chosen."""
        return np.searchsorted(self._cuts, self._index_periods, "right").astype(np.int32) - 1

    @cached_property
    def usage(self) -> tuple[Ints, Ints]:
        """Mentions by concept and period, and tokens by period."""
        starts, stop = self._cuts[:-1], self._cuts[-1]
        counts, tokens = self.index.period_counts[:, :stop], self.index.periods.token_counts[:stop]
        return np.add.reduceat(counts, starts, axis=1, dtype=np.int64), np.add.reduceat(tokens, starts)

    @cached_property
    def concept(self) -> csr_array:
        """Concept Transactions: documents by those of their key concepts that recur in their period.

        Many queries can retrieve one document, so a word of that document alone would seem well supported.
        """
        periods, documents = self.document_periods, int((self.document_periods >= 0).sum())
        keep = self.settings.key_concepts or min(max(60_000 // documents, 5), 30)
        least = self.settings.min_documents or min(1 + int((documents / self.period_count) ** 0.5 / 5), 5)
        best = key_concepts(self.index, keep, self.stopped)
        held = (best >= 0) & (periods >= 0)[:, None]
        items = np.where(held, best * self.period_count + periods[:, None], 0)
        recurs = np.bincount(items[held], minlength=1)[items] >= least
        return marked(np.where(held & recurs, best, -1), len(self.index.concepts))

    @cached_property
    def queries(self) -> list[Query]:
        if self.given_queries is not None:
            return self.given_queries
        settings = self.settings
        return recurring_topics(self.index, self.concept, most=settings.topics, associates=settings.associates)

    @cached_property
    def document(self) -> csr_array:
        """Document Transactions: queries by the documents that they retrieve, the best few of each period."""
        return retrieve(self.index, self.queries, self.document_periods, self.settings.retrieved)

    @cached_property
    def dated(self) -> csr_array:
        """The Concept Transactions as documents by items. Item `c * period_count + t` is concept c in period t."""
        concept, periods = self.concept, self.period_count
        items = concept.indices * periods + self.document_periods[entry_rows(concept)]
        return csr_array((concept.data, items, concept.indptr), shape=(concept.shape[0], concept.shape[1] * periods))

    @cached_property
    def document_concept(self) -> csr_array:
        """Document-Concept Transactions: queries by the items of their documents."""
        return csr_array(self.document @ self.dated)

    @cached_property
    def query_concepts(self) -> csr_array:
        """The Document-Concept Transactions as 0 or 1 by query and concept, whatever the period.

        The product of two columns is the concept intersection I (Roychoudhury, section 2.3).
        """
        return csr_array(self.document @ self.concept, dtype=np.int32)
