"""The index: an archive's concepts, where they are mentioned, and in which periods."""

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from workbench.arrays import Ints, Marks
from workbench.dates import PeriodLength, first_day
from workbench.language.concepts import Concept
from workbench.language.corpus import Corpus
from workbench.language.mentions import Mentions

if TYPE_CHECKING:
    from scipy.sparse import csr_array


@dataclass(frozen=True)
class Periods:
    """The periods that hold a document, numbered from 0."""

    starts: list[str]
    ends: list[str]
    of_documents: Ints
    """Each document's period, or -1 if it is undated."""
    document_counts: Ints
    token_counts: Ints

    @classmethod
    def of(cls, corpus: Corpus, length: PeriodLength) -> "Periods":
        numbers = {date: length.number(date) for date in set(corpus.dates) if date}
        places = {number: at for at, number in enumerate(sorted(set(numbers.values())))}
        of_documents = np.array([places[numbers[date]] if date else -1 for date in corpus.dates], np.int32)
        dated, last = of_documents >= 0, max(numbers, default="")
        return cls(
            starts=[length.start(number) for number in places],
            ends=[min(length.end(number), last[: len(length.end(number))], key=first_day) for number in places],
            of_documents=of_documents,
            document_counts=np.bincount(of_documents[dated]),
            token_counts=np.bincount(of_documents[dated], np.diff(corpus.document_starts)[dated]).astype(np.int64),
        )


@dataclass(frozen=True)
class Index:
    corpus: Corpus
    concepts: list[Concept]
    mentions: Mentions
    periods: Periods

    @cached_property
    def mention_passages(self) -> Ints:
        """The passage of each mention."""
        is_end = np.zeros(len(self.corpus.tokens), bool)
        is_end[self.corpus.passage_starts[1:] - 1] = True
        ends, passages = Marks(is_end), np.empty(len(self.mentions.positions), np.int32)
        for within in map(self.mentions.within, self.mentions.runs()):
            passages[within] = ends.before(self.mentions.positions[within])
        return passages

    @cached_property
    def period_counts(self) -> Ints:
        """Mentions by concept and period."""
        width = len(self.periods.starts) + 1
        passage_periods = self.periods.of_documents[self.corpus.passage_documents] + 1
        counts = np.zeros((len(self.concepts), width), np.int32)
        for run in self.mentions.runs():
            cells = (self.mentions.concepts(run) - run.start) * width
            cells += passage_periods[self.mention_passages[self.mentions.within(run)]]
            counts[run] = np.bincount(cells, minlength=counts[run].size).reshape(-1, width)
        return counts[:, 1:]

    @cached_property
    def dated_tokens(self) -> int:
        """How many tokens the dated documents, which come first, hold."""
        return int(self.periods.token_counts.sum())

    @cached_property
    def document_counts(self) -> "csr_array":
        """Mentions by concept and document."""
        from scipy.sparse import csr_array, vstack

        parts = []
        for run in self.mentions.runs() or [slice(0, 0)]:
            within = self.mentions.within(run)
            documents = self.corpus.passage_documents[self.mention_passages[within]]
            starts = (self.mentions.concept_starts[run.start : run.stop + 1] - within.start).astype(np.int32)
            shape = (len(starts) - 1, len(self.corpus.dates))
            parts.append(csr_array((np.ones(len(documents), np.int32), documents, starts), shape=shape))
            parts[-1].sum_duplicates()
        return vstack(parts, format="csr")
