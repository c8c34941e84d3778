"""An archive as integer arrays."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from workbench.arrays import Ints, shards
from workbench.language.tokens import PASSAGE_END

SHARD_TOKENS = 1_000_000


@dataclass(frozen=True)
class Corpus:
    """Every token of the archive, end to end.

    The order of words and documents depends on their content alone (words sorted, documents by date with the undated
    last), so results do not depend on the order in which they were ingested. Words, documents and passages are known
    by their position here; `document_ids` and `passage_ids` lead back to the database.
    """

    words: list[str]
    tokens: Ints
    document_starts: Ints
    """The first token of each document, and the end of the last."""
    document_ids: Ints
    first_passage_ids: Ints
    dates: list[str | None]
    sources: list[str | None]

    @cached_property
    def passage_starts(self) -> Ints:
        """The first token of each passage, and the end of the last."""
        return np.concatenate([[0], np.flatnonzero(self.tokens == self.words.index(PASSAGE_END)) + 1])

    @cached_property
    def document_passages(self) -> Ints:
        """The first passage of each document, and the end of the last."""
        return np.searchsorted(self.passage_starts, self.document_starts)

    @cached_property
    def passage_documents(self) -> Ints:
        return np.repeat(np.arange(len(self.dates), dtype=np.int32), np.diff(self.document_passages))

    @cached_property
    def passage_ids(self) -> Ints:
        shift = self.first_passage_ids - self.document_passages[:-1]
        return np.arange(len(self.passage_documents)) + shift[self.passage_documents]

    @cached_property
    def word_counts(self) -> Ints:
        counts = np.zeros(len(self.words), np.int64)
        for shard in self.shards():
            counts += np.bincount(self.tokens[shard], minlength=len(self.words))
        return counts

    def shards(self) -> list[slice]:
        """Runs of tokens that hold whole passages."""
        starts = self.passage_starts
        return [slice(int(starts[run.start]), int(starts[run.stop])) for run in shards(starts, SHARD_TOKENS)]
